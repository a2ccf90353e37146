"""Exercises 4: skewed data."""

from math import isnan, nan
from random import Random

import numpy as np

import prlib
from prlib import Counts
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake

BASELINES = Values(
    "4.1",
    names=["no_accuracy", "yes_precision", "yes_f1"],
    expected={"no_accuracy": 368 / 400, "yes_precision": 32 / 400, "yes_f1": 64 / 432},
    mistakes=[
        Mistake(
            {"no_accuracy": 32 / 400},
            "That is the prevalence. Always-no is right about the negatives: count those.",
            "A model that does nothing",
        ),
        Mistake(
            {"yes_precision": 1},
            "Always-yes has a recall of 1. For precision, divide by all the welds that it flags.",
            "When positives are the majority",
        ),
        Mistake(
            {"yes_precision": 32 / 368},
            "You divided by the sound welds only. Always-yes flags the faulty ones too.",
            "When positives are the majority",
        ),
        Mistake(
            {"yes_f1": (1 + 32 / 400) / 2},
            "That is the plain mean of precision and recall. F1 is 2 TP / (2 TP + FP + FN).",
            "F1",
            chapter=3,
        ),
        Mistake(
            {"yes_precision": nan},
            "It is always-no whose precision is undefined. Always-yes flags every weld.",
            "When positives are the majority",
        ),
        Mistake(
            {"yes_f1": 32 / 432},
            "That is half of F1: the numerator is 2 TP.",
            "F1",
            chapter=3,
        ),
    ],
)


def _balanced(tp: int, fp: int, fn: int, tn: int) -> float:
    return float(Counts(tp=tp, fp=fp, fn=fn, tn=tn).balanced_accuracy)


def _with_zeros(tp: int, fp: int, fn: int, tn: int) -> float:
    return (tp / max(tp + fn, 1) + tn / max(tn + fp, 1)) / 2


def _four_counts(rng: Random, size: int) -> tuple[int, ...]:
    return tuple(rng.randint(1, most) for most in (size, 2 * size, size, 10 * size))


BALANCED_ACCURACY = Function(
    "4.2",
    name="balanced_accuracy",
    reference=_balanced,
    cases=[
        (1, 2, 3, 9),
        (0, 0, 5, 95),
        (95, 5, 0, 0),
        (0, 0, 0, 40),
        (30, 0, 10, 0),
        (0, 2, 0, 18),
    ],
    random_case=_four_counts,
    mistakes=[
        Mistake(
            lambda tp, fp, fn, tn: _with_zeros(tp, fn, fp, tn),
            "That averages precision and NPV. Divide by the actual positives, TP + FN, "
            "and by the actual negatives, TN + FP.",
            "Balanced accuracy",
        ),
        Mistake(
            _with_zeros,
            "A class with no examples has no accuracy, rather than an accuracy of 0. Return NaN.",
            "Undefined is not zero",
        ),
        Mistake(
            lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
            "The formula is right. Before dividing, return NaN if either class has no examples.",
            "Undefined is not zero",
        ),
        Mistake(
            lambda tp, fp, fn, tn: np.nan_to_num(_balanced(tp, fp, fn, tn)),
            "A result of 0 says that every prediction was wrong. For 0/0, return NaN.",
            "Undefined is not zero",
        ),
        Mistake(
            lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "That is plain accuracy. Work out the accuracy within each class, then average.",
            "Balanced accuracy",
        ),
        Mistake(
            lambda tp, fp, fn, tn: _balanced(tp, fn, fp, tn),
            "One fault is left: you still divide by the flagged and the unflagged. Divide by the "
            "size of each actual class.",
            "Balanced accuracy",
        ),
        Mistake(
            lambda tp, fp, fn, tn: _balanced(tp, fp, fn, tn) if tp + fp and tn + fn else nan,
            "Always-no and always-yes do have a balanced accuracy. Return NaN only when an actual"
            " class is empty.",
            "Balanced accuracy",
        ),
        Mistake(
            lambda tp, fp, fn, tn: np.nanmean(np.divide([tp, tn], [tp + fn, tn + fp])),
            "You average over the classes that occur. If either is missing, return NaN.",
            "Undefined is not zero",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _precision_at(prevalence: float, recall: float, fpr: float) -> float:
    found = prevalence * recall
    return found / (found + (1 - prevalence) * fpr)


def _npv_at(prevalence: float, recall: float, specificity: float) -> float:
    """NPV is the precision of the negative class."""
    return _precision_at(1 - prevalence, specificity, 1 - recall)


NPV_AT = Function(
    "4.3",
    name="npv_at",
    reference=_npv_at,
    cases=[(0.2, 0.6, 0.9), (0.5, 0.8, 0.7), (0.01, 0.9, 0.9), (0.95, 0.7, 0.99)],
    random_case=lambda rng, size: tuple(rng.randint(11, 989) / 1000 for _ in range(3)),
    mistakes=[
        Mistake(
            lambda p, r, s: _precision_at(p, r, 1 - s),
            "That is precision. NPV is about the examples left alone: TN / (TN + FN).",
            "When positives are the majority",
        ),
        Mistake(
            lambda p, r, s: _npv_at(0.5, r, s),
            "That holds only for classes of equal size. Weigh each class by its share.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda p, r, s: _npv_at(1 - p, r, s),
            "The weights are swapped: the negatives make up 1 - prevalence of the examples.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda p, r, s: _npv_at(p, 1 - r, s),
            "Recall is the share of positives that are found. The misses are 1 - recall of them.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda p, r, s: (1 - p) * s,
            "That is TN as a share of all examples. Divide it by the share that is left alone.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda p, r, s: _npv_at(p, s, r),
            "Recall and specificity are swapped. Specificity is about the actual negatives.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda p, r, s: _npv_at(p, r, 1 - s),
            "1 - specificity gives the false alarms, which are flagged. You need the true "
            "negatives.",
            "When positives are the majority",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)

VANISHED_PRECISION = Choice(
    "4.4",
    name="fraud_explanation",
    options="abcd",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "That would make the precision lower still. Put the test's false positive rate "
            "into Bayes' rule, with a prevalence of 1 in 500.",
            "Rebalanced results do not carry over",
        ),
        Mistake(
            "b",
            "Finding less of the fraud would lower the recall, and that is still 0.80.",
            "Precision depends on prevalence",
        ),
        Mistake(
            "d",
            "It can. Recall looks only at the frauds, while precision also counts the false "
            "alarms. Ask how many of those there now are for each fraud.",
            "Precision depends on prevalence",
        ),
    ],
)


def _fools_f1(y_true: list[int], y_pred: list[int]) -> str | None:
    counts = prlib.confusion_counts(y_true, y_pred)
    if isnan(counts.mcc):
        return "the MCC of your example is undefined, and it needs to be below 0."
    if counts.f1 < 0.9:
        return f"your example has an F1 of {counts.f1:.4g}, and it needs 0.9 or more."
    if counts.mcc >= 0:
        return f"your example has an MCC of {counts.mcc:.3g}, and it needs to be below 0."
    return None


FOOL_F1 = Example(
    "4.5",
    names=["fooled_true", "fooled_pred"],
    fault=_fools_f1,
    recognise=[
        (
            lambda y, p: isnan(prlib.confusion_counts(y, p).mcc),
            Mistake(
                ([1] * 19 + [0], [1] * 20),
                "A list that never varies makes MCC 0/0. Put both 0s and 1s in each list.",
                "The Matthews correlation coefficient",
            ),
        ),
        (
            lambda y, p: prlib.f1(y, p) < 0.9 and np.mean(y) <= 0.5,
            Mistake(
                ([0] * 18 + [1, 0], [0] * 18 + [0, 1]),
                "True negatives do nothing for F1. Make the positives the large class.",
                "When positives are the majority",
            ),
        ),
        (
            lambda y, p: prlib.f1(y, p) >= 0.9,
            Mistake(
                ([1] * 18 + [0, 0], [1] * 19 + [0]),
                "MCC is negative only if FP × FN exceeds TP × TN. Include both kinds of error, "
                "and cut the true negatives.",
                "The Matthews correlation coefficient",
            ),
        ),
    ],
)


def _bank(threshold: float = 0.1) -> Counts:
    default = load("default")
    return prlib.confusion_counts(default.y_true, prlib.predict(default.lda, threshold))


def _bank_figures(threshold: float = 0.1) -> dict[str, float]:
    counts = _bank(threshold)
    return {
        "bank_balanced": counts.balanced_accuracy,
        "bank_mcc": counts.mcc,
        "second_precision": _precision_at(0.01, counts.recall, counts.fpr),
    }


ANOTHER_BANK = Values(
    "4.6",
    names=["bank_balanced", "bank_mcc", "second_precision"],
    expected=_bank_figures,
    mistakes=[
        Mistake(
            lambda: _bank_figures(0.5),
            "Those are the figures at a threshold of 0.5. Flag the scores of 0.1 or more.",
            "The model against the baseline",
        ),
        Mistake(
            lambda: {"bank_balanced": _bank().accuracy},
            "That is plain accuracy. Take the mean of recall and specificity.",
            "Balanced accuracy",
        ),
        Mistake(
            lambda: {"second_precision": _bank().precision},
            "That is the first bank's precision. Use Bayes' rule with a prevalence of 0.01.",
            "Rebalanced results do not carry over",
        ),
        Mistake(
            lambda: {"second_precision": _precision_at(0.01, _bank().recall, _bank().specificity)},
            "You used specificity for the false alarms. They come from the false positive rate, "
            "which is 1 - specificity.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda: {"second_precision": _bank().precision * 0.01 / _bank().prevalence},
            "Precision does not shrink in proportion to prevalence. Use Bayes' rule.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda: {"second_precision": _precision_at(0.1, _bank().recall, _bank().fpr)},
            "That is the precision at a prevalence of 0.1. As a share, 1% is 0.01.",
            "Precision depends on prevalence",
        ),
        Mistake(
            lambda: {"second_precision": _precision_at(0.01, _bank().recall, _bank().fpr / 0.99)},
            "Only the customers who pay can be false alarms. Multiply FPR by 1 - prevalence.",
            "Precision depends on prevalence",
        ),
    ],
)

TASKS = [BASELINES, BALANCED_ACCURACY, NPV_AT, VANISHED_PRECISION, FOOL_F1, ANOTHER_BANK]
