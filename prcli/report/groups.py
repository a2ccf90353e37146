"""Each group's rates, and by how much they differ from everyone else's (chapter 16)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from prlib import Interval
from prlib._inputs import Array, encode
from prlib._report.classes import accuracy_among
from prlib._report.parts import Rate, gap_between, rates_of
from prlib.metrics._sample import Sample

from .examples import Examples
from .values import Classes

Rates = dict[str, Rate]


@dataclass(frozen=True)
class Group:
    column: str
    name: str
    examples: int
    rates: dict[str, Interval]
    gaps: dict[str, Interval]  # its rate less that of the rest
    main: str  # the rate that it is judged by
    is_behind: bool  # in that, by more than the worst of so many groups would be by luck


def groups_of(examples: Examples, decisions: Array, sample: Sample) -> dict[str, list[Group]]:
    """By column. With a positive class, the `decisions` are booleans."""
    actual = examples.actual
    if examples.classes and examples.groups:
        classes, (actual, decisions) = encode(actual, decisions)

    def rates(among: Array) -> Rates:
        if examples.classes:
            size = max(len(classes), 2)
            return {"accuracy": accuracy_among(actual, decisions, sample, size, among)}
        found = rates_of(actual, decisions, sample, among)
        return {name: found[name] for name in ("flag_rate", "recall", "fpr", "precision")}

    return {name: list(_groups_in(name, own, rates)) for name, own in examples.groups.items()}


def _groups_in(title: str, column: Classes, rates: Callable[[Array], Rates]) -> Iterator[Group]:
    names, sizes = list(column.names.values()), np.bincount(column.codes)
    strict = 1 - 0.05 / max(int(np.count_nonzero(sizes)) - 1, 1)  # Bonferroni's correction
    for code in np.flatnonzero(sizes):
        own, rest = rates(column.codes == code), rates(column.codes != code)
        gaps = {rate: gap_between(own[rate](0.95), rest[rate](0.95)) for rate in own}
        main = "recall" if "recall" in own else "accuracy"
        is_behind = gap_between(own[main](strict), rest[main](strict)).high < 0
        shown = {rate: at(0.95) for rate, at in own.items()}
        yield Group(title, names[code], int(sizes[code]), shown, gaps, main, is_behind)
