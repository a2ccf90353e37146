"""Exercises 1: accuracy and error."""

from random import Random

import numpy as np

import prlib
from prlib.data import load

from .._answers import Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

BY_HAND = Values(
    "1.1",
    names=["mail_accuracy", "mail_error"],
    expected={"mail_accuracy": 5 / 8, "mail_error": 3 / 8},
    mistakes=[
        Mistake(
            {"mail_accuracy": 5},
            "That is the number of right predictions: divide it by the number of messages.",
            "Counting what is right",
        ),
        Mistake(
            {"mail_accuracy": 3 / 8, "mail_error": 5 / 8},
            "Accuracy and error are swapped: accuracy is the share that is right.",
            "Counting what is right",
        ),
        Mistake(
            {"mail_accuracy": 2 / 8},
            "You counted only the spam that was caught. A 0 predicted as 0 is right too.",
            "Counting what is right",
        ),
    ],
)

ACCURACY = Function(
    "1.2",
    name="accuracy",
    reference=lambda y_true, y_pred: prlib.accuracy(y_true, y_pred),
    cases=[([1, 0, 0], [1, 0, 1]), ([0, 0], [0, 0]), ([1, 0], [0, 1]), ([2, 1, 0], [1, 1, 2])],
    random_case=lambda rng, size: (_random.classes(rng, size, 3), _random.classes(rng, size, 3)),
    mistakes=[
        Mistake(
            lambda y, p: np.sum(np.equal(y, p)),
            "That is a count: divide it by the number of examples.",
            "Counting what is right",
        ),
        Mistake(
            lambda y, p: np.mean(np.not_equal(y, p)),
            "That is the error, the share of predictions that are wrong.",
            "Counting what is right",
        ),
        Mistake(
            lambda y, p: 100 * np.mean(np.equal(y, p)),
            "That is a percentage: return a share between 0 and 1.",
            "Counting what is right",
        ),
        Mistake(
            lambda y, p: 1 - np.mean(np.abs(np.subtract(y, p))),
            "Subtracting labels works only for 0 and 1. Class 2 is no further from 0 than 1 is.",
            "More than two classes",
        ),
        Mistake(
            lambda y, p: np.mean(np.equal(y, p) & np.less(y, 2)),
            "You count only the matches on 0 and on 1. A match on any class is right.",
            "More than two classes",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)

TO_LABELS = Function(
    "1.3",
    name="to_labels",
    reference=lambda y_score: prlib.predict(y_score).astype(int),
    cases=[([0.5],), ([0.2, 0.9],), ([0.49, 0.51, 0.0, 1.0],), ([0.4999999],)],
    random_case=lambda rng, size: (_random.scores(rng, size),),
    mistakes=[
        Mistake(
            lambda s: np.greater(s, 0.5),
            "A score of exactly 0.5 counts as 1. Use >=: both > and round() send it to 0.",
            "From a score to a class",
        ),
        Mistake(
            lambda s: np.less(s, 0.5),
            "The comparison points the wrong way: a high score means class 1.",
            "From a score to a class",
        ),
        Mistake(
            lambda s: np.array(s).astype(int),
            "Converting to int cuts off the decimals, so 0.9 becomes 0. Compare with 0.5.",
            "From a score to a class",
        ),
    ],
)


def _rows_of_scores(rng: Random, size: int) -> tuple[list[list[float]]]:
    columns = rng.randint(2, 4)
    return ([_random.scores(rng, columns) for _ in range(size)],)


BEST_CLASS = Function(
    "1.4",
    name="best_class",
    reference=lambda y_scores: prlib.predict_class(y_scores),
    cases=[
        ([[0.3, 0.3, 0.4]],),
        ([[0.5, 0.5]],),
        ([[0.1, 0.9], [0.8, 0.2], [0.4, 0.6]],),
        ([[-2.0, -0.5, -1.0]],),
    ],
    random_case=_rows_of_scores,
    mistakes=[
        Mistake(
            lambda s: np.argmax(s, axis=0),
            "That picks the best example for each class. Search along each row instead.",
            "More than two classes",
        ),
        Mistake(
            lambda s: np.max(s, axis=1),
            "Those are the highest scores. The class is the position of the highest score.",
            "More than two classes",
        ),
        Mistake(
            lambda s: [len(row) - 1 - np.argmax(row[::-1]) for row in s],
            "In a tie you take the last class, and the rule is that the first wins.",
            "More than two classes",
        ),
        Mistake(
            lambda s: np.argmax(s),
            "That searches the whole table at once. Give one answer for each row.",
            "More than two classes",
        ),
        Mistake(
            lambda s: np.argmax(s, axis=1) + 1,
            "You number the columns from 1. The first class is 0.",
            "More than two classes",
        ),
        Mistake(
            lambda s: np.argmax(np.maximum(s, 0), axis=1),
            "Scores can be negative. Start your search from the row's first score, not from 0.",
            "More than two classes",
        ),
        Mistake(
            lambda s: np.argmax(np.greater_equal(s, 0.5), axis=1),
            "No threshold is involved. The highest score wins, even when it is below 0.5.",
            "More than two classes",
        ),
    ],
)


def _class_accuracies(y_true: list[int], y_pred: list[int]) -> tuple[float, float]:
    counts = prlib.confusion_counts(y_true, y_pred)
    return counts.recall, counts.specificity


def _hidden_failure(y_true: list[int], y_pred: list[int]) -> str | None:
    accuracy = prlib.accuracy(y_true, y_pred)
    if set(y_true) != {0, 1} or not set(y_pred) <= {0, 1}:
        return "the labels must be 0 and 1, with both of them among the actual labels."
    if accuracy < 0.9:
        return f"your example has an accuracy of {accuracy:.3f}, and it needs 0.9 or more."
    on_ones, _ = _class_accuracies(y_true, y_pred)
    if on_ones > 0.5:
        return f"your predictions get {on_ones:.3f} of the 1s right, which is more than half."
    return None


HIDDEN_FAILURE = Example(
    "1.5",
    names=["made_up_true", "made_up_pred"],
    fault=_hidden_failure,
    recognise=[
        (
            lambda y, p: _class_accuracies(y, p)[0] <= 0.5 and np.mean(y) > 0.2,
            Mistake(
                ([1, 1, 0, 0], [1, 0, 0, 0]),
                "Class 1 is too common for its errors to hide: each example weighs the same.",
                "Examples count equally, classes do not",
            ),
        ),
        (
            lambda y, p: _class_accuracies(y, p)[1] <= 0.5 < _class_accuracies(y, p)[0],
            Mistake(
                ([1] * 9 + [0], [1] * 10),
                "Your example fails class 0. The task asks for one that fails class 1.",
                "Examples count equally, classes do not",
            ),
        ),
    ],
)


def _lab(model: str = "strong") -> prlib.Counts:
    cancer = load("cancer")
    return prlib.confusion_counts(cancer.y_true, prlib.predict(cancer[model], 0.5))


def _lab_figures(model: str = "strong") -> dict[str, float]:
    counts = _lab(model)
    return {"lab_error": counts.error, "missed_cancers": counts.fn}


ON_REAL_DATA = Values(
    "1.6",
    names=["lab_error", "missed_cancers"],
    expected=_lab_figures,
    mistakes=[
        Mistake(
            lambda: {"lab_error": 1 - _lab_figures()["lab_error"]},
            "That is the accuracy. The error is what is left of 1.",
            "Counting what is right",
        ),
        Mistake(
            lambda: {"missed_cancers": _lab_figures()["lab_error"] * len(load("cancer"))},
            "That counts every error. Leave out the benign samples that were called malignant.",
            "One number hides which errors were made",
        ),
        Mistake(
            lambda: _lab_figures("weak"),
            "Those are the figures of the weak model. Use cancer.strong.",
            "Two models and a baseline",
        ),
        Mistake(
            lambda: {"lab_error": _lab().fp + _lab().fn},
            "That is the number of wrong predictions. The error is their share of all the samples.",
            "Counting what is right",
        ),
        Mistake(
            lambda: {"missed_cancers": _lab().fp},
            "Those are the false alarms. A missed cancer has a label of 1 and is not flagged.",
            "One number hides which errors were made",
        ),
        Mistake(
            lambda: {"missed_cancers": _lab().tp},
            "Those are the cancers that were found. Count the ones that were not flagged.",
            "One number hides which errors were made",
        ),
    ],
)

TASKS = [BY_HAND, ACCURACY, TO_LABELS, BEST_CLASS, HIDDEN_FAILURE, ON_REAL_DATA]
