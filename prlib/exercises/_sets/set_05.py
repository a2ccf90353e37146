"""Exercises 5: thresholds."""

from collections.abc import Iterable
from math import inf
from random import Random

import numpy as np

import prlib
from prlib import Counts
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

BY_HAND = Values(
    "5.1",
    names=["tutor_precision", "tutor_recall"],
    expected={"tutor_precision": 3 / 5, "tutor_recall": 3 / 4},
    mistakes=[
        Mistake(
            {"tutor_precision": 2 / 4, "tutor_recall": 2 / 4},
            "You left out word E. A score that equals the threshold is flagged.",
            "Moving the threshold",
        ),
        Mistake(
            {"tutor_precision": 2 / 3, "tutor_recall": 2 / 4},
            "Those are the figures at a threshold of 0.5. Move the line down to 0.4.",
            "Moving the threshold",
        ),
        Mistake(
            {"tutor_precision": 3 / 4, "tutor_recall": 3 / 5},
            "They are swapped: precision divides by the flagged words, recall by the misread ones.",
            "The trade between precision and recall",
        ),
    ],
)


def _recalls(y_true: list[int], y_score: list[float]) -> list[tuple[float, float]]:
    """Each distinct score, from the highest down, with the recall that it gives."""
    positives = np.array(y_score)[np.equal(y_true, 1)]
    return [(t, float(np.mean(positives >= t))) for t in sorted(set(y_score), reverse=True)]


def _recall_case(rng: Random, size: int) -> tuple[list[int], list[float], float]:
    # Eighths are exact in binary, so no way of comparing a recall with them is off by rounding.
    return _random.both_classes(rng, size), _random.scores(rng, size), rng.randint(1, 8) / 8


FOR_RECALL = Function(
    "5.2",
    name="threshold_for_recall",
    reference=lambda y_true, y_score, required: (
        prlib.sweep(y_true, y_score).at_recall(required).threshold
    ),
    cases=[
        ([1, 0, 1], [0.9, 0.6, 0.3], 0.5),
        ([0, 1, 1], [0.1, 0.8, 0.4], 1.0),
        ([1, 1, 1, 0], [0.2, 0.9, 0.6, 0.1], 0.375),
        ([1, 0, 1, 1], [0.7, 0.8, 0.7, 0.2], 0.25),
        ([1, 0, 1, 0], [0.6183, 0.9, 0.0417, 0.01], 0.75),
    ],
    random_case=_recall_case,
    mistakes=[
        Mistake(
            lambda y, s, r: min(s),
            "That is the lowest threshold that is enough, and it flags everyone. Find the highest.",
            "Reaching a required recall",
        ),
        # The next two raise where no score will do, so they match whatever an answer does there.
        Mistake(
            lambda y, s, r: next((t for t, recall in _recalls(y, s) if recall > r)),
            "A recall equal to the requirement is enough: compare them with >=.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: next(
                (t for t, _ in _recalls(y, s) if np.mean(np.compress(y, s) > t) >= r)
            ),
            "You flag only the scores above the threshold. One that equals it is flagged too.",
            "Moving the threshold",
        ),
        Mistake(
            lambda y, s, r: min(_recalls(y, s), key=lambda pair: abs(pair[1] - r))[0],
            "The nearest recall may fall short. It has to reach the requirement.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: next(recall for _, recall in _recalls(y, s) if recall >= r),
            "That is the recall that you reached. Return the threshold that gives it.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: next(t for t in s if np.mean(np.compress(y, s) >= t) >= r),
            "You stop at the first score in the list that is enough. Sort them, highest first.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: np.sort(np.compress(y, s))[-max(int(r * sum(y)), 1)],
            "You round down the number of positives to be found, which can fall short. Round up.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: np.quantile(np.compress(y, s), 1 - r),
            "A quantile may lie between two scores. Return one of the scores themselves.",
            "Reaching a required recall",
        ),
        Mistake(
            lambda y, s, r: round(next(t for t, recall in _recalls(y, s) if recall >= r), 3),
            "Do not round a threshold. Rounded up, it no longer flags the score that it came from.",
            "Reaching a required recall",
        ),
    ],
)


def _first_cheapest(
    thresholds: Iterable[float], y_true: list[int], y_score: list[float], fp_cost: int, fn_cost: int
) -> float:
    def cost(t: float) -> int:
        return sum(fn_cost * (s < t) if y else fp_cost * (s >= t) for y, s in zip(y_true, y_score))

    return min(thresholds, key=cost)


def _falling(y_score: list[float]) -> list[float]:
    return sorted(set(y_score), reverse=True)


def _cost_case(rng: Random, size: int) -> tuple[list[int], list[float], int, int]:
    labels, scores = _random.both_classes(rng, size), _random.scores(rng, size)
    return labels, scores, rng.randint(1, 5), rng.randint(1, 5)


CHEAPEST = Function(
    "5.3",
    name="cheapest_threshold",
    reference=lambda y_true, y_score, fp_cost, fn_cost: (
        prlib.sweep(y_true, y_score).cheapest(fp_cost=fp_cost, fn_cost=fn_cost).threshold
    ),
    cases=[
        ([0, 1], [0.8, 0.3], 5, 1),
        ([0, 1], [0.8, 0.3], 1, 5),
        ([0, 1], [0.8, 0.3], 2, 2),
        ([1, 0, 1], [0.9, 0.6, 0.3], 1, 1),
        ([0, 1, 0], [1.0, 0.4, 0.2], 3, 1),
    ],
    random_case=_cost_case,
    mistakes=[
        Mistake(
            lambda y, s, fp, fn: _first_cheapest(_falling(s), y, s, fp, fn),
            "Every threshold that you try flags somebody. Try np.inf too, which flags nobody.",
            "Moving the threshold",
        ),
        Mistake(
            lambda y, s, fp, fn: _first_cheapest([*_falling(s), inf], y, s, fp, fn),
            "Infinity is the highest threshold, so it should win a tie. Try it first.",
            "The least cost",
        ),
        Mistake(
            lambda y, s, fp, fn: _first_cheapest([*sorted(s), inf], y, s, fp, fn),
            "Of equally cheap thresholds you take the lowest. Take the highest.",
            "The least cost",
        ),
        Mistake(
            lambda y, s, fp, fn: _first_cheapest([1.0, *_falling(s)], y, s, fp, fn),
            "A threshold of 1 still flags a score of 1. Use np.inf to flag nobody.",
            "Moving the threshold",
        ),
        Mistake(
            lambda y, s, fp, fn: _first_cheapest([inf, *_falling(s)], y, s, fn, fp),
            "The costs are swapped: fp_cost is for a flagged 0, and fn_cost for a missed 1.",
            "The least cost",
        ),
        Mistake(
            lambda y, s, fp, fn: _first_cheapest([max(s) + 1, *_falling(s)], y, s, fp, fn),
            "That is the right idea, but a sweep flags nobody with np.inf. Return that instead.",
            "Moving the threshold",
        ),
    ],
)


def _at(threshold: float, y_true: list[int], y_score: list[float]) -> Counts:
    return prlib.confusion_counts(y_true, prlib.predict(y_score, threshold))


def _buys_accuracy(y_true: list[int], y_score: list[float]) -> str | None:
    counts = prlib.sweep(y_true, y_score, thresholds=[0.5, 0.9]).counts
    before, after = counts[0], counts[1]
    if before.prevalence == 0:
        return "your labels have no positives, so the recall is undefined."
    if before.recall < 1:
        return f"your recall at 0.5 is {before.recall:.3f}, and it needs to be 1."
    if after.recall > 0.5:
        return f"your recall at 0.9 is {after.recall:.3f}, and it needs to be 0.5 or less."
    if after.accuracy <= before.accuracy:
        return (
            f"your accuracy goes from {before.accuracy:.3f} to {after.accuracy:.3f}, "
            "and it needs to rise."
        )
    return None


BUY_ACCURACY = Example(
    "5.4",
    names=["bought_true", "bought_score"],
    fault=_buys_accuracy,
    recognise=[
        (
            lambda y, s: _at(0.5, y, s).recall < 1,
            Mistake(
                ([1, 0, 0], [0.4, 0.6, 0.7]),
                "A positive that scores below 0.5 is missed from the start. Give each 0.5 or more.",
                "Moving the threshold",
            ),
        ),
        (
            lambda y, s: _at(0.9, y, s).recall > 0.5,
            Mistake(
                ([1, 0, 0], [0.9, 0.6, 0.7]),
                "A score of 0.9 or more is still flagged. Move at least half the positives lower.",
                "Moving the threshold",
            ),
        ),
        (
            lambda y, s: _at(0.9, y, s).recall <= 0.5,
            Mistake(
                ([1, 0, 0], [0.7, 0.1, 0.2]),
                "The move must remove more false alarms than it adds misses. "
                "Put more negatives between the two thresholds.",
                "A high threshold can buy accuracy",
            ),
        ),
    ],
)

TUNING = Choice(
    "5.5",
    name="tuning_advice",
    options="abcd",
    right="b",
    mistakes=[
        Mistake(
            "a",
            "The model did not see these labels, but the choice of threshold did. "
            "Think what that does for random scores.",
            "Tuning on the test set flatters",
        ),
        Mistake(
            "c",
            "The best of many tries flatters under any metric. Change the data, not the metric.",
            "Tuning on the test set flatters",
        ),
        Mistake(
            "d",
            "Nothing is special about 0.5. What matters is which examples chose the threshold.",
            "Set aside data for choosing",
        ),
    ],
)


def _letters(
    choose_on: str = "validation", report_on: str = "test", fp_cost: int = 5, fn_cost: int = 100
) -> dict[str, float]:
    default = load("default")
    chosen, reported = (default[default.split == half] for half in (choose_on, report_on))
    point = prlib.sweep(chosen.y_true, chosen.lda).cheapest(fp_cost=fp_cost, fn_cost=fn_cost)
    counts = _at(point.threshold, reported.y_true, reported.lda)
    return {"letter_threshold": point.threshold, "letter_cost": 5 * counts.fp + 100 * counts.fn}


CHOOSE_THEN_REPORT = Values(
    "5.6",
    names=["letter_threshold", "letter_cost"],
    expected=_letters,
    mistakes=[
        Mistake(
            lambda: {"letter_threshold": _letters(choose_on="test")["letter_threshold"]},
            "That threshold was chosen with the test labels. Sweep the validation half only.",
            "Set aside data for choosing",
        ),
        Mistake(
            lambda: {"letter_cost": _letters(report_on="validation")["letter_cost"]},
            "That is the cost on the half that chose the threshold. Count on the test half.",
            "Report on the test set",
        ),
        Mistake(
            lambda: _letters() | {"letter_cost": _letters(choose_on="test")["letter_cost"]},
            "That is the least cost on the test half. Apply the threshold that you already chose.",
            "Tuning on the test set flatters",
        ),
        Mistake(
            lambda: {"letter_threshold": _letters(fp_cost=100, fn_cost=5)["letter_threshold"]},
            "The costs are swapped: a false alarm is an FP and costs 5, and a miss is an FN.",
            "The least cost",
        ),
        Mistake(
            lambda: {"letter_threshold": _letters(fp_cost=20)["letter_threshold"]},
            "That is the threshold for phone calls. A false alarm now costs 5.",
            "The least cost",
        ),
        Mistake(
            lambda: {
                "letter_cost": _letters()["letter_cost"]
                + _letters(report_on="validation")["letter_cost"]
            },
            "That is the cost of both halves. Leave out the half that chose the threshold.",
            "Report on the test set",
        ),
    ],
    tolerance=0.0005,  # neighbouring thresholds differ in the third decimal
)

TASKS = [BY_HAND, FOR_RECALL, CHEAPEST, BUY_ACCURACY, TUNING, CHOOSE_THEN_REPORT]
