"""Read `--roster`: an LMS export, or a plain list of names. Each student gets a variant."""

import hashlib
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path

from prcli.course.collect.gradebook import MAX_BYTES, TITLES, people_in
from prcli.course.collect.roster import Roster, name_key
from prcli.course.results import Gradebook, Person
from prcli.errors import InputError
from prcli.files.cells import cell, titles
from prcli.files.sheet import UNSURE, Sheet, open_sheet

MAX_STUDENTS, MAX_VARIANT = 2_000, 999_999_999

_NAMES = ("student", "name", "full name", "student name")
_PARTS = ("first name", "firstname", "given name", "last name", "lastname", "surname")
_LOGINS = ("login", "username", "email", "email address", "id", "student id")
_KNOWN = {*_NAMES, *_PARTS, *_LOGINS}


def read_class_list(path: Path, salt: str, before: Gradebook | None = None) -> Gradebook:
    """A student's number is the one in the file, or the one that they had `before`, or else drawn.

    A drawn one depends on `salt` and on who they are, and not on who else is listed.
    """
    sheet = open_sheet(path, "The roster", MAX_BYTES, {*_KNOWN, *TITLES})
    if not sheet.is_sure:
        raise InputError(f"{sheet.name}: {UNSURE}.")
    book = (people_in(sheet) if _is_an_export(sheet) else None) or _plain_list(sheet)
    if not 0 < len(book.people) <= MAX_STUDENTS:
        raise InputError(f"{path} lists {len(book.people):,} students: give 1 to {MAX_STUDENTS:,}.")
    identities = {p.row: p.number or name_key(" ".join([p.name, *p.logins])) for p in book.people}
    copies = Counter(identities.values())
    if twice := [person.name for person in book.people if copies[identities[person.row]] > 1]:
        raise InputError(f"{path} lists {twice[0]} twice. Tell namesakes apart by a column login.")
    earlier, gone = _found_in(before, book.people, path)
    people = [
        replace(p, variant=p.variant or earlier.get(p.row) or _number(salt, identities[p.row]))
        for p in book.people
    ]
    everyone = [replace(person, row=row) for row, person in enumerate([*people, *gone])]
    return replace(book, header=[], rows=[], people=everyone)


def _found_in(
    before: Gradebook | None, people: list[Person], path: Path
) -> tuple[dict[int, int], list[Person]]:
    """By row, the variants that they had; and those who are no longer listed, who keep theirs."""
    roster = Roster(before)
    earlier = {p.row: same for p in people if (same := roster.same_as(p))}
    gone = {p.label: p for p in roster.people if p not in earlier.values()}
    names = {name_key(person.name): label for label, person in gone.items()}
    for person in (p for p in people if p.row not in earlier and not p.variant):
        for name in get_close_matches(name_key(person.name), names, 1, 0.75):
            raise InputError(
                f"{names[name]} has a variant already, and {path} has {person.label}. If they are "
                "one student, keep the first spelling. If they are two, list both."
            )
    return {row: same.variant for row, same in earlier.items()}, list(gone.values())


def _is_an_export(sheet: Sheet) -> bool:
    """A list of one's own may also have the columns "student" and "id", or numbered names."""
    head = [row for _, row in islice(sheet.rows(), 5)]
    names = {title for row in head for title in titles(row)}
    is_canvas = {"id", "section"} <= names or "points possible" in names
    is_wide = max(map(len, head), default=0) >= 5
    is_moodle = "identifier" in names or (is_wide and not names & _KNOWN)
    return "variant" not in names and (is_canvas or is_moodle)


def _number(salt: str, identity: str) -> int:
    return 1 + int.from_bytes(hashlib.sha256(f"{salt} {identity}".encode()).digest()) % MAX_VARIANT


def _plain_list(sheet: Sheet) -> Gradebook:
    """Without a header, all of a line is a name, so that "Ruiz, Ana" is one."""
    rows = ((line, row) for line, row in sheet.rows() if any(titles(row)))
    head = list(islice(rows, 5))
    top = next((i for i, (_, row) in enumerate(head) if _KNOWN & set(titles(row))), -1)
    header = titles(head[top][1]) if top >= 0 else []
    if top < 0 and (ids := _id_columns([row for _, row in head])):
        top, header = 0, ["id" if i in ids else "surname" for i in range(len(head[0][1]))]

    def cells(row: list[str], wanted: tuple[str, ...]) -> list[str]:
        found = (cell(row, place) for place, title in enumerate(header) if title in wanted)
        return [text.removeprefix("'") for text in found if text]

    people = []
    for line, row in chain(head[top + 1 :], rows):
        if titles(row) == header:
            continue
        logins = cells(row, _LOGINS)
        words = cells(row, _NAMES)[:1] or cells(row, _PARTS) or logins[:1] if header else row
        name = " ".join(" ".join(words).split())
        if not name_key(name):
            raise sheet.fault(line, "it has no name")
        logins += [login.partition("@")[0] for login in [name, *logins] if "@" in login]
        variant = next((_variant(text, sheet, line) for text in cells(row, ("variant",))), 0)
        people.append(Person(line, "", name, logins, variant=variant))
    return Gradebook("list", [], [], people, column=0)


def _id_columns(rows: list[list[str]]) -> set[int]:
    """A header in any language has words above the columns of numbers and addresses."""
    marked = [{i for i, text in enumerate(row) if re.search(r"[\d@]", text)} for row in rows]
    return set.intersection(*marked[1:]) if marked[1:] and not marked[0] else set()


def _variant(text: str, sheet: Sheet, line: int) -> int:
    with suppress(ValueError):
        if 1 <= (number := int(text.removesuffix(".0"))) <= MAX_VARIANT:
            return number
    raise sheet.fault(line, f"{text!r} is no variant from 1 to {MAX_VARIANT}")
