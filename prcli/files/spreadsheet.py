"""CSV files that pass through a spreadsheet on their way."""

import csv
import io
import re
import unicodedata
from calendar import month_abbr, month_name
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from prcli.errors import InputError
from prcli.files.text import decode, read_at_most

MAX_BYTES = 100 * 2**20

_NUMBER = re.compile(r"(?![1-9]\d*,\d{3}$)(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")  # not 1,000
_MONTH = f"({'|'.join([*month_name[1:], *month_abbr[1:], 'sept'])})"
# What a spreadsheet would run as a formula, or change by reading it as a number or a date.
_NOT_KEPT = re.compile(
    rf"\s*[=+\-@].*|[\t\r'].*|0\d+|\d{{12,}}|\d+e[+-]?\d+|\d+\.\d*0|\d+([-/:]\d+)+|true|false"
    rf"|{_MONTH}[- ]?\d+|\d+[- ]?{_MONTH}",
    re.I | re.S,
)


@dataclass
class Sheet:
    rows: list[list[str]]
    delimiter: str = ","
    encoding: str = "utf-8-sig"  # without the mark, Excel misreads accents
    open_quote: int = 0  # the row where a quotation mark may have swallowed what follows

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        try:
            return text.getvalue().encode(self.encoding)
        except UnicodeEncodeError:
            return text.getvalue().encode("utf-8-sig", "replace")


def readings(path: Path, what: str, limit: int = MAX_BYTES) -> Iterator[Sheet]:
    """The file as split by each delimiter, the likeliest first."""
    data = read_at_most(path, limit, what)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{what} {path} is a workbook. Save it as CSV.")
    text, encoding = decode(data)
    text = text.rstrip("\x1a")
    csv.field_size_limit(MAX_BYTES)

    def width(delimiter: str) -> int:
        return max(map(len, _split(text[:20_000], delimiter)), default=0)

    for delimiter in sorted(",;\t|", key=width, reverse=True):
        yield Sheet(_split(text, delimiter), delimiter, encoding, _open_quote(text, delimiter))


def _split(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _open_quote(text: str, delimiter: str) -> int:
    whole_rows = 0
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            whole_rows += 1
    except csv.Error:
        return whole_rows + 1
    return 0


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def put(row: list[str], column: int, text: str) -> None:
    row.extend([""] * (column + 1 - len(row)))
    row[column] = text


def titles(row: Iterable[str]) -> list[str]:
    """A header's names, without differences of case or spacing."""
    return [" ".join(unicodedata.normalize("NFKC", name).casefold().split()) for name in row]


def number(text: str) -> float | None:
    """A number of 0 or more, with a decimal point or a decimal comma."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'+")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def as_text(value: str) -> str:
    """With an apostrophe in front if a spreadsheet would not leave it as it is."""
    # A spreadsheet that splits on another delimiter would begin a cell there.
    value = re.sub(r"(;|(?!^)[\t\n])(?=[ \"]*[=+\-@])", r"\1'", value)
    return f"'{value}" if _NOT_KEPT.fullmatch(value) else value
