"""The columns of both files side by side, in the rows that were asked for."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from prcli.errors import InputError, quoted
from prcli.files.cells import folded
from prlib._inputs import Array

from . import joining, values
from .actual import respelled
from .options import Options
from .roles import NAMES, has_role
from .table import Column, FileTable, named


class Columns:
    def __init__(self, table: FileTable, truth: FileTable | None, options: Options) -> None:
        self.options = options
        self._read: dict[str, Column] = {}
        self._tables = list(filter(None, (truth, table)))
        self._homes = {name: own for own in self._tables for name in own.names if name}
        self.names = [*table.names, *(name for name in self._homes if name not in table.names)]
        self.head = {name: home.first_cells(name) for name, home in self._homes.items()}
        conditions = defaultdict(list)
        for name, value in options.pairs("where", options.where):
            conditions[named(name, self.names)].append(value)
        self.used = set(conditions)  # the columns that have a role so far
        self.reading = [  # what was taken for what
            f'Only rows whose "{name}" is {" or ".join(own)} were read.'
            for name, own in conditions.items()
            if folded(name) != folded((options.versus or "").partition("=")[0])
        ]
        self.hold([*options.columns, *(n for n in self.names for r in NAMES if has_role(n, r))])
        self._rows = rows = {own: _chosen(own, conditions, options) for own in self._tables}
        if truth:
            key, is_picked = joining.shared_id(table, truth), not self.used <= {*table.names}
            rows[table], rows[truth] = joining.partners(table, truth, key, rows, is_picked)
            self.reading.append(f'The two files were joined on "{key}".')
            self.used |= set() if has_role(key, "id") else {key}
        if any(own is not None and not len(own) for own in rows.values()):
            raise InputError(f"No row meets the conditions on {quoted(conditions)} together.")

    def hold(self, names: Sequence[str]) -> None:
        for table in self._tables:
            table.hold(names)

    def get(self, name: str) -> Column:
        if name not in self._read:
            home = self._homes[named(name, self.names)]
            column, rows = home.column(name), self._rows[home]
            self._read[name] = column if rows is None else column.taken(rows)
        return self._read[name]

    def take(self, name: str) -> Column:
        self.used.add(own := named(name, self.names))
        return self.get(own)

    def free(self) -> list[str]:
        given = {named(name, self.names) for name in (*self.options.columns, *self.options.ignore)}
        return [name for name in self.names if name and name not in given | self.used]

    def called(self, role: str) -> list[str]:
        return [name for name in self.free() if has_role(name, role)]

    def first_classes(self, name: str) -> set[str]:
        return set(map(values.class_key, set(self.head[name])))


def _chosen(table: FileTable, conditions: dict[str, list[str]], options: Options) -> Array | None:
    masks = []
    for name in (name for name in conditions if name in table.names):
        is_label = folded(name) == folded(options.label or "")
        found = values.classes(table.column(name), respelled(options) if is_label else None)
        for value in (v for v in conditions[name] if values.class_key(v) not in found.names):
            listed = quoted(found.names.values(), 20)
            raise InputError(f'Column "{name}" has no "{value}". It has {listed}.')
        masks.append(found.rows_of(*map(values.class_key, conditions[name])))
    return np.flatnonzero(np.all(masks, axis=0)) if masks else None
