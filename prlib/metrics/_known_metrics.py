"""prlib's own metrics need not be called on each resample. This picks the quick way for each."""

from collections.abc import Callable
from functools import partial
from math import nan
from typing import Any

import numpy as np

from prlib._inputs import (
    Array,
    class_scores,
    encode,
    flags,
    label_list,
    label_pair,
    one_of,
    probabilities,
    scored,
)
from prlib._show.names import OF_COUNTS

from ._averages import class_mean, pooled
from ._calibration import brier_by_row, brier_score, log_loss
from ._classification import accuracy, f1, precision, recall, top_k_accuracy, top_k_by_row
from ._confusion import class_counts, confusion_counts, kappa_of, mcc_of
from ._counts import Counts, ratio
from ._curves import average_precision, roc_auc
from ._ranking import Ranking
from ._sample import Sample
from ._spread import Spread
from ._spread_of_counts import Formula, count_spreads
from ._spread_of_scores import (
    auc_spread,
    average_precision_spread,
    log_loss_spread,
    macro_auc_spread,
    mean_spread,
)

_NAMES = [(accuracy, "accuracy"), (precision, "precision"), (recall, "recall"), (f1, "f1")]

Counting = tuple[Formula | None, int, list[Array]]  # with the number of classes, and their codes

# These need no positive class.
OF_ALL_CLASSES: dict[str, Formula] = {
    "accuracy": lambda counts: ratio(counts.tp.sum(axis=-1), counts.n[..., 0]),
    "kappa": kappa_of,
    "mcc": mcc_of,
}


def of_positives(name: str, zero_division: float = nan) -> Formula:
    """For two classes, of which the second is the positive one."""
    return lambda counts: np.nan_to_num(getattr(counts[..., 1], name), nan=zero_division)


def averaged(
    name: str, average: str, zero_division: float = nan, listed: Array | None = None
) -> Formula:
    """A resample may lack a class, which is then left out, or never predict it, which scores 0."""

    def formula(counts: Counts) -> Array:
        counts = counts if listed is None else counts[..., listed]
        if average == "micro":
            return np.asarray(getattr(pooled(counts), name))
        return class_mean(
            np.nan_to_num(getattr(counts, name), nan=np.nan_to_num(zero_division)),
            counts,
            average == "weighted",
        )

    return formula


def _by_name(
    name: str,
    y_true: Any,
    y: Any,
    positive: Any = None,
    labels: Any = None,
    sample_weight: Any = None,
) -> float:
    if name in OF_ALL_CLASSES and positive is None:
        _, counts, is_multilabel = class_counts(y_true, y, labels, sample_weight)
        if is_multilabel:
            raise ValueError(f"{name} needs one label for each example. Pass one column at a time.")
        return float(OF_ALL_CLASSES[name](counts))
    options = {"positive": positive, "labels": labels, "sample_weight": sample_weight}
    return float(getattr(confusion_counts(y_true, y, **options), name))


def function_for(metric: Any, options: dict[str, Any]) -> Callable[..., Any]:
    if callable(metric):
        return metric
    if metric != "accuracy" or options.get("positive") is None:
        for function, name in _NAMES:
            if metric == name:
                return function
    if odd := options.keys() - {"positive", "labels", "sample_weight"}:
        raise ValueError(f"metric={metric!r} takes no {min(odd)}=.")
    return partial(_by_name, one_of(metric, "metric", tuple(OF_COUNTS), "a function"))


def known_spreads(
    metric: Any,
    labels: Array,
    outputs: list[Array],
    sample: Sample,
    options: dict[str, Any],
    resamples: int,
    seed: int,
) -> list[Spread]:
    """One for each model, or none if the metric has no quick way."""
    if labels.ndim == 2:
        return []
    name = metric if isinstance(metric, str) else next((n for f, n in _NAMES if f is metric), "")
    if not name:
        spreads = (_of_scores(metric, labels, y, sample, options) for y in outputs)
        return [spread for spread in spreads if spread]
    by_class = options.get("average") or (
        name in OF_ALL_CLASSES and options.get("positive") is None
    )
    counting = _of_classes if by_class else _of_one_class
    formula, size, (actual, *predictions) = counting(name, labels, outputs, options)
    if formula is None:
        return []
    samples = [sample.beside(own) for own in predictions]
    found = count_spreads(
        {name: formula}, actual, predictions, samples, size, None, resamples, seed
    )
    return [own[name] for own in found]


def _of_one_class(name: str, labels: Array, outputs: list[Array], options: Any) -> Counting:
    pairs = [flags(labels, y, options.get("positive")) for y in outputs]
    codes = [1 * pairs[0][0], *(1 * flagged for _, flagged in pairs)]
    return of_positives(name, options.get("zero_division", nan)), 2, codes


def _of_classes(name: str, labels: Array, outputs: list[Array], options: Any) -> Counting:
    pairs = [label_pair(labels, y) for y in outputs]
    classes, codes = encode(pairs[0][0], *(predicted for _, predicted in pairs))
    size, average = max(len(classes), 2), options.get("average")
    zero_division = options.get("zero_division", nan)
    if average is None:
        return OF_ALL_CLASSES[name], size, codes
    if options.get("labels") is None:
        return averaged(name, average, zero_division), size, codes
    position = {classes[code]: code for code in np.unique(codes[0])}
    listed = [position.get(label) for label in label_list(options["labels"]).tolist()]
    formula = None if None in listed else averaged(name, average, zero_division, np.array(listed))
    return formula, size, codes


def _of_scores(
    metric: Any, labels: Array, y: Array, sample: Sample, options: dict[str, Any]
) -> Spread | None:
    positive, listed, average = (options.get(name) for name in ("positive", "labels", "average"))
    if metric is brier_score or metric is log_loss:
        return loss_spread(metric, *probabilities(labels, y, positive, listed), sample)
    if metric is top_k_accuracy:
        _, is_own, scores = class_scores(labels, y, listed, "y")
        return mean_spread(top_k_by_row(is_own, scores, options["k"]), sample, worst=1)
    if metric is roc_auc and average == "macro":
        _, is_own, scores = class_scores(labels, y, listed, "y")
        return macro_auc_spread(list(class_auc_spreads(is_own, scores, sample).values()))
    if (metric is roc_auc or metric is average_precision) and average is None:
        ranking = Ranking(*scored(labels, y, positive), sample.weights)
        spread_of = auc_spread if metric is roc_auc else average_precision_spread
        return spread_of(ranking, sample.beside(ranking.scores))
    return None


def loss_spread(metric: Any, actual: Array, p: Array, sample: Sample) -> Spread:
    if metric is log_loss:
        return log_loss_spread(actual, p, sample)
    worst = 2 if p.ndim == 2 and p.shape[1] > 2 else 1
    return mean_spread(brier_by_row(actual, p), sample, worst, worst)


def class_auc_spreads(is_own: Array, scores: Array, sample: Sample) -> dict[int, Spread]:
    """By column, for the classes that occur."""
    return {
        int(k): auc_spread(Ranking(is_own[:, k], scores[:, k], sample.weights), sample)
        for k in np.flatnonzero(is_own.any(axis=0))
    }
