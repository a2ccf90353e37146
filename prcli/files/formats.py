"""Tables that are not CSV: workbooks, Parquet and JSON, each through its library, and gzip."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from prcli.errors import InputError, Question
from prcli.files.sheet import Row, Sheet, sheet_of
from prcli.files.text import json_text
from prlib._extras import require


@dataclass(frozen=True)
class Source:
    """Rows of text. `rows` may leave blank every cell but those at the places that it is given."""

    rows: Callable[[Sequence[int] | None], Iterator[Row]]
    unit: str = "row"  # what the number of a Row counts
    sheet: Sheet | None = None  # if it is CSV
    has_names: bool = False  # its first row is surely the header

    @property
    def delimiter(self) -> str:
        return self.sheet.delimiter if self.sheet else ""

    def batches(self, places: Sequence[int], size: int) -> Iterator[list[list[str]]]:
        if self.sheet:
            return self.sheet.batches(size)
        rows = (row for _, row in self.rows(places))
        return iter(lambda: list(islice(rows, size)), [])


def source_of(data: bytes, name: str, limit: int, worksheet: str | None = None) -> Source:
    """The first bytes say what kind of file it is."""
    if data.startswith(b"\x1f\x8b"):
        data = _unpacked(data, name, limit)
    start = json_text(data[:100]).lstrip()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(data, name, worksheet)
    if data.startswith(b"PAR1"):
        return _parquet(data, name)
    if "".join(start.split()).startswith(('{"', '[{"')):
        return _json(json_text(data), name)
    sheet = sheet_of(data, name)
    return Source(lambda places: sheet.rows(trimmed=True), "line", sheet)


def _unpacked(data: bytes, name: str, limit: int) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name} is packed with gzip, and is cut short or damaged.") from None
    if len(unpacked) > limit:
        raise InputError(f"{name} unpacks to more than the limit of {limit >> 20} MB.")
    return unpacked


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)


def _workbook(data: bytes, name: str, wanted: str | None) -> Source:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [wanted] if wanted in book.sheet_names else book.sheet_names
        every = {own: book.get_sheet_by_name(own, load_merged_cells=False) for own in names}
    except CalamineError:
        raise InputError(f"{name} is no table. If it is a zip, unpack it first.") from None
    sheets = {own: sheet for own, sheet in every.items() if sheet.height}
    if len(sheets) > 1 or (wanted and wanted not in sheets):
        answers = {f'For "{own}"': [("sheet", own)] for own in sheets}
        raise Question(f"{name} has these sheets. Which holds the predictions?", answers)
    cells = next((sheet.to_python(skip_empty_area=False) for sheet in sheets.values()), [])
    return Source(lambda places: enumerate((list(map(_text, row)) for row in cells), 1))


def _parquet(data: bytes, name: str) -> Source:
    require("parquet", "Reading Parquet")
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
    except pyarrow.ArrowException:
        raise InputError(f"{name} is Parquet, and is cut short or damaged.") from None
    names = file.schema_arrow.names

    def texts(column: Any) -> list[str]:
        with suppress(pyarrow.ArrowException):  # bytes and lists have no cast
            column = column.cast("string")  # which keeps a float32's own digits
        return list(map(_text, column.to_pylist()))

    def body(places: Sequence[int] | None) -> Iterator[list[str]]:
        wanted = names if places is None else [names[place] for place in places]
        for batch in file.iter_batches(10_000, columns=wanted):
            blank = [""] * len(batch)
            yield from map(list, zip(*(texts(batch[n]) if n in wanted else blank for n in names)))

    return Source(lambda places: enumerate(chain([names], body(places))), has_names=True)


def _json(text: str, name: str) -> Source:
    """JSON Lines, or one list of objects. A nested value is called as in `scores.match`."""
    is_list = text.lstrip().startswith("[")

    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate([text] if is_list else text.split("\n"), 1):
            try:
                found: Any = json.loads(line) if line.strip() else []
                for place, record in (
                    enumerate(found, 1) if is_list or not found else [(number, found)]
                ):
                    yield place, dict(_flat(record, ""))
            except (ValueError, AttributeError, RecursionError):
                raise InputError(
                    f"{name}, line {number:,}: JSON must have one whole object on each line, or be "
                    "one list of objects, with an object for each example."
                ) from None

    names = list(dict.fromkeys(key for _, record in records() for key in record))

    def rows(places: Sequence[int] | None) -> Iterator[Row]:
        yield 0, names
        yield from ((at, [_text(record.get(key)) for key in names]) for at, record in records())

    return Source(rows, "object" if is_list else "line", has_names=True)


def _flat(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        while isinstance(value, list) and len(value) == 1:  # as a harness logs its one response
            (value,) = value
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
