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


@pytest.mark.parametrize("design", [{}, {"clusters": PEOPLE, "sample_weight": WEIGHTS}], ids=len)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(prlib.roc_auc, sk.roc_auc_score), (prlib.average_precision, sk.average_precision_score)],
)
def test_the_quick_way_agrees_with_calling_any_function(ours, theirs, design):
    quick, slow = (prlib.interval(m, Y, A, resamples=60, **design) for m in (ours, theirs))
    assert (quick.estimate, quick.low, quick.high) == approx((slow.estimate, slow.low, slow.high))


def test_it_agrees_with_scipy_and_with_delong():
    result = prlib.interval(prlib.roc_auc, Y, A, level=0.9)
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
        prlib.compare(prlib.roc_auc, Y, A, B, level=0.8),
        prlib.compare_auc(Y, A, B, level=0.8),
    )
    assert (gap.low, gap.high) == approx((delong.low, delong.high), abs=0.005)
    assert gap.p_value == approx(delong.p_value, abs=0.01) and "80% interval" in repr(gap)
    assert result.note == gap.note == ""


def test_copies_of_a_person_tell_no_more_than_one():
    copies = [np.repeat(column, 8) for column in (Y, A, np.arange(300))]
    once, clustered = (
        prlib.report(Y, A).metrics,
        prlib.report(*copies[:2], clusters=copies[2]).metrics,
    )
    for name, result in once.items():
        assert (result.low, result.high) == approx(
            (clustered[name].low, clustered[name].high), abs=0.01
        )
    names = [f"p{number:03}" for number in copies[2]]
    assert prlib.interval(prlib.roc_auc, *copies[:2], clusters=names) == prlib.interval(
        prlib.roc_auc, Y, A
    )


def ece(y_true, y_prob):
    return prlib.calibration_bins(y_true, y_prob).ece


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((prlib.roc_auc, Y, A), {"clusters": PEOPLE % 8}, "only 8 clusters"),
        ((prlib.roc_auc, np.arange(300) == 7, A), {}, "undefined in"),
        ((sk.roc_auc_score, np.arange(300) == 7, A), {"resamples": 30}, "undefined in"),
        ((prlib.accuracy, Y, Y), {}, "no two resamples differ"),
        ((prlib.accuracy, Y, Y ^ (np.arange(300) < 3)), {}, "a few examples"),
        ((ece, RNG.random(900) < np.linspace(0, 1, 900), np.linspace(0, 1, 900)), {}, "bias"),
        ((prlib.average_precision, Y, A), {"sample_weight": 20 - 19 * Y}, "highest scores"),
    ],
)
def test_notes(arguments, options, words):
    assert words in prlib.interval(*arguments, **options).note


def test_a_comparison_of_flags_rests_on_the_rows_where_they_differ():
    def note(b):
        return prlib.compare(prlib.f1, Y, A > 0, b, resamples=50).note

    assert "disagree on few" in note((A > 0) ^ (np.arange(300) < 12))
    assert "flags under 5" in note(np.sort(A)[-3] <= A) and note(A > 0.5) == note(A > 99) == ""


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


def test_a_report_on_skewed_data_has_a_usable_auc_interval():
    rng, hits = np.random.default_rng(0), 0
    y, gap = np.arange(500) < 10, stats.norm.ppf(0.95) * 2**0.5
    for _ in range(100):
        scores = rng.normal(y * gap)
        assert prlib.auc_interval(y, scores).note
        result = prlib.metrics._auc_intervals.cautious_interval(y, scores)
        hits += result.low <= 0.95 <= result.high
    assert hits >= 90 and prlib.report(y, scores).metrics["roc_auc"] == result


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
