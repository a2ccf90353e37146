"""One number for many classes: macro, micro and weighted averages (chapter 8)."""

from itertools import compress
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, label_list, some, warn
from prlib._show.names import METRICS, OUTCOMES

from ._confusion import class_counts
from ._counts import Counts, Rate, counted, ratio


def pooled(counts: Counts) -> Counts:
    """Every class's counts added up, which is what the micro average is computed from."""
    return counted(**{name: getattr(counts, name).sum(axis=-1) for name in OUTCOMES})


def class_mean(values: Array, counts: Counts, by_size: bool) -> Rate:
    """The mean over the actual classes: plain, or weighted by their examples."""
    support = counts.tp + counts.fn
    weights = support if by_size else support > 0
    return ratio(np.where(support > 0, values * weights, 0).sum(axis=-1), weights.sum(axis=-1))


def class_average(
    metric: str,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    average: str,
    labels: ArrayLike | None,
    zero_division: float,
    sample_weight: ArrayLike | None,
) -> float:
    classes, counts, is_multilabel = class_counts(y_true, y_pred, labels, sample_weight)
    if labels is not None:
        classes, counts = _listed(label_list(labels).tolist(), classes, counts, is_multilabel)
    if average == "micro":
        return if_defined(getattr(pooled(counts), metric), zero_division)
    values = np.nan_to_num(getattr(counts, metric), nan=zero_division)
    covers_all = average == "macro" and (labels is not None or is_multilabel)
    is_covered = covers_all | (counts.tp + counts.fn > 0)
    if undefined := list(compress(classes, np.isnan(values) & is_covered)):
        warn(
            f"{metric} is undefined for class {some(undefined, 10)} "
            f"({METRICS[metric].why_undefined}), and so is its average. "
            "zero_division=0 counts such a class as 0."
        )
    mean = values.mean() if covers_all else class_mean(values, counts, average == "weighted")
    return if_defined(float(mean), zero_division)


def _listed(
    wanted: list[Any], classes: list[Any], counts: Counts, is_multilabel: bool
) -> tuple[list[Any], Counts]:
    position = {label: i for i, label in enumerate(classes)}
    unknown = [label for label in wanted if label not in position]
    if len(unknown) == len(wanted) or (unknown and is_multilabel):
        raise ValueError(
            f"labels has {unknown[0]!r}, but the data has classes such as {classes[0]!r}. "
            "List classes that occur, or column numbers for multilabel data."
        )
    # A class that never occurs takes an extra, last entry: nothing but true negatives.
    absent = {"tp": 0, "fp": 0, "fn": 0, "tn": counts.n[0]}
    padded = counted(**{name: np.append(getattr(counts, name), absent[name]) for name in OUTCOMES})
    return wanted, padded[[position.get(label, -1) for label in wanted]]


def if_defined(value: float, otherwise: float) -> float:
    return float(otherwise) if isnan(value) else value
