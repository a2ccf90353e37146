"""Exercises 9: how sure are you?"""

from collections.abc import Callable
from math import nan, sqrt
from random import Random

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

Bounds = tuple[float, float]

BY_HAND = Values(
    "9.1",
    names=["recall_se", "recall_low", "recall_high"],
    expected={
        "recall_se": 0.048,
        "recall_low": 0.64 - 1.96 * 0.048,
        "recall_high": 0.64 + 1.96 * 0.048,
    },
    mistakes=[
        Mistake(
            {"recall_se": sqrt(0.64 * 0.36 / 1000)},
            "You took n to be all 1,000 payments. Recall rests on the actual positives alone.",
            "The standard error",
        ),
        Mistake(
            {"recall_se": 0.64 * 0.36 / 100},
            "That is the variance. Take its square root.",
            "The standard error",
        ),
        Mistake(
            {"recall_se": sqrt(0.4 * 0.6 / 160)},
            "You took n to be the flagged payments, as for precision. Recall is TP out of TP + FN.",
            "The standard error",
        ),
        Mistake(
            {"recall_se": 1.96 * 0.048},
            "That is the margin. The standard error is what you had before multiplying by 1.96.",
            "Confidence intervals",
        ),
        Mistake(
            {"recall_low": 0.64 - 0.048, "recall_high": 0.64 + 0.048},
            "You went one standard error each way. A 95% interval goes 1.96 of them.",
            "Confidence intervals",
        ),
        Mistake(
            {"recall_low": 0.64 - 2 * 0.048, "recall_high": 0.64 + 2 * 0.048},
            "Two standard errors is a good rule of thumb, but here use 1.96.",
            "Confidence intervals",
        ),
        Mistake(
            {"recall_se": sqrt(0.64 * 0.36 / 64)},
            "You took n to be the frauds that were found. It is all the frauds, found or missed.",
            "The standard error",
        ),
        Mistake(
            {"recall_se": sqrt(0.5 * 0.5 / 100)},
            "You put 0.5 in place of r. Use the recall that was measured.",
            "Confidence intervals",
        ),
        Mistake(
            {"recall_low": 0.5424, "recall_high": 0.7273},
            "That is the Wilson interval. It is the better one, but here give the simple interval.",
            "Confidence intervals",
        ),
        Mistake(
            {"recall_low": 0.64 + 1.96 * 0.048, "recall_high": 0.64 - 1.96 * 0.048},
            "The two ends are swapped. The low end is the estimate minus the margin.",
            "Confidence intervals",
        ),
    ],
)

READING = Choice(
    "9.2",
    name="reading",
    options="abcde",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "New estimates scatter around the true value, and 0.90 may be some way from it. "
            "Ask what the interval is trying to capture.",
            "Confidence intervals",
        ),
        Mistake(
            "b",
            "The interval is about one number, the accuracy over all messages. "
            "It says nothing about single messages.",
            "A metric is an estimate",
        ),
        Mistake(
            "d",
            "Some intervals fail to capture the true value, and this could be one of them.",
            "Confidence intervals",
        ),
        Mistake(
            "e",
            "An interval measures only the luck of the draw. It cannot foresee a change in spam.",
            "Rows from one person are not independent",
        ),
    ],
)


def _wilson(k: int, n: int) -> Bounds:
    interval = prlib.wilson_interval(k, n)
    return interval.low, interval.high


def _simple(k: int, n: int) -> Bounds:
    if n == 0:
        return nan, nan
    margin = 1.96 * sqrt(k * (n - k) / n**3)
    return k / n - margin, k / n + margin


def _around_the_estimate(k: int, n: int) -> Bounds:
    if n == 0:
        return nan, nan
    low, high = _wilson(k, n)
    return k / n - (high - low) / 2, k / n + (high - low) / 2


def _centre_and_margin(k: int, n: int) -> Bounds:
    low, high = _wilson(k, n)
    return (low + high) / 2, (high - low) / 2


def _from_counts(bounds: Callable[[prlib.Counts], Bounds]) -> Callable[..., Bounds]:
    return lambda y_true, y_pred: bounds(prlib.confusion_counts(y_true, y_pred))


PRECISION_INTERVAL = Function(
    "9.3",
    name="precision_interval",
    reference=_from_counts(lambda c: _wilson(c.tp, c.tp + c.fp)),
    cases=[
        ([1, 1, 0], [1, 0, 0]),
        ([1, 0, 0], [0, 1, 1]),
        ([1, 0], [0, 0]),
        ([1, 1, 0, 0, 0], [1, 0, 1, 1, 0]),
    ],
    random_case=lambda rng, size: (_random.labels(rng, size), _random.labels(rng, size)),
    mistakes=[
        Mistake(
            _from_counts(lambda c: _simple(c.tp, c.tp + c.fp)),
            "That is the simple interval, which collapses at 0 and 1. Use Wilson's formulas.",
            "The Wilson interval",
        ),
        Mistake(
            _from_counts(lambda c: _around_the_estimate(c.tp, c.tp + c.fp)),
            "The width is right, but the centre is not k / n: it is pulled towards a half.",
            "The Wilson interval",
        ),
        Mistake(
            _from_counts(lambda c: _wilson(c.tp, c.tp + c.fn)),
            "That is the interval for recall. For precision, n counts the flagged examples.",
            "The standard error",
        ),
        Mistake(
            _from_counts(lambda c: _wilson(c.tp, c.n)),
            "You took n to be all the examples. Precision rests on the flagged ones alone.",
            "The standard error",
        ),
        Mistake(
            _from_counts(lambda c: _wilson(c.tp, c.tp + c.fp) if c.tp + c.fp else (0, 0)),
            "With nothing flagged, precision is undefined rather than 0. Return two NaNs.",
            "The Wilson interval",
        ),
        Mistake(
            _from_counts(lambda c: _wilson(c.tp, c.tp + c.fp) if c.tp else (nan, nan)),
            "If every flag is wrong, precision is 0 and has an interval. Give NaN only if n is 0.",
            "The Wilson interval",
        ),
        Mistake(
            _from_counts(lambda c: _centre_and_margin(c.tp, c.tp + c.fp)),
            "Those are c and h. Return the two ends, c - h and c + h.",
            "The Wilson interval",
        ),
        Mistake(
            _from_counts(lambda c: _wilson(c.tp, c.tp + c.fp)[::-1]),
            "The two ends are swapped. Return the low one first.",
            "The Wilson interval",
        ),
    ],
    tolerance=0.00055,  # allows for three decimals, and for 1.96 in place of 1.95996...
)


def _recalls(y_true: list[int], y_pred: list[int], resamples: list[list[int]]) -> list[float]:
    return [prlib.recall(np.take(y_true, rows), np.take(y_pred, rows)) for rows in resamples]


def _resampled_case(rng: Random, size: int) -> tuple[list[int], list[int], list[list[int]]]:
    resamples = [_random.classes(rng, size, size) for _ in range(rng.randint(1, 3))]
    return _random.both_classes(rng, size), _random.labels(rng, size), resamples


BOOTSTRAP_RECALLS = Function(
    "9.4",
    name="bootstrap_recalls",
    reference=_recalls,
    cases=[
        ([1, 1, 0], [1, 0, 0], [[0, 0, 1]]),
        ([1, 0], [1, 1], [[1, 1], [1, 0]]),
        ([1, 1, 0, 1], [1, 0, 1, 0], [[0, 0, 2, 2], [3, 0, 3, 1], [2, 1, 0, 2]]),
    ],
    random_case=_resampled_case,
    mistakes=[
        Mistake(
            lambda y, p, resamples: _recalls(y, p, [sorted(set(rows)) for rows in resamples]),
            "A row that was drawn twice still counts only once. Go through the row numbers "
            "themselves, repeats and all.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: [prlib.recall(y, np.take(p, rows)) for rows in resamples],
            "You resampled the predictions but not the labels. Take the same rows of both.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: [np.multiply(y, p)[rows].sum() / sum(y) for rows in resamples],
            "You divided by the positives of the whole test set. Count those in the resample.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: np.nan_to_num(_recalls(y, p, resamples)),
            "A resample with no positives has an undefined recall. Give NaN, since a 0 would "
            "drag the interval down.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: [r for r in _recalls(y, p, resamples) if not np.isnan(r)],
            "You skip a resample with no positives. Keep its place in the list, with NaN.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: _recalls(p, y, resamples),
            "That is the precision of each resample. Keep the rows whose label is 1.",
            "The bootstrap",
        ),
        Mistake(
            lambda y, p, resamples: [r or nan for r in _recalls(y, p, resamples)],
            "If a resample has positives and all are missed, its recall is 0 and not NaN.",
            "The bootstrap",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)

PLAN = Values(
    "9.5",
    names=["faulty_needed", "parts_needed"],
    expected={"faulty_needed": 307, "parts_needed": 15_350},
    mistakes=[
        Mistake(
            {"faulty_needed": 306},
            "Round up: rounding down leaves the margin a little wider than you asked for.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 601},
            "That is the cautious size, for a recall of 0.5. Use the recall that you expect.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 1225},
            "You halved the margin. It is already the distance from the estimate to one end.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 157},
            "The 1.96 must be squared, like the margin.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 48},
            "You used the prevalence for r. It stands for the recall that you expect.",
            "How many positives you need",
        ),
        Mistake(
            {"parts_needed": 307},
            "The formula counts only the faulty parts. Divide by the prevalence to get all parts.",
            "How many positives you need",
        ),
        Mistake(
            {"parts_needed": 15_307},
            "Round the faulty parts up first, and then divide by the prevalence.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 77},
            "You doubled the margin. The m of the formula is the distance to one end.",
            "How many positives you need",
        ),
        Mistake(
            {"faulty_needed": 319},
            "Two standard errors is a good rule of thumb, but here use 1.96.",
            "How many positives you need",
        ),
        Mistake(
            {"parts_needed": 307 * 0.02},
            "You multiplied by the prevalence. Divide by it: most parts are not faulty.",
            "How many positives you need",
        ),
        Mistake(
            {"parts_needed": 307 * 49},
            "Those are the sound parts alone. Add the faulty ones.",
            "How many positives you need",
        ),
    ],
)


def _lower_end(bounds: Callable[[prlib.Counts], Bounds], repeats: bool = False) -> dict[str, float]:
    cancer = load("cancer")
    if repeats:
        rows = np.arange(len(cancer))
        cancer = cancer[np.repeat(rows, 1 + rows % 7)]
    low, _ = _from_counts(bounds)(cancer.y_true, prlib.predict(cancer.strong))
    return {"lower_end": low}


def _for_recall(counts: prlib.Counts) -> Bounds:
    return _wilson(counts.tp, counts.tp + counts.fn)


CLAIM = Values(
    "9.6",
    names=["lower_end", "claim_holds"],
    expected=lambda: _lower_end(_for_recall) | {"claim_holds": False},
    mistakes=[
        Mistake(
            lambda: _lower_end(_for_recall, repeats=True),
            "You counted every row of the log, as the vendor did. Keep one row for each sample.",
            "Rows from one person are not independent",
        ),
        Mistake(
            lambda: _lower_end(lambda c: _simple(c.tp, c.tp + c.fn)),
            "That is the simple interval, which is unreliable so near to 1. Use Wilson's.",
            "The Wilson interval",
        ),
        Mistake(
            lambda: _lower_end(lambda c: _wilson(c.tp + c.tn, c.n)),
            "That is the interval for accuracy. Recall is TP out of the actual positives.",
            "The standard error",
        ),
        Mistake(
            lambda: _lower_end(_for_recall) | {"claim_holds": True},
            "The claim is about the whole interval. Compare its lower end with 0.93, "
            "not the estimate.",
            "Confidence intervals",
        ),
        Mistake(
            lambda: _lower_end(lambda c: _wilson(c.tp, c.tp + c.fp)),
            "That is the interval for precision. Recall is TP out of TP + FN.",
            "The standard error",
        ),
        Mistake(
            lambda: _lower_end(lambda c: (c.recall, c.recall)),
            "That is the recall itself. Take the low end of its Wilson interval.",
            "The Wilson interval",
        ),
    ],
)

TASKS = [BY_HAND, READING, PRECISION_INTERVAL, BOOTSTRAP_RECALLS, PLAN, CLAIM]
