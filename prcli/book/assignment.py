"""Give `prlib release` and `prlib grade` what only the book knows: its sets and its wheel."""

import gc
import sys
from pathlib import Path
from typing import Any

from prcli.book import bundle
from prcli.book.homework import Homework
from prcli.book.selection import chosen, is_a_list
from prcli.book.variants import numbers_of
from prcli.book.wheel import wheel_for_students
from prcli.course.assignment import Assignment, Numbers
from prcli.course.master.read import Master, code_of, master_from, read_master, version_of
from prcli.course.run.forking import warm_up
from prcli.course.source import imported_modules
from prcli.errors import InputError
from prlib._extras import require
from prlib.exercises._sets import project_files


def release_named(master: str, variant: int | None, **options: Any) -> None:
    from prcli.course.master.release import release

    chosen = _assignment(master)
    if chosen.numbers is None:
        require("grade", "Trying a master out before its release")
        _prepare_kernels(chosen.master)
    release(chosen, variant=variant or 0, **options)


def grade_named(master: str, submissions: list[Path], out: Path, **options: Any) -> None:
    chosen = _assignment(master)
    _prepare_kernels(chosen.master)
    from prcli.course.grade import grade
    from prcli.course.settings import Options

    gc.freeze()  # or it would look through all those modules again and again
    try:
        grade(chosen, submissions, out, Options(**options))
    finally:
        gc.unfreeze()


def _assignment(name: str) -> Assignment:
    """`name` is a master's path, a list of the book's tasks and sets, or a project, as "P1"."""
    path, solutions = Path(name), bundle.ROOT / "book" / "solutions"
    if name.upper() in project_files() and not path.exists():
        path = solutions / f"{project_files()[name.upper()].stem}.ipynb"
    if is_a_list(name) and not (path.is_file() or (path.is_dir() and not name.isdecimal())):
        homework = Homework(chosen(name))
        whole = bundle.masters()[int(homework.name)] if homework.name.isdecimal() else None
        master = master_from(homework.master(), whole or solutions / "homework.ipynb")
        numbers: Numbers | None = numbers_of(homework, master)
    elif not path.exists() and "," in name and any(map(is_a_list, name.split(","))):
        raise InputError(
            "A list can hold only the book's tasks. To set one with your own, copy its cells and "
            "its set's first code cell from book/solutions into your master."
        )
    else:
        numbers = _numbers_in(master := read_master(path))
    tasks = bundle.ROOT / "book" / "tasks"
    return Assignment(master, numbers, {"prlib": wheel_for_students}, (tasks,))


def _numbers_in(master: Master) -> Numbers | None:
    """None for a master that is not one of the book's sets."""
    chapter = master.checks[0].id.partition(".")[0]
    path = bundle.masters().get(int(chapter)) if chapter.isdecimal() else None
    is_same = path and version_of(read_master(path).cells) == version_of(master.cells)
    return numbers_of(Homework(chosen(chapter)), master) if is_same else None


def _prepare_kernels(master: Master) -> None:
    """Call it before importing the rest of the grader, so that the two load side by side."""
    warm_up({*imported_modules(code_of(master.cells)), "prlib.exercises"})
    # jsonschema would spend a second or two loading this grammar, for nbval's sake and to no use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
