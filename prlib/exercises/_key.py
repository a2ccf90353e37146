"""What the answer keys in `book/tasks` are written with. They need not import these names."""

from . import _draw as draw
from ._answers import Choice, Example, Values
from ._compare import THREE_DECIMALS
from ._functions import Function
from ._verdicts import Mistake

__all__ = ["THREE_DECIMALS", "Choice", "Example", "Function", "Mistake", "Values", "draw"]

Key = Function | Values | Choice | Example
