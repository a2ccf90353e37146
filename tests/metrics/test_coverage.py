"""Default intervals cover where the plain methods do not. The benchmark tries far more."""

import numpy as np
import pytest
from scipy import stats

import prlib
from prlib import Counts


def covers(result, truth):
    return result.low <= truth <= result.high


@pytest.mark.parametrize("n", [3, 4, 7, 20, 36])
def test_a_rate_covers_whatever_its_true_value(n):
    y, truths = np.arange(n + 5) < n, np.linspace(0.001, 0.999, 400)[:, None]
    chances = stats.binom.pmf(np.arange(n + 1), n, truths)
    for method in (
        lambda k: prlib.report(y, 0.1 + 0.8 * (np.arange(n + 5) < k)).metrics["recall"],
        lambda k: prlib.bootstrap_interval(Counts(tp=k, fp=0, fn=n - k, tn=5), "recall"),
    ):
        low, high = np.transpose([(own.low, own.high) for own in map(method, range(n + 1))])
        assert (chances * ((low <= truths) & (truths <= high))).sum(axis=1).min() >= 0.92


def test_an_auc_covers_when_some_positives_are_hard():
    """A tenth of them look like negatives, and the rest outscore everything."""
    rng, y = np.random.default_rng(0), np.arange(300) < 20
    scores = rng.random((300, 300)) + (y & (rng.random((300, 300)) > 0.1))
    widened, plain = (
        np.mean([covers(prlib.auc_interval(y, own, method=method), 0.95) for own in scores])
        for method in ("widened", "delong")
    )
    assert plain < 0.9 < 0.92 <= widened


@pytest.mark.parametrize("misses", [1, 10])
def test_an_audit_covers_however_few_its_misses(misses):
    """The recall is a half, and one in twenty of the unflagged is seen."""
    rng, hits = np.random.default_rng(0), []
    for found, missed in rng.poisson([20 * misses, misses], (150, 2)):
        flagged = np.repeat([True, False, False], [found, missed, 100])
        y, weights = np.arange(len(flagged)) < found + missed, np.where(flagged, 1, 20)
        hits.append(covers(prlib.interval(prlib.recall, y, flagged, sample_weight=weights), 0.5))
    assert np.mean(hits) >= 0.92


def test_a_comparison_covers_when_one_model_fails_on_a_few_positives():
    rng, y, hits = np.random.default_rng(0), np.arange(300) < 100, []
    for _ in range(400):
        a = rng.normal(1.2 * y)
        b = np.where(y & (rng.random(300) < 0.02), -9, a)
        hits.append(covers(prlib.compare_auc(y, a, b), 0.02 * stats.norm.cdf(1.2 / 2**0.5)))
    assert np.mean(hits) >= 0.92


def test_log_loss_covers_when_a_few_examples_are_confidently_wrong():
    rng, y = np.random.default_rng(0), np.ones(80, bool)
    p = np.where(rng.random((400, 80)) < 0.02, 0.001, rng.uniform(0.6, 0.99, (400, 80)))
    truth = 0.02 * np.log(1000) - 0.98 * np.log(np.linspace(0.6, 0.99, 10_000)).mean()
    assert np.mean([covers(prlib.interval(prlib.log_loss, y, own), truth) for own in p]) >= 0.92


def test_macro_f1_covers_with_many_small_classes():
    rng, hits = np.random.default_rng(0), []
    for _ in range(100):
        y = np.arange(60).repeat(4)
        predicted = np.where(rng.random(240) < 0.6, y, (y + rng.integers(1, 60, 240)) % 60)
        result = prlib.interval(prlib.f1, y, predicted, average="macro", resamples=300)
        hits.append(covers(result, 0.6))
    assert np.mean(hits) >= 0.92


def test_with_plenty_of_data_the_widening_is_slight():
    rng, y = np.random.default_rng(0), np.arange(400) < 200
    p = 1 / (1 + np.exp(0.6 - rng.normal(1.2 * y)))
    for metric, output in [(prlib.f1, p >= 0.5), (prlib.roc_auc, p), (prlib.average_precision, p)]:
        widened, plain = (
            prlib.interval(metric, y, output, method=method) for method in ("widened", "percentile")
        )
        assert 0.95 < (widened.high - widened.low) / (plain.high - plain.low) < 1.15


@pytest.mark.parametrize("seed", range(12))
def test_an_interval_reaches_zero_at_the_level_of_its_p_value(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(80) < 30
    a, b = (rng.normal(skill * y) for skill in (1.5, 0.7))
    for test in (
        lambda **level: prlib.compare_auc(y, a, b, **level),
        lambda **level: prlib.compare(prlib.f1, y, a > 0.5, b > 0.5, **level),
        lambda **level: prlib.mcnemar(y, b > 0.5, a > 0.5, **level),
    ):
        p = test().p_value
        if 1e-9 < p < 0.9:
            assert covers(test(level=1 - 0.99 * p), 0) and not covers(test(level=1 - 1.01 * p), 0)
        assert covers(test(), 0) == (p >= 0.05)


@pytest.mark.parametrize(("positives", "recall"), [(30, 0.9), (200, 0.8)])
def test_a_promised_recall_is_kept_and_no_more_is_given_up_than_need_be(positives, recall):
    """With uniform scores, a threshold's true recall is one less the threshold."""
    rng, y = np.random.default_rng(0), np.arange(positives + 5) < positives
    sweeps = [prlib.sweep(y, scores) for scores in rng.random((1000, len(y)))]
    points = [own.at_recall(recall, level=0.95) for own in sweeps]
    assert np.mean([1 - point.threshold >= recall for point in points]) >= 0.935
    one_fewer = points[0].counts.tp - 1
    assert stats.binom.sf(one_fewer, positives, recall) <= 0.05
    assert stats.binom.sf(one_fewer - 1, positives, recall) > 0.05


def test_a_promise_that_cannot_be_made():
    y, scores = np.arange(40) < 20, np.arange(40.0)
    with pytest.raises(ValueError, match="at least 29 positives, and there are 20"):
        prlib.sweep(y, scores).at_recall(0.9, level=0.95)
    with pytest.raises(ValueError, match="sample_weight"):
        prlib.sweep(y, scores, sample_weight=1 + y).at_recall(0.5, level=0.95)
