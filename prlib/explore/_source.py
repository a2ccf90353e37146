"""Show a function as it is really written."""

from dataclasses import dataclass
from inspect import getsource
from textwrap import dedent
from typing import Any


@dataclass(frozen=True, repr=False)
class _Listing:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def source(function: Any) -> _Listing:
    """The source of a function, or of a property such as `Counts.recall`, for display."""
    return _Listing(dedent(getsource(getattr(function, "fget", function))).rstrip())
