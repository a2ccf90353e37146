"""A file of predictions as columns of text. Only those that are asked for are held."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from prcli.errors import InputError, some
from prcli.files.cells import folded, number
from prcli.files.formats import source_of
from prcli.files.sheet import Row
from prlib._inputs import Array

MAX_BYTES = 250 * 2**20
INDEX = "first column"  # its name, if it has none

_CELLS_AT_ONCE = 10_000
_SURELY_DECIMAL = re.compile(r"(?!-?[1-9]\d{0,2}[.,]\d{3}\b)-?\d*([.,])\d+ ?%?")  # unlike 1.250


@dataclass
class Column:
    """A string for each cell would take ten times the memory of the file, so they are joined."""

    name: str
    chunks: list[str]
    locate: Callable[[int], str]  # where in the file a row is
    points_may_be_thousands: bool

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(chunk.split("\0") for chunk in self.chunks)

    @cached_property
    def coded(self) -> tuple[list[str], Array]:
        """The different texts, and each row's place among them."""
        places = {text: place for place, text in enumerate(dict.fromkeys(self.cells()))}
        return list(places), np.fromiter(map(places.__getitem__, self.cells()), np.int32)

    def fault(self, text: str, what: str) -> InputError:
        """About the first cell that holds `text`."""
        row = next(row for row, cell in enumerate(self.cells()) if cell == text)
        return InputError(f'{self.locate(row)}, column "{self.name}": {what}.')

    def taken(self, rows: Array) -> "Column":
        cells = np.fromiter(self.cells(), object)[rows]
        chunks = ["\0".join(own) for own in np.array_split(cells, len(rows) // _CELLS_AT_ONCE + 1)]
        return replace(self, chunks=chunks, locate=lambda row: self.locate(int(rows[row])))


class FileTable:
    def __init__(self, data: bytes, name: str = "The file", worksheet: str | None = None) -> None:
        self.name, self._source = name, source_of(data, name, MAX_BYTES, worksheet)
        head = list(islice(self._filled(None), 500))
        self._top, self.names = self._header(head[:50])
        self._head = [row for _, row in head[self._top + 1 :]]
        self._held: dict[int, Column] = {}
        delimiter = self._source.delimiter
        cells = (own for row in self._head for own in row[:50])
        marks = _decimal_marks(cells) if delimiter else {"."}
        self._has_decimal_commas = "," in marks or (not marks and delimiter != ",")

    def renamed(self, name: str, new: str) -> "FileTable":
        table = copy(self)
        table.names, table._held = [new if own == name else own for own in self.names], {}
        return table

    def first_cells(self, name: str) -> list[str]:
        place = self.names.index(name)
        return [row[place] for row in self._head if place < len(row)]

    def hold(self, names: Iterable[str]) -> None:
        """Read these columns in one pass over the file, where `column` would take one for each."""
        wanted, titles = set(map(folded, names)), map(folded, self.names)
        places = [i for i, title in enumerate(titles) if title in wanted and i not in self._held]
        chunks: dict[int, list[str]] = {place: [] for place in places}
        for rows in self._batches(places) if places else ():
            for place, own in chunks.items():
                own.append("\0".join(map(itemgetter(place), rows)))
                if own[-1].count("\0") >= len(rows):
                    raise InputError(f'Column "{self.names[place]}" holds bytes that are no text.')
        for place, own in chunks.items():
            column = Column(self.names[place], own, partial(self._locate, places), False)
            marks = _decimal_marks(islice(column.cells(), 5000))
            column.points_may_be_thousands = self._has_decimal_commas and "." not in marks
            self._held[place] = column

    def column(self, name: str) -> Column:
        place = self.names.index(own := named(name, self.names))
        self.hold([own])
        return self._held[place]

    def _is_filled(self, row: list[str]) -> bool:
        return self._source.has_names or bool("".join(row).strip())

    def _filled(self, places: Sequence[int] | None) -> Iterator[Row]:
        return (own for own in self._source.rows(places) if self._is_filled(own[1]))

    def _batches(self, places: Sequence[int]) -> Iterator[list[list[str]]]:
        """The rows of `_body`, all of one width. Most batches need no look at each row."""
        width, above = len(self.names), self._top + 1
        for rows in self._source.batches(places, min(_CELLS_AT_ONCE // width + 1, 500)):
            is_even = set(map(len, rows)) == {width}
            if not is_even or not all(map(str.strip, map(itemgetter(places[0]), rows))):
                rows = list(filter(self._is_filled, rows))
            rows, above = rows[above:], max(above - len(rows), 0)
            if rows:
                yield rows if is_even else list(map(self._fitted, rows))

    def _body(self, places: Sequence[int]) -> Iterator[Row]:
        return islice(self._filled(places), self._top + 1, None)

    def _locate(self, places: Sequence[int], row: int) -> str:
        at, _ = next(islice(self._body(places), row, None))
        return f"{self.name}, {self._source.unit} {at:,}"

    def _fitted(self, row: list[str]) -> list[str]:
        width = len(self.names)
        if "".join(row[width:]).strip():
            line = next(line for line, own in self._body([]) if own == row)
            raise InputError(
                f"{self.name}, line {line:,} has {len(row)} cells, and the header has {width}. Put "
                f"quotation marks around a cell that holds {self._source.delimiter!r}."
            )
        return row + [""] * (width - len(row))

    def _header(self, found: list[Row]) -> tuple[int, list[str]]:
        """Its place among the filled rows, where titles may stand above it, and its names."""
        filled = [sum(bool(cell.strip()) for cell in row) for _, row in found]
        usual = max(Counter(filled).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
        top = next((i for i, count in enumerate(filled) if count >= max(usual - 1, 2)), None)
        if top is None or top + 1 == len(found):
            raise InputError(
                f"{self.name} needs a row of column names, and then a row for each example, with "
                "the actual class and the model's output in columns of their own."
            )
        if self._source.has_names:
            return 0, found[0][1]
        if filled[top + 1] > filled[top] and all(number(c) is None for c in found[top + 1][1]):
            top += 1  # that was a title of several cells
        (line, header), body = found[top], [row for _, row in found[top + 1 :]]
        names = [" ".join(name.split()) for name in header]
        if not body or all(map(_is_a_value, names, zip(*body))):
            raise InputError(
                f"{self.name}, {self._source.unit} {line:,} should name the columns, as in: "
                "label,score"
            )
        is_from_r = len(body) > 2 and all(
            len(row) == len(names) + 1 and row[0] == str(i) for i, row in enumerate(body[:3], 1)
        )
        names = [""] * is_from_r + names  # R leaves out the index's name, and pandas leaves a blank
        return top, [names[0] or INDEX * bool(body[0][0].strip()), *names[1:]]


def named(wanted: str, names: Sequence[str]) -> str:
    """The one column of that name, as the file writes it."""
    found = [own for own in names if own == wanted]
    found = found or [own for own in names if folded(own) == folded(wanted)]
    if len(found) != 1:
        how_many = "more than one column" if found else "no column"
        listed = some(list(filter(None, names)), 40)
        raise InputError(f'There is {how_many} called "{wanted}". There are: {listed}.')
    return found[0]


def _is_a_value(name: str, below: Sequence[str]) -> bool:
    """Could it be one more of the cells below it? So could any text, above ids or sentences."""
    is_unique_text = len(set(below)) == len(below) > 5 and number(below[0]) is None
    return not name or number(name) is not None or name in below or is_unique_text


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    return {found[1] for cell in cells if (found := _SURELY_DECIMAL.fullmatch(cell))}
