"""The numbers that the book teaches, and those that others have published."""

from math import isnan

import numpy as np
import pytest
from pytest import approx

import prlib
from prlib import Counts
from prlib.data import load


def test_false_positives_and_false_negatives_are_never_swapped():
    y_true, y_pred = [1] * 60 + [0] * 40, [1] * 40 + [0] * 20 + [1] * 10 + [0] * 30
    worked = Counts(tp=40, fp=10, fn=20, tn=30)
    assert prlib.confusion_counts(y_true, y_pred) == worked
    assert prlib.confusion_matrix(y_true, y_pred).table.tolist() == [[30, 10], [20, 40]]
    assert prlib.confusion_matrix(y_true, y_pred).per_class[1] == worked
    assert prlib.sweep(y_true, np.add(y_pred, 0.25)).counts[1] == worked
    assert prlib.sweep(y_true, np.add(y_pred, 0.25), thresholds=[1]).counts[0] == worked
    assert prlib.evaluate(float, zip(y_pred, y_true)) == worked
    assert prlib.report(y_true, np.add(y_pred, 0.25), threshold=1).counts == worked
    assert prlib.accuracy(y_true, y_pred) == 0.7
    assert prlib.precision(y_true, y_pred) == 0.8
    assert prlib.recall(y_true, y_pred) == approx(0.667, abs=5e-4)
    assert prlib.f1(y_true, y_pred) == approx(0.727, abs=5e-4)
    assert (worked.specificity, worked.fpr, worked.npv) == (0.75, 0.25, 0.6)


def test_credit_default():
    data = load("default")
    counts = prlib.confusion_counts(data.y_true, prlib.predict(data.lda))
    assert counts == Counts(tn=9644, fn=252, fp=23, tp=81)
    rates = [counts.accuracy, counts.precision, counts.recall, counts.f1]
    assert rates == approx([0.9725, 0.7788, 0.2432, 0.3707], abs=5e-5)
    lower = prlib.confusion_counts(data.y_true, prlib.predict(data.lda, 0.2))
    assert lower == Counts(tn=9432, fn=138, fp=235, tp=195)
    assert prlib.roc_auc(data.y_true, data.lda) == approx(0.949558, abs=5e-7)
    assert prlib.average_precision(data.y_true, data.lda) == approx(0.530392, abs=5e-7)


def test_always_no():
    counts = Counts(tp=0, fp=0, fn=333, tn=9667)
    assert (counts.accuracy, counts.recall, counts.f1) == (0.9667, 0, 0)
    assert isnan(counts.precision) and isnan(counts.mcc)
    assert "precision is undefined: no predicted positives" in str(counts)


def test_batches_pool():
    assert sum([Counts(tp=1, fp=0, fn=0, tn=0), Counts(tp=1, fp=0, fn=8, tn=0)]).recall == 0.2


def test_two_things_called_macro_f1():
    y_true, y_pred = [0] * 10 + [1], [0] + [1] * 10
    p, r = (f(y_true, y_pred, average="macro") for f in (prlib.precision, prlib.recall))
    assert prlib.f1(y_true, y_pred, average="macro") == approx(0.18, abs=0.005)
    assert 2 * p * r / (p + r) == approx(0.55)


def test_fawcett():
    y = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
    s = [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    s += [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]
    result = prlib.sweep(y, s)
    assert len(result.thresholds) == 21
    assert (result.best("accuracy").threshold, result.best("accuracy").counts.accuracy) == (
        0.54,
        0.7,
    )
    assert result.best("error") == result.best("accuracy")
    assert prlib.roc_auc(y, s) == approx(0.68)


def test_hanley_and_mcneil():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    interval = prlib.auc_interval([0] * 58 + [1] * 51, ratings, method="delong")
    assert interval.estimate == approx(0.893, abs=5e-4)
    assert (interval.low, interval.high) == approx((0.83295, 0.95339), abs=1e-5)


@pytest.mark.parametrize(("k", "n", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_newcombe(k, n, bounds):
    interval = prlib.wilson_interval(k, n)
    assert (interval.low, interval.high) == approx(bounds, abs=5e-5)


def test_exact_mcnemar():
    result = prlib.mcnemar([1] * 40, [1] * 15 + [0] * 19 + [1] * 6, [0] * 15 + [1] * 25)
    assert result.p_value == approx(0.607591, abs=5e-7)
    assert result.difference == -4 / 40
