"""From files to the examples to report on: which rows, and what each one is."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from prcli.errors import InputError, Question, quoted
from prlib._inputs import Array
from prlib._report import MAX_GROUPS

from . import joining, values
from .actual import actual_of, spellings
from .columns import Columns
from .doubts import which_label
from .options import Options
from .outputs import Model, marks_of, outputs_of
from .rows import ask_about_rows
from .table import Column, FileTable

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

    @property
    def within_classes(self) -> "Examples":
        """For recall and specificity, which no weight changes that a whole class shares."""
        weights, parts = self.weights, (self.actual, ~self.actual)
        are_even = weights is None or all(len(np.unique(weights[rows])) < 2 for rows in parts)
        return replace(self, weights=None) if are_even else self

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
    columns = Columns(table, truth, options)
    reading, targets, (ids, clusters) = columns.reading, None, _clusters(columns, options)
    found_labels = [options.label] if options.label else columns.called("label")
    if options.right is None:
        if len(found_labels) != 1:
            raise which_label(found_labels or columns.free(), columns)
        actual = actual_of(columns.take(found_labels[0]), options)
        reading.append(f'The actual class is in column "{actual.column}".')
        if actual.positive is not None:
            names = dict(actual.classes.names)
            positive = names.pop(actual.positive, "1")
            against = f", against {quoted(names.values(), 20)}" if len(names) > 1 else ""
            reading.append(f'The positive class is "{positive}"{against}.')
        models, classes = outputs_of(columns, actual)
    else:
        actual, (models, classes) = marks_of(columns)
        for name in columns.called("label")[:1]:
            targets = np.fromiter(map(hash, columns.get(name).cells()), np.int64)
    for role in ("weight", "count"):
        if name := getattr(options, role):
            reading.append(f'The {role}s are in column "{columns.take(name).name}".')
    if options.cluster:
        by = " and ".join(f'"{name}"' for name in options.cluster)
        reading.append(f"Rows with the same {by} are one cluster.")
    found = Examples(
        actual=actual.classes.labels if classes else actual.classes.rows_of(actual.positive),
        models=models,
        positive=None if classes else positive,
        classes=classes,
        groups={own.name: _groups(own, options) for own in map(columns.take, options.group)},
        weights=_amounts(columns.take(options.weight)) if options.weight else None,
        clusters=clusters,
        cluster_names=ids,
        reading=reading,
        unused=[name for name in columns.names if name and name not in columns.used],
        targets=targets,
    )
    is_right = cache(lambda: models[0].is_right(found.actual, classes))
    ask_about_rows(columns, actual.classes.codes, is_right, models[0], clusters)
    times = _counts(columns.take(options.count)) if options.count else 1
    if found.weights is not None and not found.weights.all():
        times = times * (found.weights > 0)
    return found if np.ndim(times) == 0 else found.taken(np.arange(len(found.actual)).repeat(times))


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
