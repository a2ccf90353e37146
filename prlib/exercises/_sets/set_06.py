"""Exercises 6: ROC curves."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

ONE_POINT = Values(
    "6.1",
    names=["point_fpr", "point_tpr"],
    expected={"point_fpr": 2 / 6, "point_tpr": 3 / 4},
    mistakes=[
        Mistake(
            {"point_fpr": 2, "point_tpr": 3},
            "Those are the counts FP and TP. Divide each by the size of its own class.",
            "From counts to rates",
        ),
        Mistake(
            {"point_fpr": 2 / 10, "point_tpr": 3 / 10},
            "You divided by all ten payments. Divide FP by the negatives and TP by the positives.",
            "From counts to rates",
        ),
        Mistake(
            {"point_fpr": 3 / 4, "point_tpr": 2 / 6},
            "The rates are swapped: FPR is about the negatives, and TPR about the positives.",
            "From counts to rates",
        ),
        Mistake(
            {"point_fpr": 4 / 6},
            "That is specificity. FPR is the share of the negatives that is flagged.",
            "From counts to rates",
        ),
        Mistake(
            {"point_fpr": 2 / 5},
            "You divided FP by the number flagged. Divide by the number of actual negatives.",
            "From counts to rates",
        ),
        Mistake(
            {"point_tpr": 3 / 5},
            "That is precision. TPR is recall: divide TP by the number of actual positives.",
            "From counts to rates",
        ),
        Mistake(
            {"point_fpr": 1 / 6, "point_tpr": 2 / 4},
            "You left out D and E. A score equal to the threshold is flagged.",
            "Ties",
        ),
        Mistake(
            {"point_fpr": 1 / 6, "point_tpr": 3 / 4},
            "You split a tie: D and E have the same score, so a threshold flags both or neither.",
            "Ties",
        ),
    ],
)

MEANING = Choice(
    "6.2",
    name="auc_meaning",
    options="abcd",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "That is an accuracy, which depends on the threshold. AUC sees only the order.",
            "A perfect AUC can go with poor accuracy",
        ),
        Mistake(
            "b",
            "That is a precision, which depends on the threshold and on how rare fraud is. "
            "AUC depends on neither.",
            "From counts to rates",
        ),
        Mistake(
            "d",
            "That is one point of a curve. Curves of many shapes have the same area.",
            "Equal areas can hide different curves",
        ),
    ],
)


def _auc_of_grades(positives: list[int], negatives: list[int]) -> float:
    grades = np.arange(len(positives))
    y_true = [1] * sum(positives) + [0] * sum(negatives)
    # Grades start at 2, because scores of 0 and 1 alone would be taken for predictions.
    return prlib.roc_auc(y_true, 2 + np.append(grades.repeat(positives), grades.repeat(negatives)))


def _pairs_won(positives: list[int], negatives: list[int], tie: float) -> float:
    pairs = np.outer(positives, negatives)
    return float(np.tril(pairs, -1).sum() + tie * np.trace(pairs))


def _grade_counts(rng: Random, size: int) -> tuple[list[int], list[int]]:
    grades = min(size, 7)
    positives, negatives = ([rng.randint(0, size) for _ in range(grades)] for _ in range(2))
    positives[rng.randrange(grades)] += 1
    negatives[rng.randrange(grades)] += 1
    return positives, negatives


FROM_GRADES = Function(
    "6.3",
    name="auc_of_grades",
    reference=_auc_of_grades,
    cases=[([1, 2], [3, 1]), ([2], [3]), ([0, 2], [3, 0]), ([2, 0, 1], [0, 4, 1])],
    random_case=_grade_counts,
    mistakes=[
        Mistake(
            lambda p, n: _pairs_won(p, n, tie=0) / (sum(p) * sum(n)),
            "You count a pair in the same grade as lost. A tie is worth half.",
            "AUC counts pairs",
        ),
        Mistake(
            lambda p, n: _pairs_won(p, n, tie=1) / (sum(p) * sum(n)),
            "You count a pair in the same grade as won. A tie is worth half.",
            "AUC counts pairs",
        ),
        Mistake(
            lambda p, n: _pairs_won(p, n, tie=0.5),
            "That is a count of pairs. Divide it by the number of positives times negatives.",
            "AUC counts pairs",
        ),
        Mistake(
            lambda p, n: 1 - _auc_of_grades(p, n),
            "That is 1 minus the AUC. The lists start at the lowest score, "
            "so a positive beats the negatives in earlier grades.",
            "AUC can be below a half",
        ),
        Mistake(
            lambda p, n: _pairs_won(p, n, tie=0.5) / (sum(p) + sum(n)),
            "You divided by the number of examples. The number of pairs is a product, not a sum.",
            "AUC counts pairs",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _curve(y_true: Any, y_score: Any, across: str = "fpr", up: str = "recall") -> Any:
    counts = prlib.sweep(y_true, y_score).counts
    return np.column_stack([getattr(counts, across), getattr(counts, up)])


def _row_by_row(y_true: list[int], y_score: list[float], key: Callable[[int], Any]) -> Any:
    """The curve with a step for each row. Within a tie, the row with the highest `key` is first."""
    rows = sorted(range(len(y_true)), key=lambda row: (y_score[row], key(row)))
    return _curve(y_true, 2 + np.argsort(rows))


def _curve_at(y_true: list[int], y_score: list[float], thresholds: list[float]) -> Any:
    counts = prlib.sweep(y_true, y_score, thresholds=thresholds).counts
    return np.column_stack([counts.fpr, counts.recall])


def _first_row_of_each_tie(y_true: list[int], y_score: list[float]) -> Any:
    ranked = sorted(y_score, reverse=True)
    firsts = [ranked.index(score) + 1 for score in sorted(set(ranked), reverse=True)]
    return _row_by_row(y_true, y_score, lambda row: y_true[row])[[0, *firsts]]


CORNERS = Function(
    "6.4",
    name="roc_curve",
    reference=lambda y_true, y_score: list(map(tuple, _curve(y_true, y_score))),
    cases=[
        ([1, 0], [0.5, 0.5]),
        ([0, 1], [0.5, 0.5]),
        ([1, 0, 0], [0.9, 0.4, 0.4]),
        ([0, 1, 0, 1, 1], [0.2, 0.6, 0.6, 0.8, 0.2]),
        ([1, 0, 1], [0.5001, 0.5, 0.1]),
    ],
    random_case=lambda rng, size: (_random.both_classes(rng, size), _random.scores(rng, size)),
    mistakes=[
        Mistake(
            lambda y, s: _row_by_row(y, s, lambda row: y[row]),
            "You split a tie, with its positives first, which flatters the model. "
            "Add a point only when every example with that score has been counted.",
            "Ties",
        ),
        Mistake(
            lambda y, s: _row_by_row(y, s, lambda row: -y[row]),
            "Putting the negatives first still splits a tie. Take one step per distinct score.",
            "Ties",
        ),
        Mistake(
            lambda y, s: _row_by_row(y, s, lambda row: -row),
            "You split a tie in the order of the rows, so shuffling them would change the curve. "
            "Take one step per distinct score.",
            "Ties",
        ),
        Mistake(
            _first_row_of_each_tie,
            "You add the point after the first example of a tie. Add it after the last.",
            "Ties",
        ),
        Mistake(
            lambda y, s: _curve_at(y, s, [np.inf, *sorted(s, reverse=True)]),
            "A tied score gives the same point more than once. Use each distinct score once.",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: _curve(y, s, "fp", "tp"),
            "Those are counts. Divide FP by the number of negatives and TP by that of positives.",
            "From counts to rates",
        ),
        Mistake(
            lambda y, s: _curve(y, s, "recall", "fpr"),
            "Each point is the wrong way round: FPR comes first, then TPR.",
            "From counts to rates",
        ),
        Mistake(
            lambda y, s: _curve(y, s)[1:],
            "The first point is missing. Start at (0, 0), where nothing is flagged.",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: _curve(y, s).T,
            "That is a list of FPRs and a list of TPRs. Return one list of (fpr, tpr) pairs.",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: _curve(y, s)[::-1],
            "Your points are in reverse order. Start at (0, 0), with the highest threshold.",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: [*_curve(y, s), (1, 1)],
            "The lowest score already flags everyone, so there is no need to add (1, 1).",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: [(0, 0), *_curve(y, s)[:-1]],
            "Each point leaves out the examples that equal its threshold. They are flagged too.",
            "The exact curve",
        ),
        Mistake(
            lambda y, s: [(0, 0), *_curve(y, s)],
            "(0, 0) is there twice. A threshold of np.inf already gives it.",
            "The exact curve",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _clean_recall(y_true: list[int], y_score: list[float]) -> float:
    counts = prlib.sweep(y_true, y_score).counts
    return float(counts.recall[counts.fp == 0].max())


def _crossing(y_true: list[int], a: list[float], b: list[float]) -> str | None:
    auc_a, auc_b = prlib.roc_auc(y_true, a), prlib.roc_auc(y_true, b)
    if set(y_true) != {0, 1}:
        return "the labels must be 0 and 1, with both of them present."
    if auc_a <= auc_b:
        return f"A has an AUC of {auc_a:.3f} and B of {auc_b:.3f}, and A's must be higher."
    clean_a, clean_b = _clean_recall(y_true, a), _clean_recall(y_true, b)
    if clean_b <= clean_a:
        return (
            f"with no false alarm, A reaches a recall of {clean_a:.3f} and B of {clean_b:.3f}, "
            "and B's must be higher."
        )
    return None


CROSSING = Example(
    "6.5",
    names=["shared_true", "score_a", "score_b"],
    fault=_crossing,
    recognise=[
        (
            lambda y, a, b: _crossing(y, b, a) is None,
            Mistake(
                ([1, 1, 0, 0, 0], [5, 1, 4, 3, 2], [4, 3, 5, 2, 1]),
                "Your curves do cross, but the models have changed places. Swap A and B.",
                "Equal areas can hide different curves",
            ),
        ),
        (
            lambda y, a, b: np.array_equal(_curve(y, a), _curve(y, b)),
            Mistake(
                ([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6], [0.6, 0.4, 0.3, 0.2]),
                "Your models have the same curve. Change the order of the examples, "
                "and not only the size of the scores.",
                "Back at the bank",
            ),
        ),
        (
            lambda y, a, b: prlib.roc_auc(y, a) == 1,
            Mistake(
                ([1, 1, 0, 0], [4, 3, 2, 1], [4, 1, 3, 2]),
                "With an AUC of 1, A cannot be beaten anywhere. Give it an early false alarm.",
                "The area under the curve",
            ),
        ),
        (
            lambda y, a, b: _clean_recall(y, b) == 0,
            Mistake(
                ([1, 1, 0, 0, 0], [4, 3, 5, 2, 1], [5, 1, 5, 3, 2]),
                "B's highest score belongs to a negative, so its first flag brings a false alarm. "
                "Put a positive above every negative.",
                "Equal areas can hide different curves",
            ),
        ),
    ],
)


def _hospital_figures(model: str = "full") -> dict[str, float]:
    hospital = load("hospital")
    counts = prlib.sweep(hospital.y_true, hospital[model]).counts
    return {
        "ward_auc": prlib.roc_auc(hospital.y_true, hospital[model]),
        "ward_recall": counts.recall[counts.fpr <= 0.1].max(),
    }


def _hospital_counts(thresholds: Any = None) -> prlib.Counts:
    hospital = load("hospital")
    return prlib.sweep(hospital.y_true, hospital.full, thresholds=thresholds).counts


def _lowest_within_limit() -> dict[str, float]:
    hospital = load("hospital")
    curve = prlib.sweep(hospital.y_true, hospital.full)
    return {"ward_recall": curve.thresholds[curve.counts.fpr <= 0.1].min()}


def _most_within_limit(what: str, thresholds: Any = None) -> dict[str, float]:
    counts = _hospital_counts(thresholds)
    return {"ward_recall": getattr(counts, what)[counts.fpr <= 0.1].max()}


ON_REAL_DATA = Values(
    "6.6",
    names=["ward_auc", "ward_recall"],
    expected=_hospital_figures,
    mistakes=[
        Mistake(
            lambda: {"ward_auc": _hospital_counts([0.5])[0].balanced_accuracy},
            "That is the AUC of the predictions at 0.5. Pass the scores themselves.",
            "AUC needs scores, not predictions",
        ),
        Mistake(
            lambda: _most_within_limit("tp"),
            "That is TP, a count. Divide it by the number of people who were admitted.",
            "From counts to rates",
        ),
        Mistake(
            lambda: {"ward_recall": _hospital_counts([0.1])[0].recall},
            "That is the recall at a threshold of 0.1. The limit is on FPR, not on the threshold.",
            "From counts to rates",
        ),
        Mistake(
            lambda: _most_within_limit("recall", np.arange(11) / 10),
            "Thresholds in steps of 0.1 miss the best point. Try every distinct score.",
            "The exact curve",
        ),
        Mistake(
            lambda: _hospital_figures("basic"),
            "Those are the figures of the basic model. Use hospital.full.",
            "The area under the curve",
        ),
        Mistake(
            _lowest_within_limit,
            "That is the threshold. Give the recall that it reaches.",
            "From counts to rates",
        ),
    ],
)

TASKS = [ONE_POINT, MEANING, FROM_GRADES, CORNERS, CROSSING, ON_REAL_DATA]
