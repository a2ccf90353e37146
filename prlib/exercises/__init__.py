"""The checks behind the book's exercises. They need numpy alone, so they run in the browser too."""

from ._check import check

__all__ = ["check"]
