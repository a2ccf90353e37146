"""A table that a person edits. It is saved again with all that they typed, wherever they did."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from prcli.course.collect.roster import name_key
from prcli.errors import InputError
from prcli.files.cells import amount, as_text, put, titles
from prcli.files.sheet import Sheet, open_sheet, sheet_of
from prcli.files.writing import csv_bytes, write_whole

_MAX_BYTES = 100 * 2**20


@dataclass(eq=False)
class Row:
    """A title stands for the first column that has it. Text under a new one adds a column."""

    table: "Table"
    cells: list[str]
    line: int = 0

    def raw(self, title: str) -> str:
        place = self.table.columns.get(title, len(self.cells))
        return self.cells[place] if place < len(self.cells) else ""

    def __getitem__(self, title: str) -> str:
        return self.raw(title).strip()

    def __setitem__(self, title: str, text: str) -> None:
        if text or title in self.table.columns:
            put(self.cells, self.table.place_of(title), text)

    def has_text_besides(self, ours: Iterable[str]) -> bool:
        places = [self.table.columns.get(title) for title in ours]
        return any(text.strip() for place, text in enumerate(self.cells) if place not in places)


class Table:
    def __init__(
        self, path: Path, usual: Sequence[str], *, may_be_blank: bool = False, trimmed: bool = False
    ) -> None:
        """Its header is the first row with the first three `usual` titles. A new one has all."""
        self._path, self._usual = path, usual
        self.sheet = (
            open_sheet(path, "The file", _MAX_BYTES, usual) if path.exists() else self._new()
        )
        read = list(self.sheet.rows(trimmed=trimmed))
        if may_be_blank and not any(text.strip() for _, cells in read for text in cells):
            self.sheet = self._new()
            read = list(self.sheet.rows())
        self._as_read = [cells for _, cells in read]
        tops = (i for i, cells in enumerate(self._as_read) if {*usual[:3]} <= {*titles(cells)})
        if (top := next(tops, None)) is None:
            raise InputError(f"{path} needs the header row {','.join(usual)}. Nothing was changed.")
        self.top, self.header = top, list(self._as_read[top])
        found = titles(self.header)
        self.columns = {title: found.index(title) for title in found}
        self.rows = [Row(self, list(cells), line) for line, cells in read[top + 1 :]]

    def _new(self) -> Sheet:
        return sheet_of(csv_bytes([list(self._usual)]), self._path.name)

    def place_of(self, title: str) -> int:
        """A new column goes beyond any notes that have no title."""
        if title not in self.columns:
            self.columns[title] = max(map(len, self._cells()[self.top :]))
            put(self.header, self.columns[title], title)
        return self.columns[title]

    def add(self, **cells: str) -> Row:
        self.rows.append(row := Row(self, [""] * len(self.header)))
        for title, text in cells.items():
            row[title] = text
        return row

    def save(self) -> None:
        """The file is not touched if nothing has changed."""
        if self._cells() != self._as_read or not self._path.exists():
            write_whole(self._path, self._as_bytes(), durable=True)

    def save_unless_in_use(self) -> None:
        """For a change that is made while the person may have the file open."""
        path, data = self._path.resolve(), self._as_bytes()
        locks = (path.with_name(name) for name in (f".~lock.{path.name}#", f"~${path.name}"))
        if lock := next(filter(Path.exists, locks), None):
            raise InputError(
                f"{path.name} is open in a spreadsheet, which would save over this. Close it "
                f"there. If it is closed, delete the hidden file {lock.name} beside it."
            )
        if not os.access(path, os.W_OK):
            raise InputError(f"{path.name} is missing, or may only be read.")
        if open_sheet(path, "The file", _MAX_BYTES, self._usual).data != self.sheet.data:
            raise InputError(f"{path.name} is empty, or another program is writing it.")
        write_whole(path, data, durable=True)
        self.sheet = sheet_of(data, self.sheet.name, self._usual)

    def _cells(self) -> list[list[str]]:
        return [*self._as_read[: self.top], self.header, *(row.cells for row in self.rows)]

    def _as_bytes(self) -> bytes:
        """In the file's own encoding, if that will surely be read back as it was meant."""
        sheet, rows = self.sheet, self._cells()
        data = csv_bytes(rows, sheet.delimiter, sheet.encoding)
        again = sheet_of(data, self._path.name, self._usual)
        is_first_accent = sheet.data.isascii() and not data.isascii()
        if is_first_accent or not again.is_sure or [row for _, row in again.rows()] != rows:
            return csv_bytes(rows, sheet.delimiter)  # with a byte-order mark, nobody has to guess
        return data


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
