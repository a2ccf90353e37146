"""The rules of weights, over every metric, with scikit-learn as the oracle."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

import prlib

pytestmark = pytest.mark.filterwarnings("error")


def of_counts(name):
    return lambda y, p, **weights: getattr(prlib.confusion_counts(y, p, **weights), name)


def of_matrix(name):
    return lambda y, p, **weights: getattr(prlib.confusion_matrix(y, p, **weights), name)


def roc_points(y, score, **weights):
    counts = prlib.sweep(y, score, **weights).counts
    return np.array([counts.fpr, counts.recall])


def shares_of(table):
    return table / table.sum()


METRICS = [  # its input, ours, theirs and their options
    ("flags", prlib.accuracy, sk.accuracy_score, {}),
    ("flags", prlib.precision, sk.precision_score, {}),
    ("flags", prlib.recall, sk.recall_score, {}),
    ("flags", prlib.f1, sk.f1_score, {}),
    ("flags", of_counts("mcc"), sk.matthews_corrcoef, {}),
    ("flags", of_counts("kappa"), sk.cohen_kappa_score, {}),
    ("flags", of_counts("balanced_accuracy"), sk.balanced_accuracy_score, {}),
    ("scores", prlib.roc_auc, sk.roc_auc_score, {}),
    ("scores", prlib.average_precision, sk.average_precision_score, {}),
    ("scores", prlib.brier_score, sk.brier_score_loss, {}),
    ("scores", prlib.log_loss, sk.log_loss, {}),
    (
        "scores",
        roc_points,
        lambda *a, **w: np.array(sk.roc_curve(*a, **w, drop_intermediate=False)[:2]),
        {},
    ),
    ("scores", lambda *a, **w: prlib.calibration_bins(*a, **w).ece, None, {}),
    ("scores", lambda *a, **w: prlib.sweep(*a, **w, thresholds=[0.3, 0.5]).counts.f1, None, {}),
    ("scores", lambda *a, **w: prlib.sweep(*a, **w).at_recall(1).threshold, None, {}),
    ("classes", of_matrix("kappa"), sk.cohen_kappa_score, {}),
    ("classes", of_matrix("mcc"), sk.matthews_corrcoef, {}),
    (
        "classes",
        lambda *a, **w: shares_of(of_matrix("table")(*a, **w)),
        lambda *a, **w: shares_of(sk.confusion_matrix(*a, **w)),
        {},
    ),
    *(
        (kind, prlib.f1, sk.f1_score, {"average": average})
        for kind in ("classes", "multilabel")
        for average in ("macro", "micro", "weighted")
    ),
    ("matrix", prlib.log_loss, sk.log_loss, {}),
    ("matrix", prlib.brier_score, sk.brier_score_loss, {}),
    ("matrix", prlib.top_k_accuracy, sk.top_k_accuracy_score, {"k": 2}),
    *(
        (kind, ours, theirs, {"average": average})
        for kind in ("matrix", "label scores")
        for average in ("macro", "weighted")
        for ours, theirs in [
            (prlib.roc_auc, lambda *a, **o: sk.roc_auc_score(*a, **o, multi_class="ovr")),
            (prlib.average_precision, sk.average_precision_score),
        ]
    ),
]


def inputs(kind, rng, n=90):
    return {
        "flags": (rng.integers(2, size=n), rng.integers(2, size=n)),
        "scores": (rng.integers(2, size=n), rng.integers(1, 40, n) / 40),
        "classes": (rng.integers(4, size=n), rng.integers(4, size=n)),
        "multilabel": (rng.integers(2, size=(n, 3)), rng.integers(2, size=(n, 3))),
        "matrix": (rng.integers(4, size=n), rng.dirichlet([1] * 4, n)),
        "label scores": (rng.integers(2, size=(n, 3)), rng.random((n, 3))),
    }[kind]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "ours", "theirs", "options"), METRICS)
def test_the_rules(kind, ours, theirs, options, seed):
    rng = np.random.default_rng(seed)
    y, output = inputs(kind, rng)
    whole, fractions = rng.integers(4, size=len(y)), rng.random(len(y))

    def value(weights):
        return ours(y, output, sample_weight=weights, **options)

    assert value(whole) == approx(ours(y.repeat(whole, 0), output.repeat(whole, 0), **options))
    assert value(fractions * 1e-9) == approx(value(fractions * 1e12))
    for weights in (None, fractions) if theirs else ():
        assert value(weights) == approx(theirs(y, output, sample_weight=weights, **options))


def test_a_row_of_weight_zero_is_no_class_and_no_threshold():
    weights = {"sample_weight": [1, 1, 0]}
    assert prlib.f1([0, 1, 2], [0, 1, 7], average="macro", **weights) == 1
    assert prlib.confusion_matrix([0, 1, 2], [0, 1, 7], **weights).labels == [0, 1]
    assert prlib.sweep([0, 1, 1], [0.1, 0.2, 0.3], **weights).thresholds.tolist() == [
        np.inf,
        0.2,
        0.1,
    ]


def test_counts_keep_their_fractions_and_have_no_interval():
    counts = prlib.confusion_counts([1, 1, 0], [1, 0, 0], sample_weight=[0.25, 0.5, 2])
    assert ((counts + counts).tp, counts.fn, counts.fp) == (0.5, 0.5, 0) and "TP 0.25" in str(
        counts
    )
    with pytest.raises(ValueError, match="prlib.interval"):
        prlib.bootstrap_interval(prlib.confusion_counts([1, 0], [1, 1], sample_weight=[2, 3]), "f1")
    with pytest.raises(ValueError, match="whole numbers"):
        prlib.wilson_interval(counts.tp, counts.n)


@pytest.mark.parametrize(
    ("weights", "words"),
    [([1, -1], "position 1"), ([1, np.nan], "position 1"), ([np.inf, 1], "position 0")]
    + [
        ([0, 0], "0 everywhere"),
        ([1], "length 1"),
        (["1", "2"], "not a number"),
        ([1, 1e300], "Divide"),
    ],
)
def test_bad_weights(weights, words):
    with pytest.raises(ValueError, match=f"sample_weight.*{words}"):
        prlib.roc_auc([0, 1], [0.2, 0.4], sample_weight=weights)


def test_scaling_the_weights_moves_no_interval():
    rng = np.random.default_rng(0)
    (y, score), w = inputs("scores", rng), rng.random(90)
    small, large = (prlib.report(y, score, sample_weight=w * k).metrics for k in (1e-3, 1e6))
    for name, result in small.items():
        assert (result.low, result.high) == approx((large[name].low, large[name].high))


def test_an_audit_without_a_miss_claims_little():
    y_true = np.repeat([1, 0, 0], [200, 100, 150])
    scores = np.r_[np.linspace(0.6, 1, 200), np.linspace(0.5, 0.7, 100), np.linspace(0, 0.4, 150)]
    metrics = prlib.report(y_true, scores, sample_weight=np.where(scores < 0.5, 100, 1)).metrics
    assert metrics["recall"].estimate == 1 and metrics["recall"].low < 0.5
    assert metrics["roc_auc"].low < 0.5 and metrics["precision"].low > 0.6


def test_precision_in_a_case_control_sample_agrees_with_the_bootstrap():
    y_true, y_pred = (np.repeat(x, [150, 150, 100, 800]) for x in ([1, 1, 0, 0], [1, 0, 1, 0]))
    weights = {"sample_weight": np.where(y_true, 1, 15)}
    ours = prlib.report(y_true, 0.1 + 0.8 * y_pred, **weights).metrics["precision"]
    theirs = prlib.interval(prlib.precision, y_true, y_pred, **weights)
    assert [ours.low, ours.high] == pytest.approx([theirs.low, theirs.high], abs=0.004)


def test_a_heavy_stratum_without_errors_widens_the_interval():
    sizes = [400, 100, 40, 360, 500]  # TP, FP, and FN and TN near the threshold; then far TN
    y_true, flagged = np.repeat([1, 0, 1, 0, 0], sizes), np.repeat([1, 1, 0, 0, 0], sizes)
    weights = {"sample_weight": np.repeat([1, 1, 1, 1, 200], sizes)}
    assert prlib.report(y_true, 0.1 + 0.8 * flagged, **weights).metrics["recall"].low < 0.5
    assert prlib.interval(prlib.f1, y_true, flagged, **weights).low < 0.6
