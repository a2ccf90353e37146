"""Classifier metrics in plain numpy: the code behind the book *Evaluating Classifiers*."""

from prlib.metrics import *  # noqa: F403
from prlib.metrics import __all__ as __all__
