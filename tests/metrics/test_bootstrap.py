"""`interval` and `compare`, and the report where rows have weights, clusters or many classes."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk

import prlib
from prlib.data import load

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=300)
A, B = (RNG.normal(Y * gap).round(1) for gap in (1.2, 0.6))
PEOPLE, WEIGHTS = RNG.integers(90, size=300), RNG.integers(3, size=300) / 2


@pytest.mark.parametrize("is_plain", [True, False])
@pytest.mark.parametrize("metric", [prlib.roc_auc, prlib.average_precision, prlib.log_loss])
def test_a_standard_error_agrees_with_resampling_on_plenty_of_data(metric, is_plain):
    rng = np.random.default_rng(0)
    y, people = rng.integers(2, size=4000), np.arange(4000) // 2
    p = (1 / (1 + np.exp(-rng.normal(y) / 2 - rng.normal(size=2000)[people] / 2))).round(3)
    design = {} if is_plain else {"clusters": people, "sample_weight": rng.integers(4, size=4000)}
    quick = prlib.interval(metric, y, p, **design)
    slow = prlib.interval(metric, y, p, method="percentile", resamples=1000, **design)
    assert (quick.low, quick.high) == approx(
        (slow.low, slow.high), abs=0.1 * (slow.high - slow.low)
    )


@pytest.mark.parametrize("design", [{}, {"clusters": PEOPLE, "sample_weight": WEIGHTS}], ids=len)
@pytest.mark.parametrize("options", [{}, {"average": "macro"}, {"average": "weighted"}], ids=str)
def test_counting_agrees_with_calling_any_function(options, design):
    def own(y_true, y_pred, sample_weight=None):
        return prlib.f1(y_true, y_pred, sample_weight=sample_weight, **options)

    quick = prlib.interval(prlib.f1, Y, A > 0.5, **design, **options)
    slow = prlib.interval(own, Y, A > 0.5, **design)
    assert (quick.estimate, quick.low, quick.high) == approx(
        (slow.estimate, slow.low, slow.high), abs=0.01
    )


def test_it_agrees_with_scipy_and_with_delong():
    result = prlib.interval(prlib.roc_auc, Y, A, level=0.9, method="percentile")
    theirs = stats.bootstrap(
        (Y, A),
        prlib.roc_auc,
        paired=True,
        vectorized=False,
        n_resamples=2000,
        confidence_level=0.9,
        method="percentile",
        rng=0,
    )
    assert (result.low, result.high) == approx(theirs.confidence_interval, abs=0.005)
    gap, delong = (
        prlib.compare(prlib.roc_auc, Y, A, B, level=0.8, method="percentile"),
        prlib.compare_auc(Y, A, B, level=0.8, method="delong"),
    )
    assert (gap.low, gap.high) == approx((delong.low, delong.high), abs=0.005)
    assert gap.p_value == approx(delong.p_value, abs=0.01) and "80% interval" in repr(gap)
    assert result.note == gap.note == ""


def test_copies_of_a_person_tell_no_more_than_one():
    copies = [np.repeat(column, 8) for column in (Y, A, np.arange(300))]
    once, clustered = (
        prlib.report(Y, A, threshold=0.5).metrics,
        prlib.report(*copies[:2], threshold=0.5, clusters=copies[2]).metrics,
    )
    for name, result in once.items():
        assert (result.low, result.high) == approx(
            (clustered[name].low, clustered[name].high), abs=0.015
        )
    names = [f"p{number:03}" for number in copies[2]]
    by_name = prlib.interval(prlib.roc_auc, *copies[:2], clusters=names)
    assert vars(by_name) == approx(vars(prlib.auc_interval(Y, A)))


def ece(y_true, y_prob):
    bins = prlib.calibration_bins(y_true, y_prob)
    return np.nansum(bins.size * np.abs(bins.observed - bins.mean_probability)) / len(y_true)


def test_the_ece_gets_no_interval_where_few_rows_hide_its_bias():
    for y, p in np.random.default_rng(0).random((10, 2, 20)):
        found = prlib.interval(
            lambda y, p: prlib.calibration_bins(y, p).ece, y < p, p, resamples=50
        )
        assert np.isnan(found.low) and found.estimate > 0
    assert prlib.interval(lambda y, p: np.mean(y), y < p, p, resamples=50).low > 0


@pytest.mark.parametrize("seed", range(5))
def test_a_biased_metric_gets_no_interval(seed):
    p = np.linspace(0, 1, 900)
    result = prlib.interval(ece, np.random.default_rng(seed).random(900) < p, p, resamples=300)
    assert np.isnan([result.low, result.high]).all() and "biased" in repr(result)


@pytest.mark.parametrize("metric", [prlib.recall, sk.recall_score, "balanced_accuracy"])
def test_a_test_set_without_mistakes_allows_for_some(metric):
    y = np.arange(40) < 20
    result = prlib.interval(metric, y, y, resamples=20)
    assert result.high == 1 and result.low == approx(1 - 3 / 21 / (1 + isinstance(metric, str)))
    assert np.isnan(prlib.interval(metric, y, y, resamples=20, method="percentile").low)


@pytest.mark.parametrize("positives", [1, 2])
def test_a_few_positives_prove_no_lead(positives):
    y, scores = np.arange(300) < positives, -np.arange(300.0)
    for result in (
        prlib.compare_auc(y, scores, A),
        prlib.compare(prlib.roc_auc, y, scores, -scores),
        prlib.compare(prlib.average_precision, y, scores, A),
        prlib.compare(prlib.recall, y, y, ~y),
        prlib.compare(sk.roc_auc_score, y, scores, A, resamples=30),
    ):
        assert result.low <= 0 <= result.high and result.p_value >= 0.05


def test_zero_division_holds_in_the_resamples_too():
    pair = [0, 0, 1, 1, 2, 2] * 200, [0, 0, 1, 1, 1, 1] * 200
    result = prlib.interval(prlib.precision, *pair, average="macro", zero_division=1)
    assert result.high > 0.84 and result.estimate == approx(5 / 6)


def test_a_resample_is_never_refused():
    """Most of these lack the one 0 in y_true, and so look like two ways of numbering."""
    y_true, y_pred = [0] + [-1, 1] * 20, [-1] + [0, 1] * 20
    seen = []
    prlib.interval(
        lambda y, p: seen.append(prlib.accuracy(y, p)) or 0.5, y_true, y_pred, resamples=50
    )
    assert len(seen) > 50


def test_options_go_to_the_metric_and_a_metric_must_take_the_weights():
    names = np.array(["no", "yes"])
    result = prlib.interval(prlib.recall, names[Y], A > 0, positive="yes", resamples=20)
    assert result.estimate == prlib.recall(Y, A > 0)
    with pytest.raises(ValueError, match="called sample_weight"):
        prlib.interval(ece, Y, Y / 2, sample_weight=WEIGHTS)
    assert prlib.mcnemar(names[Y], A > 0, B > 0, positive="yes") == prlib.mcnemar(Y, A > 0, B > 0)


def test_newcombes_bounds_solve_his_equation_even_when_every_pair_is_in_order():
    result = prlib.auc_interval([0] * 30 + [1] * 10, np.arange(40), method="newcombe")
    low, others = result.low, (30 + 10) / 2 - 1
    variance = (
        low * (1 - low) * (1 + others * (1 - low) / (2 - low) + others * low / (1 + low)) / 300
    )
    assert (1 - low, result.high) == approx((stats.norm.ppf(0.975) * variance**0.5, 1))


def test_a_report_for_many_classes():
    data = load("health")[:1500]
    result = prlib.report(
        data.y_true, data.balanced, labels=data.labels, groups=np.arange(1500) % 2
    )
    predicted = prlib.predict_class(data.balanced, data.labels)
    in_order = data.balanced[:, np.argsort(data.labels)]
    in_order = in_order / in_order.sum(axis=1, keepdims=True)
    expected = {
        "accuracy": sk.accuracy_score(data.y_true, predicted),
        "macro_recall": sk.balanced_accuracy_score(data.y_true, predicted),
        "macro_f1": sk.f1_score(data.y_true, predicted, average="macro"),
        "kappa": sk.cohen_kappa_score(data.y_true, predicted),
        "mcc": sk.matthews_corrcoef(data.y_true, predicted),
        "macro_auc": sk.roc_auc_score(data.y_true, in_order, multi_class="ovr"),
        "log_loss": sk.log_loss(data.y_true, in_order),
        "brier_score": sk.brier_score_loss(data.y_true, in_order),
    }
    assert {name: own.estimate for name, own in result.metrics.items()} == approx(
        expected, abs=1e-4
    )
    assert result.labels == data.labels and sum(result.groups.values()) == result.counts
    assert "\npoor " in str(result) and "'poor'" in result.warnings[-1]
    from_classes = prlib.report(data.y_true, predicted)
    assert from_classes.metrics["kappa"].estimate == approx(expected["kappa"])
    assert "precision" in str(from_classes.counts) and "\nexcellent " in str(from_classes.counts)
