"""Things to look into from a notebook: live figures, and prlib's own source."""

from ._source import source

__all__ = ["source"]
