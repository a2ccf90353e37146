"""Agreement with scikit-learn, SciPy and statsmodels on seeded inputs that are full of ties."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

import prlib

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(params=range(15))
def rng(request):
    return np.random.default_rng(request.param)


def scored(rng):
    size = rng.integers(4, 300)
    y = np.append([0, 0, 1, 1], rng.random(size) < rng.uniform(0.05, 0.9))
    return y, (0.05 + 0.3 * y + 0.6 * rng.random(len(y))).round(rng.integers(1, 4))


def test_two_classes(rng):
    y, score = scored(rng)
    pred = score >= 0.5
    counts = prlib.confusion_counts(y, pred)
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == [*metrics.confusion_matrix(y, pred).flat]
    assert counts.mcc == approx(metrics.matthews_corrcoef(y, pred))
    assert counts.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, pred))
    assert counts.f_beta(2) == approx(metrics.fbeta_score(y, pred, beta=2))
    assert prlib.accuracy(y, pred) == approx(metrics.accuracy_score(y, pred))


def test_curves_and_probabilities(rng):
    y, score = scored(rng)
    fpr, tpr, thresholds = metrics.roc_curve(y, score, drop_intermediate=False)
    result = prlib.sweep(y, score)
    assert result.thresholds.tolist() == thresholds.tolist()
    assert (result.counts.fpr, result.counts.recall) == (approx(fpr), approx(tpr))
    assert prlib.roc_auc(y, score) == approx(metrics.roc_auc_score(y, score))
    assert prlib.average_precision(y, score) == approx(metrics.average_precision_score(y, score))
    assert prlib.brier_score(y, score) == approx(metrics.brier_score_loss(y, score))
    assert prlib.log_loss(y, score) == approx(metrics.log_loss(y, score))


def test_calibration_bins(rng):
    y, score = scored(rng)
    score += 1e-6  # scikit-learn puts a score on an edge in the bin below
    bins = prlib.calibration_bins(y, score, bins=20)
    observed, mean = calibration_curve(y, score, n_bins=20)
    used = bins.size > 0
    assert (bins.observed[used], bins.mean_probability[used]) == (approx(observed), approx(mean))
    assert len(bins.size) == 20 and np.isnan(bins.observed[0])
    assert bins.ece == approx(np.average(abs(observed - mean), weights=bins.size[used]))


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_averages(rng, average):
    size = rng.choice([4, 12, 200])
    single, multi = rng.integers(-2, 4, (2, size)) * 2, rng.random((2, size, 4)) < 0.3
    for (y, pred), labels in (
        (single, None),
        (single, [9, single[0, 0]]),
        (multi, None),
        (multi, [3, 1]),
    ):
        options = {"average": average, "labels": labels, "zero_division": 0}
        ours = [f(y, pred, **options) for f in (prlib.precision, prlib.recall, prlib.f1)]
        if labels is None and y.ndim == 1 and average == "macro":
            options["labels"] = np.unique(y)  # a class that is only predicted is none of ours
        assert ours == approx(metrics.precision_recall_fscore_support(y, pred, **options)[:3])
        assert prlib.accuracy(y, pred) == approx(metrics.accuracy_score(y, pred))
    assert (prlib.confusion_matrix(*single).table == metrics.confusion_matrix(*single)).all()


def test_wilson(rng):
    trials, level = int(rng.integers(1, 500)), rng.uniform(0.5, 0.999)
    for successes in (0, trials, int(rng.integers(trials))):
        interval = prlib.wilson_interval(successes, trials, level=level)
        theirs = proportion_confint(successes, trials, 1 - level, "wilson")
        assert (interval.low, interval.high) == approx(theirs, abs=1e-12)


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 1), (0, 9), (7, 7), (30, 12), (50_000, 50_900)])
def test_mcnemar(a, b):
    result = prlib.mcnemar([1] * (a + b + 1), [1] * a + [0] * b + [1], [0] * a + [1] * b + [1])
    assert result.p_value == approx(mcnemar([[1, a], [b, 0]], exact=True).pvalue)
    assert result.low <= result.difference <= result.high


def test_resampling_counts_is_resampling_rows():
    y, score = scored(np.random.default_rng(0))
    pred = score >= 0.5

    def f1(y, pred, axis):
        return 2 * (y * pred).sum(axis) / (y.sum(axis) + pred.sum(axis))

    options = {"paired": True, "method": "percentile", "random_state": 0}
    theirs = stats.bootstrap((y, pred), f1, **options).confidence_interval
    ours = prlib.bootstrap_interval(prlib.confusion_counts(y, pred), "f1")
    assert (ours.low, ours.high) == approx(tuple(theirs), abs=0.004)


def test_delong_against_its_definition(rng):
    y, a = scored(rng)
    b = (a + rng.normal(0, 0.4, len(a))).round(1)
    a = (a + rng.normal(0, 0.3, len(a))).round(1)
    pairs = np.array([np.sign(s[y == 1, None] - s[y == 0]) / 2 + 0.5 for s in (a, b)])
    covariance = np.cov(pairs.mean(2)) / pairs.shape[1] + np.cov(pairs.mean(1)) / pairs.shape[2]
    auc, z = pairs.mean((1, 2)), stats.norm.ppf(0.975)
    assert prlib.auc_interval(y, a, method="delong").low == approx(
        auc[0] - z * covariance[0, 0] ** 0.5
    )
    difference, error = auc[0] - auc[1], ([1, -1] @ covariance @ [1, -1]) ** 0.5
    result = prlib.compare_auc(y, a, b, method="delong")
    assert (result.difference, result.low) == approx((difference, difference - z * error))
    assert result.p_value == approx(2 * stats.norm.sf(abs(difference) / error))
