"""The numbers for one model."""

from dataclasses import dataclass, field, replace
from math import inf, isnan, nan, sqrt

import numpy as np

import prlib
from prlib import Counts, Interval, Report
from prlib._inputs import Array
from prlib._report.parts import rates_of
from prlib._show.names import METRICS
from prlib._show.report import Advice
from prlib.metrics._intervals import interval_of, named_interval
from prlib.metrics._sample import Sample
from prlib.metrics._spread import Spread
from prlib.metrics._spread_of_counts import count_spreads

from .examples import Examples
from .groups import Group, groups_of
from .options import Options
from .outputs import Model

OF_SCORES = ("roc_auc", "average_precision", "brier_score")


@dataclass(frozen=True)
class Result:
    name: str
    report: Report  # its metrics and baseline include those that only the command gives
    threshold: float | None
    decisions: Array
    scores: Array | None
    advice: list[Advice]
    groups: dict[str, list[Group]]
    others: dict[float, Counts] = field(default_factory=dict)  # by threshold

    @property
    def metrics(self) -> dict[str, Interval]:
        return self.report.metrics


def sample_of(examples: Examples, output: Array) -> Sample:
    return Sample(len(output), examples.weights, examples.clusters).beside(output)


def result_of(
    model: Model, threshold: float | None, examples: Examples, options: Options
) -> Result:
    if examples.classes is not None:
        return _of_every_class(model, examples, options)
    actual, scores = examples.actual, model.scores
    if model.decisions is None:
        assert scores is not None
        report = prlib.report(actual, scores, threshold=threshold, **examples.design)
        flagged, advice = scores >= report.threshold, report._details.advice
    else:
        flagged = model.decisions
        report, advice = _of_decisions(actual, flagged, scores, examples)
    sample = sample_of(examples, flagged if scores is None else scores)
    rates = rates_of(actual, flagged, sample, np.ones_like(actual))
    more = {name: rates[name](0.95) for name in ("npv", "flag_rate")}
    if (even := examples.within_classes).weights is not examples.weights:
        rates = rates_of(actual, flagged, sample_of(even, flagged), np.ones_like(actual))
    more |= _likelihood_ratios(rates["recall"](0.95), rates["fpr"](0.95), options.prevalence)
    report.baseline.update(lr_positive=1.0, lr_negative=1.0)
    always = report.baseline["recall"]  # 1 if the baseline flags everyone
    report.baseline["flag_rate"] = always
    report.baseline["npv"] = nan if always else 1 - report.counts.prevalence
    if costs := options.costs:
        more["cost"] = named_interval("cost", cost_spreads(examples, [flagged], costs)[0])
        report.baseline["cost"] = min(idle_costs(report.counts, costs))
    report.metrics.update(more)
    groups = groups_of(examples, flagged, sample)
    others = {} if scores is None else _other_thresholds(scores, threshold, examples)
    kept = [text for text in advice if text.topic != "baseline"]  # the verdict says it
    return Result(model.name, report, threshold, flagged, scores, kept, groups, others)


def _likelihood_ratios(
    recall: Interval, fpr: Interval, prevalence: float | None
) -> dict[str, Interval]:
    """At a known prevalence, Bayes' rule turns their ends into those of precision and NPV."""
    found = {}
    for name, a, b in (("lr_positive", recall, fpr), ("lr_negative", _rest(recall), _rest(fpr))):
        low, inverse = _least_ratio(a, b), _least_ratio(b, a)
        estimate, high = float(np.divide(a.estimate, b.estimate)), 1 / inverse if inverse else inf
        found[name] = interval_of(estimate, (low, high), 0.95, METRICS[name].why_undefined)
        if prevalence and not isnan(estimate):
            odds = prevalence / (1 - prevalence)
            own, least, most = (1 / (1 + odds * ratio) for ratio in (estimate, high, low))
            negative = Interval(own, least, most)
            found |= {"precision": _rest(negative)} if a is recall else {"npv": negative}
    return found


def _rest(rate: Interval) -> Interval:
    return Interval(1 - rate.estimate, 1 - rate.high, 1 - rate.low)


def _least_ratio(a: Interval, b: Interval) -> float:
    """The r at which the interval of a - r × b, made as in `gap_between`, just reaches zero."""
    top, bottom = a.low * (2 * a.estimate - a.low), b.high * (2 * b.estimate - b.high)
    both = a.estimate * b.estimate
    return top and top / (both + sqrt(max(both**2 - top * bottom, 0)))


def _of_decisions(
    actual: Array, flagged: Array, scores: Array | None, examples: Examples
) -> tuple[Report, list[Advice]]:
    """The decisions give the counts, and any scores give the metrics of scores."""
    report = prlib.report(actual, flagged, **examples.design)
    advice = [text for text in report._details.advice if text.topic == "few"]
    if scores is not None:
        ranked = prlib.report(actual, scores, threshold=0, **examples.design)
        report.metrics.update({n: own for n, own in ranked.metrics.items() if n in OF_SCORES})
        report.baseline.update(ranked.baseline)
        advice = ranked._details.advice
    return report, advice


def _of_every_class(model: Model, examples: Examples, options: Options) -> Result:
    output = model.decisions if model.scores is None else model.scores
    assert output is not None
    report = prlib.report(examples.actual, output, labels=examples.classes, **examples.design)
    predicted = output if model.scores is None else prlib.predict_class(output, examples.classes)
    groups = groups_of(
        examples, predicted, Sample(len(output), examples.weights, examples.clusters)
    )
    advice = [text for text in report._details.advice if text.topic != "baseline"]
    if options.right is not None:  # nothing else is known
        for name in report.metrics.keys() - {"accuracy"}:
            del report.metrics[name]
        report.baseline["accuracy"], advice = nan, []
    return Result(model.name, report, None, predicted, model.scores, advice, groups)


def idle_costs(counts: Counts, costs: tuple[float, float]) -> tuple[float, float]:
    """For each hundred examples, of flagging none and of flagging all."""
    return 100 * costs[1] * counts.prevalence, 100 * costs[0] * (1 - counts.prevalence)


def cost_spreads(
    examples: Examples, rules: list[Array], costs: tuple[float, float]
) -> list[Spread]:
    """Of what each rule's flags cost for each hundred examples, on the same resamples."""

    def cost(counts: Counts) -> Array:
        own = counts[..., 1]
        return np.asarray(100 * (costs[0] * own.fp + costs[1] * own.fn) / own.n)

    samples = [sample_of(examples, flagged) for flagged in rules]
    found = count_spreads(
        {"cost": cost}, 1 * examples.actual, [1 * own for own in rules], samples, 2
    )
    return [replace(own["cost"], limits=(0, 100 * max(costs))) for own in found]


def _other_thresholds(
    scores: Array, chosen: float | None, examples: Examples
) -> dict[float, Counts]:
    """Round ones that find about a tenth of the positives, a quarter, and so on; and the chosen."""
    found = scores[examples.actual] if examples.actual.any() else scores
    exact = np.quantile(found, [0.9, 0.75, 0.5, 0.25, 0.1], method="nearest")
    for digits in range(2, 17):
        if len(cuts := {float(f"{cut:.{digits}g}") for cut in exact}) == len(set(exact)):
            break
    listed = sorted(cuts | ({chosen} if chosen is not None else set()), reverse=True)
    actual, weights = examples.actual, examples.weights
    counts = prlib.sweep(actual, scores, thresholds=listed, sample_weight=weights).counts
    return {cut: counts[place] for place, cut in enumerate(listed)}
