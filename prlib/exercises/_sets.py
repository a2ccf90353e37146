"""Where the exercise sets and the projects are."""

from itertools import pairwise
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

# A wheel has the book inside the package; a checkout has it beside the package.
ROOT = _PACKAGE / "_book" if (_PACKAGE / "_book").is_dir() else _PACKAGE.parent


def task_files(root: Path = ROOT) -> dict[int, Path]:
    """The source of each exercise set, by its number. Its stem is its chapter's too."""
    found = sorted((root / "book" / "tasks").glob("[0-9][0-9]_*.md"))
    for path, other in pairwise(found):
        if path.name[:2] == other.name[:2]:
            raise ValueError(f"{path.name} and {other.name} have one number. Take a free one.")
    return {int(path.name[:2]): path for path in found}


def project_files(root: Path = ROOT) -> dict[str, Path]:
    """The source of each project, by its name, such as "P1"."""
    found = sorted((root / "book" / "tasks").glob("p[0-9]_*.md"))
    return {path.name[:2].upper(): path for path in found}
