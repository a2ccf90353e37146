"""The copy of the book that comes with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel has the book inside the package; a checkout has it beside the package.
ROOT = _PACKAGE / "_book" if (_PACKAGE / "_book").is_dir() else _PACKAGE.parent


def masters() -> dict[int, Path]:
    """The master of each exercise set, by its number."""
    found = sorted((ROOT / "book" / "solutions").glob("[0-9][0-9]_*.ipynb"))
    return {int(path.name[:2]): path for path in found}
