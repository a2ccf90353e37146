"""Predictions in one file, and the actual classes in another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from prcli.errors import InputError, Question, quoted, some
from prlib._inputs import Array

from . import values
from .options import Options
from .roles import has_role
from .table import INDEX, FileTable, named


def told_apart(table: FileTable, truth: FileTable, options: Options) -> tuple[FileTable, Options]:
    """A submission may call its column as the truth does."""
    given = options.label and named(options.label, list(dict.fromkeys(table.names + truth.names)))
    for name in set(table.names) & set(truth.names):
        if name == given if given else has_role(name, "label"):
            if name not in options.score:
                text = f'Both files have a column "{name}". If one is a copy, delete it.'
                when = f"If that of {table.name} is the model's output"
                raise Question(text, {when: [("score", name)]})
            new = f"{name} ({table.name})"
            scores = [new if own == name else own for own in options.score]
            return table.renamed(name, new), replace(options, score=scores, label=name)
    return table, options


def shared_id(table: FileTable, truth: FileTable) -> str:
    shared = [name for name in table.names if name not in ("", INDEX) and name in truth.names]
    found = [name for name in shared if has_role(name, "id")] or shared
    found = [name for name in found if len(found) == 1 or not values.repeats(truth.column(name))]
    if len(found) != 1:
        listed = f"They share {quoted(shared)}." if shared else "They share no column's name."
        raise InputError(f'The two files need one column to be joined on, such as "id". {listed}')
    return found[0]


def partners(
    table: FileTable, truth: FileTable, key: str, rows: Mapping[FileTable, Any], is_picked: bool
) -> tuple[Array, Array]:
    """Among each file's chosen `rows`: those of the predictions, and each one's of the truth."""
    (ids, codes), (true_ids, true_codes) = (values.ids(t.column(key)) for t in (table, truth))
    if len(true_ids) < len(true_codes):
        twice = true_ids[np.bincount(true_codes).argmax()]
        raise InputError(f'{truth.name} has more than one row whose "{key}" is {twice}.')
    place = {text: row for row, text in enumerate(true_ids)}
    own = np.arange(len(codes)) if rows[table] is None else rows[table]
    theirs = np.arange(len(true_ids)) if rows[truth] is None else rows[truth]
    partner = np.array([place.get(text, -1) for text in ids])[codes[own]]
    for lacking, alone in (
        (truth, [ids[code] for code in np.unique(codes[own][partner < 0])]),
        (table, [true_ids[row] for row in np.setdiff1d(theirs, [place.get(t, -1) for t in ids])]),
    ):
        if alone:
            raise InputError(
                f'{lacking.name} has no row whose "{key}" is {some(alone, 10)}. Add them, or '
                "delete their partners and report how many there were."
            )
    kept = np.isin(partner, theirs) | (not is_picked)
    return own[kept], partner[kept]
