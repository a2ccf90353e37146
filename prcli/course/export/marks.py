"""`marks.csv`, the instructor's file. Rows are added to it, and what was typed is left alone."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from zlib import crc32

from prcli.course.collect.roster import name_key
from prcli.course.export.grades import LATE, TOTAL, Grade, Typed
from prcli.course.results import Results, Submission, points
from prcli.errors import InputError, some
from prcli.files.cells import amount, as_text, cell, put, titles
from prcli.files.sheet import UNSURE, Sheet, open_sheet, sheet_of
from prcli.files.writing import csv_bytes, write_whole

HEADER = ["student", "check", "points", "comment", "answer"]
TICKED = "ticked"  # a column that the marking page adds when it first needs it
MAX_BYTES = 100 * 2**20

_COPY = "earlier/last-marks.csv"
_CHANGED = "CHANGED AFTER MARKING. Empty this cell once you have looked."
_LATE = "[Type the percentage to take off for lateness, or 0.]"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTHS += "jan feb mrz apr mai jun jul aug sep okt nov dez".split()  # noqa: SIM905


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    student: str | None
    check: str | None
    is_typed: bool


class MarksFile:
    def __init__(self, path: Path, results: Results) -> None:
        """Reads the file if there is one. Any fault in it raises, with its row."""
        self._path, self._results = path, results
        self._sheet, self._as_read, self._top = _read(path)
        rows = [list(row) for row in self._as_read]
        self._head, header = rows[: self._top + 1], rows[self._top]
        self._width = len(header)
        header += [name for name in HEADER if name not in titles(header)]
        self._at = {name: titles(header).index(name) for name in HEADER}
        if TICKED in titles(header):
            self._at[TICKED] = titles(header).index(TICKED)
        self._most = {TOTAL: results.max_score, LATE: 100} | {t.id: t.points for t in results.tasks}
        self._students = Spellings(results.submissions, self._sheet.encoding)
        self._checks = Spellings(self._most, self._sheet.encoding)
        self._rows = [self._row(cells) for cells in rows[self._top + 1 :]]
        self.typed: dict[str, dict[str, Typed]] = defaultdict(dict)  # by student, then by check
        faults = []
        for place, row in enumerate(self._rows, self._top + 2):
            try:
                self._take(row)
            except InputError as error:
                faults.append(f"\n{path}, row {place}: {error}")
        if faults:
            raise InputError(f"Nothing was changed, because of{some(faults, 10, separator='')}")

    def _cell(self, cells: list[str], name: str) -> str:
        return cell(cells, self._at.get(name))

    def _row(self, cells: list[str]) -> _Row:
        ours = [self._at[name] for name in ("student", "check", "answer")]
        is_typed = any(text.strip() for i, text in enumerate(cells) if i not in ours)
        if titles(self._cell(cells, name) for name in HEADER[:3]) == HEADER[:3]:
            return _Row(cells, None, None, False)
        student = self._students.find(self._cell(cells, "student"))
        return _Row(
            cells, student, self._checks.find(_undated(self._cell(cells, "check"))), is_typed
        )

    def _take(self, row: _Row) -> None:
        written, comment = self._cell(row.cells, "points"), self._cell(row.cells, "comment")
        ticked = _as_meant(self._cell(row.cells, TICKED)) if row.student and row.check else ""
        if not (row.is_typed and (written or comment or ticked)):
            return
        if row.student is None:
            name = self._cell(row.cells, "student")
            is_sure = name.isascii() or self._sheet.encoding.startswith("utf")
            mend = "" if is_sure else '. If you did not type that, save the file as "CSV UTF-8"'
            raise InputError(f"there is no student {name!r}{mend}")
        if row.check is None:
            known = ", ".join(filter(None, self._most))
            raise InputError(f"the check {self._cell(row.cells, 'check')!r} is none of {known}")
        if not (comment.isascii() or self._sheet.is_sure):
            raise InputError(UNSURE)
        if self._has_spilled(row.cells):
            raise InputError(
                f'put quotation marks around a cell that has a "{self._sheet.delimiter}"'
            )
        is_penalty = row.check == LATE and all(task.id != LATE for task in self._results.tasks)
        value, most = amount(written.rstrip("%") if is_penalty else written), self._most[row.check]
        if is_penalty and value and value < 1:
            raise InputError(f"{written} is not a percentage; write 20 for a fifth")
        if written and (value is None or value > most + 1e-9):
            raise InputError(f"the points are {written!r}, and must be from 0 to {points(most)}")
        earlier = self.typed[row.student].get(row.check, Typed())
        if None not in (value, earlier.points) and value != earlier.points:
            raise InputError(f"an earlier row gives {points(earlier.points)} for the same thing")
        comments = dict.fromkeys(filter(None, [earlier.comment, _as_meant(comment)]))
        self.typed[row.student][row.check] = Typed(
            earlier.points if value is None else value,
            "\n".join(comments),
            earlier.is_outdated or (value is not None and self._is_outdated(row)),
            tuple(dict.fromkeys(filter(None, [*earlier.ticked, *ticked.splitlines()]))),
        )

    def _has_spilled(self, cells: list[str]) -> bool:
        """Did `2,5` or `good, but short` become two cells?"""
        padded = cells + [""] * (self._width + len(HEADER))
        comment, answer = padded[self._at["comment"]], padded[self._at["answer"]]
        is_too_wide = any(text.strip() for text in cells[self._width :])
        is_split = comment[:1].strip() and answer.startswith(" ") and answer.strip()
        is_decimal = comment.isdecimal() and self._cell(cells, "points").isdecimal()
        return self._sheet.delimiter == "," and bool(is_too_wide or is_split or is_decimal)

    def _is_outdated(self, row: _Row) -> bool:
        """The `answer` cell has what the instructor saw, unless a spreadsheet has garbled it."""
        assert row.student is not None and row.check is not None
        submission, seen = self._results.submissions[row.student], self._cell(row.cells, "answer")
        if seen.startswith(_CHANGED) or row.check not in submission.revised or not seen:
            return seen.startswith(_CHANGED)
        if row.check == TOTAL:
            return not seen.endswith(f"version {submission.work.version or 0}]")
        return not is_the_same(seen, as_text(_shown(submission, row.check)))

    def _written(self) -> set[tuple[str, str]]:
        """The written answers that have a mark, their own or a total."""
        checks = [task.id for task in self._results.tasks if task.by_hand]
        return {
            (student, check)
            for student, typed in self.typed.items()
            for check in checks
            if any(typed.get(own, Typed()).points is not None for own in (check, TOTAL))
        }

    def keep_a_copy(self) -> None:
        """Once there is marking to lose."""
        copy = self._path.parent / _COPY
        if self._path.exists() and (self._written() or copy.exists()):
            write_whole(copy, self._path.read_bytes())

    def stop_if_marks_are_gone(self) -> None:
        """As they are when a spreadsheet has saved an old copy over the file."""
        gone, copy = set(), self._path.parent / _COPY
        with suppress(InputError):  # it no longer fits the results
            gone = MarksFile(copy, self._results)._written() - self._written()
        if gone:
            rows = some([f"{student} ({check})" for student, check in sorted(gone)])
            raise InputError(
                f"{self._path} has lost the marks of {rows}. {copy} still has them, so copy them "
                "back from there. If you meant to take them out, delete that file."
            )

    def question(self, student: str, check: str, why: str) -> None:
        """Have a mark confirmed again, although the answer is the same."""
        for row in self._rows:
            if (row.student, row.check) == (student, check) and self._cell(row.cells, "points"):
                put(row.cells, self._at["answer"], f"{_CHANGED}\n\n{why}")

    def add(self, student: str, check: str, value: float | None = None) -> None:
        cells = [""] * len(self._head[-1])
        for name, text in zip(HEADER, [as_text(student), as_text(check), points(value)]):
            put(cells, self._at[name], text)
        self._rows.append(_Row(cells, student, check, value is not None))

    def change(self, student: str, check: str, typed: Typed) -> None:
        """Write one mark, for the answer as it now is, and leave every other row as it was read.

        Of a mark that is outdated, only the comment changes.
        """
        if not any((row.student, row.check) == (student, check) for row in self._rows):
            self.add(student, check)
        if typed.ticked and TICKED not in self._at:
            self._at[TICKED] = max(map(len, [self._head[-1], *(row.cells for row in self._rows)]))
            put(self._head[-1], self._at[TICKED], TICKED)
        cells = {"comment": typed.comment}
        if not typed.is_outdated:
            cells |= {"points": points(typed.points), TICKED: "\n".join(typed.ticked)}
        first, *others = [row for row in self._rows if (row.student, row.check) == (student, check)]
        for name in cells.keys() & self._at.keys():
            put(first.cells, self._at[name], self._for_sheet(name, cells[name]))
            for row in others:
                put(row.cells, self._at[name], "")
        if not typed.is_outdated:
            shown = _shown(self._results.submissions[student], check)
            put(first.cells, self._at["answer"], as_text(shown))
        self._replace(self._head + [row.cells for row in self._rows])

    def _for_sheet(self, name: str, text: str) -> str:
        if name == "points":  # where semicolons part the cells, 2.5 would become a date
            return text.replace(".", ",") if self._has_decimal_commas(text) else text
        return f"'{text}" if text.isdecimal() else as_text(text)

    def _has_decimal_commas(self, text: str) -> bool:
        has_points = any("." in self._cell(row.cells, "points") for row in self._rows)
        is_clear = amount(text.replace(".", ",")) is not None
        return self._sheet.delimiter == ";" and is_clear and not has_points

    def _as_bytes(self, rows: list[list[str]]) -> bytes:
        """In the file's own encoding, if that will surely be read back as it was meant."""
        sheet = self._sheet
        data = csv_bytes(rows, sheet.delimiter, sheet.encoding)
        again = sheet_of(data, self._path.name, HEADER)
        is_first_accent = sheet.data.isascii() and not data.isascii()
        if is_first_accent or not again.is_sure or [row for _, row in again.rows()] != rows:
            return csv_bytes(rows, sheet.delimiter)  # with a byte-order mark, nobody has to guess
        return data

    def _replace(self, rows: list[list[str]]) -> None:
        sheet, path, data = self._sheet, self._path.resolve(), self._as_bytes(rows)
        locks = (path.with_name(name) for name in (f".~lock.{path.name}#", f"~${path.name}"))
        if lock := next(filter(Path.exists, locks), None):
            raise InputError(
                f"{path.name} is open in a spreadsheet, which would save over this. Close it "
                f"there. If it is closed, delete the hidden file {lock.name} beside it."
            )
        if not os.access(path, os.W_OK):
            raise InputError(f"{path.name} is missing, or may only be read.")
        if open_sheet(path, "The file", MAX_BYTES, HEADER).data != sheet.data:
            raise InputError(f"{path.name} is empty, or another program is writing it.")
        write_whole(path, data, durable=True)

    def save(self, grades: Iterable[Grade] = ()) -> None:
        """With a row for all that awaits a person. The file is not touched if it has them."""
        awaiting = dict.fromkeys((g.student, check) for g in grades for check in g.awaiting)
        self._rows = [
            row
            for row in self._rows
            if row.is_typed or (row.student, row.check) in awaiting or not self._is_ours(row)
        ]
        present = {(row.student, row.check) for row in self._rows}
        order = {check: place for place, check in enumerate(self._most)}
        for student, check in sorted(awaiting, key=lambda pair: order[pair[1]]):
            if (student, check) not in present:
                self.add(student, check)
        for row in self._rows:
            self._show_answer(row)
        rows = self._head + [row.cells for row in self._rows]
        if rows != self._as_read or not self._path.exists():
            write_whole(self._path, self._as_bytes(rows), durable=True)

    def _is_ours(self, row: _Row) -> bool:
        is_header = titles([self._cell(row.cells, "answer")]) == ["answer"]
        return bool(self._cell(row.cells, "answer")) and not is_header

    def _show_answer(self, row: _Row) -> None:
        if row.student is None or row.check is None:
            return
        seen = self._cell(row.cells, "answer")
        shown = _shown(self._results.submissions[row.student], row.check)
        shown = shown or _LATE * (row.check == LATE and not row.is_typed)
        if seen and (seen.startswith(_CHANGED) or not self._is_outdated(row)):
            return
        if seen and self._cell(row.cells, "points"):
            shown = f"{_CHANGED}\n\nIt was:\n{seen[:10_000]}\n\nIt is now:\n{shown}"
        if shown:
            put(row.cells, self._at["answer"], as_text(shown))


def _read(path: Path) -> tuple[Sheet, list[list[str]], int]:
    """With all its rows, and the place of the header among them."""
    if path.exists():
        sheet = open_sheet(path, "The file", MAX_BYTES, HEADER)
        rows = [row for _, row in sheet.rows()]
    if not (path.exists() and any(text.strip() for row in rows for text in row)):
        return sheet_of(csv_bytes([HEADER]), path.name), [HEADER], 0
    for top, row in enumerate(rows):
        if set(HEADER[:3]) <= set(titles(row)):
            return sheet, rows, top
    raise InputError(f"{path} needs the header row {','.join(HEADER)}. Nothing was changed.")


def _shown(submission: Submission, check: str) -> str:
    """What a person needs in order to mark."""
    work = submission.work
    if check == TOTAL:
        return f"[{work.doubt or work.note or 'The whole notebook'}; version {work.version or 0}]"
    if (mark := work.marks.get(check)) is None:
        return ""
    version = crc32("".join(mark.pictures).encode())
    pictures = f"[See class.html for its pictures; version {version:x}.]" if mark.pictures else ""
    return "\n".join(filter(None, [mark.answer, pictures])) or "[Nothing was written.]"


def is_the_same(seen: str, shown: str) -> bool:
    """After a trip through a spreadsheet, which saves a letter that it cannot encode as "?"."""

    def gist(text: str) -> str:
        return "\n".join(filter(None, map(str.rstrip, text.replace("'", "").strip().splitlines())))

    pairs = zip_longest(gist(seen), gist(shown), fillvalue="")
    return all(a == b or (a == "?" and not b.isascii()) for a, b in pairs)


def _as_meant(text: str) -> str:
    """Without the apostrophes that keep it from being a formula, a number or a date."""
    bare = re.sub(r"""(?<=[;\t\n])'(?=[ "]*[=+\-@])""", "", text.replace("\r\n", "\n"))
    rest = bare[1:]
    is_marked = bare.startswith("'") and (rest.isdecimal() or as_text(rest).startswith("'"))
    return rest if is_marked else bare


def _undated(check: str) -> str:
    """Where dates are written with dots, a spreadsheet makes 3.2 into "03. Feb"."""
    found = re.fullmatch(r"0?(\d+)\. ?([a-z]{3})", check.casefold())
    return (
        f"{found[1]}.{_MONTHS.index(found[2]) % 12 + 1}" if found and found[2] in _MONTHS else check
    )


class Spellings:
    """Finds a name as a person or a spreadsheet may have written it, if only one fits."""

    def __init__(self, names: Iterable[str], encoding: str) -> None:
        self._exact = {form: name for name in names for form in (as_text(name), name)}
        self._loose = defaultdict(set)
        for name in names:
            for form in (name, name.encode(encoding, "replace").decode(encoding)):
                self._loose[self._key(form)].add(name)

    @staticmethod
    def _key(text: str) -> str | float:
        if (value := amount(text)) is not None:
            return value
        return " ".join(name_key(word) or word for word in re.split(r"\s+|(\?)", text) if word)

    def find(self, text: str) -> str | None:
        fits = self._loose.get(self._key(text), set())
        return self._exact.get(text, next(iter(fits)) if len(fits) == 1 else None)
