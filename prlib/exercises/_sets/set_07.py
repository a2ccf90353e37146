"""Exercises 7: precision–recall curves."""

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

_RESULTS = np.array([0, 1, 1, 0, 0, 1, 0, 0])
_PRECISIONS = _RESULTS.cumsum() / np.arange(1, 9)

BY_HAND = Values(
    "7.1",
    names=["search_at_5", "search_ap"],
    expected={"search_at_5": 2 / 5, "search_ap": (1 / 2 + 2 / 3 + 3 / 6) / 3},
    mistakes=[
        Mistake(
            {"search_at_5": 2},
            "That is the count of relevant pages in the top five. Divide it by five.",
            "Precision at k",
        ),
        Mistake(
            {"search_at_5": 2 / 3},
            "That is the recall of the top five. Divide by the pages shown, not the relevant ones.",
            "Precision at k",
        ),
        Mistake(
            {"search_ap": _PRECISIONS.mean()},
            "You averaged the precision at all eight places. Use only those of relevant pages.",
            "Average precision",
        ),
        Mistake(
            {"search_ap": 1 / 2 + 2 / 3 + 3 / 6},
            "That is the sum of the precisions. Divide it by the number of relevant pages.",
            "Average precision",
        ),
        Mistake(
            {"search_ap": (1 / 2 + 2 / 3 + 3 / 6) / 8},
            "You divided by all eight pages. Divide by the number of relevant pages.",
            "Average precision",
        ),
        Mistake(
            {"search_ap": (1 / 2 + 1 / 3 + 1 / 6) / 3},
            "Each precision counts all the relevant pages so far, and not only the newest.",
            "Walking down the list",
        ),
        Mistake(
            {"search_at_5": 3 / 5},
            "Only the relevant pages in the top five places count. The one in place 6 does not.",
            "Precision at k",
        ),
        Mistake(
            {"search_ap": (1 / 2 + 2 / 3) / 2},
            "You stopped at place 5. AP has a term for every relevant page, however far down.",
            "Average precision",
        ),
        Mistake(
            {"search_ap": (1 / 2 + 2 / 3) / 3},
            "The relevant page in place 6 has no term in your sum. AP goes down the whole list.",
            "Average precision",
        ),
    ],
)

AFTER_LAUNCH = Choice(
    "7.2",
    name="ap_reason",
    options="abcd",
    right="b",
    mistakes=[
        Mistake(
            "a",
            "AP uses no single threshold, so moving the threshold cannot change it.",
            "Average precision",
        ),
        Mistake(
            "c",
            "For AP, the level of chance is not 0.5. Compare it with the share of faulty parts.",
            "Chance is the prevalence",
        ),
        Mistake(
            "d",
            "Size alone does not do it: copy every row ten times, and each precision is the same.",
            "When positives become rarer",
        ),
    ],
)


def _precision_at(y_true: list[int], y_score: list[float], k: int) -> float:
    """The PR curve's counts, with TP taken in a straight line across the tie at place k."""
    counts = prlib.sweep(y_true, y_score).counts
    return float(np.interp(k, counts.tp + counts.fp, counts.tp)) / k


def _ranked(y_true: list[int], y_score: list[float], key: Callable[[int], Any]) -> Any:
    """The labels from the highest score down. Within a tie, the highest `key` is first."""
    rows = sorted(range(len(y_true)), key=lambda row: (y_score[row], key(row)), reverse=True)
    return np.array(y_true)[rows]


def _one_tied_place(y_true: list[int], y_score: list[float], k: int) -> float:
    y, s, cut = np.array(y_true), np.array(y_score), sorted(y_score)[-k]
    return float(y[s > cut].sum() + y[s == cut].mean()) / k


def _list_and_k(rng: Random, size: int) -> tuple[list[int], list[float], int]:
    return _random.both_classes(rng, size), _random.scores(rng, size), rng.randint(1, size)


# numpy's sort keeps the order of a tie on some machines and not on others. Where it does, an answer
# that uses it gets the diagnosis for the first or last rows, so those only add to these two.
_SPLIT = "You split a tie at place k. Give each of its places the tie's share of positives."
_SPLIT_BACKWARDS = f"{_SPLIT} Reversing a sort does not help."

AT_K = Function(
    "7.3",
    name="precision_at",
    reference=_precision_at,
    cases=[
        ([1, 0], [0.5, 0.5], 1),
        ([0, 1], [0.5, 0.5], 1),
        ([0, 1, 1], [0.2, 0.9, 0.6], 2),
        ([1, 0, 1, 1], [0.9, 0.8, 0.3, 0.2], 2),
        ([1, 0, 1, 0], [0.9, 0.4, 0.4, 0.4], 2),
        ([1, 0, 1, 0], [0.9, 0.4, 0.4, 0.4], 3),
        ([0, 1], [0.5, 0.5001], 1),
    ],
    random_case=_list_and_k,
    mistakes=[
        Mistake(
            lambda y, s, k: _ranked(y, s, lambda row: y[row])[:k].mean(),
            "You split the tie at place k with its positives first, which flatters the model. "
            "Give each of its places the tie's share of positives.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: _ranked(y, s, lambda row: -row)[:k].mean(),
            f"{_SPLIT} Yours takes the tie's first rows.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: _ranked(y, s, lambda row: row)[:k].mean(),
            f"{_SPLIT_BACKWARDS} Yours takes the tie's last rows.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: prlib.precision(y, prlib.predict(s, sorted(s)[-k])),
            "You flag the whole tie at place k, which can be more than k examples. "
            "Count only as many of its places as are left.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: _precision_at(y, s, k) * k,
            "That is the number of positives in the top k. Divide it by k.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: _precision_at(y, s, k) * k / sum(y),
            "That is the recall of the top k. Divide by k, not by the number of positives.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: _precision_at(y, [-score for score in s], k),
            "You took the k lowest scores. Sorting is ascending unless you reverse it.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: np.mean(y[:k]),
            "You took the first k rows as they came. Order them by score first.",
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: np.take(y, np.argsort(s)[::-1])[:k].mean(),
            _SPLIT_BACKWARDS,
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: np.take(y, np.argsort(np.negative(s)))[:k].mean(),
            _SPLIT,
            "Precision at k",
        ),
        Mistake(
            lambda y, s, k: np.dot(y, prlib.predict(s, sorted(s)[-k])) / k,
            "You count every positive in the tie at place k, though not all of the tie may fit. "
            "Give each place that is left the tie's share of positives.",
            "Precision at k",
        ),
        Mistake(
            _one_tied_place,
            "You give the tie only one place. Several of the k places may be left for it.",
            "Precision at k",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _points(y_true: list[int], y_score: list[float]) -> tuple[Any, Any]:
    counts = prlib.sweep(y_true, y_score).counts
    return counts.recall, np.append(1, counts.precision[1:])


def _straight_lines(y_true: list[int], y_score: list[float]) -> float:
    recall, precision = _points(y_true, y_score)
    return float(np.diff(recall) @ (precision[:-1] + precision[1:]) / 2)


def _left_edges(y_true: list[int], y_score: list[float]) -> float:
    recall, precision = _points(y_true, y_score)
    return float(np.diff(recall) @ precision[:-1])


def _once_per_score(y_true: list[int], y_score: list[float]) -> float:
    recall, precision = _points(y_true, y_score)
    return float(precision[1:][np.diff(recall) > 0].mean())


def _row_by_row(ranked: Any) -> float:
    return float(np.mean(ranked.cumsum()[ranked == 1] / (np.flatnonzero(ranked) + 1)))


_ROW_BY_ROW = "You split a tie. Each positive should get the precision of flagging its whole tie."

AVERAGE_PRECISION = Function(
    "7.4",
    name="average_precision",
    reference=lambda y_true, y_score: prlib.average_precision(y_true, y_score),
    cases=[
        ([1, 0], [0.5, 0.5]),
        ([0, 1], [0.5, 0.5]),
        ([1, 0, 1], [0.9, 0.6, 0.3]),
        ([1, 1, 0, 1, 0], [0.9, 0.4, 0.4, 0.4, 0.1]),
        ([1, 0], [0.5001, 0.5]),
    ],
    random_case=lambda rng, size: (_random.both_classes(rng, size), _random.scores(rng, size)),
    mistakes=[
        Mistake(
            lambda y, s: _row_by_row(_ranked(y, s, lambda row: -row)),
            f"{_ROW_BY_ROW} Yours follows the order of the rows.",
            "Average precision",
        ),
        Mistake(
            lambda y, s: _row_by_row(_ranked(y, s, lambda row: y[row])),
            "Putting the positives first splits a tie in the model's favour. Flag it all at once.",
            "Average precision",
        ),
        Mistake(
            lambda y, s: _row_by_row(_ranked(y, s, lambda row: -y[row])),
            "Putting the negatives first still splits a tie: its positives get different "
            "precisions. Flag it all at once.",
            "Average precision",
        ),
        Mistake(
            _once_per_score,
            "Positives that share a score count only once in your mean. Each needs its own term.",
            "Average precision",
        ),
        Mistake(
            lambda y, s: _points(y, s)[1][1:].mean(),
            "That is the mean over all thresholds. Average over the positives instead.",
            "Average precision",
        ),
        Mistake(
            _straight_lines,
            "That is the area under straight lines. AP uses rectangles.",
            "Straight lines can flatter a useless model",
        ),
        Mistake(
            _left_edges,
            "You take the precision just before each positive is flagged. Take it just after.",
            "Average precision",
        ),
        Mistake(
            lambda y, s: _row_by_row(np.take(y, np.argsort(np.negative(s)))),
            _ROW_BY_ROW,
            "Average precision",
        ),
        Mistake(
            lambda y, s: _row_by_row(np.take(y, np.argsort(s)[::-1])),
            f"{_ROW_BY_ROW} Reversing a sort does not help.",
            "Average precision",
        ),
        Mistake(
            lambda y, s: _once_per_score(y, s) * len(set(np.compress(y, s))) / sum(y),
            "A tie adds one term to your sum, however many positives it holds. Add one for each.",
            "Average precision",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _disagreement(y_true: list[int], y_score: list[float]) -> str | None:
    auc, ap = prlib.roc_auc(y_true, y_score), prlib.average_precision(y_true, y_score)
    if set(y_true) != {0, 1}:
        return "the labels must be 0 and 1, with both of them present."
    if auc < 0.9 - 1e-9:
        return f"your example has an AUC of {auc:.4f}, and it needs 0.9 or more."
    if ap > 0.2 + 1e-9:
        return f"your example has an AP of {ap:.4f}, and it needs 0.2 or less."
    return None


DISAGREEMENT = Example(
    "7.5",
    names=["rare_true", "rare_score"],
    fault=_disagreement,
    recognise=[
        (
            lambda y, s: _disagreement(y, [-score for score in s]) is None,
            Mistake(
                ([0] * 5 + [1] + [0] * 94, list(range(100))),
                "Your scores run the wrong way: the top of the list needs the highest score.",
                "Walking down the list",
            ),
        ),
        (
            lambda y, s: prlib.roc_auc(y, s) == 1,
            Mistake(
                ([1] + [0] * 99, [0.9] + [0.1] * 99),
                "A perfect order has an AP of 1, however rare the positives. "
                "Put some negatives above them.",
                "Average precision",
            ),
        ),
        (
            lambda y, s: 0.1 < np.mean(y) < 1,
            Mistake(
                ([0, 1, 0, 0], [0.9, 0.8, 0.2, 0.1]),
                "Your positives are too common. Add negatives at the bottom of the list: "
                "they raise AUC and leave AP alone.",
                "What the ROC curve leaves out",
            ),
        ),
    ],
)


def _lab_ap(malignant_copies: int = 1, benign_copies: int = 1) -> float:
    cancer = load("cancer")
    copies = np.where(cancer.y_true == 1, malignant_copies, benign_copies)
    rows = np.repeat(np.arange(len(cancer)), copies.tolist())
    return prlib.average_precision(cancer.y_true[rows], cancer.weak[rows])


def _lab_auc() -> float:
    cancer = load("cancer")
    return prlib.roc_auc(cancer.y_true, cancer.weak)


ON_REAL_DATA = Values(
    "7.6",
    names=["clinic_ap", "clinic_chance"],
    expected=lambda: {"clinic_ap": _lab_ap(1, 50), "clinic_chance": 212 / (212 + 50 * 357)},
    mistakes=[
        Mistake(
            lambda: {"clinic_ap": _lab_ap()},
            "That is the AP of the lab's own mix. Copy the benign rows, and only those.",
            "When positives become rarer",
        ),
        Mistake(
            lambda: {"clinic_ap": _lab_ap(50, 1)},
            "You copied the malignant rows. It is the benign ones that become more common.",
            "When positives become rarer",
        ),
        Mistake(
            lambda: {"clinic_ap": _lab_auc()},
            "That is the AUC, which does not notice the change of mix. Compute AP.",
            "When positives become rarer",
        ),
        Mistake(
            {"clinic_chance": 0.5},
            "A half is the level of chance for AUC. For a PR curve it depends on the mix.",
            "Chance is the prevalence",
        ),
        Mistake(
            {"clinic_chance": 212 / 569},
            "That is the prevalence at the lab. Work it out for the clinic's mix.",
            "Chance is the prevalence",
        ),
        Mistake(
            {"clinic_chance": 212 / 569 / 50},
            "Only the benign samples are multiplied by 50, so the total grows by less than that.",
            "Chance is the prevalence",
        ),
        Mistake(
            lambda: {"clinic_ap": _lab_ap(1, 51)},
            "You added 50 copies to each benign row, which makes 51. The clinic has 50 in all.",
            "When positives become rarer",
        ),
        Mistake(
            {"clinic_chance": 212 / (50 * 357)},
            "You divided by the benign samples alone. The prevalence is a share of all samples.",
            "Chance is the prevalence",
        ),
        Mistake(
            {"clinic_chance": 1 / 51},
            "That is 50 benign samples for each malignant one. The clinic has 50 for each benign "
            "sample at the lab.",
            "When positives become rarer",
        ),
    ],
    tolerance=1e-4,  # at three decimals, dividing by the benign samples alone would pass
)

TASKS = [BY_HAND, AFTER_LAUNCH, AT_K, AVERAGE_PRECISION, DISAGREEMENT, ON_REAL_DATA]
