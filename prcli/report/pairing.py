"""Two models whose rows lie apart: in a file each, or one above the other in one file."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

import prlib
from prcli.errors import InputError, some, which
from prcli.files.cells import folded

from .examples import Examples, examples_in
from .options import Options
from .outputs import Model
from .roles import is_called_an_id
from .table import FileTable
from .values import class_key, classes


def paired_in(tables: list[FileTable], truth: FileTable | None, options: Options) -> Examples:
    if len(tables) == 1 and not options.versus:
        return examples_in(tables[0], truth, options)
    parts = [(table.name, table, options) for table in tables]
    if options.versus:
        halves = parted("versus", options.versus, tables[0], truth, options)
        parts = [(own.where[-1].partition("=")[2], t, own) for t in tables for own in halves]
    sides = {name: examples_in(table, truth, own) for name, table, own in parts}
    if len(parts) != 2 or [len(own.models) for own in sides.values()] != [1, 1]:
        raise InputError(f"Give two different models, and one {options.called('score')} for both.")
    if options.cluster:
        return _side_by_side(sides)
    # An id may only count each file's rows, so none is taken unasked.
    unused = next(iter(sides.values())).unused
    names = sorted(unused, key=lambda name: (name in options.ignore, not is_called_an_id(name)))
    text = "Which column names the same example for both models? If it takes two, give both."
    raise which(text, "cluster", names)


def parted(
    option: str, condition: str, table: FileTable, truth: FileTable | None, options: Options
) -> tuple[Options, Options]:
    """For the rows to report on, and for those that meet the condition."""
    ((column, value),) = options.pairs(option, [condition])
    conditions = options.pairs("where", options.where)
    others = [f"{name}={text}" for name, text in conditions if folded(name) != folded(column)]
    rest = [text for name, text in conditions if folded(name) == folded(column)]
    if class_key(value) in map(class_key, rest):
        raise InputError(f"The rows {condition} are among those to report on. Leave them out.")
    if not rest:
        home = truth if truth and column not in table.names else table
        names = classes(home.column(column)).names
        rest = [text for key, text in names.items() if key != class_key(value)]
        if len(rest) != 1:
            raise InputError(f"Say which rows to report on, with {options.called('where')}.")
    elif option == "versus" and rest[1:]:
        raise InputError(f"Only one model can be set against {condition}.")
    where = [*others, *(f"{column}={text}" for text in rest)]
    return replace(options, where=where), replace(options, where=[*others, condition])


def _side_by_side(sides: dict[str, Examples]) -> Examples:
    """Within a cluster it does not matter which like rows are paired: it is resampled whole."""
    (a, b), (first, second) = sides.values(), map(_identities, sides.values())
    one, other = Counter(first), Counter(second)
    for name, extra in zip(sides, (one - other, other - one)):
        if unlike := sorted({row[0] for row in extra}):
            raise InputError(
                f'"{name}" has more or other rows with the id {some(unlike, 10)} than its rival. '
                "Each id needs as many rows for both, with the same class, group and weight. Run "
                "those examples again, or delete them for both and report how many there were."
            )
    orders = (sorted(range(len(rows)), key=rows.__getitem__) for rows in (first, second))
    a, b = map(Examples.taken, (a, b), map(np.array, orders))
    return replace(
        a,
        models=[_model(name, own) for name, own in zip(sides, (a, b))],
        classes=a.classes and list(dict.fromkeys([*a.classes, *(b.classes or [])])),
        clusters=a.clusters if len(set(a.cluster_names)) < len(a.actual) else None,
        reading=[*dict.fromkeys(a.reading + b.reading), "They pair the two models' rows."],
    )


def _identities(own: Examples) -> list[tuple[Any, ...]]:
    parts: list[Any] = [np.array(own.cluster_names)[own.clusters], own.actual]
    parts += [own.weights, own.targets, *(group.labels for group in own.groups.values())]
    return list(zip(*(part for part in parts if part is not None)))


def _model(name: str, own: Examples) -> Model:
    (model,) = own.models
    if own.classes and model.scores is not None:
        return Model(name, None, prlib.predict_class(model.scores, own.classes))
    return replace(model, name=name)
