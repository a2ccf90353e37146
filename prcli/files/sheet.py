"""The one reader of tables: predictions, rosters, gradebooks and marks, however they were saved."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from prcli.errors import InputError
from prcli.files.cells import titles
from prcli.files.text import as_stream, detected, read_at_most

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

UNSURE = 'its accents can be read in several ways. Save it as "CSV UTF-8"'

_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\x1f\x8b")


@dataclass(frozen=True)
class Sheet:
    """It holds the bytes and no cells. Each caller keeps those that it needs as the rows pass."""

    name: str  # for a message
    data: bytes
    encoding: str
    delimiter: str
    is_sure: bool  # of the encoding

    def rows(self, *, trimmed: bool = False) -> Iterator[Row]:
        """Empty rows too. `trimmed` passes over the spaces after a delimiter."""
        stream, line = as_stream(self.data, self.encoding), 1
        reader = _reader(stream, self.delimiter, strict=True, skipinitialspace=trimmed)
        try:
            for row in reader:
                if reader.line_num > line and self.delimiter == "\t":
                    self._refuse_swallowed_rows(row, line, reader.line_num)
                yield line, row
                line = reader.line_num + 1
        except csv.Error:
            raise self.fault(line, "a quotation mark does not close where its cell ends") from None

    def batches(self, size: int) -> Iterator[list[list[str]]]:
        """The trimmed rows, much faster for not counting lines until there is a fault to name."""
        stream, count = as_stream(self.data, self.encoding), 0
        reader = _reader(stream, self.delimiter, strict=True, skipinitialspace=True)
        with suppress(csv.Error):
            while batch := list(islice(reader, size)):
                count += len(batch)
                yield batch
            if self.delimiter != "\t" or count == reader.line_num:
                return
        deque(self.rows(trimmed=True), 0)

    def fault(self, line: int, what: str) -> InputError:
        return InputError(f"{self.name}, line {line:,}: {what}.")

    def _refuse_swallowed_rows(self, row: list[str], first: int, last: int) -> None:
        """Many programs write text between tabs as it is, so a quotation mark may be part of it."""
        if {line.count("\t") for line in "\t".join(row).split("\n")} == {len(row) - 1} - {0}:
            raise self.fault(
                first,
                f"a quotation mark makes one cell of everything up to line {last:,}. Delete the "
                "column of text, or save the file with such cells quoted",
            )


def open_sheet(path: Path, what: str, limit: int, expected: Collection[str]) -> Sheet:
    return sheet_of(read_at_most(path, limit, what), f"{what} {path}", expected)


def sheet_of(data: bytes, name: str, expected: Collection[str] = ()) -> Sheet:
    """`expected` has titles that its header may hold, folded. They settle the delimiter."""
    if data.startswith(_PACKED):
        raise InputError(f"{name} is a workbook, or a packed file. Save it as plain CSV.")
    data = data.removesuffix(b"\x1a\0").rstrip(b"\x1a")  # how DOS ends a file
    encoding, is_sure = detected(data)
    start = as_stream(data, encoding).read(100_000) if encoding else ""
    if encoding is None or re.match(r"\s*(%PDF|<[!?]|<html|<svg|\{\\rtf)", start, re.I):
        raise InputError(f'{name} is no table. Save your table as "CSV UTF-8".')
    if re.match(r'\s*\[?\s*\{\s*"', start):
        raise InputError(f"{name} is JSON. Save it as CSV, for example with pandas' to_csv.")
    delimiter = max("\t;|,", key=lambda mark: _fit(start, mark, expected))
    return Sheet(name, data, encoding, delimiter, is_sure)


def _reader(lines: Iterator[str], delimiter: str, **options: Any) -> Any:
    csv.field_size_limit(2**30)  # the file has a limit of its own
    return csv.reader(lines, delimiter=delimiter, **options)


def _fit(start: str, delimiter: str, expected: Collection[str]) -> tuple[int, float]:
    """How many expected titles it cuts out, and what share of rows it cuts to the usual width.

    A comma counts for less, because it may be a decimal comma in every row.
    """
    reader = _reader(io.StringIO(start, newline=""), delimiter, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 200))
    cut = [row for row in rows if len(row) > 1]
    found = {title for row in cut[:20] for title in titles(row) if title in expected}
    share = max(Counter(map(len, cut)).values(), default=0) / max(len(rows), 1)
    return len(found), share * (0.7 if delimiter == "," else 1)
