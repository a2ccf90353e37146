"""Exercises 8: many classes."""

from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake

Table = list[list[int]]

BY_HAND = Values(
    "8.1",
    names=["metal_fp", "metal_fn", "metal_tn", "sorter_precision"],
    expected={
        "metal_fp": 5,
        "metal_fn": 2,
        "metal_tn": 40,
        "sorter_precision": (24 / 25 + 12 / 17 + 3 / 8) / 3,
    },
    mistakes=[
        Mistake(
            {"metal_fp": 2, "metal_fn": 5},
            "FP and FN are swapped. A false alarm was predicted to be metal, so it lies in the "
            "metal column.",
            "Each class in turn",
        ),
        Mistake(
            {"metal_fp": 8, "metal_fn": 5},
            "Those are the totals of the column and the row. Take the true positives out of each.",
            "Each class in turn",
        ),
        Mistake(
            {"metal_tn": 36},
            "You took TN from the diagonal alone. Paper that is called glass is not metal and was "
            "not called metal, so it is a true negative too.",
            "Each class in turn",
        ),
        Mistake(
            {"sorter_precision": (30 * 24 / 25 + 15 * 12 / 17 + 5 * 3 / 8) / 50},
            "That is the weighted average. For the macro average, give each class the same vote.",
            "The macro average",
        ),
        Mistake(
            {"sorter_precision": (24 / 30 + 12 / 15 + 3 / 5) / 3},
            "That is macro recall. Precision divides by a column's total, not a row's.",
            "Each class in turn",
        ),
        Mistake(
            {"sorter_precision": 39 / 50},
            "That is micro precision, which is the accuracy. Find each class's precision first, "
            "then take the mean.",
            "The macro average",
        ),
        Mistake(
            {"sorter_precision": 3 / 8},
            "That is the precision of metal alone. Average it with those of paper and glass.",
            "The macro average",
        ),
        Mistake(
            {"metal_tn": 45},
            "That is every item that is not metal. Take out those that were called metal.",
            "Each class in turn",
        ),
        Mistake(
            {"metal_tn": 42},
            "That is every item that was not called metal. Take out those that are metal.",
            "Each class in turn",
        ),
    ],
)

FOUR_TIMES = Choice(
    "8.2",
    name="explanation",
    options="abcd",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "Equal supports make macro recall the accuracy, but a model can still predict one "
            "class too often, and then macro precision differs.",
            "When the averages agree",
        ),
        Mistake(
            "b",
            "Weighted recall is the accuracy, but weighted precision need not be: compare them "
            "for the garden camera.",
            "The weighted average",
        ),
        Mistake(
            "d",
            "That choice matters only where a value is 0/0, and even there the averages can "
            "differ: look at the baseline's.",
            "A class that is never predicted",
        ),
    ],
)


def _per_class(y_true: list[int], y_pred: list[int]) -> prlib.Counts:
    return prlib.confusion_matrix(y_true, y_pred).per_class


def _recall_of(label: int, y_true: list[int], y_pred: list[int]) -> float:
    return prlib.recall(np.equal(y_true, label), np.equal(y_pred, label))


def _labels_with_gaps(rng: Random, size: int) -> tuple[list[int], list[int]]:
    classes = rng.sample(range(8), rng.randint(2, 4))
    y_true = rng.choices(classes, k=size)
    return y_true, [label if rng.random() < 0.4 else rng.choice(classes) for label in y_true]


MACRO_RECALL = Function(
    "8.3",
    name="macro_recall",
    reference=lambda y_true, y_pred: np.nanmean(_per_class(y_true, y_pred).recall),
    cases=[
        ([0, 0, 1], [0, 1, 1]),
        ([0, 0], [0, 1]),
        ([2, 5], [2, 5]),
        ([3, 404, 404], [3, 404, 3]),
        ([0, 0, 1], [0, 0, 0]),
        ([0, 0, 0, 0, 1, 1, 2], [0, 0, 1, 2, 1, 2, 2]),
    ],
    random_case=_labels_with_gaps,
    mistakes=[
        Mistake(
            prlib.accuracy,
            "That is the accuracy, which is what you get by weighting the recalls by support or "
            "by pooling the counts. Take the plain mean of the recalls.",
            "The weighted average",
        ),
        Mistake(
            lambda y, p: np.nanmean(_per_class(y, p).precision),
            "That is macro precision. Divide each class's TP by its actual examples.",
            "Each class in turn",
        ),
        Mistake(
            lambda y, p: np.mean(np.nan_to_num(_per_class(y, p).recall)),
            "You count a class with no actual examples as 0. Here it is to be left out.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda y, p: np.mean(_per_class(y, p).recall),
            "A class with no actual examples has a recall of 0/0, which spoils the mean. Take the "
            "classes from y_true.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda y, p: _per_class(y, p).accuracy.mean(),
            "That is the mean of the one-vs-rest accuracies. Recall gives no credit for true "
            "negatives.",
            "Each class in turn",
        ),
        Mistake(
            lambda y, p: np.mean([r for r in _per_class(y, p).recall if r > 0] or [0]),
            "You leave out the classes that are never found. Their recall is 0, and it counts.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda y, p: np.mean([_recall_of(k, y, p) for k in set(y) & set(p)]),
            "You leave out the classes that are never predicted. If one has actual examples, its "
            "recall is 0, and it counts.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda y, p: np.mean([_recall_of(k, y, p) for k in range(len(set(y)))]),
            "You take the classes to be 0, 1, 2 and so on. Use the values that are in y_true.",
            "Each class in turn",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _from_table(table: Table) -> prlib.Counts:
    return prlib.ConfusionMatrix(list(range(len(table))), np.array(table)).per_class


def _harmonic_mean(precision: Any, recall: Any) -> Any:
    return 2 * precision * recall / (precision + recall)


def _f1_of_means(table: Table) -> float:
    counts = _from_table(table)
    return _harmonic_mean(counts.precision.mean(), counts.recall.mean())


def _f1_by_way_of_precision(table: Table) -> Any:
    counts = _from_table(table)
    return _harmonic_mean(counts.precision, counts.recall)


def _table_without_empty_rows(rng: Random, size: int) -> tuple[Table]:
    classes = rng.randint(2, 4)
    table = [[rng.randrange(size) for _ in range(classes)] for _ in range(classes)]
    for row in table:
        row[rng.randrange(classes)] += 1
    return (table,)


MACRO_F1 = Function(
    "8.4",
    name="macro_f1",
    reference=lambda table: _from_table(table).f1.mean(),
    cases=[
        ([[1, 9], [0, 1]],),
        ([[3, 0], [1, 0]],),
        ([[2, 1], [1, 0]],),
        ([[5, 2, 0], [1, 3, 1], [0, 2, 1]],),
    ],
    random_case=_table_without_empty_rows,
    mistakes=[
        Mistake(
            _f1_of_means,
            "That is still the F1 of macro precision and macro recall. Find each class's F1 "
            "first, and take the mean last.",
            "Two things called macro-F1",
        ),
        Mistake(
            lambda table: np.mean(_f1_by_way_of_precision(table)),
            "The order is right, but F1 from precision and recall is NaN when a class has no true "
            "positives. Compute it from TP, FP and FN.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda table: np.nanmean(_f1_by_way_of_precision(table)),
            "You leave out the classes with no true positives, which rewards the model for "
            "failing them. Their F1 is 0.",
            "A class that is never predicted",
        ),
        Mistake(
            lambda table: np.average(_from_table(table).f1, weights=np.sum(table, axis=1)),
            "That is weighted F1. The macro average takes no notice of support.",
            "The macro average",
        ),
        Mistake(
            lambda table: np.trace(table) / np.sum(table),
            "That is micro-F1, which is the accuracy. Keep the classes' counts apart until each "
            "has its own F1.",
            "The micro average",
        ),
        Mistake(
            lambda table: _from_table(table).f1,
            "Those are the F1 values of the classes. Return their mean.",
            "The macro average",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _averages_apart(y_true: list[int], y_pred: list[int]) -> str | None:
    counts = _per_class(y_true, y_pred)
    if set(np.ravel(y_true)) != {0, 1, 2} or len(counts.tp) != 3:
        return "the classes must be 0, 1 and 2, with all three among the actual labels."
    if not counts.tp.all():
        return f"class {counts.tp.argmin()} is never predicted correctly."
    macro, weighted = (prlib.f1(y_true, y_pred, average=name) for name in ("macro", "weighted"))
    # An example that lands exactly on a limit must not fail by a rounding error.
    if weighted < 0.9 - 1e-12:
        return f"your example has a weighted F1 of {weighted:.4f}, and it needs 0.9 or more."
    if macro > 0.5 + 1e-12:
        return f"your example has a macro-F1 of {macro:.4f}, and it needs 0.5 or less."
    return None


def _all_found(y_true: list[int], y_pred: list[int]) -> bool:
    counts = _per_class(y_true, y_pred)
    return len(counts.tp) == 3 and counts.tp.all()


AVERAGES_APART = Example(
    "8.5",
    names=["apart_true", "apart_pred"],
    fault=_averages_apart,
    recognise=[
        (
            lambda y, p: set(y) == {0, 1, 2} and set(p) < {0, 1, 2},
            Mistake(
                ([0] * 38 + [1, 2], [0] * 40),
                "Ignoring a class is the easy way, and the task rules it out. Give each small "
                "class one true positive, and spoil its F1 with errors.",
                "Each class in turn",
            ),
        ),
        (
            lambda y, p: _all_found(y, p) and np.bincount(y).max() < 0.7 * len(y),
            Mistake(
                ([0, 0, 1, 1, 2, 2], [0, 1, 1, 2, 2, 0]),
                "Your classes are too alike in size for the averages to differ that much. Let "
                "one of them hold nearly all the examples.",
                "When the averages agree",
            ),
        ),
        (
            lambda y, p: _all_found(y, p) and np.sum(_per_class(y, p).f1 > 0.6) > 1,
            Mistake(
                ([0] * 90 + [1, 2], [0] * 82 + [1] * 9 + [2]),
                "Two of your classes do well, and they have two of the three votes in macro-F1. "
                "Both small classes need a low F1.",
                "The macro average",
            ),
        ),
    ],
)


def _reported(average: str, threshold: float = 0.1, split: str | None = "test") -> dict[str, float]:
    hospital = load("hospital")
    data = hospital[hospital.split == split] if split else hospital
    flagged = prlib.predict(data.outcome_scores, threshold)
    return {"reported_f1": prlib.f1(data.outcomes, flagged, average=average)}


def _best_threshold(average: str) -> float:
    candidates = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
    return max(candidates, key=lambda t: _reported(average, t, "validation")["reported_f1"])


def _insurers_figures() -> dict[str, float]:
    macro, micro = _best_threshold("macro"), _best_threshold("micro")
    return {"macro_threshold": macro, "micro_threshold": micro, **_reported("macro", macro)}


ON_REAL_DATA = Values(
    "8.6",
    names=["macro_threshold", "micro_threshold", "reported_f1"],
    expected=_insurers_figures,
    mistakes=[
        Mistake(
            lambda: _reported("weighted"),
            "That is weighted F1, which gives its weight to the common outcomes. The insurer "
            "wants each outcome to count the same.",
            "The weighted average",
        ),
        Mistake(
            lambda: _reported("micro"),
            "That is micro-F1. Report the same average that chose the threshold.",
            "Several labels at once",
        ),
        Mistake(
            lambda: _reported("micro", 0.4),
            "You sided with micro-F1, in which the rare outcomes hardly show. The insurer wants "
            "each outcome to count the same.",
            "Several labels at once",
        ),
        Mistake(
            lambda: _reported("macro", split="validation"),
            "That is the value on the validation half, which chose the threshold. Report it on "
            "the test half.",
            "Report on the test set",
            chapter=5,
        ),
        Mistake(
            lambda: _reported("macro", split=None),
            "That uses every row, including those that chose the threshold. Use the test half.",
            "Report on the test set",
            chapter=5,
        ),
        Mistake(
            {"micro_threshold": 0.5},
            "That threshold gets the most entries right, but with several labels micro-F1 is not "
            "an accuracy. Compute it at each candidate.",
            "Several labels at once",
        ),
        Mistake(
            {"macro_threshold": 0.4, "micro_threshold": 0.1},
            "The two thresholds are swapped. Check which average chose which.",
            "Several labels at once",
        ),
        Mistake(
            lambda: {"macro_threshold": _reported("macro", split="validation")["reported_f1"]},
            "That is the highest macro-F1 itself. Give the candidate threshold that reaches it.",
            "Several labels at once",
        ),
        Mistake(
            lambda: _reported("macro", 0.4),
            "That is macro-F1 at the threshold that micro-F1 chose. Use the one that it chose "
            "itself.",
            "Several labels at once",
        ),
    ],
)

TASKS = [BY_HAND, FOUR_TIMES, MACRO_RECALL, MACRO_F1, AVERAGES_APART, ON_REAL_DATA]
