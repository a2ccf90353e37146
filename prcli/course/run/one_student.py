"""Grade all that one student handed in."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from prcli.course.collect.files import File, members_of
from prcli.course.collect.lms_names import original_name
from prcli.course.collect.students import Student
from prcli.course.notebook import MAX_NOTEBOOK_BYTES, Cell, cells_of, parse
from prcli.course.results import Work, points
from prcli.course.run.one_notebook import Runner
from prcli.course.run.plan import is_another_set, replaced_tasks
from prcli.course.run.workspace import Workspace
from prcli.course.variants import Variants
from prcli.errors import InputError, some

_MAX_NOTEBOOKS = 5  # of this set, from one student
_MAX_OPENED = 50  # files that are tried as notebooks


def work_of(student: Student, runner: Runner, given: Workspace, variants: Variants | None) -> Work:
    try:
        with ExitStack() as stack:
            return _work_of(student, runner, given, variants, stack)
    except Exception as error:  # one bad file never stops the batch
        return Work(note=f"could not be graded ({type(error).__name__}: {error})")


def _work_of(
    student: Student, runner: Runner, given: Workspace, variants: Variants | None, stack: ExitStack
) -> Work:
    notes: list[str] = []
    files = list(_unpacked(student.files, notes, stack))
    notebooks = _notebooks(files, runner, notes)
    if len(notebooks) > _MAX_NOTEBOOKS:
        return Work(note=f"more than {_MAX_NOTEBOOKS} different notebooks")
    if not notebooks:
        return Work(note="; ".join(notes[:10]) or "handed in no file")

    works = {}
    for cells, (name, file) in notebooks.items():
        own = given.with_own(_beside(file, files, student))
        if variants:
            work = variants.graded(list(cells), student.name, runner, own)
        else:
            work = runner.run(list(cells), own).work()
        has_failed = any(not work.marks[check.id].passed for check in runner.checks)
        lacking = some(replaced_tasks(list(cells), runner.master, runner.checks))
        doubt = f"it is another notebook, which lacks {lacking}" if lacking else own.doubt
        works[name] = replace(work, doubt=work.doubt or doubt * has_failed)
        notes += filter(None, [own.note, work.note])
    first, *others = works.values()
    if others:
        scores = ", ".join(f"{name} scores {points(work.score)}" for name, work in works.items())
        notes.insert(0, f"{len(works)} notebooks: {scores}")
    if any(_summary(other, runner) != _summary(first, runner) for other in others):
        return Work(note="; ".join(notes[:10]), version="+".join(w.version for w in works.values()))
    return replace(first, note="; ".join(notes[:10]))


def _summary(work: Work, runner: Runner) -> object:
    """What two notebooks must agree on for either to stand for both."""
    written = [work.marks[check.id].answer for check in runner.master.checks if check.by_hand]
    return work.score, written, bool(work.doubt or any(m.doubt for m in work.marks.values()))


def _unpacked(
    files: list[File], notes: list[str], stack: ExitStack, depth: int = 3
) -> Iterator[File]:
    """A zip of notebooks gives its files. Any other zip may be data, and stays whole."""
    for file in files:
        inside = []
        if file.suffix == ".zip" and depth:
            try:
                inside = members_of(file, stack)
            except InputError as error:
                notes.append(f"{file.name} {error}")
                continue
        if any(member.suffix in (".ipynb", ".zip") for member in inside):
            yield from _unpacked(inside, notes, stack, depth - 1)
        elif file.name:
            yield file


def _notebooks(
    files: list[File], runner: Runner, notes: list[str]
) -> dict[tuple[Cell, ...], tuple[str, File]]:
    """The different notebooks of this set. What the other files are goes into `notes`."""
    copies = Counter(file.name for file in files)
    likeliest = sorted(files, key=lambda file: ".ipynb" not in file.name.lower())
    found: dict[tuple[Cell, ...], tuple[str, File]] = {}
    others = [file.name for file in likeliest[_MAX_OPENED:]]
    for file in likeliest[:_MAX_OPENED]:
        name = "/".join(file.parts[-3:]) if copies[file.name] > 1 else file.name
        try:
            cells = _cells_in(file)
        except InputError as error:
            if found and file.suffix != ".ipynb":
                others.append(name)
            else:
                notes.append(f"{name} {error}")
            continue
        if is_another_set(list(cells), runner.master, runner.checks):
            notes.append(f"{name} does not look like {runner.master.path.stem}")
        elif cells in found:
            notes.append(f"{name} is the same as {found[cells][0]}")
        else:
            found[cells] = name, file
    if others:
        notes.append(f"also handed in {some(others)}")
    return found


def _cells_in(file: File) -> tuple[Cell, ...]:
    if file.suffix == ".zip":
        raise InputError("holds no notebook")
    try:
        data = file.read(MAX_NOTEBOOK_BYTES + 1)
    except Exception as error:  # each kind of damage to a zip has an exception of its own
        raise InputError(f"cannot be read ({getattr(error, 'strerror', None) or error})") from None
    return tuple(cells_of(parse(data)))


def _beside(notebook: File, files: list[File], student: Student) -> dict[Path, File]:
    """The student's files in the notebook's folder, by the names that its code knows them by."""
    folder, beside = notebook.parts[:-1], {}
    for file in files:
        if file is not notebook and file.parts[: len(folder)] == folder:
            first, *rest = file.parts[len(folder) :]
            beside[Path(original_name(first, student.origin), *rest)] = file
    if student.origin.lms.startswith("canvas"):  # it renames a second upload of a.py to a-1.py
        for path, file in list(beside.items()):
            beside.setdefault(path.with_name(re.sub(r"-\d+(?=\.\w+$)", "", path.name)), file)
    return beside
