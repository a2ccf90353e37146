"""A report, and what the reports for two classes and for many have in common."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import hypot, isfinite, nan
from typing import Any

import numpy as np

from prlib._inputs import Array
from prlib._show.names import METRICS, OUTCOMES
from prlib._show.report import Advice, ReportView, Row
from prlib.metrics import Counts, Interval
from prlib.metrics._comparisons import sign_test
from prlib.metrics._confusion import count_outcomes
from prlib.metrics._counts import ratio
from prlib.metrics._intervals import named_interval, rate_interval
from prlib.metrics._sample import Sample
from prlib.metrics._spread_of_counts import count_spreads

Rate = Callable[[float], Interval]  # its interval at any level

# The outcomes that each rate counts, and the others that it is a share of.
_RATES = {
    "accuracy": (("tp", "tn"), ("fp", "fn")),
    "precision": (("tp",), ("fp",)),
    "recall": (("tp",), ("fn",)),
    "specificity": (("tn",), ("fp",)),
    "fpr": (("fp",), ("tn",)),
    "npv": (("tn",), ("fn",)),
    "flag_rate": (("tp", "fp"), ("fn", "tn")),
}
FEW = 30  # with fewer examples than this, the interval of a rate near 0.5 is wider than ±0.17


@dataclass(frozen=True, eq=False, repr=False)
class Report(ReportView):
    """What `report` found. Print it, show it in a notebook, or read its parts.

    `metrics` and `baseline` map names such as "recall" and "roc_auc" to an Interval and to the
    do-nothing classifier's value. `groups` maps each group to its Counts. For many classes,
    Counts have an entry for each of `labels`, and `threshold` is NaN.
    """

    threshold: float
    counts: Counts
    metrics: dict[str, Interval]
    baseline: dict[str, float]
    groups: dict[Any, Counts]
    warnings: list[str]
    labels: list[Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The same parts as plain numbers, text, lists and dicts, with None for what is undefined.

        `json.dumps` takes it. The groups are a list, with each one's name, counts and rates.
        """
        metrics = {
            name: parts_of(own) | {"baseline": plain_value(self.baseline[name])}
            for name, own in self.metrics.items()
        }
        groups = [
            {
                "name": plain_value(name),
                "counts": four_counts(self.groups[name]),
                "metrics": _of_row(row),
            }
            for name, row in self._group_rows().items()
        ]
        rows = self._details.classes if self._details else {}
        return {
            "threshold": plain_value(self.threshold),
            "counts": four_counts(self.counts),
            "metrics": metrics,
            "classes": [
                {"name": plain_value(n), "metrics": _of_row(row)} for n, row in rows.items()
            ],
            "groups": groups,
            "warnings": list(self.warnings),
        }

    def _group_rows(self) -> dict[Any, Row]:
        if self._details:
            return dict(self._details.groups)
        return {group: _row_of(counts) for group, counts in self.groups.items()}


def plain_value(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return value if isfinite(value) else None
    return value if isinstance(value, int | str) else str(value)


def four_counts(counts: Counts) -> dict[str, Any]:
    return {name: np.asarray(getattr(counts, name)).tolist() for name in OUTCOMES}


def parts_of(value: Interval | float) -> dict[str, Any]:
    own = value if isinstance(value, Interval) else Interval(value, nan, nan)
    parts = {name: plain_value(getattr(own, name)) for name in ("estimate", "low", "high")}
    return parts | ({"note": own.note} if own.note else {})


def _of_row(row: Row) -> dict[str, Any]:
    return {name: parts_of(value) for name, value in row.values.items()}


def _row_of(counts: Counts) -> Row:
    """For a Report that was put together by its caller."""
    rates = _plain_rates(counts)
    shown = {name: rates[name](0.95) for name in ("recall", "precision", "specificity")}
    return Row(counts.n, counts.tp + counts.fn, shown)


def rates_of(actual: Array, flagged: Array, sample: Sample, among: Array) -> dict[str, Rate]:
    """Among some of the rows."""
    if sample.is_plain:
        return _plain_rates(count_outcomes(actual[among], flagged[among]))
    formulas = {name: partial(_share, name) for name in _RATES}
    (spreads,) = count_spreads(formulas, 1 * actual, [1 * flagged], [sample], 2, among)
    return {name: partial(named_interval, name, spread) for name, spread in spreads.items()}


def _hits_and_misses(name: str, counts: Counts) -> list[Any]:
    return [sum(getattr(counts, outcome) for outcome in own) for own in _RATES[name]]


def _share(name: str, both_classes: Counts) -> Array:
    hits, misses = _hits_and_misses(name, both_classes[..., 1])
    return np.asarray(ratio(hits, hits + misses))


def _plain_rates(counts: Counts) -> dict[str, Rate]:
    return {name: partial(plain_rate, name, *_hits_and_misses(name, counts)) for name in _RATES}


def plain_rate(name: str, hits: int, misses: int, level: float) -> Interval:
    if hits + misses == 0:
        return Interval(nan, nan, nan, level, METRICS[name].why_undefined)
    return rate_interval(hits, hits + misses, level)


@dataclass(frozen=True)
class Details:
    """What a report shows besides its public parts."""

    sample: Sample
    groups: dict[Any, Row]
    advice: list[Advice]  # the warnings, with their topics
    positives: int = 0  # rows, whatever their weights
    classes: dict[Any, Row] = field(default_factory=dict)
    matrix: Any = None


@dataclass(frozen=True)
class Groups:
    names: list[Any]
    codes: Array

    def members(self) -> Iterator[tuple[Any, Array]]:
        rows = ((name, self.codes == code) for code, name in enumerate(self.names))
        return ((name, chosen) for name, chosen in rows if chosen.any())

    def clearly_lower(
        self, name: str, group: Any, inside: Rate, outside: Rate, looks: float = 1
    ) -> list[Advice]:
        """Of many groups, one will look bad by luck, so the level has Bonferroni's correction."""
        level = 1 - 0.05 / max(len(self.names) - 1, 1) / looks
        own, rest = inside(level), outside(level)
        text = (
            f"{name[0].upper()}{name[1:]} is clearly lower in group {group} ({own.estimate:.2f}) "
            f"than in the rest ({rest.estimate:.2f})."
        )
        return [Advice(text, "groups")] if gap_between(own, rest).high < 0 else []


def gap_between(a: Interval, b: Interval) -> Interval:
    """Newcombe's interval for a gap (chapter 16)."""
    centre = a.estimate - b.estimate
    down = hypot(a.estimate - a.low, b.high - b.estimate)
    up = hypot(a.high - a.estimate, b.estimate - b.low)
    return Interval(centre, centre - down, centre + up, a.level)


def against_baseline(
    accuracy: Interval, baseline: float, right: Array, is_largest: Array, sample: Sample
) -> Iterator[Advice]:
    """The baseline is right on the largest class. Row by row, a small lead can be a sure one."""
    rival = f"the baseline of {baseline:.3f} from always giving the same answer"
    if accuracy.estimate <= baseline + 1e-12:
        yield Advice(f"Accuracy, {accuracy.estimate:.3f}, is no better than {rival}.", "baseline")
    elif accuracy.low <= baseline:
        wins, losses = int(np.sum(right & ~is_largest)), int(np.sum(is_largest & ~right))
        if sample.is_plain and sign_test(wins, losses) < 0.05:
            return
        text = f"Accuracy may be no better than {rival}: its interval includes that value."
        yield Advice(text, "baseline")
