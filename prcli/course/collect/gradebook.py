"""Read a Canvas export or a Moodle grading worksheet, however a spreadsheet saved it."""

import re
from collections import Counter
from pathlib import Path

from prcli.course.results import Gradebook, Person
from prcli.errors import InputError
from prcli.files.cells import amount, cell, folded, titles
from prcli.files.sheet import Sheet, open_sheet

MAX_BYTES = 20 * 2**20

_ANY = "\0"  # as the wanted column: no command line can hold it
_ASSIGNMENT = re.compile(r".+\(\d+\)")
_NAMES = ("student", "lastname", "firstname")
_HANDED_IN = "last modified (submission)"
_LOGINS = ("sis user id", "sis login id")
_IDENTITY = (*_NAMES, "id", *_LOGINS, "integration id", "root account", "section")
_DATE = re.compile(r"-|.*\d{4}.*\d[:.]\d\d.{0,8}")  # as Moodle says when something last changed
_PARTICIPANT = re.compile(r"[^\d@]+?(\d+)\D{0,12}")  # "Participant 123", in any language

TITLES = (*_IDENTITY, "identifier", "status", "grade")


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = open_sheet(path, "The gradebook", MAX_BYTES, TITLES)
    if book := _canvas(sheet, column) or _moodle(sheet, column):
        return book
    raise InputError(
        f"{path} is not an export that prlib knows. Canvas's has the columns Student and ID, and "
        'Moodle\'s grading worksheet has a column of identifiers such as "Participant 123".'
    )


def people_in(sheet: Sheet) -> Gradebook | None:
    """For who is in the class, it does not matter which assignments an export has."""
    return _canvas(sheet, _ANY) or _moodle(sheet, _ANY)


def _choose(header: list[str], candidates: list[int], wanted: str | None) -> int:
    if wanted == _ANY:
        return next(iter(candidates), len(header) - 1)
    found = candidates
    if wanted:
        title = folded(wanted)
        found = [i for i, n in enumerate(titles(header)) if title in (n, n.rsplit(" (", 1)[0])]
    if len(found) != 1:
        choices = "; ".join(filter(None, (header[i] for i in candidates or range(len(header)))))
        raise InputError(f"Say which gradebook column to fill, with --column. It has: {choices}.")
    return found[0]


def _maximum(row: list[str], column: int | None, sheet: Sheet, line: int) -> float | None:
    """What the assignment is out of, if the export says. Scores are scaled to it."""
    text = cell(row, column)
    if text and amount(text) is None:
        raise sheet.fault(line, f"the assignment's maximum is {text!r}, and not a plain number")
    return amount(text)


def _encoding(sheet: Sheet) -> str:
    """Both systems import only UTF-8."""
    return "utf-8" if sheet.encoding == "utf-8" else "utf-8-sig"


def _canvas(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    """Other assignments are left out, because an import would undo later edits to them."""
    remaining = sheet.rows()
    for _, row in remaining:
        if "id" in (names := titles(row)) and {"student", "lastname"} & set(names):
            break
    else:
        return None
    column = _choose(row, [i for i, n in enumerate(names) if _ASSIGNMENT.fullmatch(n)], wanted)
    if names[column] in _IDENTITY and wanted != _ANY:
        raise InputError(f"The gradebook's column {row[column]} is not an assignment.")
    kept = [i for i, name in enumerate(names) if name in _IDENTITY] + [column]
    header, people, out_of = [[cell(row, i) for i in kept]], [], None
    rows: list[list[str]] = []
    for line, row in remaining:
        name = ", ".join(cell(row, i) for i, title in enumerate(names) if title in _NAMES)
        written = cell(row, names.index("id"))
        user = re.sub(r"[.,]0{1,2}$|[\s.,'’]", "", written)  # it may be 12345.0 or 12,345 by now
        if user.isdecimal():
            logins = [cell(row, i) for i, title in enumerate(names) if title in _LOGINS]
            people.append(Person(len(rows), str(int(user)), name, logins, out_of))
            rows.append([str(int(user)) if names[i] == "id" else cell(row, i) for i in kept])
        elif user and written.casefold() != "id" and name:
            raise sheet.fault(line, f"the ID {written!r} is not a whole number. Export it again")
        elif not people and name.strip(", "):  # the row "Points Possible"
            out_of = _maximum(row, column, sheet, line)
            header.append([row[i] if i < len(row) else "" for i in kept])
    return Gradebook(
        "canvas",
        header,
        rows,
        people,
        column=len(kept) - 1,
        delimiter=";" if sheet.delimiter == ";" else ",",
        decimal_mark=_decimal_mark(sheet),
        encoding=_encoding(sheet),
    )


def _decimal_mark(sheet: Sheet) -> str:
    cells = (text for _, row in sheet.rows() for text in row)
    decimals = (re.fullmatch(r"\s*\d+([.,])\d{1,2}\s*", text) for text in cells)
    marks = Counter(found[1] for found in decimals if found)
    usual = "," if sheet.delimiter == ";" else "."
    return marks.most_common(1)[0][0] if marks else usual


def _moodle(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    """Moodle translates its headers, so a column that is not found by name is found by place."""
    full = [(i, row) for i, row in sheet.rows(trimmed=True) if sum(map(bool, titles(row))) >= 3]
    if len(full) < 2:
        return None
    (_, header), *body = full
    at = {name: i for i, name in enumerate(titles(header)) if name}
    first = at.get("identifier", min(at.values()))
    listed = [
        (i, row, found) for i, row in body if (found := _PARTICIPANT.fullmatch(cell(row, first)))
    ]
    if 2 * len(listed) <= len(body):
        return None
    rows = [row for _, row, _ in listed]
    columns = [[cell(row, i) for row in rows] for i in range(len(header))]
    _refuse_a_scale(columns, at)
    # The maximum is the last column with one number for everybody, and the grade comes before it.
    constant = [i for i, own in enumerate(columns) if len(set(own)) == 1 and amount(own[0])]
    maximum = at.get("maximum grade", max(constant, default=None))
    guess = at.get("grade", maximum - 1 if maximum else None)
    column = _choose(header, [] if guess is None else [guess], wanted)

    is_english = "identifier" in at
    name_at = at.get("full name") if is_english else first + 1
    status = at.get("status") if is_english else None
    group = at.get("group") if is_english else column - 1
    dates = [i for i, own in enumerate(columns) if i > column and all(map(_DATE.fullmatch, own))]
    after_dates = dates[-1] + 1 if dates and dates[-1] + 1 < len(header) else None
    people: list[Person] = []
    for line, row, found in listed:
        places = [at["email address"]] if "email address" in at else range(column)
        addresses = [cell(row, i) for i in places if re.fullmatch(r"\S+@\S+", cell(row, i))]
        logins = [*addresses, *(address.partition("@")[0] for address in addresses)]
        logins += [cell(row, at[name]) for name in ("username", "id number") if name in at]
        person = Person(
            row=len(people),
            number=found[1],
            name=cell(row, name_at) or found[0],
            logins=logins,
            out_of=_maximum(row, maximum, sheet, line),
            group=cell(row, group),
            late=bool(re.search(r"\blate\b", cell(row, status))),
            draft=cell(row, status).casefold().startswith("draft"),
            locked=cell(row, at.get("grade can be changed")).casefold() == "no",
        )
        people.append(person)
    return Gradebook(
        "moodle",
        [header],
        rows,
        people,
        column,
        comments=at.get("feedback comments") if is_english else after_dates,
        encoding=_encoding(sheet),
        has_status=status is not None,
    )


def handed_in(book: Gradebook) -> dict[str, str]:
    """By id, when Moodle says that their work last changed, if it does."""
    named = [i for i, title in enumerate(titles(book.header[0])) if title == _HANDED_IN]
    at = named or _dates(book)[-2:-1]
    return {person.number: cell(book.rows[person.row], i) for i in at for person in book.people}


def _dates(book: Gradebook) -> list[int]:
    """In any language, the columns that say when the work last changed, and when its grade did."""
    later = range(book.column + 1, len(book.header[0]))
    return [i for i in later if all(_DATE.fullmatch(cell(row, i)) for row in book.rows)]


def needed_by_moodle(book: Gradebook) -> list[int]:
    """The columns that its import reads, and the name. Others may hold what a student typed."""
    header = titles(book.header[0])
    first = next(i for i in range(len(header)) if _PARTICIPANT.fullmatch(cell(book.rows[0], i)))
    named = [i for i, title in enumerate(header) if title in ("full name", "last modified (grade)")]
    found = {first, *named, book.column, *_dates(book)[-1:], book.comments}
    return sorted(i for i in found if i is not None)


def _refuse_a_scale(columns: list[list[str]], at: dict[str, int]) -> None:
    """A scale stands in every row, with one of its steps on each line."""
    scales = [own[0] for own in columns[:-1] if len(set(own)) == 1 and "\n" in own[0]]
    if "scale" in at or (scales and "maximum grade" not in at):
        steps = columns[at["scale"]][0] if "scale" in at else scales[0]
        raise InputError(
            f"The worksheet grades on a scale ({', '.join(steps.splitlines())}), which has no "
            "place for points. Set the assignment's grade type to Point and download it again, "
            "or leave out --gradebook."
        )
