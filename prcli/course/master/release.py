"""`prlib release`: write the student's copy, and say what the instructor should know about it."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from prcli.course.collect.class_list import ClassList, read_class_list
from prcli.course.collect.roster import name_key
from prcli.course.master.companions import for_students
from prcli.course.master.handout import stand_alone
from prcli.course.master.read import Master, code_of
from prcli.course.notebook import describe, dumps
from prcli.course.source import defined, imported_modules, used
from prcli.course.variants import Variants
from prcli.errors import InputError, say, some
from prcli.files.cells import as_text
from prcli.files.writing import csv_bytes, file_stems, write_whole

Wheel = Callable[[], tuple[str, bytes]]  # makes the file's name and contents


def refuse_to_replace(master: Master, out: Path) -> None:
    if out.is_dir():
        raise InputError(f"--out needs a file's name, and {out} is a folder.")
    if out.exists() and master.path.exists() and out.samefile(master.path):
        raise InputError("--out is the master itself, whose solutions would be lost.")


def _wheels(master: Master, unindexed: Mapping[str, Wheel]) -> dict[str, tuple[str, bytes]]:
    imported = imported_modules(code_of(master.blank))
    return {module: make() for module, make in unindexed.items() if module in imported}


def _write(files: Mapping[Path, bytes], force: bool) -> None:
    """All of them, or none."""
    for path, data in files.items():
        if path.exists() and path.read_bytes() != data and not force:
            raise InputError(
                f"{path} exists and may hold someone's work. Add --force to replace it."
            )
    for path, data in files.items():
        write_whole(path, data)


def release_to_each(
    variants: Variants, out: Path, force: bool, unindexed: Mapping[str, Wheel]
) -> None:
    """A notebook for each student, and a list of who has which."""
    assert variants.class_list
    if out.suffix == ".ipynb" or out.is_file():
        raise InputError("With --roster, --out is a folder: each student gets a notebook in it.")
    people = variants.class_list.book.people
    namesakes = Counter(name_key(person.name) for person in people)
    names = [
        f"{p.name} {p.number or next(iter(p.logins), '')}"
        if namesakes[name_key(p.name)] > 1
        else p.name
        for p in people
    ]
    wheels = _wheels(variants.master_for(variants.common), unindexed)
    wheel_names = {module: name for module, (name, _) in wheels.items()}
    files, rows = {}, [["student", "login", "id", "variant", "file"]]
    for person, stem in zip(people, file_stems(names)):
        number, name = variants.number_of(person.row), f"{stem}.ipynb"
        files[out / name] = dumps(
            stand_alone(variants.master_for(number), [], wheel_names)
        ).encode()
        who = person.name, next(filter(None, person.logins), ""), person.number
        rows.append([*map(as_text, who), str(number), as_text(name)])
    if (out / "variants.csv").exists() and not force:
        _refuse_to_forget(out / "variants.csv", variants.class_list)
    _write(files, force)
    write_whole(out / "variants.csv", csv_bytes(rows))
    for name, data in wheels.values():
        write_whole(out / name, data)
    say(f"Wrote {len(files)} notebooks to {out}. variants.csv says whose each is.")
    say(f"Hand out with each: {some(list(wheel_names.values()))}")


def _refuse_to_forget(path: Path, now: ClassList) -> None:
    before, kept = read_class_list(path, ""), set(now.variants.values())
    if lost := [p.name for p in before.book.people if before.variants[p.row] not in kept]:
        raise InputError(
            f"{path} has the numbers of {some(lost)}, which would be lost. To add a student, give "
            "the whole class's roster and the same --variant. To replace it, add --force."
        )


def release(master: Master, out: Path, force: bool, unindexed: Mapping[str, Wheel]) -> None:
    """A package that no index has is written beside the copy, if the copy imports it."""
    wheels = _wheels(master, unindexed)
    needed, solution_only = for_students(master)
    names = {module: name for module, (name, _) in wheels.items()}
    _write({out: dumps(stand_alone(master, needed, names)).encode()}, force)
    for name, data in wheels.values():
        write_whole(out.with_name(name), data)

    listed = ", ".join(
        f"{check.id} ({check.points:g}{', by hand' if check.by_hand else ''})"
        for check in master.checks
    )
    say(f"Wrote {out}. Its checks, with their points: {listed}.")
    if along := [*map(str, needed), *names.values()]:
        say(f"Hand out with it: {some(along, 30)}")
    if solution_only:
        files = some(list(map(str, solution_only)), 30)
        say(f"Only your solution names these, so decide whether students need them: {files}")
    for index in _unprotected(master):
        say(
            f"no solution was removed for {describe(master.cells, index)}. "
            "If its answer is not between solution markers, the copy gives it away.",
            warning=True,
        )


def _unprotected(master: Master) -> list[int]:
    """The cells of checks that follow no marked solution and use nothing from one."""
    checks = [check.index for check in master.automatic]
    solved = {
        index: set(defined(cell.source))
        for index, (cell, blank) in enumerate(zip(master.cells, master.blank))
        if cell.kind == "code"
        and index not in checks
        and cell.source.strip() != blank.source.strip()
    }
    found = []
    for start, end in zip([-1, *checks], checks):
        asked = used(master.cells[end].source)
        if not any(start < index < end or names & asked for index, names in solved.items()):
            found.append(end)
    return found
