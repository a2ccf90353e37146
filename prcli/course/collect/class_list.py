"""Read `--roster`: an LMS export, or a plain list of names. Each student gets a variant."""

import hashlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prcli.course.collect.gradebook import MAX_BYTES, people_in
from prcli.course.collect.roster import name_key
from prcli.course.results import Gradebook, Person
from prcli.errors import InputError
from prcli.files.spreadsheet import Sheet, cell, readings, titles

MAX_STUDENTS, MAX_VARIANT = 2_000, 999_999_999

_NAMES = ("student", "name", "full name", "student name")
_PARTS = ("first name", "firstname", "given name", "last name", "lastname", "surname")
_LOGINS = ("login", "username", "email", "email address", "id", "student id")
_KNOWN = {*_NAMES, *_PARTS, *_LOGINS}


@dataclass(frozen=True)
class ClassList:
    book: Gradebook
    variants: dict[int, int]  # by a person's row


def read_class_list(path: Path, salt: str) -> ClassList:
    """A student's number depends on `salt` and on who they are, and not on who else is listed."""
    sheets = list(readings(path, "The roster", MAX_BYTES))
    exports = filter(None, map(people_in, filter(_is_an_export, sheets)))
    book, given = (
        (found, {}) if (found := next(exports, None)) else _plain_list(max(sheets, key=_columns))
    )
    if not 0 < len(book.people) <= MAX_STUDENTS:
        raise InputError(f"{path} lists {len(book.people):,} students: give 1 to {MAX_STUDENTS:,}.")
    identities = {p.row: p.number or name_key(" ".join([p.name, *p.logins])) for p in book.people}
    copies = Counter(identities.values())
    if twice := [person.name for person in book.people if copies[identities[person.row]] > 1]:
        raise InputError(f"{path} lists {twice[0]} twice. Tell namesakes apart by a column login.")
    return ClassList(book, {row: _number(salt, who) for row, who in identities.items()} | given)


def _columns(sheet: Sheet) -> int:
    """How many of the usual titles this way of reading the file finds."""
    return len({title for row in sheet.rows[:5] for title in titles(row)} & _KNOWN)


def _is_an_export(sheet: Sheet) -> bool:
    """A list of one's own may also have the columns "student" and "id", or numbered names."""
    names = {title for row in sheet.rows[:5] for title in titles(row)}
    is_canvas = {"id", "section"} <= names or "points possible" in names
    is_wide = max(map(len, sheet.rows[:5]), default=0) >= 5
    is_moodle = "identifier" in names or (is_wide and not names & _KNOWN)
    return "variant" not in names and (is_canvas or is_moodle)


def _number(salt: str, identity: str) -> int:
    return 1 + int.from_bytes(hashlib.sha256(f"{salt} {identity}".encode()).digest()) % MAX_VARIANT


def _plain_list(sheet: Sheet) -> tuple[Gradebook, dict[int, int]]:
    """Without a header, all of a line is a name, so that "Ruiz, Ana" is one."""
    if sheet.open_quote:
        raise InputError(f"Row {sheet.open_quote} of the roster has an unclosed quotation mark.")
    rows = [(line, row) for line, row in enumerate(sheet.rows, 1) if any(titles(row))]
    top = next((i for i, (_, row) in enumerate(rows[:5]) if _KNOWN & set(titles(row))), -1)
    header = titles(rows[top][1]) if top >= 0 else []

    def cells(row: list[str], wanted: tuple[str, ...]) -> list[str]:
        found = (cell(row, place) for place, title in enumerate(header) if title in wanted)
        return [text.removeprefix("'") for text in found if text]

    people, given = [], {}
    for line, row in rows[top + 1 :]:
        if titles(row) == header:
            continue
        logins = cells(row, _LOGINS)
        words = cells(row, _NAMES)[:1] or cells(row, _PARTS) or logins[:1] if header else row
        name = " ".join(" ".join(words).split())
        if not name_key(name):
            raise InputError(f"Row {line} of the roster has no name.")
        logins += [login.partition("@")[0] for login in [name, *logins] if "@" in login]
        people.append(Person(line, "", name, logins))
        if written := cells(row, ("variant",)):
            given[line] = _variant(written[0], line)
    return Gradebook("list", [], [], people, column=0), given


def _variant(text: str, line: int) -> int:
    with suppress(ValueError):
        if 1 <= (number := int(text.removesuffix(".0"))) <= MAX_VARIANT:
            return number
    raise InputError(f"Row {line} of the roster: {text!r} is no variant from 1 to {MAX_VARIANT}.")
