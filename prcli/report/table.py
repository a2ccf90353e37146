"""A file of predictions as columns of text. Only those that are asked for are held."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from prcli.errors import InputError
from prcli.files.cells import folded, number
from prcli.files.sheet import Row, Sheet, sheet_of
from prlib._inputs import Array

MAX_BYTES = 250 * 2**20

_SURELY_DECIMAL = re.compile(r"(?!-?[1-9]\d{0,2}[.,]\d{3}\b)-?\d*([.,])\d+ ?%?")  # unlike 1.250


@dataclass
class Column:
    name: str
    cells: list[str]
    lines: Sequence[int]  # where each cell is in the file
    points_may_be_thousands: bool
    parsed: Array | None = None  # its numbers, once they have been asked for

    def fault(self, text: str, what: str) -> InputError:
        """About the first cell that holds `text`."""
        line = self.lines[self.cells.index(text)]
        return InputError(f'Line {line:,}, column "{self.name}": {what}.')


class FileTable:
    def __init__(self, data: bytes) -> None:
        self._sheet = sheet_of(data, "The file")
        self._top, self.names = _header(self._sheet)  # an index column has no name
        self._held: dict[int, Column] = {}
        marks = _decimal_marks(cell for _, row in islice(self.rows(), 500) for cell in row)
        self._has_decimal_commas = "," in marks or (not marks and self._sheet.delimiter != ",")

    @property
    def choices(self) -> str:
        named = [name for name in self.names if name]
        return ", ".join(named[:40]) + (" and more" if len(named) > 40 else "")

    def rows(self) -> Iterator[Row]:
        """The examples, each with a cell for every name."""
        width = len(self.names)
        for line, row in islice(_filled_rows(self._sheet), self._top + 1, None):
            if len(row) != width:
                if "".join(row[width:]).strip():
                    raise InputError(
                        f"Line {line:,} has {len(row)} cells, and the header has {width}. Put "
                        f"quotation marks around a cell that holds {self._sheet.delimiter!r}."
                    )
                row += [""] * (width - len(row))
            yield line, row

    def hold(self, names: Iterable[str]) -> None:
        """Read these columns in one pass over the file, where `column` would take one for each."""
        wanted = set(map(folded, names))
        places = {i for i, name in enumerate(self.names) if folded(name) in wanted}
        columns: list[tuple[int, list[str]]] = [(i, []) for i in places - self._held.keys()]
        if not columns:
            return
        lines = array("L")
        for line, row in self.rows():
            lines.append(line)
            for place, cells in columns:
                cells.append(row[place])
        for place, cells in columns:
            is_in_doubt = self._has_decimal_commas and "." not in _decimal_marks(cells[:5000])
            self._held[place] = Column(self.names[place], cells, lines, is_in_doubt)

    def column(self, name: str) -> Column:
        places = [i for i, own in enumerate(self.names) if own == name]
        places = places or [i for i, own in enumerate(self.names) if folded(own) == folded(name)]
        if len(places) != 1:
            how_many = "more than one column" if places else "no column"
            raise InputError(f'The file has {how_many} called "{name}". It has: {self.choices}.')
        if places[0] not in self._held:
            self.hold([name])
        return self._held[places[0]]


def _filled_rows(sheet: Sheet) -> Iterator[Row]:
    for line, row in sheet.rows(trimmed=True):
        if row and (row[0].strip() or "".join(row).strip()):
            yield line, row


def _header(sheet: Sheet) -> tuple[int, list[str]]:
    """Its place among the filled rows, where titles may stand above it, and its names."""
    found = list(islice(_filled_rows(sheet), 50))
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in found]
    usual = max(Counter(filled).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
    top = next((i for i, count in enumerate(filled) if count >= max(usual - 1, 2)), None)
    if top is None or top + 1 == len(found):
        raise InputError(
            "The file needs a row of column names, and then a row for each example, with commas, "
            "semicolons or tabs between the columns."
        )
    if filled[top + 1] > filled[top] and all(number(c) is None for c in found[top + 1][1]):
        top += 1  # that was a title of several cells
    line, header = found[top]
    names, body = [" ".join(name.split()) for name in header], found[top + 1 :]
    if all(number(name) is not None for name in names if name) or not body:
        raise InputError(f"Line {line:,} should name the columns, as in: label,score")
    is_from_r = len(body) > 2 and all(
        len(row) == len(names) + 1 and row[0] == str(i) for i, (_, row) in enumerate(body[:3], 1)
    )
    return top, ["", *names] if is_from_r else names  # R leaves out the index's name


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    return {found[1] for cell in cells if (found := _SURELY_DECIMAL.fullmatch(cell))}
