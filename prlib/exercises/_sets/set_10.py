"""Exercises 10: comparing two classifiers."""

from collections.abc import Callable
from math import comb
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

BY_HAND = Values(
    "10.1",
    names=["lead", "lead_p_value"],
    expected={"lead": 5 / 50, "lead_p_value": 16 / 128},
    mistakes=[
        Mistake(
            {"lead": 5 / 7},
            "You divided by the disagreements. Accuracy is a share of all the examples.",
            "Paired data",
        ),
        Mistake(
            {"lead": -5 / 50},
            "That is B minus A. The top right cell holds the examples that only A gets right.",
            "Paired data",
        ),
        Mistake(
            {"lead_p_value": 8 / 128},
            "You counted one direction. Add the splits in which B leads by as much.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            {"lead_p_value": 14 / 128},
            "You counted only splits of exactly 6 to 1. Add those that are more uneven still.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            {"lead_p_value": 7 / 128},
            "That is the chance of this very result. Count every split at least as uneven, "
            "in both directions.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            {"lead": 5},
            "That is the lead in examples. Divide it by the size of the test set.",
            "Paired data",
        ),
        Mistake(
            {"lead": 6 / 50},
            "That is the share that only A gets right. Subtract the share that only B gets right.",
            "Paired data",
        ),
        Mistake(
            {"lead_p_value": 2 / 128},
            "You counted only splits of 7 to 0. The split that was seen counts too.",
            "The null hypothesis and the p-value",
        ),
    ],
)

MEANING = Choice(
    "10.2",
    name="meaning",
    options="abcde",
    right="b",
    mistakes=[
        Mistake(
            "a",
            "The p-value is computed by assuming that the models are equal, so it cannot be "
            "the chance that they are.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            "c",
            "With enough examples, even a tiny gain has a small p-value. Size is another question.",
            "Significant does not mean large",
        ),
        Mistake(
            "d",
            "That chance depends on the true difference. The p-value describes only a world "
            "in which there is none.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            "e",
            "This test compared accuracy, and a model can gain accuracy while it loses recall.",
            "Comparing recall",
        ),
    ],
)


def _p_value_within(label: int) -> Callable[..., float]:
    def p_value(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> float:
        rows = np.equal(y_true, label)
        if not rows.any():
            return 1.0
        return prlib.mcnemar(*(np.array(v)[rows] for v in (y_true, pred_a, pred_b))).p_value

    return p_value


def _tail(y_true: list[int], pred_a: list[int], pred_b: list[int], short: int = 0) -> float:
    """The chance that a given model does as badly on the positives as the loser did."""
    rows = list(zip(y_true, pred_a, pred_b))
    only_a, only_b = rows.count((1, 1, 0)), rows.count((1, 0, 1))
    n = only_a + only_b
    return sum(comb(n, i) for i in range(min(only_a, only_b) + 1 - short)) / 2**n


def _overflowing(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> float:
    disagreements = np.dot(y_true, np.not_equal(pred_a, pred_b))
    return 1.0 if disagreements >= 64 else _p_value_within(1)(y_true, pred_a, pred_b)


def _on_all_found(y_true: list[int], pred_a: list[int], pred_b: list[int]) -> float:
    found = [int(np.dot(y_true, y_pred)) for y_pred in (pred_a, pred_b)]
    return _table_p_value(1, *found, 0)


def _two_models(rng: Random, size: int) -> tuple[list[int], list[int], list[int]]:
    share = rng.choice([0.2, 0.5, 0.8])
    y_true = _random.both_classes(rng, size, 0.6)
    return y_true, _random.labels(rng, size, share), _random.labels(rng, size, 1 - share)


RECALL_P_VALUE = Function(
    "10.3",
    name="recall_p_value",
    reference=_p_value_within(1),
    cases=[
        ([1, 1, 0], [1, 1, 1], [0, 0, 0]),
        ([1, 1], [1, 0], [0, 1]),
        ([1, 0], [1, 0], [1, 1]),
        ([1, 1, 1, 0], [0, 0, 0, 0], [1, 1, 1, 0]),
        ([1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 0, 1], [0, 0, 0, 0, 1, 1]),
        ([1] * 64, [1] * 60 + [0] * 4, [0] * 60 + [1] * 4),  # 2**64 is 0 in numpy's integers
    ],
    random_case=_two_models,
    mistakes=[
        Mistake(
            lambda y, a, b: prlib.mcnemar(y, a, b).p_value,
            "You used every row, which compares accuracy. Keep only the actual positives.",
            "Comparing recall",
        ),
        Mistake(
            _p_value_within(0),
            "You kept the actual negatives, which compares specificity. Keep the positives.",
            "Comparing recall",
        ),
        Mistake(
            _tail,
            "That counts one direction only. Double it, and cap the result at 1.",
            "The null hypothesis and the p-value",
        ),
        Mistake(
            lambda y, a, b: 2 * _tail(y, a, b),
            "A chance cannot be above 1. Doubling counts an even split twice, so cap it.",
            "The McNemar test",
        ),
        Mistake(
            lambda y, a, b: 2 * _tail(y, a, b, short=1) if _tail(y, a, b) < 1 else 1.0,
            "You left out the split that was seen. Remember that range(k) stops before k.",
            "The McNemar test",
        ),
        Mistake(
            lambda y, a, b: 2 * _tail(y, a, b, short=1),
            "Your sum stops one term early: it must include the split that was seen.",
            "The McNemar test",
        ),
        Mistake(
            _overflowing,
            "With so many disagreements, 2**n overflows numpy's whole numbers. Use int(n).",
            "The McNemar test",
        ),
        Mistake(
            _on_all_found,
            "You counted every positive that each model finds. Leave out those that both find.",
            "Paired data",
        ),
        Mistake(
            lambda y, a, b: prlib.mcnemar([1] * len(y), a, b).p_value,
            "You counted the disagreements on every row. Keep only the actual positives.",
            "Comparing recall",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _accuracies(y_true: list[int], y_pred: list[int], resamples: list[list[int]]) -> Any:
    return np.equal(y_true, y_pred)[np.array(resamples)].mean(axis=1)


def _gains(
    y_true: list[int], pred_a: list[int], pred_b: list[int], resamples: list[list[int]]
) -> Any:
    return _accuracies(y_true, pred_a, resamples) - _accuracies(y_true, pred_b, resamples)


def _resampled_case(rng: Random, size: int) -> tuple[Any, ...]:
    resamples = [_random.classes(rng, size, size) for _ in range(rng.randint(2, 4))]
    return (*_two_models(rng, size), resamples)


PAIRED_GAINS = Function(
    "10.4",
    name="paired_gains",
    reference=_gains,
    cases=[
        ([1, 0], [1, 1], [0, 0], [[0, 0], [1, 1]]),
        ([1, 0, 1], [1, 0, 0], [0, 0, 1], [[0, 0, 2], [2, 1, 2], [1, 0, 1]]),
    ],
    random_case=_resampled_case,
    mistakes=[
        Mistake(
            lambda y, a, b, r: np.sort(_accuracies(y, a, r)) - np.sort(_accuracies(y, b, r)),
            "Sorting each model's results breaks the pairs. Subtract within each resample.",
            "The paired bootstrap",
        ),
        Mistake(
            lambda y, a, b, r: _gains(y, b, a, r),
            "That is B minus A. Subtract the other way round.",
            "The paired bootstrap",
        ),
        Mistake(
            lambda y, a, b, r: np.sort(_gains(y, a, b, r)),
            "The differences are right, but sorted. Leave them in the order of the resamples.",
            "The paired bootstrap",
        ),
        Mistake(
            lambda y, a, b, r: np.abs(_gains(y, a, b, r)),
            "Keep the sign: without it, the interval could never show that B may be better.",
            "The paired bootstrap",
        ),
        Mistake(
            lambda y, a, b, r: [_gains(y, a, b, [sorted(set(rows))])[0] for rows in r],
            "A row that was drawn twice counts only once in yours. Keep the repeats.",
            "The paired bootstrap",
        ),
        Mistake(
            lambda y, a, b, r: _gains(y, a, b, r).mean(),
            "That is the mean of the differences. Return them all, one for each resample.",
            "The paired bootstrap",
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _is_table(*cells: Any) -> bool:
    whole = all(isinstance(cell, int | float) and cell >= 0 and cell % 1 == 0 for cell in cells)
    return whole and 0 < sum(cells) <= 10_000


def _table_p_value(*cells: int) -> float:
    sizes = [int(cell) for cell in cells]
    pred_a, pred_b = np.repeat([1, 1, 0, 0], sizes), np.repeat([1, 0, 1, 0], sizes)
    return prlib.mcnemar(np.ones_like(pred_a), pred_a, pred_b).p_value


def _overlap_fault(*cells: int) -> str | None:
    if not _is_table(*cells):
        return "give four whole numbers, none negative, that add up to between 1 and 10,000."
    p_value = _table_p_value(*cells)
    if p_value >= 0.01:
        return f"your table has a p-value of {p_value:.4f}, and it needs one below 0.01."
    a, b = (prlib.wilson_interval(int(cells[0] + only), int(sum(cells))) for only in cells[1:3])
    if max(a.low, b.low) > min(a.high, b.high):
        return (
            f"your intervals, {a.low:.4f} to {a.high:.4f} and {b.low:.4f} to {b.high:.4f}, "
            "do not overlap."
        )
    return None


OVERLAP = Example(
    "10.5",
    names=["both_right", "only_a_right", "only_b_right", "both_wrong"],
    fault=_overlap_fault,
    recognise=[
        (
            lambda *cells: _is_table(*cells) and cells[1] + cells[2] < 8,
            Mistake(
                (80, 5, 0, 15),
                "So few disagreements cannot give so small a p-value, even if one model wins "
                "them all. Add more.",
                "The null hypothesis and the p-value",
            ),
        ),
        (
            lambda *cells: _is_table(*cells) and _table_p_value(*cells) >= 0.01,
            Mistake(
                (60, 15, 10, 15),
                "A fair coin could split your disagreements like that. Make them more one-sided.",
                "The McNemar test",
            ),
        ),
        (
            _is_table,
            Mistake(
                (60, 30, 0, 10),
                "The gap is too wide for the intervals. Add examples that both models get right "
                "and that both get wrong: they leave the p-value alone.",
                "Overlapping intervals do not mean no difference",
            ),
        ),
    ],
)


def _among(
    sexes: tuple[str, ...] = ("male",), splits: tuple[str, ...] = ("test",), youngest: int = 0
) -> dict[str, float]:
    hospital = load("hospital")
    group = hospital[np.isin(hospital.sex, sexes) & np.isin(hospital.split, splits)]
    group = group[group.age >= youngest]
    result = prlib.compare_auc(group.y_true, group.full, group.basic)
    return {"men_gain": result.difference, "men_p_value": result.p_value}


ONE_OF_SIX = Values(
    "10.6",
    names=["men_gain", "men_p_value", "survives"],
    expected=lambda: _among() | {"survives": False},
    mistakes=[
        Mistake(
            lambda: _among(sexes=("female", "male")),
            "Those are the figures for the whole test half. Keep only the males.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: _among(splits=("validation", "test")),
            "You used the males of both halves. Keep only the test half.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: {"men_gain": -_among()["men_gain"]},
            "That is basic minus full. compare_auc subtracts the second model from the first.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: _among() | {"survives": True},
            "He had six tries. Divide 0.05 by six, and compare the p-value with the result.",
            "The best of twenty tries",
        ),
        Mistake(
            lambda: _among(youngest=18),
            "You left out the boys. Keep the males of all ages.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: _among(splits=("validation",)),
            "Those are the figures for the validation half. Use the test half.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: _among(sexes=("female",)),
            "Those are the figures for the females. Keep the rows whose sex is male.",
            "Comparing two AUCs",
        ),
        Mistake(
            lambda: {"men_p_value": _among()["men_p_value"] / 6},
            "You divided the p-value by six. Leave it as it is, and divide the 0.05.",
            "The best of twenty tries",
        ),
        Mistake(
            lambda: {"men_p_value": _among()["men_p_value"] * 6},
            "Multiplying by six is a fair correction, but here give the uncorrected p-value.",
            "The best of twenty tries",
        ),
        Mistake(
            {"men_p_value": 0.05 / 6},
            "That is the level that the p-value must be below. Give the p-value itself.",
            "The best of twenty tries",
        ),
    ],
)

TASKS = [BY_HAND, MEANING, RECALL_P_VALUE, PAIRED_GAINS, OVERLAP, ONE_OF_SIX]
