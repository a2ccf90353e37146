"""Exercises 2: the four outcomes."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

BY_HAND = Values(
    "2.1",
    names=["smoke_tp", "smoke_fp", "smoke_fn", "smoke_tn"],
    expected={"smoke_tp": 2, "smoke_fp": 3, "smoke_fn": 1, "smoke_tn": 4},
    mistakes=[
        Mistake(
            {"smoke_fp": 1, "smoke_fn": 3},
            "FP and FN are swapped. A false positive is an alarm that rang without a fire.",
            "A false positive is not a positive",
        ),
        Mistake(
            {"smoke_tp": 4, "smoke_fp": 1, "smoke_fn": 3, "smoke_tn": 2},
            "You took no fire as positive. Positive means what we look for, not good news.",
            "Choosing the positive class",
        ),
        Mistake(
            {"smoke_tp": 3},
            "That is every fire. For TP, count only those for which the alarm rang.",
            "Naming the outcomes",
        ),
        Mistake(
            {"smoke_tp": 6},
            "That is every right prediction. Count the rightly silent alarms as TN.",
            "Naming the outcomes",
        ),
        Mistake(
            {"smoke_fn": 4, "smoke_tn": 1},
            "FN and TN are swapped. True and false say whether the detector was right.",
            "Naming the outcomes",
        ),
        Mistake(
            {"smoke_tp": 4, "smoke_tn": 2},
            "TP and TN are swapped. A true positive is an alarm that rang for a fire.",
            "Naming the outcomes",
        ),
    ],
)

BARE_MATRIX = Values(
    "2.2",
    names=["bank_tp", "bank_fp", "bank_fn"],
    expected={"bank_tp": 31, "bank_fp": 47, "bank_fn": 12},
    mistakes=[
        Mistake(
            {"bank_tp": 910},
            "You put the negative class first, as for 0 and 1. Sort the two words instead.",
            "There is no standard layout",
        ),
        Mistake(
            {"bank_tp": 31, "bank_fp": 12, "bank_fn": 47},
            "FP and FN are swapped. The rows are the actual classes: find FP among the genuine.",
            "There is no standard layout",
        ),
        Mistake(
            {"bank_tp": 43},
            "That is the whole row of actual frauds. TP is only those that were flagged.",
            "The confusion matrix",
        ),
    ],
)


def _outcomes(y_true: Any, y_pred: Any, positive: Any) -> tuple[int, int, int, int]:
    counts = prlib.confusion_counts(
        [label == positive for label in y_true], [label == positive for label in y_pred]
    )
    return counts.tp, counts.fp, counts.fn, counts.tn


def _named_classes(rng: Random, size: int) -> tuple[list[Any], list[Any], Any]:
    pairs: list[tuple[Any, Any]] = [(0, 1), (1, 2), (-1, 1), ("ham", "spam"), ("ill", "well")]
    names = rng.choice(pairs)
    y_true, y_pred = ([names[i] for i in _random.labels(rng, size)] for _ in range(2))
    return y_true, y_pred, rng.choice(names)


def _in_order(*places: int) -> Callable[..., list[int]]:
    return lambda y, p, positive: [_outcomes(y, p, positive)[place] for place in places]


OUTCOMES = Function(
    "2.3",
    name="outcomes",
    reference=_outcomes,
    cases=[
        ([0], [1], 1),
        ([1], [1], 1),
        ([0], [0], 1),
        ([0, 0, 1], [0, 1, 0], 0),
        ([1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 1, 1, 0, 0, 0, 0], 1),
        (["spam", "spam", "ham"], ["spam", "ham", "ham"], "spam"),
    ],
    random_case=_named_classes,
    mistakes=[
        Mistake(
            _in_order(0, 2, 1, 3),
            "FP and FN are swapped. A false positive is flagged and is actually negative.",
            "A false positive is not a positive",
        ),
        Mistake(
            _in_order(3, 1, 2, 0),
            "That is the order TN, FP, FN, TP. Return TP first and TN last.",
            "There is no standard layout",
        ),
        Mistake(
            _in_order(0, 3, 1, 2),
            "That is the order TP, TN, FP, FN. Return TP, FP, FN, TN.",
            "Counting the outcomes",
        ),
        Mistake(
            _in_order(0, 1, 3, 2),
            "FN and TN are swapped. The third count is the actual positives that were not flagged.",
            "Naming the outcomes",
        ),
        Mistake(
            lambda y, p, positive: _outcomes(y, p, 1),
            "You always take 1 as the positive class. Compare with the argument positive instead.",
            "Choosing the positive class",
        ),
        Mistake(
            lambda y, p, positive: [
                sum(pair == outcome for pair in zip(y, p))
                for outcome in [(1, 1), (0, 1), (1, 0), (0, 0)]
            ],
            "You compare with 1 and 0. Ask whether each class equals the argument positive.",
            "Choosing the positive class",
        ),
        Mistake(
            _in_order(3, 2, 1, 0),
            "Your counts are in reverse order, as if the other class were the positive one.",
            "Choosing the positive class",
        ),
        Mistake(
            lambda y, p, positive: (
                *_outcomes(y, p, positive)[:3],
                sum(pair == (0, 0) for pair in zip(y, p)),
            ),
            "You take the negative class to be 0. It is whichever class is not positive.",
            "Choosing the positive class",
        ),
    ],
)


def _book_matrix(y_true: list[int], y_pred: list[int]) -> Any:
    return prlib.confusion_matrix(y_true, y_pred, labels=[1, 0]).table


BOOK_MATRIX = Function(
    "2.4",
    name="book_matrix",
    reference=_book_matrix,
    cases=[
        ([1], [1]),
        ([1], [0]),
        ([0], [0]),
        ([1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]),
    ],
    random_case=lambda rng, size: (_random.labels(rng, size), _random.labels(rng, size)),
    mistakes=[
        Mistake(
            lambda y, p: np.flip(_book_matrix(y, p)),
            "That is still scikit-learn's layout, with class 0 first. Send class 1 to position 0.",
            "There is no standard layout",
        ),
        Mistake(
            lambda y, p: np.flip(_book_matrix(y, p)).T,
            "Transposing puts the predictions in the rows. Reverse the order of the classes.",
            "There is no standard layout",
        ),
        Mistake(
            lambda y, p: _book_matrix(y, p).T,
            "Your rows are the predictions. The top row should be the actual positives, TP and FN.",
            "The confusion matrix",
        ),
        Mistake(
            lambda y, p: np.fliplr(_book_matrix(y, p)),
            "The rows are right, but the columns still have class 0 first. Reverse them too.",
            "The confusion matrix",
        ),
        Mistake(
            lambda y, p: np.flipud(_book_matrix(y, p)),
            "The columns are right, but the rows still have class 0 first. Reverse them too.",
            "The confusion matrix",
        ),
    ],
)


def _both(y_true: Any, pred_a: Any, pred_b: Any) -> tuple[prlib.Counts, prlib.Counts]:
    return prlib.confusion_counts(y_true, pred_a), prlib.confusion_counts(y_true, pred_b)


def _more_misses(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> str | None:
    if not len(y_true) == len(pred_a) == len(pred_b):
        return f"the lists have lengths {len(y_true)}, {len(pred_a)} and {len(pred_b)}."
    if not {*y_true, *pred_a, *pred_b} <= {0, 1}:
        return "the three lists must hold only 0s and 1s."
    a, b = _both(y_true, pred_a, pred_b)
    if a.accuracy <= b.accuracy:
        return f"pred_a has an accuracy of {a.accuracy:.3f}, not above pred_b's {b.accuracy:.3f}."
    if a.fn <= b.fn:
        return f"FN is {a.fn} for pred_a and {b.fn} for pred_b, and pred_a needs more."
    return None


def _when(test: Callable[[prlib.Counts, prlib.Counts], bool]) -> Callable[..., bool]:
    return lambda *lists: test(*_both(*lists))


MORE_MISSES = Example(
    "2.5",
    names=["shared_true", "pred_a", "pred_b"],
    fault=_more_misses,
    recognise=[
        (
            _when(lambda a, b: a.accuracy > b.accuracy and a.fp > b.fp),
            Mistake(
                ([1, 1, 0], [1, 1, 1], [0, 0, 0]),
                "You gave pred_a more false positives. A false negative is a 1 predicted as 0.",
                "A false positive is not a positive",
            ),
        ),
        (
            _when(lambda a, b: a.accuracy < b.accuracy and a.fn < b.fn),
            Mistake(
                ([1, 0, 0], [1, 1, 1], [0, 0, 0]),
                "Your example works the other way round. Exchange pred_a and pred_b.",
                "Counting the outcomes",
            ),
        ),
        (
            _when(lambda a, b: a.accuracy <= b.accuracy and a.fn > b.fn),
            Mistake(
                ([1, 0], [0, 0], [1, 0]),
                "The extra misses count against pred_a. Give pred_b more errors of the other kind.",
                "Counting the outcomes",
            ),
        ),
    ],
)


def _gains(join: Callable[..., Any] = np.logical_or, over: str | None = "strong") -> dict[str, int]:
    """What joining the two models adds to the model `over`, or to flagging nothing."""
    cancer = load("cancer")
    joined = join(prlib.predict(cancer.strong), prlib.predict(cancer.weak))
    alone = prlib.predict(cancer[over]) if over else np.zeros_like(joined)
    after, before = _both(cancer.y_true, joined, alone)
    return {"extra_found": after.tp - before.tp, "extra_alarms": after.fp - before.fp}


SECOND_OPINION = Values(
    "2.6",
    names=["extra_found", "extra_alarms"],
    expected=_gains,
    mistakes=[
        Mistake(
            lambda: _gains(over=None),
            "Those are the new rule's totals. Subtract the counts of the strong model alone.",
            "The counts at the lab",
        ),
        Mistake(
            lambda: _gains(over="weak"),
            "You compared the new rule with the weak model. Compare it with the strong one.",
            "The counts at the lab",
        ),
        Mistake(
            lambda: _gains(np.logical_and),
            "You flag a sample only if both models do. For either, join them with | and not &.",
            "Counting the outcomes",
        ),
        Mistake(
            lambda: {"extra_found": -_gains()["extra_found"]},
            "More flags cannot find fewer cancers. Take the new rule's TP minus the old one's.",
            "The confusion matrix",
        ),
    ],
)

TASKS = [BY_HAND, BARE_MATRIX, OUTCOMES, BOOK_MATRIX, MORE_MISSES, SECOND_OPINION]
