"""Exercises 11: calibration."""

from collections.abc import Callable
from math import nan
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

DIAGRAM = "The reliability diagram"
PENALTIES = "Brier score and log loss"
ORDER = "Same order, different probabilities"
COSTS = "From costs to a threshold"
BINS = "ECE moves with the bins"

BY_HAND = Values(
    "11.1",
    names=["rain_ece", "rain_brier"],
    expected={"rain_ece": 0.225, "rain_brier": 0.2925},
    mistakes=[
        Mistake(
            {"rain_ece": 0.25},
            "You gave both gaps the same weight. Weigh each by its share of the 20 days.",
            DIAGRAM,
        ),
        Mistake(
            {"rain_ece": 0.075},
            "One gap cancelled part of the other. Drop their signs before you average them.",
            DIAGRAM,
        ),
        Mistake(
            {"rain_brier": 0.435},
            "That is the mean distance. Square each day's distance before you take the mean.",
            PENALTIES,
        ),
        Mistake(
            {"rain_brier": 5.85},
            "That is the sum of the penalties. Divide it by the number of days.",
            PENALTIES,
        ),
        Mistake(
            {"rain_brier": 0.0525},
            "You squared the bins' gaps. Compare each day's forecast with its own label, 0 or 1.",
            PENALTIES,
        ),
        Mistake(
            {"rain_ece": 0.5},
            "That is the sum of the two gaps. Weigh each by its share of the days.",
            DIAGRAM,
        ),
        Mistake(
            {"rain_ece": 4.5},
            "You weighed each gap by its number of days. Now divide by all the days.",
            DIAGRAM,
        ),
        Mistake(
            {"rain_brier": 0.375},
            "You gave the four kinds of day the same weight. Count each as often as it occurs.",
            PENALTIES,
        ),
        Mistake(
            {"rain_brier": 0.305},
            "You gave both forecasts the same weight. Take one mean over all 20 days.",
            PENALTIES,
        ),
    ],
)

LOG_LOSS = Function(
    "11.2",
    name="log_loss",
    reference=lambda y_true, y_prob: prlib.log_loss(y_true, y_prob),
    cases=[([0], [0.9]), ([1], [0.8]), ([1, 0, 0], [0.6, 0.3, 0.8]), ([1, 0], [0.001, 0.999])],
    random_case=lambda rng, size: (_random.labels(rng, size), _random.scores(rng, size)),
    mistakes=[
        Mistake(
            lambda y, p: -np.mean(np.multiply(y, np.log(p))),
            "The negatives still pay nothing. Charge each of them -ln(1 - p).",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: -np.mean(np.log(p)),
            "You charge everyone -ln(p). For a negative, the actual class was given 1 - p.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: -prlib.log_loss(y, p),
            "The sign is wrong. Logarithms of probabilities are negative, so negate their mean.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: len(y) * prlib.log_loss(y, p),
            "That is the total penalty. Divide it by the number of examples.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: prlib.log_loss(y, p) / np.log(2),
            "That uses logarithms to base 2. Use the natural logarithm, np.log.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: prlib.log_loss(y, p) / np.log(10),
            "That uses logarithms to base 10. Use the natural logarithm, np.log.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: prlib.log_loss(np.equal(y, 0), p),
            "You use the probability of the wrong class. A positive pays -ln(p).",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: -np.log(np.mean(np.where(y, p, np.subtract(1, p)))),
            "You took the logarithm of the mean. Take each example's logarithm first.",
            PENALTIES,
        ),
        Mistake(
            lambda y, p: np.mean(np.where(y, -np.log(p), np.log(np.subtract(1, p)))),
            "The negatives' penalties have the wrong sign. The minus applies to both terms.",
            PENALTIES,
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _bin_of(p: Any, bins: int) -> Any:
    return np.minimum((p * bins).astype(int), bins - 1)


def _weighted_gap(size: Any, gap: Any) -> Any:
    return np.sum(size * np.abs(gap))


def _ece_with(
    place: Callable[[Any, int], Any] = _bin_of,
    combine: Callable[[Any, Any], Any] = _weighted_gap,
    midpoints: bool = False,
) -> Callable[..., Any]:
    """ECE with one step done differently. An example that is placed below bin 0 is lost."""

    def ece(y_true: list[int], y_prob: list[float], bins: int) -> Any:
        y, p = np.array(y_true), np.array(y_prob)
        which = place(p, bins)
        p = (which + 0.5) / bins if midpoints else p
        members = [which == b for b in np.unique(which) if b >= 0]
        shares = np.array([m.mean() for m in members])
        return combine(shares, np.array([y[m].mean() - p[m].mean() for m in members]))

    return ece


def _nan_if_a_bin_is_empty(y_true: list[int], y_prob: list[float], bins: int) -> float:
    result = prlib.calibration_bins(y_true, y_prob, bins=bins)
    return result.ece if result.size.all() else nan


def _binned_case(rng: Random, size: int) -> tuple[list[int], list[float], int]:
    """Powers of two, so that every edge is exact in floating point, however it is computed."""
    y_prob = [rng.randint(0, 20) / 20 for _ in range(size)]
    return _random.labels(rng, size), y_prob, rng.choice([1, 2, 4, 8])


ECE = Function(
    "11.3",
    name="ece",
    reference=lambda y_true, y_prob, bins: prlib.calibration_bins(y_true, y_prob, bins=bins).ece,
    cases=[
        ([1, 0], [0.1, 0.8], 2),
        ([1, 0, 0], [0.1, 0.2, 0.9], 2),
        ([1, 0], [0.2, 0.5], 2),
        ([0, 1, 0], [0.0, 0.6, 1.0], 2),
        ([1, 0], [0.0, 0.9], 4),
        ([1, 0, 1], [0.32, 0.34, 0.38], 3),
        ([1, 0, 1], [0.32, 0.38, 0.41], 10),
    ],
    random_case=_binned_case,
    mistakes=[
        Mistake(
            _ece_with(combine=lambda share, gap: np.mean(np.abs(gap))),
            "Every bin has the same weight in yours. Weigh each by its share of the examples.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(combine=lambda share, gap: np.sum(share * gap)),
            "Gaps above and below the diagonal cancel in yours. Take each gap's absolute value.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(midpoints=True),
            "You used the middle of each bin. Use the mean of the probabilities that are in it.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(lambda p, bins: np.where(p == 1, -1, _bin_of(p, bins))),
            "A probability of exactly 1 falls in none of your bins. Put it in the last one.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(lambda p, bins: (p * bins).astype(int)),
            "A probability of exactly 1 gets an extra bin to itself. Put it in the last one.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(lambda p, bins: np.maximum(np.ceil(p * bins) - 1, 0)),
            "Your bins include their upper edge. A probability on an edge goes to the bin above.",
            DIAGRAM,
        ),
        Mistake(
            _nan_if_a_bin_is_empty,
            "The mean of an empty bin is NaN, and that spreads to the sum. Skip empty bins.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(combine=lambda share, gap: np.sum(share * gap**2)),
            "You square the gaps, as the Brier score would. ECE takes their absolute values.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(lambda p, bins: _bin_of(p, 10)),
            "Yours always has ten bins. Use the number that is passed in.",
            DIAGRAM,
        ),
        Mistake(
            _ece_with(lambda p, bins: np.arange(len(p))),
            "You take each example's own gap. Take the two means within a bin first, then the gap.",
            DIAGRAM,
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _good_order_bad_numbers(y_true: list[int], y_prob: list[float]) -> str | None:
    brier = prlib.brier_score(y_true, y_prob)
    if set(y_true) != {0, 1}:
        return "the labels must be 0 and 1, with both of them present."
    auc = prlib.roc_auc(y_true, y_prob)
    if auc < 1:
        return f"your example has an AUC of {auc:.3f}, and it needs exactly 1."
    if brier <= 0.25:
        return f"your example has a Brier score of {brier:.3f}, which is not above 0.25."
    return None


GOOD_ORDER = Example(
    "11.4",
    names=["ranked_true", "ranked_prob"],
    fault=_good_order_bad_numbers,
    recognise=[
        (
            lambda y, p: prlib.roc_auc(y, p) < 1 and prlib.brier_score(y, p) > 0.25,
            Mistake(
                ([0, 1], [0.9, 0.1]),
                "You spoilt the order too. Keep every positive strictly above every negative.",
                ORDER,
            ),
        ),
        (
            lambda y, p: prlib.roc_auc(y, p) == 1 and prlib.accuracy(y, prlib.predict(p)) == 1,
            Mistake(
                ([0, 1], [0.49, 0.51]),
                "On its own side of 0.5, no example pays more than 0.25. Move a class across.",
                PENALTIES,
            ),
        ),
    ],
)

_WEIGHT = 9667 / 333


def _bill(threshold: float = 0.08, fp_cost: int = 20, fn_cost: int = 230) -> dict[str, int]:
    default = load("default")
    counts = prlib.confusion_counts(default.y_true, prlib.predict(default.lda, threshold))
    return {"lda_bill": fp_cost * counts.fp + fn_cost * counts.fn}


def _cheapest(model: str) -> float:
    default = load("default")
    return prlib.sweep(default.y_true, default[model]).cheapest(fp_cost=20, fn_cost=230).threshold


def _with_odds_times(factor: float) -> dict[str, float]:
    odds = factor * 20 / 230
    return {"balanced_threshold": odds / (1 + odds)}


ON_REAL_DATA = Values(
    "11.5",
    names=["cost_threshold", "lda_bill", "balanced_threshold"],
    expected=lambda: {"cost_threshold": 0.08, **_bill(), **_with_odds_times(_WEIGHT)},
    mistakes=[
        Mistake(
            {"cost_threshold": 0.92},
            "The costs are swapped. Dear misses call for a low threshold: the FP cost goes on top.",
            COSTS,
        ),
        Mistake(
            {"cost_threshold": 20 / 230},
            "That looks like the ratio of the costs. Divide a false alarm's cost by their sum.",
            COSTS,
        ),
        Mistake(
            lambda: _bill(fp_cost=230, fn_cost=20),
            "The bill has the prices swapped. A false alarm costs 20 and a miss 230.",
            COSTS,
        ),
        Mistake(
            lambda: _bill(0.5),
            "That is the bill at a threshold of 0.5. Use the threshold that the costs give.",
            COSTS,
        ),
        Mistake(
            {"balanced_threshold": 0.08},
            "The formula is for calibrated probabilities. Find the score that is repaired to it.",
            COSTS,
        ),
        Mistake(
            _with_odds_times(1 / _WEIGHT),
            "You repaired the threshold. Go the other way: multiply its odds by the weight.",
            ORDER,
        ),
        Mistake(
            {"balanced_threshold": 0.08 * _WEIGHT},
            "The weight multiplies the odds, p / (1 - p), and not the probability itself.",
            ORDER,
        ),
        Mistake(
            {"balanced_threshold": 20 / 230 * _WEIGHT},
            "Those are the right odds. Turn them into a probability: odds / (1 + odds).",
            ORDER,
        ),
        Mistake(
            lambda: {"cost_threshold": _cheapest("lda"), **_bill(_cheapest("lda"))},
            "That is the threshold that a search finds. Here work it out from the costs alone.",
            COSTS,
        ),
        Mistake(
            lambda: _bill(_cheapest("lda")),
            "That is the least bill that a search finds. Use the threshold that the costs give.",
            COSTS,
        ),
        Mistake(
            lambda: {"balanced_threshold": _cheapest("balanced")},
            "You searched the scores of balanced. Convert your first threshold instead.",
            ORDER,
        ),
        Mistake(
            {"balanced_threshold": 0.08 * _WEIGHT / (1 + 0.08 * _WEIGHT)},
            "You took your first threshold for odds. Turn it into odds before you multiply.",
            ORDER,
        ),
        Mistake(
            {"balanced_threshold": np.log(20 / 230 * _WEIGHT)},
            "That is the right logit. Turn it into a probability with the sigmoid.",
            ORDER,
        ),
    ],
)

TWO_ECES = Choice(
    "11.6",
    name="next_step",
    options="abcd",
    right="c",
    mistakes=[
        Mistake(
            "a",
            "With about five examples in a bin, chance alone opens wide gaps. Measure how wide.",
            BINS,
        ),
        Mistake(
            "b",
            "Few bins can let real errors cancel, so the smaller ECE is not the truer one.",
            BINS,
        ),
        Mistake(
            "d",
            "AUC sees only the order. Square every probability and it would stay the same.",
            ORDER,
        ),
    ],
)

TASKS = [BY_HAND, LOG_LOSS, ECE, GOOD_ORDER, ON_REAL_DATA, TWO_ECES]
