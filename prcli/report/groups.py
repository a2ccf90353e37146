"""Each group's rates, and by how much they differ from everyone else's (chapter 16)."""

from dataclasses import dataclass

import numpy as np

from prlib import Interval
from prlib._inputs import Array, encode
from prlib._report.classes import accuracy_among
from prlib._report.parts import Rate, gap_between, rates_of
from prlib.metrics._sample import Sample

from .values import Classes


@dataclass(frozen=True)
class Group:
    name: str
    examples: int
    rates: dict[str, Interval]
    gaps: dict[str, Interval]  # its rate less that of the rest
    is_behind: bool  # in `main`, by more than the worst of so many groups would be by luck

    @property
    def main(self) -> str:
        return "recall" if "recall" in self.rates else "accuracy"


def groups_of(column: Classes, actual: Array, decisions: Array, sample: Sample) -> list[Group]:
    """With a positive class, `actual` and `decisions` are booleans."""
    is_binary = actual.dtype == bool
    if not is_binary:
        classes, (actual, decisions) = encode(actual, decisions)

    def rates(among: Array) -> dict[str, Rate]:
        if not is_binary:
            return {
                "accuracy": accuracy_among(actual, decisions, sample, max(len(classes), 2), among)
            }
        found = rates_of(actual, decisions, sample, among)
        return {name: found[name] for name in ("flag_rate", "recall", "fpr", "precision")}

    sizes, groups = np.bincount(column.codes, minlength=len(column.names)), []
    strict = 1 - 0.05 / max(int(np.count_nonzero(sizes)) - 1, 1)  # Bonferroni's correction
    for code, name in enumerate(column.names.values()):
        if sizes[code]:
            own, rest = rates(column.codes == code), rates(column.codes != code)
            gaps = {rate: gap_between(own[rate](0.95), rest[rate](0.95)) for rate in own}
            main = "recall" if is_binary else "accuracy"
            is_behind = gap_between(own[main](strict), rest[main](strict)).high < 0
            shown = {rate: at(0.95) for rate, at in own.items()}
            groups.append(Group(name, int(sizes[code]), shown, gaps, is_behind))
    return groups
