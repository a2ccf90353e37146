"""A whole evaluation in one view (chapter 12)."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from math import isnan, nan
from textwrap import fill
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._confusion import count_outcomes
from ._counts import Counts
from ._display import WHY_UNDEFINED, Table, digits_to_part, number
from ._inputs import Array, Label, aligned, as_labels, as_threshold, encode, scored
from ._intervals import Interval, delong_interval, percentile_interval, wilson_interval

FEW = 30  # with fewer examples than this, the interval of a rate near 0.5 is wider than ±0.17
MAX_GROUPS = 100

_NAMES = {"f1": "F1", "balanced_accuracy": "balanced accuracy", "mcc": "MCC", "roc_auc": "AUC"}


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `report` found. Print it, show it in a notebook, or read its parts.

    `metrics` and `baseline` map names such as "recall" and "roc_auc" to an Interval and to the
    do-nothing classifier's value. `groups` maps each group to its Counts.
    """

    threshold: float
    counts: Counts
    metrics: dict[str, Interval]
    baseline: dict[str, float]
    groups: dict[Any, Counts]
    warnings: list[str]

    def _heading(self) -> str:
        return (
            f"{self.counts.n:,} examples, {self.counts.tp + self.counts.fn:,} positive "
            f"({100 * self.counts.prevalence:.3g}%), flagged at score >= {self.threshold:.6g}"
        )

    def _tables(self) -> Iterator[Table]:
        matrix = self.counts.layout()
        yield Table(matrix.header, matrix.rows, outcomes=True)
        rows, notes = [], []
        for key, interval in self.metrics.items():
            name = _NAMES.get(key, key)
            rows.append(
                [name, number(interval.estimate), _span(interval), number(self.baseline[key])]
            )
            if interval.note:
                notes.append(f"{name}: {interval.note}")
        answer = "yes" if _do_nothing(self.counts).tp else "no"
        yield Table(["metric", "model", "95% interval", f"always-{answer}"], rows, notes)
        if self.groups:
            shown = ["recall", "precision", "specificity"]
            rows = [
                [str(group), f"{counts.n:,}", f"{counts.tp + counts.fn:,}"]
                + [_with_span(_rates(counts)[name]) for name in shown]
                for group, counts in self.groups.items()
            ]
            yield Table(["group", "examples", "positives", *shown], rows)

    def __repr__(self) -> str:
        warnings = "\n".join(fill(f"Warning: {text}", 72) for text in self.warnings)
        return "\n\n".join([self._heading(), *map(repr, self._tables()), warnings]).rstrip()

    def _repr_html_(self) -> str:
        tables = "".join(table._repr_html_() for table in self._tables())
        warnings = "".join(f"<p><b>Warning:</b> {escape(text)}</p>" for text in self.warnings)
        return (
            '<div class="prlib-report tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(self._heading())}</b></p>{tables}{warnings}</div>"
        )


def _span(interval: Interval, digits: int = 3) -> str:
    if isnan(interval.low):
        return "none"
    digits = digits_to_part(interval.low, interval.high, digits)
    return f"{interval.low:.{digits}f} to {interval.high:.{digits}f}"


def _with_span(interval: Interval) -> str:
    if isnan(interval.estimate):
        return "undefined"
    return f"{interval.estimate:.2f} ({_span(interval, 2)})"


def report(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float = 0.5,
    positive: Label | None = None,
    groups: ArrayLike | None = None,
) -> Report:
    """How good is this classifier, how sure is that, and for whom does it work?

    The counts; the metrics with 95% intervals (Wilson for rates, DeLong for AUC, the bootstrap
    for the rest), beside always predicting the larger class; a row for each of up to 100
    `groups`; and warnings.

    >>> report([0] * 95 + [1] * 5, [0.1] * 100).warnings[0]
    'Accuracy, 0.950, is no better than the baseline of 0.950 from always giving the same answer.'
    """
    actual, scores = scored(y_true, y_score, positive)
    flagged = scores >= as_threshold(threshold, scores, y_score)
    counts = count_outcomes(actual, flagged)

    metrics = _rates(counts)
    for name in ("f1", "balanced_accuracy", "mcc"):
        metrics[name] = percentile_interval(counts, name)
    baseline = {name: getattr(_do_nothing(counts), name) for name in metrics}
    metrics["roc_auc"] = delong_interval(actual, scores)
    baseline["roc_auc"] = nan if isnan(metrics["roc_auc"].estimate) else 0.5

    by_group = {}
    if groups is not None:
        members = _members(aligned(y_true=y_true, y_score=y_score, groups=groups)[2])
        by_group = {group: count_outcomes(actual[rows], flagged[rows]) for group, rows in members}
    warnings = [*_overall_warnings(counts, metrics, baseline), *_group_warnings(counts, by_group)]
    return Report(float(threshold), counts, metrics, baseline, by_group, warnings)


def _rates(c: Counts) -> dict[str, Interval]:
    fractions = {
        "accuracy": (c.tp + c.tn, c.n),
        "precision": (c.tp, c.tp + c.fp),
        "recall": (c.tp, c.tp + c.fn),
        "specificity": (c.tn, c.tn + c.fp),
    }
    return {
        name: wilson_interval(k, n) if n else Interval(nan, nan, nan, note=WHY_UNDEFINED[name])
        for name, (k, n) in fractions.items()
    }


def _do_nothing(counts: Counts) -> Counts:
    """The counts of always predicting the larger class."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    if positives > negatives:
        return Counts(tp=positives, fp=negatives, fn=0, tn=0)
    return Counts(tp=0, fp=0, fn=positives, tn=negatives)


def _members(groups: Array) -> Iterator[tuple[Any, Array]]:
    mend = "Give each example the name of its group; put a measurement such as age into bands."
    if groups.ndim != 1:
        raise ValueError(f"groups has shape {groups.shape}. {mend}")
    names, (codes,) = encode(as_labels(groups, "groups", hint=mend))
    present = np.flatnonzero(np.bincount(codes))
    if len(present) > MAX_GROUPS:
        raise ValueError(f"groups has {len(present):,} values; the limit is {MAX_GROUPS}. {mend}")
    return ((names[code], codes == code) for code in present)


def _overall_warnings(
    counts: Counts, metrics: dict[str, Interval], baseline: dict[str, float]
) -> Iterator[str]:
    accuracy = metrics["accuracy"]
    rival = f"the baseline of {baseline['accuracy']:.3f} from always giving the same answer"
    if accuracy.estimate <= baseline["accuracy"]:
        yield f"Accuracy, {accuracy.estimate:.3f}, is no better than {rival}."
    elif accuracy.low <= baseline["accuracy"]:
        yield f"Accuracy may be no better than {rival}: its interval includes that value."
    for name, size, metric in (
        ("positives", counts.tp + counts.fn, "recall"),
        ("negatives", counts.tn + counts.fp, "specificity"),
    ):
        if size < FEW:
            yield f"Too few {name} to tell: {metric} rests on {size}, fewer than {FEW}."
    if metrics["roc_auc"].high < 0.5 or metrics["roc_auc"].estimate == 0:
        yield "Negatives tend to outscore positives. Are these the other class's scores?"


def _group_warnings(counts: Counts, groups: dict[Any, Counts]) -> Iterator[str]:
    few = [str(group) for group, c in groups.items() if c.tp + c.fn < FEW]
    if few:
        yield f"Too few positives to tell (fewer than {FEW}) in: {', '.join(few)}."
    for group, c in groups.items():
        others_tp, others_fn = counts.tp - c.tp, counts.fn - c.fn
        others = wilson_interval(others_tp, others_tp + others_fn)
        if _rates(c)["recall"].high < others.low:
            yield (
                f"Recall is clearly lower in group {group} ({c.recall:.2f}) "
                f"than in the rest ({others.estimate:.2f})."
            )
