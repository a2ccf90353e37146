"""The copy of the book that comes with the package."""

import re
from pathlib import Path

from prlib.exercises._sets import ROOT, task_files

_OTHER_FILES = (
    "_config.yml",
    "_toc.yml",
    "package.json",
    "package-lock.json",
    "book/conftest.py",
    "book/ruff.toml",
    "book/sample_class.zip",
    *(f"book/sample_assignment/{n}" for n in ("export.csv", "master.ipynb", "submissions.zip")),
)


def masters() -> dict[int, Path]:
    folder = ROOT / "book" / "solutions"
    return {number: folder / f"{path.stem}.ipynb" for number, path in task_files().items()}


def files_under(home: Path, folder: str) -> list[Path]:
    """Relative to `home`, and without what editors and Python leave behind."""
    found = (path.relative_to(home) for path in (home / folder).rglob("*") if path.is_file())
    return sorted(n for n in found if not any(p.startswith((".", "__pycache__")) for p in n.parts))


def contents(root: Path) -> list[Path]:
    """The book's own files. What its owner keeps beside them, such as an exam, must not travel."""
    listed = re.findall(r"(?:root|file): (\S+)", (root / "_toc.yml").read_text("utf-8"))
    names = [f"{page}{suffix}" for page in listed for suffix in (".md", ".ipynb")]
    with_tasks = ("book/exercises/", "book/projects/")
    for stem in (Path(page).name for page in listed if page.startswith(with_tasks)):
        names += [f"book/tasks/{stem}.md", f"book/solutions/{stem}.ipynb"]
    names += [f"{page.replace('chapters', 'slides')}.md" for page in listed if "/chapters/" in page]
    found = [Path(name) for name in (*names, *_OTHER_FILES) if (root / name).is_file()]
    return sorted([*found, *files_under(root, "book/_ext"), *files_under(root, "book/_static")])
