"""`prlib release`: write all that students get, and nothing else."""

import re
from collections import Counter
from collections.abc import Iterator
from filecmp import cmp
from functools import partial
from pathlib import Path

from prcli.course.assignment import Assignment
from prcli.course.collect.class_list import read_class_list
from prcli.course.collect.roster import Roster, name_key
from prcli.course.master.handout import stand_alone
from prcli.course.master.markers import MARKER, SOLUTION, UNKNOWN_BLOCK, blocks
from prcli.course.master.read import code_of
from prcli.course.notebook import dumps
from prcli.course.results import Gradebook
from prcli.course.source import imported_modules
from prcli.errors import InputError, say, some
from prcli.files.cells import as_text
from prcli.files.writing import csv_bytes, file_stems, write_whole


def release(
    assignment: Assignment,
    out: Path,
    variant: int,
    roster: Path | None,
    force: bool,
    allow: list[Path],
    site: str | None,
) -> None:
    """`out` is the notebook, and the rest goes beside it; or it is a folder for them all."""
    master, is_file = assignment.variant(variant, roster), out.suffix == ".ipynb"
    folder = out.parent if is_file else out
    if folder.is_file() or (is_file and (roster or out.is_dir())):
        raise InputError(f"--out {out} must be a folder, or without --roster a new notebook.")
    notebook = out if is_file else out / f"{out.resolve().name}.ipynb"
    if notebook.exists() and master.path.exists() and notebook.samefile(master.path):
        raise InputError(f"{notebook} is the master itself, whose solutions would be lost.")
    if site and not assignment.numbers:
        raise InputError("--site works on the book's tasks. A project has its own page there.")
    link = partial(assignment.numbers.link, site) if site and assignment.numbers else None

    for index, cell in enumerate(master.blank):
        if found := UNKNOWN_BLOCK.search(cell.source):
            raise InputError(
                f'{master.where(index)}: students would get the block "{found[1]}". To hide it, '
                "write ### BEGIN SOLUTION, HIDDEN TESTS or MARK SCHEME. If not, reword its BEGIN."
            )
    data = {} if assignment.numbers else _proven_files(assignment, folder, allow)
    imported = imported_modules(code_of(master.blank))
    wheels = {module: make() for module, make in assignment.wheels.items() if module in imported}
    names = {module: name for module, (name, _) in wheels.items()}
    notebooks, ours = {notebook.name: master}, dict(wheels.values())
    along = some([*(path.as_posix() for path in data), *ours], 30)
    if roster:
        people = _class(roster, assignment.salt(variant), folder / "variants.csv", force)
        rows = list(_rows(people))
        notebooks = {row[-1]: assignment.variant(int(row[-2]), None) for row in rows[1:]}
        if link:
            rows = [[*rows[0], "link"], *([*row, link(int(row[-2]))] for row in rows[1:])]
        ours["variants.csv"] = csv_bytes([list(map(as_text, row)) for row in rows])
    files = {
        Path(n): dumps(stand_alone(m, list(data), names)).encode() for n, m in notebooks.items()
    }
    for name, content in (files := files | data).items():
        if (path := folder / name).exists() and path.read_bytes() != content and not force:
            raise InputError(f"{path} exists and may hold someone's work. --force replaces it.")
    for name, content in (files | {Path(name): own for name, own in ours.items()}).items():
        if not ((folder / name).is_file() and (folder / name).read_bytes() == content):
            write_whole(folder / name, content)

    if roster:
        say(f"Wrote {len(notebooks)} notebooks to {folder}. variants.csv says whose each is.")
    else:
        worth = (f"{c.id} ({c.points:g}{', by hand' * c.by_hand})" for c in master.checks)
        say(f"Wrote {notebook}. Its checks, with their points: {', '.join(worth)}.")
    if link and not roster:
        say(f"Students can also work at {link(variant)}")
    if along:
        say(f"Hand out with it: {along}")


def _proven_files(assignment: Assignment, folder: Path, allow: list[Path]) -> dict[Path, bytes]:
    """The solution passes with these alone. Needs the grader, which the book's own sets do not."""
    from prcli.course.run.confine import can_confine
    from prcli.course.run.outcomes import Conditions, Limits
    from prcli.course.run.verify import ask_about_files
    from prcli.course.run.whole_class import grader_for

    master, source = assignment.master, assignment.master.path.parent
    access = assignment.access(allow, is_confined=can_confine())
    conditions = Conditions(Limits(megabytes=2**30), seed=1, access=access)
    is_apart = folder.resolve() != source.resolve()
    with grader_for(master, conditions, [folder] * is_apart, jobs=1) as grader:
        found = grader.verified
    ask_about_files(found.unclear)
    data = {path: (source / path).read_bytes() for path in sorted(found.workspace.given)}
    solved = (c.source for c in master.cells if any(b.kind == SOLUTION for b in blocks(c.source)))
    secrets = ["### BEGIN ", *re.findall(r"(?m)^def \w+\(", "\n".join(solved))]
    for path in (path for path in data if path.suffix == ".py"):
        text = data[path].decode("utf-8-sig", "replace")
        marked = [line.strip() for line in text.splitlines() if MARKER.fullmatch(line)]
        for secret in (own for own in secrets + marked if own in text):
            raise InputError(
                f'{source / path} would go to students, and has "{secret}", as a solution does. '
                "Take that out or rename it, or let nothing but a hidden test import the file."
            )
    for name in [Path(master.path.name), *found.workspace.hidden] if is_apart else []:
        if (folder / name).is_file() and cmp(folder / name, source / name, shallow=False):
            raise InputError(f"{folder / name} is a secret, among the handout's files. Remove it.")
    return data


def _class(roster: Path, salt: str, record: Path, force: bool) -> Gradebook:
    """Those in the folder's `record` keep their numbers."""
    fresh = read_class_list(roster, salt)
    before = read_class_list(record, salt) if record.exists() else None
    people, find = read_class_list(roster, salt, before), Roster(before).same_as
    kept = {same.variant == person.variant for person in fresh.people if (same := find(person))}
    if kept != {False}:
        return people
    if not force:
        raise InputError(f"{record} is for another set or --variant. --force replaces it.")
    return fresh


def _rows(roster: Gradebook) -> Iterator[list[str]]:
    yield ["student", "login", "id", "variant", "file"]
    namesakes = Counter(name_key(person.name) for person in roster.people)
    names = [p.label if namesakes[name_key(p.name)] > 1 else p.name for p in roster.people]
    for person, stem in zip(roster.people, file_stems(names)):
        login = next(filter(None, person.logins), "")
        yield [person.name, login, person.number, str(person.variant), f"{stem}.ipynb"]
