"""Intervals cover, tests keep their level, and thin data gets no wrong number."""

from math import isnan
from statistics import NormalDist

import numpy as np
import pytest

import prlib
from prlib import Counts

RUNS = 1_500  # so a share of 0.95 is measured to within about ±0.011


def share(trial):
    rng = np.random.default_rng(0)
    return np.mean([trial(rng) for _ in range(RUNS)])


def covers(interval, truth):
    return interval.low <= truth <= interval.high


def two_models(rng, skill_b=1.0):
    y = np.arange(300) < 100
    shared = rng.normal(size=300)
    return y, *(skill * y + 0.8 * shared + 0.6 * rng.normal(size=300) for skill in (1, skill_b))


def test_wilson_covers():
    assert (
        0.93
        < share(lambda rng: covers(prlib.wilson_interval(rng.binomial(80, 0.2), 80), 0.2))
        < 0.97
    )


def test_the_bootstrap_covers():
    def trial(rng):
        tp, fp, fn, tn = rng.multinomial(500, [0.15, 0.05, 0.1, 0.7])
        counts = Counts(tp=tp, fp=fp, fn=fn, tn=tn)
        return covers(prlib.bootstrap_interval(counts, "f1", resamples=1_000), 0.3 / 0.45)

    assert 0.93 < share(trial) < 0.97


def test_delong_covers():
    truth = NormalDist().cdf(2**-0.5)
    assert (
        0.93
        < share(
            lambda rng: covers(prlib.auc_interval(*two_models(rng)[:2], method="delong"), truth)
        )
        < 0.97
    )


def delong(y, a, b):
    return prlib.compare_auc(y, a, b, method="delong")


def mcnemar(y, a, b):
    return prlib.mcnemar(y, a >= 0.5, b >= 0.5)


def test_true_nulls_are_rejected_about_one_time_in_twenty():
    assert 0.03 < share(lambda rng: delong(*two_models(rng)).p_value < 0.05) < 0.07
    # An exact test on whole numbers stays a little under its level.
    assert 0.025 < share(lambda rng: mcnemar(*two_models(rng)).p_value < 0.05) < 0.06


def test_intervals_of_a_real_difference_cover():
    cdf = NormalDist().cdf
    in_auc, in_accuracy = cdf(2**-0.5) - cdf(0.5 * 2**-0.5), (cdf(0.5) - cdf(0)) / 3
    assert 0.93 < share(lambda rng: covers(delong(*two_models(rng, 0.5)), in_auc)) < 0.97
    assert 0.93 < share(lambda rng: covers(mcnemar(*two_models(rng, 0.5)), in_accuracy)) < 0.97


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: delong([0, 0, 1, 1], [1, 2, 3, 4], [1, 2, 3, 5]), "apart), p = 1"),
        (lambda: prlib.wilson_interval(0, 0), "no trials"),
        (lambda: prlib.auc_interval([0, 0], [0.1, 0.2]), "only one actual class"),
        (lambda: prlib.auc_interval([0, 1, 0], [0.1, 0.2, 0.3], method="delong"), "two or more"),
        (
            lambda: prlib.auc_interval([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.4], method="delong"),
            "every pair",
        ),
        (lambda: delong([0, 0], [0.1, 0.2], [0.2, 0.1]), "only one actual class"),
        (lambda: delong([0, 1, 0], [1, 2, 3], [3, 5, 1]), "two or more"),
        (lambda: delong([0, 0, 1, 1], [1, 2, 3, 4], [4, 3, 2, 1]), "differs alike"),
        (lambda: prlib.bootstrap_interval(Counts(tp=0, fp=3, fn=0, tn=9), "recall"), "no actual"),
    ],
)
def test_no_interval_is_made_up(call, why):
    result = call()
    assert isnan(result.low) and isnan(result.high) and why in repr(result)


def test_identical_models():
    y, a, _ = two_models(np.random.default_rng(0))
    for result in (prlib.compare_auc(y, a, a), mcnemar(y, a, a)):
        assert (result.difference, result.p_value) == (0, 1) and covers(result, 0)


def test_the_bootstrap_follows_its_seed():
    counts = Counts(tp=40, fp=10, fn=20, tn=30)
    first, again, other = (prlib.bootstrap_interval(counts, "mcc", seed=s) for s in (1, 1, 2))
    assert first == again != other


def test_an_infinite_value_is_not_an_undefined_one():
    counts = Counts(tp=50, fp=1, fn=50, tn=50)
    assert prlib.bootstrap_interval(counts, lambda c: c.recall / c.fpr).high == np.inf


def test_a_narrow_interval_does_not_print_as_a_point():
    assert repr(prlib.wilson_interval(1, 10**6)) == "0.00000 (95% interval 0.00000 to 0.00001)"
