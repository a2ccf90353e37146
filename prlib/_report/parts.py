"""A report, and what the reports for two classes and for many have in common."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import isnan, nan
from typing import Any

import numpy as np

from prlib._inputs import Array
from prlib._show.names import METRICS
from prlib._show.report import Advice, ReportView, Row
from prlib.metrics._comparisons import mcnemar
from prlib.metrics._counts import Counts
from prlib.metrics._intervals import Interval, wilson_interval
from prlib.metrics._resampling import Sample, percentiles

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

    def _group_rows(self) -> dict[Any, Row]:
        if self._details:
            return dict(self._details.groups)
        return {group: _row_of(counts) for group, counts in self.groups.items()}


def _row_of(c: Counts) -> Row:
    """For a Report that was put together by its caller."""
    parts = {"recall": (c.tp, c.fn), "precision": (c.tp, c.fp), "specificity": (c.tn, c.fp)}
    rates = {name: wilson_interval(hits, hits + rest) for name, (hits, rest) in parts.items()}
    return Row(c.n, c.tp + c.fn, rates)


@dataclass(frozen=True)
class Details:
    """What a report shows besides its public parts."""

    sample: Sample
    resampled: "Resampled"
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
        self,
        name: str,
        group: Any,
        rate: Callable[[Array, float], Interval],
        chosen: Array,
        looks: float = 1,
    ) -> list[Advice]:
        """Of many groups, one will look bad by luck, so the level has Bonferroni's correction."""
        level = 1 - 0.05 / max(len(self.names) - 1, 1) / looks
        own, rest = rate(chosen, level), rate(~chosen, level)
        text = (
            f"{name[0].upper()}{name[1:]} is clearly lower in group {group} ({own.estimate:.2f}) "
            f"than in the rest ({rest.estimate:.2f})."
        )
        return (
            [Advice(text, "groups")] if own.high < rest.low and not (own.note or rest.note) else []
        )


class Resampled:
    """Several metrics on the same resamples. `measure` takes a weight for each row."""

    def __init__(
        self, measure: Callable[[Array], dict[str, float]], sample: Sample, too_few: str
    ) -> None:
        self.estimates, self.too_few = measure(sample.weigh(np.ones(sample.rows))), too_few
        resamples = min(max(10**8 // sample.rows, 400), 2000)  # fewer, where each takes long
        drawn = [measure(sample.weigh(times)) for times in sample.draws(resamples, seed=0)]
        self.values = {name: np.array([own[name] for own in drawn]) for name in self.estimates}

    def interval(self, name: str, weak_spot: str = "") -> Interval:
        estimate = float(self.estimates[name])
        if isnan(estimate):
            return Interval(nan, nan, nan, note=METRICS[name].why_undefined)
        low, high, note = percentiles(estimate, self.values[name], 0.95, self.too_few or weak_spot)
        return Interval(estimate, low, high, note=note)


def against_baseline(
    accuracy: Interval, baseline: float, right: Array, is_largest: Array, sample: Sample
) -> Iterator[Advice]:
    """The baseline is right on the largest class. Row by row, a small lead can be a sure one."""
    rival = f"the baseline of {baseline:.3f} from always giving the same answer"
    if accuracy.estimate <= baseline + 1e-12:
        yield Advice(f"Accuracy, {accuracy.estimate:.3f}, is no better than {rival}.", "baseline")
    elif accuracy.low <= baseline:
        if sample.is_plain and mcnemar(np.ones_like(right), right, is_largest).p_value < 0.05:
            return
        text = f"Accuracy may be no better than {rival}: its interval includes that value."
        yield Advice(text, "baseline")
