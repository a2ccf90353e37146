"""A CSV file as columns of text, however it was saved."""

import csv
import gc
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from prcli.errors import InputError
from prcli.files.text import decode
from prlib._inputs.suspicions import spelling_of

MAX_BYTES = 250 * 2**20

_SURELY_DECIMAL = re.compile(r"(?!-?[1-9]\d{0,2}[.,]\d{3}\b)-?\d*([.,])\d+ ?%?")  # unlike 1.250


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]
    lines: list[int]  # where each cell is in the file
    points_may_be_thousands: bool

    def fault(self, text: str, what: str) -> InputError:
        """About the first cell that holds `text`."""
        line = self.lines[self.cells.index(text)]
        return InputError(f'Line {line:,}, column "{self.name}": {what}.')


@dataclass(frozen=True)
class FileTable:
    names: list[str]  # an index column has none
    rows: list[list[str]]
    lines: list[int]
    points_may_be_thousands: bool

    @property
    def choices(self) -> str:
        named = [name for name in self.names if name]
        return ", ".join(named[:40]) + (" and more" if len(named) > 40 else "")

    def column(self, name: str) -> Column:
        places = [i for i, own in enumerate(self.names) if own == name]
        places = places or [
            i for i, own in enumerate(self.names) if spelling_of(own) == spelling_of(name)
        ]
        if len(places) != 1:
            how_many = "more than one column" if places else "no column"
            raise InputError(f'The file has {how_many} called "{name}". It has: {self.choices}.')
        (place,) = places
        cells = [row[place] for row in self.rows]
        is_in_doubt = self.points_may_be_thousands and "." not in _decimal_marks(cells[:5000])
        return Column(self.names[place], cells, self.lines, is_in_doubt)


def refuse_if_too_large(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_BYTES >> 20} MB. Keep only the columns "
            "that the report needs, or call prlib.report from Python."
        )


def read_table(data: bytes) -> FileTable:
    refuse_if_too_large(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\x1f\x8b")):
        raise InputError("This is a workbook, or a packed file. Save it as plain CSV.")
    text = decode(data)[0].rstrip("\x1a")
    if re.match(r'\s*\[?\s*\{\s*"', text):
        raise InputError("This is JSON. Save it as CSV, for example with pandas' to_csv.")
    delimiter = max("\t;|,", key=lambda mark: _regularity(text[:100_000], mark))
    was_collecting = gc.isenabled()
    gc.disable()  # it would walk through a million new rows again and again
    try:
        return _table(_records(text, delimiter), delimiter)
    finally:
        if was_collecting:
            gc.enable()


def _reader(text: str, delimiter: str, strict: bool) -> Any:
    csv.field_size_limit(MAX_BYTES)
    stream = io.StringIO(text, newline="")
    return csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regularity(start: str, delimiter: str) -> float:
    """The share of the first rows that it cuts into the usual number of cells, if that is several.

    A comma counts for less, because it may be a decimal comma in every row.
    """
    rows = islice(filter(None, _reader(start, delimiter, strict=False)), 200)
    widths = Counter(map(len, rows))
    share = max((n for width, n in widths.items() if width > 1), default=0) / max(widths.total(), 1)
    return share * (0.7 if delimiter == "," else 1)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line on which it starts."""
    reader, line = _reader(text, delimiter, strict=True), 1
    try:
        for row in reader:
            if reader.line_num > line and delimiter == "\t":
                _refuse_swallowed_rows(row, line, reader.line_num)
            if row and (row[0].strip() or "".join(row).strip()):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {line:,}: a quotation mark does not close where its cell ends."
        ) from None


def _refuse_swallowed_rows(row: list[str], first: int, last: int) -> None:
    """Many programs write text between tabs as it is, so a quotation mark may be part of it."""
    if {line.count("\t") for line in "\t".join(row).split("\n")} == {len(row) - 1} - {0}:
        raise InputError(
            f"Line {first:,}: a quotation mark makes one cell of everything up to line {last:,}. "
            "Delete the column of text, or save the file with such cells quoted."
        )


def _table(records: Iterator[tuple[int, list[str]]], delimiter: str) -> FileTable:
    found = list(records)
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in found[:50]]
    usual = max(Counter(filled).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
    top = next((i for i, count in enumerate(filled) if count >= max(usual - 1, 2)), None)
    if top is None or top + 1 == len(found):
        raise InputError(
            "The file needs a row of column names, and then a row for each example, with commas, "
            "semicolons or tabs between the columns."
        )
    if filled[top + 1] > filled[top] and not any(map(_is_a_number, found[top + 1][1])):
        top += 1  # that was a title of several cells
    line, header = found[top]
    names, body = [" ".join(name.split()) for name in header], found[top + 1 :]
    if all(_is_a_number(name) for name in names if name) or not body:
        raise InputError(f"Line {line:,} should name the columns, as in: label,score")
    is_from_r = all(
        len(row) == len(names) + 1 and row[0] == str(i) for i, (_, row) in enumerate(body[:3], 1)
    )
    names = ["", *names] if is_from_r and len(body) > 2 else names  # it leaves out the index's name
    for line, row in body:
        if len(row) != len(names):
            if "".join(row[len(names) :]).strip():
                raise InputError(
                    f"Line {line:,} has {len(row)} cells, and the header has {len(names)}. Put "
                    f"quotation marks around a cell that holds {delimiter!r}."
                )
            row += [""] * (len(names) - len(row))
    rows = [row for _, row in body]
    marks = _decimal_marks(cell for row in rows[:500] for cell in row)
    is_in_doubt = "," in marks or (not marks and delimiter != ",")
    return FileTable(names, rows, [line for line, _ in body], is_in_doubt)


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    return {found[1] for cell in cells if (found := _SURELY_DECIMAL.fullmatch(cell))}


def _is_a_number(text: str) -> bool:
    return text.strip().lstrip("-").replace(".", "").replace(",", "").isdecimal()
