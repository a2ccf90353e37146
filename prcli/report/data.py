"""For scripts: the report as JSON, and whether it meets what was required."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from prcli.errors import InputError
from prcli.files.cells import number
from prlib._report.parts import four_counts, parts_of, plain_value
from prlib._show.names import METRICS

from .document import confusions
from .evaluation import Evaluation
from .results import Result
from .roles import bare
from .verdict import verdict

FORMAT = 1

_ALSO = {"sensitivity": "recall", "ppv": "precision", "auc": "roc_auc", "ap": "average_precision"}


@dataclass(frozen=True)
class Requirement:
    text: str
    metric: str
    is_a_floor: bool
    bound: float
    is_of_the_gap: bool  # the first model less the second

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        found = re.fullmatch(r"([^<>=]+?)([ _]gap *)?([<>])=?(.+)", text)
        if not found or (bound := number(found[4])) is None:
            raise InputError(
                f'--require takes a metric and a bound, as in "recall>=0.8", not "{text}".'
            )
        metric = _ALSO.get(bare(found[1]), found[1].strip())
        low, high = next((a.limits for n, a in METRICS.items() if bare(n) == bare(metric)), (0, 1))
        if not (abs(bound) < high - low if found[2] else low <= bound <= high):
            raise InputError(
                f'No data could change the verdict on "{text}". Two points are 0.02 or 2%, and '
                f'"{metric} gap" is the first model less the second.'
            )
        return cls(text, metric, found[3] == ">", bound, bool(found[2]))

    def judged(self, found: Evaluation) -> list[dict[str, Any]]:
        if not self.is_of_the_gap:
            return [self._of(result.name, result.metrics) for result in found.results]
        if not found.differences:
            raise InputError(f'"{self.text}" needs two models.')
        return [self._of(" less ".join(own.name for own in found.results), found.differences)]

    def _of(self, name: str, metrics: Mapping[str, Any]) -> dict[str, Any]:
        """By the end of the interval that is nearest to failing."""
        if (own := {bare(n): own for n, own in metrics.items()}.get(bare(self.metric))) is None:
            raise InputError(f'"{name}" has no {self.metric}. It has: {", ".join(metrics)}.')
        end = own.low if self.is_a_floor else own.high
        is_met = end >= self.bound if self.is_a_floor else end <= self.bound
        found = {"model": name, "require": self.text, "end": plain_value(end), "met": bool(is_met)}
        return found | {"undecided": bool(not is_met and own.low <= self.bound <= own.high)}


def as_data(found: Evaluation) -> dict[str, Any]:
    parts = ("difference", "low", "high", "p_value")
    return {
        "format": FORMAT,
        "title": found.title,
        "summary": verdict(found),
        "reading": found.examples.reading,
        "unused": found.examples.unused,
        "examples": len(found.examples.actual),
        "positive": found.examples.positive,
        "models": list(map(_model, found.results)),
        "comparison": {
            name: {part: plain_value(getattr(gap, part)) for part in parts}
            for name, gap in found.differences.items()
        },
        "requirements": list(found.requirements),
    }


def _model(result: Result) -> dict[str, Any]:
    groups = [
        {
            "column": column,
            "name": group.name,
            "examples": group.examples,
            "metrics": {name: parts_of(own) for name, own in group.rates.items()},
            "gaps": {name: parts_of(own) for name, own in group.gaps.items()},
        }
        for column, own in result.groups.items()
        for group in own
    ]
    mixed = confusions(result) if result.report.labels else []
    return {
        "name": result.name,
        **result.report.to_dict(),
        "threshold": None if result.threshold is None else plain_value(result.threshold),
        "groups": groups,
        "warnings": list(map(str, result.advice)),
        "thresholds": [
            {"threshold": plain_value(cut), "counts": four_counts(counts)}
            for cut, counts in result.others.items()
        ],
        "confusions": [dict(zip(("actual", "predicted", "count"), own)) for own in mixed],
    }
