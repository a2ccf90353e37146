"""From files to the examples to report on: which rows, and what each one is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from prcli.errors import InputError, Question, quoted
from prcli.files.cells import folded
from prlib._inputs import Array
from prlib._report import MAX_GROUPS

from . import joining, values
from .actual import actual_of, respelled, spellings
from .options import Options
from .outputs import Model, marks_of, outputs_of
from .roles import NAMES, Columns, given_columns, has_role, label_column
from .rows import ask_about_rows
from .table import Column, FileTable, named

MAX_EXAMPLES = 20_000_000


@dataclass(frozen=True)
class Examples:
    actual: Array  # booleans if there is a positive class, or else the classes' names
    models: list[Model]
    positive: str | None
    classes: list[str] | None
    groups: dict[str, values.Classes]
    weights: Array | None
    clusters: Array | None
    cluster_names: list[str]
    reading: list[str]  # how the file was read
    unused: list[str]
    targets: Array | None = None  # beside marks, they show if two logs have the same examples

    @property
    def design(self) -> dict[str, Any]:
        """As prlib's functions take it."""
        given = {"sample_weight": self.weights, "clusters": self.clusters}
        return {name: own for name, own in given.items() if own is not None}

    def at_prevalence(self, share: float | None) -> "Examples":
        """The negatives are weighted, so that the positives still count as themselves."""
        if share is None:
            return self
        if self.classes or self.actual.all() or not self.actual.any():
            raise InputError("A prevalence needs a positive class, and rows of it and of the rest.")
        weights = np.ones(len(self.actual)) if self.weights is None else self.weights
        times = weights[self.actual].sum() / weights[~self.actual].sum() * (1 - share) / share
        said = f"For that prevalence, each negative counts {times:.3g} times."
        weights = np.where(self.actual, weights, times * weights)
        return replace(self, weights=weights, reading=[*self.reading, said])

    def taken(self, rows: Array) -> "Examples":
        kept, clusters = np.arange(0), None
        if self.clusters is not None:
            kept, clusters = np.unique(self.clusters[rows], return_inverse=True)
        return replace(
            self,
            actual=self.actual[rows],
            models=[model.taken(rows) for model in self.models],
            groups={name: replace(own, codes=own.codes[rows]) for name, own in self.groups.items()},
            weights=None if self.weights is None else self.weights[rows],
            targets=None if self.targets is None else self.targets[rows],
            clusters=clusters,
            cluster_names=[self.cluster_names[place] for place in kept],
        )


def examples_in(table: FileTable, truth: FileTable | None, options: Options) -> Examples:
    if truth:
        table, options = joining.told_apart(table, truth, options)
    columns, reading = _columns(table, truth, options)
    targets, (ids, clusters) = None, _clusters(columns, options)
    if options.right is None:
        actual = actual_of(label_column(columns, options), options)
        outputs = outputs_of(columns, actual, options)
        reading.append(f'The actual class is in column "{actual.column}".')
    else:
        actual, outputs = marks_of(columns, options)
        for name in columns.called("label", options)[:1]:
            targets = np.fromiter(map(hash, columns.get(name).cells()), np.int64)
    names = actual.classes.names
    labels, positive = None, None
    if outputs.classes is None and actual.positive is not None:
        labels, positive = actual.classes.rows_of(actual.positive), names.get(actual.positive, "1")
        others = [name for key, name in names.items() if key != actual.positive]
        against = f", against {quoted(others, 20)}" if len(others) > 1 else ""
        reading.append(f'The positive class is "{positive}"{against}.')
    reading += outputs.reading
    for role in ("weight", "count"):
        if name := getattr(options, role):
            reading.append(f'The {role}s are in column "{columns.take(name).name}".')
    if options.cluster:
        by = " and ".join(f'"{name}"' for name in options.cluster)
        reading.append(f"Rows with the same {by} are one cluster.")
    found = Examples(
        actual=actual.classes.labels if labels is None else labels,
        models=outputs.models,
        positive=positive,
        classes=outputs.classes,
        groups={own.name: _groups(own, options) for own in map(columns.take, options.group)},
        weights=_amounts(columns.take(options.weight)) if options.weight else None,
        clusters=clusters,
        cluster_names=ids,
        reading=reading,
        unused=[name for name in columns.names if name and name not in columns.used],
        targets=targets,
    )
    first = outputs.models[0]
    is_right = cache(lambda: first.is_right(found.actual, found.classes))
    ask_about_rows(columns, actual.classes.codes, is_right, first, clusters, options)
    times = _counts(columns.take(options.count)) if options.count else 1
    if found.weights is not None and not found.weights.all():
        times = times * (found.weights > 0)
    return found if np.ndim(times) == 0 else found.taken(np.arange(len(found.actual)).repeat(times))


def _columns(
    table: FileTable, truth: FileTable | None, options: Options
) -> tuple[Columns, list[str]]:
    """Of both files side by side, in the rows that were asked for."""
    homes = {name: own for own in filter(None, (truth, table)) for name in own.names if name}
    names = [*table.names, *(name for name in homes if name not in table.names)]
    conditions = defaultdict(list)
    for name, value in options.pairs("where", options.where, "COLUMN=VALUE"):
        conditions[named(name, names)].append(value)

    def hold(wanted: Sequence[str]) -> None:
        for own in filter(None, (table, truth)):
            own.hold(wanted)

    hold([*given_columns(options), *(n for n in names if any(has_role(n, role) for role in NAMES))])
    rows = {own: _chosen(own, conditions, options) for own in filter(None, (table, truth))}
    reading = [
        f'Only rows whose "{name}" is {" or ".join(own)} were read.'
        for name, own in conditions.items()
        if folded(name) != folded((options.versus or "").partition("=")[0])
    ]
    used = set(conditions)
    if truth:
        key = joining.shared_id(table, truth)
        only_truth = any(name not in table.names for name in conditions)
        rows[table], rows[truth] = joining.partners(
            table, truth, key, rows[table], rows[truth], only_truth
        )
        reading.append(f'The two files were joined on "{key}".')
        used |= set() if has_role(key, "id") else {key}

    @cache
    def get(name: str) -> Column:
        home = homes[named(name, names)]
        column, chosen = home.column(name), rows[home]
        return column if chosen is None else column.taken(chosen)

    head = {name: home.first_cells(name) for name, home in homes.items()}
    return Columns(names, get, hold, head, used), reading


def _chosen(table: FileTable, conditions: dict[str, list[str]], options: Options) -> Array | None:
    masks = []
    for name in (name for name in conditions if name in table.names):
        is_label = folded(name) == folded(options.label or "")
        found = values.classes(table.column(name), respelled(options) if is_label else None)
        for value in conditions[name]:
            if values.class_key(value) not in found.names:
                raise InputError(
                    f'Column "{name}" has no "{value}". It has {quoted(found.names.values(), 20)}.'
                )
        masks.append(np.any([found.rows_of(values.class_key(v)) for v in conditions[name]], axis=0))
    if masks and not np.all(masks, axis=0).any():
        raise InputError(f"No row meets the conditions on {quoted(conditions)} together.")
    return np.flatnonzero(np.all(masks, axis=0)) if masks else None


def _clusters(columns: Columns, options: Options) -> tuple[list[str], Array | None]:
    """In order, so that each is resampled in the same way however the file is sorted."""
    if not options.cluster:
        return [], None
    (ids, codes), *others = (_ids(columns.take(name), options) for name in options.cluster)
    for more, places in others:
        pairs, codes = np.unique(len(more) * codes + places, return_inverse=True)
        ids = [f"{ids[a]}/{more[b]}" for a, b in zip(*np.divmod(pairs, len(more)))]
    order = sorted(range(len(ids)), key=lambda place: (len(ids[place]), ids[place]))
    return [ids[place] for place in order], np.argsort(order)[codes]


def _ids(column: Column, options: Options) -> tuple[list[str], Array]:
    """One answer about two ids that look alike settles it for all."""
    ids, codes = values.ids(column)
    usual = {values.loosely(text): text for text in sorted(ids, key=len, reverse=True)}
    if len(usual) == len(ids):
        return ids, codes
    odd = next(text for text in ids if usual[values.loosely(text)] != text)
    other, meant = usual[values.loosely(odd)], spellings(options).get(values.class_key(odd))
    if meant is None:
        ways = {"If such ids are one": other, "If they are two": odd}
        answers = {when: [("spelling", f"{odd}={text}")] for when, text in ways.items()}
        raise Question(f'Column "{column.name}" has both "{odd}" and "{other}".', answers)
    if meant == odd:
        return ids, codes
    names, places = np.unique([usual[values.loosely(text)] for text in ids], return_inverse=True)
    return names.tolist(), places[codes]


def _groups(column: Column, options: Options) -> values.Classes:
    groups = values.classes(column)
    if "" in groups.names:
        raise values.missing(column, [""])
    if len(groups.names) > MAX_GROUPS:
        raise InputError(
            f'Column "{column.name}" has {len(groups.names):,} values, and '
            f"{options.called('group')} takes up to {MAX_GROUPS}. For the ids of patients or "
            f"customers, use {options.called('cluster')}."
        )
    return groups


def _amounts(column: Column) -> Array:
    amounts = values.numbers(column)
    if amounts.min() < 0 or amounts.max() == 0:
        texts, codes = column.coded
        raise column.fault(texts[codes[amounts.argmin()]], "these must be 0 or more, and not all 0")
    return amounts


def _counts(column: Column) -> Array:
    counts = _amounts(column)
    if (counts % 1).any() or counts.sum() > MAX_EXAMPLES:
        raise InputError(
            f'"{column.name}" must hold whole numbers that add up to at most {MAX_EXAMPLES:,}.'
        )
    return counts.astype(np.intp)
