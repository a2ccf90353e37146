"""`marks.csv`, the instructor's file. Rows are added to it, and what was typed is left alone."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from zlib import crc32

from prcli.course.export.grades import LATE, TOTAL, Grade, Typed
from prcli.course.export.table import Row, Spellings, Table
from prcli.course.results import Results, Submission, points
from prcli.errors import InputError, some
from prcli.files.cells import amount, as_text, titles
from prcli.files.sheet import UNSURE
from prcli.files.writing import write_whole

HEADER = ["student", "check", "points", "comment", "answer"]
TICKED = "ticked"  # a column that the marking page adds when it first needs it

_OURS = ("student", "check", "answer")  # text in any other column was typed
_COPY = "earlier/last-marks.csv"
_CHANGED = "CHANGED AFTER MARKING. Empty this cell once you have looked."
_LATE = "[Type the percentage to take off for lateness, or 0.]"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTHS += "jan feb mrz apr mai jun jul aug sep okt nov dez".split()  # noqa: SIM905


class MarksFile:
    def __init__(self, path: Path, results: Results) -> None:
        """Reads the file if there is one. Any fault in it raises, with its row."""
        self._path, self._results = path, results
        self._table = table = Table(path, HEADER, may_be_blank=True)
        self._width = len(table.header)
        for title in HEADER:
            table.place_of(title)
        self._most = {TOTAL: results.max_score, LATE: 100} | {t.id: t.points for t in results.tasks}
        students = Spellings(results.submissions, table.sheet.encoding)
        checks = Spellings(self._most, table.sheet.encoding)
        self._rows: dict[tuple[str | None, str | None], list[Row]] = defaultdict(list)
        self.typed: dict[str, dict[str, Typed]] = defaultdict(dict)  # by student, then by check
        faults = []
        for place, row in enumerate(table.rows, table.top + 2):
            if titles(row[title] for title in HEADER[:3]) == HEADER[:3]:
                continue  # the header again, as when two files are joined
            student, check = students.find(row["student"]), checks.find(_undated(row["check"]))
            self._rows[student, check].append(row)
            try:
                self._take(row, student, check)
            except InputError as error:
                faults.append(f"\n{path}, row {place}: {error}")
        if faults:
            raise InputError(f"Nothing was changed, because of{some(faults, 10, separator='')}")

    def _take(self, row: Row, student: str | None, check: str | None) -> None:
        written, comment, sheet = row["points"], row["comment"], self._table.sheet
        ticked = _as_meant(row[TICKED]) if student and check else ""
        if not (written or comment or ticked):
            return
        if student is None:
            is_sure = row["student"].isascii() or sheet.encoding.startswith("utf")
            mend = "" if is_sure else '. If you did not type that, save the file as "CSV UTF-8"'
            raise InputError(f"there is no student {row['student']!r}{mend}")
        if check is None:
            known = ", ".join(filter(None, self._most))
            raise InputError(f"the check {row['check']!r} is none of {known}")
        if not (comment.isascii() or sheet.is_sure):
            raise InputError(UNSURE)
        if sheet.delimiter == "," and self._has_spilled(row):
            raise InputError('put quotation marks around a cell that has a ","')
        is_penalty = check == LATE and all(task.id != LATE for task in self._results.tasks)
        value, most = amount(written.rstrip("%") if is_penalty else written), self._most[check]
        if is_penalty and value and value < 1:
            raise InputError(f"{written} is not a percentage; write 20 for a fifth")
        if written and (value is None or value > most + 1e-9):
            raise InputError(f"the points are {written!r}, and must be from 0 to {points(most)}")
        earlier = self.typed[student].get(check, Typed())
        if None not in (value, earlier.points) and value != earlier.points:
            raise InputError(f"an earlier row gives {points(earlier.points)} for the same thing")
        comments = dict.fromkeys(filter(None, [earlier.comment, _as_meant(comment)]))
        is_outdated = value is not None and self._is_outdated(row["answer"], student, check)
        self.typed[student][check] = Typed(
            earlier.points if value is None else value,
            "\n".join(comments),
            earlier.is_outdated or is_outdated,
            tuple(dict.fromkeys(filter(None, [*earlier.ticked, *ticked.splitlines()]))),
        )

    def _has_spilled(self, row: Row) -> bool:
        """Did `2,5` or `good, but short` become two cells?"""
        is_too_wide = any(text.strip() for text in row.cells[self._width :])
        is_split = row.raw("comment")[:1].strip() and row.raw("answer").startswith(" ")
        is_decimal = row.raw("comment").isdecimal() and row["points"].isdecimal()
        return bool(is_too_wide or (is_split and row["answer"]) or is_decimal)

    def _is_outdated(self, seen: str, student: str, check: str) -> bool:
        """The `answer` cell has what the instructor saw, unless a spreadsheet has garbled it."""
        submission = self._results.submissions[student]
        if seen.startswith(_CHANGED) or check not in submission.revised or not seen:
            return seen.startswith(_CHANGED)
        if check == TOTAL:
            return not seen.endswith(f"version {submission.work.version or 0}]")
        return not is_the_same(seen, as_text(_shown(submission, check)))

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
        for row in self._rows[student, check]:
            if row["points"]:
                row["answer"] = f"{_CHANGED}\n\n{why}"

    def add(self, student: str, check: str, value: float | None = None) -> Row:
        row = self._table.add(student=as_text(student), check=as_text(check), points=points(value))
        self._rows[student, check].append(row)
        return row

    def change(self, student: str, check: str, typed: Typed) -> None:
        """Write one mark, for the answer as it now is, and leave every other row as it was read.

        Of a mark that is outdated, only the comment changes.
        """
        first, *others = self._rows[student, check] or [self.add(student, check)]
        cells = {"comment": _as_cell(typed.comment)}
        if not typed.is_outdated:
            cells["points"] = self._as_number(points(typed.points))
            cells[TICKED] = _as_cell("\n".join(typed.ticked))
            first["answer"] = as_text(_shown(self._results.submissions[student], check))
        for title, text in cells.items():
            first[title] = text
            for row in others:
                row[title] = ""
        self._table.save_unless_in_use()

    def _as_number(self, text: str) -> str:
        """Where semicolons part the cells, 2.5 would become a date."""
        has_points = any("." in row["points"] for row in self._table.rows)
        with_comma = text.replace(".", ",")
        is_clear = amount(with_comma) is not None and not has_points
        return with_comma if self._table.sheet.delimiter == ";" and is_clear else text

    def save(self, grades: Iterable[Grade] = ()) -> None:
        """With a row for all that awaits a person. The file is not touched if it has them."""
        awaiting = dict.fromkeys((g.student, check) for g in grades for check in g.awaiting)
        order = {check: place for place, check in enumerate(self._most)}
        for pair in sorted(awaiting, key=lambda pair: order[pair[1]]):
            if not self._rows[pair]:
                self.add(*pair)
        for (student, check), rows in self._rows.items():
            for row in list(rows):
                is_ours = row["answer"] and not row.has_text_besides(_OURS)
                if is_ours and (student, check) not in awaiting:
                    rows.remove(row)
                    self._table.rows.remove(row)
                elif student is not None and check is not None:
                    self._show_answer(row, student, check)
        self._table.save()

    def _show_answer(self, row: Row, student: str, check: str) -> None:
        seen, shown = row["answer"], _shown(self._results.submissions[student], check)
        shown = shown or _LATE * (check == LATE and not row.has_text_besides(_OURS))
        if seen and (seen.startswith(_CHANGED) or not self._is_outdated(seen, student, check)):
            return
        if seen and row["points"]:
            shown = f"{_CHANGED}\n\nIt was:\n{seen[:10_000]}\n\nIt is now:\n{shown}"
        if shown:
            row["answer"] = as_text(shown)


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


def _as_cell(text: str) -> str:
    return f"'{text}" if text.isdecimal() else as_text(text)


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
