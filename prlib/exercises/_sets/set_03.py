"""Exercises 3: precision, recall and F1."""

from collections.abc import Callable, Sequence
from math import nan
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

BY_HAND = Values(
    "3.1",
    names=["weld_precision", "weld_recall", "weld_specificity", "weld_f1"],
    expected={
        "weld_precision": 30 / 40,
        "weld_recall": 30 / 50,
        "weld_specificity": 140 / 150,
        "weld_f1": 60 / 90,
    },
    mistakes=[
        Mistake(
            {"weld_precision": 30 / 50, "weld_recall": 30 / 40},
            "Precision and recall are swapped. Precision divides by the welds that were flagged.",
            "Swapping precision and recall",
        ),
        Mistake(
            {"weld_recall": 40 / 50},
            "Not every flag found a crack. For recall, count only the flagged welds that have one.",
            "Recall",
        ),
        Mistake(
            {"weld_specificity": 140 / 160},
            "For specificity you divided by the unflagged welds. Divide by the sound ones.",
            "Specificity",
        ),
        Mistake(
            {"weld_specificity": 10 / 150},
            "That is the share of sound welds that is flagged. Specificity is the rest of them.",
            "Specificity",
        ),
        Mistake(
            {"weld_f1": (30 / 40 + 30 / 50) / 2},
            "That is the ordinary mean of precision and recall. Take the harmonic mean.",
            "F1",
        ),
        Mistake({"weld_f1": 30 / 90}, "That is half of F1: put a 2 in the numerator.", "F1"),
        Mistake(
            {"weld_specificity": 150 / 160},
            "TN is not all 150 sound welds. Take away the ones that were flagged.",
            "Specificity",
        ),
        Mistake(
            {"weld_specificity": 140 / 200},
            "You divided TN by all the welds. For specificity, divide by the sound ones.",
            "Specificity",
        ),
    ],
)

PRECISION = Function(
    "3.2",
    name="precision",
    reference=lambda y_true, y_pred: prlib.precision(y_true, y_pred),
    # No case is shorter than the first, so that a message shows the first wherever it can.
    cases=[
        ([1, 1, 1, 0], [1, 0, 0, 0]),
        ([1, 0, 0, 0], [1, 1, 1, 0]),
        ([1, 0, 0, 0], [0, 1, 0, 0]),
        ([1, 1, 0, 0], [0, 0, 0, 0]),
        ([0, 0, 0, 0], [1, 0, 0, 0]),
        ([1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 1, 1, 1, 0]),
    ],
    random_case=lambda rng, size: (_random.labels(rng, size + 2), _random.labels(rng, size + 2)),
    mistakes=[
        Mistake(
            lambda y, p: prlib.recall(y, p),
            "That is recall: you divided by the actual positives.",
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.accuracy(y, p),
            "That is accuracy. Look only at the examples that were flagged.",
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.confusion_counts(y, p).tp / len(y),
            "You divided TP by all the examples. Divide by those that were flagged.",
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.confusion_counts(y, p).specificity,
            "That is specificity, a share of the actual negatives. Start from the flagged.",
            "Specificity",
        ),
        Mistake(
            lambda y, p: prlib.precision(y, p, zero_division=0),
            'With nothing flagged, precision is undefined and not 0. Return float("nan").',
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.confusion_counts(y, p).tp / int(sum(p)),
            'With nothing flagged you divide by zero. Test for that, and return float("nan").',
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.precision(y, p) or nan,
            "Flags that are all wrong give a precision of 0. Keep NaN for when there are no flags.",
            "Precision",
        ),
        Mistake(
            lambda y, p: prlib.precision(y, p) if sum(y) else nan,
            "With no actual positives it is recall that is undefined. Precision needs only a flag.",
            "Precision",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _f_beta(tp: int, fp: int, fn: int, beta: float) -> float:
    return prlib.Counts(tp=tp, fp=fp, fn=fn, tn=0).f_beta(beta)


F_BETA = Function(
    "3.3",
    name="f_beta",
    reference=_f_beta,
    cases=[(1, 0, 1, 2), (1, 1, 0, 2), (1, 0, 0, 3), (3, 1, 2, 1), (4, 3, 1, 0.5)],
    random_case=lambda rng, size: (
        rng.randint(1, size),
        rng.randint(0, size),
        rng.randint(0, size),
        rng.choice([0.25, 0.5, 1, 1.5, 2, 3]),
    ),
    mistakes=[
        Mistake(
            lambda tp, fp, fn, beta: _f_beta(tp, fn, fp, beta),
            "Your beta tilts the wrong way. Above 1 it must weigh misses more, and favour recall.",
            "F-beta",
        ),
        Mistake(
            lambda tp, fp, fn, beta: _f_beta(tp, fp, fn, beta**0.5),
            "You weigh a miss by beta. The weight is beta squared.",
            "F-beta",
        ),
        Mistake(
            lambda tp, fp, fn, beta: _f_beta(tp, fp, fn, 1),
            "That is F1 whatever beta is. Weigh the misses by beta squared.",
            "F-beta",
        ),
        Mistake(
            lambda tp, fp, fn, beta: _f_beta(tp, fp, fn, 1) * (1 + beta**2) / (2 * beta**2),
            "You weigh both terms of the denominator by beta squared. Weigh only one of them.",
            "F-beta",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)

TWO_REPORTS = Choice(
    "3.4",
    name="explanation",
    options="abcde",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "That would exchange precision and recall, and leave accuracy as it was.",
            "Swapping precision and recall",
        ),
        Mistake(
            "b",
            "Fewer flags with the same recall means fewer false alarms, so precision would rise.",
            "Precision",
        ),
        Mistake(
            "d",
            "That would exchange recall and specificity, and leave accuracy as it was.",
            "Specificity",
        ),
        Mistake(
            "e",
            "More true positives would raise recall, and could not change specificity.",
            "Recall",
        ),
    ],
)

Model = Callable[[int], float]
Batches = list[tuple[list[int], list[int]]]


def divide_by_ten(x: int) -> float:
    return x / 10


def divide_by_twenty(x: int) -> float:
    return x / 20


def _per_batch(model: Model, batches: Batches, threshold: float) -> list[prlib.Counts]:
    return [
        prlib.confusion_counts(labels, [model(x) >= threshold for x in inputs])
        for inputs, labels in batches
    ]


def _pooled(model: Model, batches: Batches, threshold: float) -> prlib.Counts:
    first, *others = _per_batch(model, batches, threshold)
    return sum(others, first)


def _recalls(model: Model, batches: Batches, threshold: float) -> list[float]:
    return [counts.recall for counts in _per_batch(model, batches, threshold)]


def _random_batches(rng: Random, size: int) -> tuple[Model, Batches, float]:
    labels = _random.both_classes(rng, size)
    inputs = [rng.randint(0, 10) for _ in labels]
    step = size // 3 + 1
    batches = [(inputs[i : i + step], labels[i : i + step]) for i in range(0, size, step)]
    return rng.choice([divide_by_ten, divide_by_twenty]), batches, rng.randint(1, 6) / 10


OVERALL_RECALL = Function(
    "3.5",
    name="overall_recall",
    reference=lambda model, batches, threshold: _pooled(model, batches, threshold).recall,
    cases=[
        (divide_by_ten, [([5], [1])], 0.5),
        (divide_by_ten, [([3], [1])], 0.2),
        (divide_by_ten, [([9], [1]), ([1, 2], [1, 1])], 0.5),
        (divide_by_ten, [([9, 2], [1, 0]), ([1, 2], [1, 1])], 0.5),
        (divide_by_ten, [([8], [0]), ([9], [1])], 0.5),
    ],
    random_case=_random_batches,
    mistakes=[
        Mistake(
            lambda m, b, t: np.nanmean(_recalls(m, b, t)),
            "You averaged the batches' recalls. Add up their counts and divide once.",
            "Averaging over batches",
        ),
        Mistake(
            lambda m, b, t: np.mean([c.tp / (c.tp + c.fn) for c in _per_batch(m, b, t)]),
            "You take each batch's recall, and one may be 0/0. Add up counts and divide once.",
            "Averaging over batches",
        ),
        Mistake(
            lambda m, b, t: np.mean(np.nan_to_num(_recalls(m, b, t))),
            "You averaged the batches' recalls, with 0 for 0/0. Add up counts and divide once.",
            "Averaging over batches",
        ),
        Mistake(
            lambda m, b, t: np.average(_recalls(m, b, t), weights=[len(y) for _, y in b]),
            "Weighing recalls by batch size does not pool them. Add up counts and divide once.",
            "Averaging over batches",
        ),
        Mistake(
            lambda m, b, t: _recalls(m, b, t)[-1],
            "That is the last batch's recall. Set the counts to zero once, before the loop.",
            "Averaging over batches",
        ),
        Mistake(
            lambda m, b, t: _pooled(m, b, t).precision,
            "That is precision: you divided by the flagged. Divide by the actual positives.",
            "Recall",
        ),
        Mistake(
            lambda m, b, t: _pooled(m, b, t + 1e-9).recall,
            "A score that equals the threshold is flagged. Use >= and not >.",
            "From a model to the counts",
        ),
        Mistake(
            lambda m, b, t: _pooled(m, b, 0.5).recall,
            "You always compare with 0.5. Use the threshold that is passed in.",
            "From a model to the counts",
        ),
        Mistake(
            lambda m, b, t: _pooled(float, b, t).recall,
            "You compare the input itself with the threshold. Get its score from model(x) first.",
            "From a model to the counts",
        ),
        Mistake(
            lambda m, b, t: _recalls(m, b, t)[0],
            "That is the first batch's recall. Is your return inside the loop?",
            "Averaging over batches",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _advice(
    beta: float = 2, model: str = "strong", thresholds: Sequence[float] = (0.1, 0.2, 0.5, 0.7)
) -> dict[str, Any]:
    cancer = load("cancer")
    values = {
        t: prlib.confusion_counts(cancer.y_true, prlib.predict(cancer[model], t)).f_beta(beta)
        for t in thresholds
    }
    best = max(values, key=values.__getitem__)
    return {"clinic_beta": beta, "clinic_threshold": best, "clinic_f": values[best]}


ON_REAL_DATA = Values(
    "3.6",
    names=["clinic_beta", "clinic_threshold", "clinic_f"],
    expected=_advice,
    mistakes=[
        Mistake(
            {"clinic_beta": 4},
            "A miss weighs beta squared, so a beta of 4 counts it sixteen times.",
            "F-beta",
        ),
        Mistake(
            {"clinic_beta": 0.5},
            "A beta below 1 favours precision. To weigh misses more, take a beta above 1.",
            "F-beta",
        ),
        Mistake(
            lambda: _advice(1) | {"clinic_beta": 2},
            "Your beta is right, but you compared the thresholds by F1. Use f_beta.",
            "F-beta",
        ),
        Mistake(
            lambda: _advice(0.5) | {"clinic_beta": 2},
            "You weighed the false alarms four times. Are y_true and y_pred in the right order?",
            "Swapping precision and recall",
        ),
        Mistake(
            lambda: _advice(model="weak"),
            "Those are the figures of the weak model. Use cancer.strong.",
            "Answers for the clinic",
        ),
        Mistake(
            lambda: _advice(thresholds=[0.5]),
            "That is the F-beta at 0.5, but another threshold does better. Compare all four "
            "before you round.",
            "F-beta",
        ),
        Mistake(
            lambda: _advice(thresholds=[0.7]),
            "That is the F-beta at the last threshold, which is the lowest of the four. Keep the "
            "highest.",
            "F-beta",
        ),
        Mistake(
            {"clinic_beta": 16},
            "It is beta squared that has to be 4, so take the square root and not the square.",
            "F-beta",
        ),
    ],
)

TASKS = [BY_HAND, PRECISION, F_BETA, TWO_REPORTS, OVERALL_RECALL, ON_REAL_DATA]
