"""Inputs that metric libraries have got wrong."""

from importlib.util import find_spec
from math import inf, isnan, nan

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prlib
from prlib import (
    Counts,
    accuracy,
    average_precision,
    brier_score,
    confusion_counts,
    confusion_matrix,
    evaluate,
    f1,
    log_loss,
    precision,
    predict,
    predict_class,
    recall,
    roc_auc,
    sweep,
)

pytestmark = pytest.mark.filterwarnings("error")

FRAUD = ["fraud", "ok", "fraud", "ok"], [0.9, 0.2, 0.8, 0.1]
LARGE = {"tp": 60000, "fn": 20000, "fp": 20000, "tn": 60000}

VALUES = {
    "tied scores": (lambda: roc_auc([1, 0, 0, 1, 0], [0.4, 0.7, 0.4, 0.8, 0.1]), 0.75),
    "tie, one order": (lambda: average_precision([1, 1, 0, 0], [0.9, 0.3, 0.3, 0.3]), 0.75),
    "tie, another": (lambda: average_precision([1, 0, 0, 1], [0.9, 0.3, 0.3, 0.3]), 0.75),
    "constant scores": (lambda: average_precision([0, 0, 0, 1, 0, 0, 0, 0], [0.2] * 8), 0.125),
    "AUC of one class": (lambda: roc_auc([1, 1, 1], [0.2, 0.5, 0.9]), nan),
    "AP of one class": (lambda: average_precision([0, 0, 0], [0.2, 0.5, 0.9]), nan),
    "nothing positive": (lambda: f1([0, 0, 0], [0, 0, 0]), nan),
    "still four counts": (lambda: confusion_counts([0, 0, 0], [0, 0, 0]).tn, 3),
    "defined zero": (lambda: f1([1, 1, 0, 0, 0], [0, 0, 1, 0, 0], zero_division=1), 0),
    "large counts": (lambda: Counts(**LARGE).mcc, 0.5),
    "int32 counts": (lambda: Counts(**{k: np.int32([v]) for k, v in LARGE.items()}).mcc[0], 0.5),
    "uint8 counts": (lambda: Counts(**dict.fromkeys(LARGE, np.uint8([200]))).n[0], 800),
    "column and row": (lambda: accuracy([[1], [0], [0], [1]], [1, 0, 0, 1]), 1),
    "named positive": (lambda: roc_auc(*FRAUD, positive="fraud"), 1),
    "text and flags": (lambda: recall(FRAUD[0], predict(FRAUD[1]), positive="fraud"), 1),
    "1/2 and flags": (lambda: precision([1, 2, 2], [True, True, False], positive=2), 0.5),
    "-1/1 and flags": (lambda: accuracy([-1, 1, -1], predict([0.1, 0.9, 0.6])), 2 / 3),
    "positive is 0": (lambda: recall([0, 0, 1], [0, 1, 1], positive=0), 0.5),
    "positive absent": (lambda: confusion_counts(["ok"], ["ok"], positive="fraud").tn, 1),
    "one against rest": (lambda: precision([0, 1, 2], [0, 1, 1], positive=1), 0.5),
    "certain and wrong": (lambda: log_loss([1, 0], [0.0, 0.5]), inf),
    "certain and right": (lambda: log_loss([1, 0], [1, 0]), 0),
    "unrelated indexes": (lambda: accuracy(pd.Series([1, 0], [7, 8]), pd.Series([1, 0])), 1),
    "only predicted": (
        lambda: recall([0, 0, 1, 1], [0, 2, 1, 1], average="macro"),
        0.75,
    ),
    "huge integer scores": (lambda: roc_auc([0, 1], np.int64([2**60, 2**60 + 1])), 1),
    "beyond int64": (lambda: roc_auc([0, 0, 1], [-1, 2**63, 2**63 + 1]), 1),
    "huge labels": (
        lambda: f1(np.uint64([2**63, 2**63 + 1]), np.uint64([2**63] * 2), average="micro"),
        0.5,
    ),
    "far-apart labels": (lambda: f1([-(10**12), 10**12], [-(10**12), 10**12], average="macro"), 1),
    "int8 labels": (
        lambda: f1(np.int8([-128, 127] * 9), np.int8([-128, 127] * 9), average="macro"),
        1,
    ),
    "nearly equal scores": (lambda: roc_auc([0, 1], [0.5, np.nextafter(0.5, 1)]), 1),
    "no flipping": (lambda: roc_auc([1, 0], [-3.0, 8.0]), 0),
    "float32 threshold": (lambda: predict(np.float32([0.7]), np.float64(0.7))[0], True),
    "integer scores": (lambda: predict([1, 2], 1.5).sum(), 1),
    "float32 bin edge": (lambda: prlib.calibration_bins([1], np.float32([0.7])).size[7], 1),
    "many classes": (lambda: f1(np.arange(10**5), np.arange(10**5), average="macro"), 1),
}


@pytest.mark.parametrize(("call", "expected"), VALUES.values(), ids=VALUES)
def test_value(call, expected):
    assert isnan(call()) if isnan(expected) else call() == pytest.approx(expected)


ERRORS = {
    "positive guessed": (lambda: roc_auc(*FRAUD), "never guessed.*positive="),
    "1/2 labels": (lambda: f1([1, 2], [1, 2]), "positive="),
    "positive mistyped": (lambda: roc_auc(*FRAUD, positive="Fraud"), "'Fraud' is not among"),
    "positive as text": (lambda: f1([0, 0], [0, 0], positive="1"), "not among"),
    "text and numbers": (lambda: accuracy(["1", "0", "1"], [1, 0, 1]), "y_true holds text"),
    "mixed in one": (lambda: accuracy([1, "1"], [1, 1]), "mixes text and numbers.*position 1"),
    "nan label": (lambda: accuracy(["a", "b", nan], ["a", "b", "b"]), "y_true.*position 2"),
    "None label": (lambda: accuracy([1, 0, 1], [1, 0, None]), "y_pred.*missing.*position 2"),
    "NA label": (lambda: accuracy(["a", "b", pd.NA], ["a", "b", "b"]), "missing.*position 2"),
    "nullable": (lambda: f1(pd.array([1, None], "Int64"), [1, 0]), "missing.*position 1"),
    "polars null": (lambda: f1(pl.Series([True, None]), [1, 0]), "missing.*position 1"),
    "masked": (lambda: f1(np.ma.array([1, 0], mask=[0, 1]), [1, 0]), "missing.*position 1"),
    "nan score": (lambda: roc_auc([0, 1, 1], [0.2, nan, 0.6]), "y_score.*position 1"),
    "inf score": (lambda: predict([0.2, 0.1, -inf]), "position 2"),
    "text score": (lambda: roc_auc([0, 1], ["0.2", "0.6"]), "not a number"),
    "scores as labels": (lambda: precision([0, 1], [0.2, 0.9]), "y_pred.*position 0.*predict"),
    "swapped arguments": (lambda: roc_auc([0.2, 0.9], [0, 1]), "swapped"),
    "predict_proba": (lambda: roc_auc([0, 1], [[0.8, 0.2], [0.3, 0.7]]), r"\[:, 1\]"),
    "predict of it": (lambda: predict([[0.8, 0.2], [0.3, 0.7]]), r"\[:, 1\]"),
    "logits": (lambda: brier_score([0, 1, 1], [-1.5, 0.4, 2.2]), "position 0.*sigmoid"),
    "one index, two orders": (
        lambda: accuracy(pd.Series([1, 0, 0], [7, 8, 9]), pd.Series([0, 0, 1], [9, 8, 7])),
        "same index in different orders",
    ),
    "three classes": (lambda: precision([0, 1, 2], [0, 1, 1]), "positive=.*average="),
    "booleans and 1/2": (lambda: accuracy([1, 2], [True, False]), "label 2 at position 1"),
    "empty": (lambda: accuracy([], []), "length 0"),
    "unequal": (lambda: accuracy([1, 0], [1]), "length 2.*length 1"),
    "generator": (lambda: accuracy((y for y in [1]), [1]), "generator"),
    "ragged": (lambda: accuracy([[1, 0], [1]], [1, 0]), "position 1.*concatenate"),
    "ids": (lambda: confusion_matrix(np.arange(10**6), np.arange(10**6)), "scores or ids"),
    "label left out": (lambda: confusion_matrix([0, 1], [0, 2], labels=[0, 1]), "leaves out 2"),
    "table not square": (lambda: prlib.ConfusionMatrix([0, 1], [[1, 2]]), "a row and a column"),
    "label twice": (lambda: f1([0], [0], average="macro", labels=[0, 0]), "repeats 0"),
    "labels as text": (lambda: f1([0], [0], average="macro", labels=["0"]), "labels has '0'"),
    "unknown average": (lambda: f1([0], [0], average="mean"), "macro"),
    "average and positive": (lambda: f1([0], [0], average="macro", positive=0), "only one"),
    "not indicators": (lambda: f1([[0, 2]], [[0, 1]], average="macro"), "multilabel"),
    "negative count": (lambda: Counts(tp=-1, fp=0, fn=0, tn=0), "tp has -1"),
    "rate as count": (lambda: Counts(tp=1, fp=0.5, fn=0, tn=0), "fp has 0.5"),
    "unaligned counts": (lambda: Counts(tp=[1, 2], fp=[1], fn=[1], tn=[1]), "same shape"),
    "nan threshold": (lambda: predict([0.2], nan), "threshold has nan"),
    "one column of classes": (lambda: predict_class([0.2, 0.8]), "prlib.predict"),
    "unknown metric": (lambda: sweep([0, 1], [0.2, 0.8]).best("auc"), "not known"),
    "out of reach": (lambda: sweep([1, 0], [0.2, 0.8]).at_precision(0.9), "at most 0.5"),
    "percentage": (lambda: sweep([1, 0], [0.2, 0.8]).at_recall(90), "between 0 and 1"),
    "level": (lambda: prlib.wilson_interval(1, 2, level=95), "level"),
    "more than all": (lambda: prlib.wilson_interval(3, 2), "smaller one first"),
    "dicts without keys": (lambda: evaluate(float, [{"x": 1, "y": 1}]), "keys="),
    "two outputs": (lambda: evaluate(lambda x: [0.3, 0.7], [(0, 1)]), "one score per example"),
    "text for evaluate": (lambda: evaluate(float, [(1, "yes")]), "position 0.*0/1"),
    "no data": (lambda: evaluate(float, []), "empty"),
}


@pytest.mark.parametrize(("call", "message"), ERRORS.values(), ids=ERRORS)
def test_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "expected", "message"),
    [
        (lambda: roc_auc([0, 1], [False, True]), 1, "looks like predicted labels"),
        (lambda: f1([0, 2, 2], [0, 2, 2], labels=[0, 1, 2], average="macro"), nan, "class 1 "),
    ],
)
def test_warning_points_at_the_caller(call, expected, message):
    with pytest.warns(UserWarning, match=message) as caught:
        assert call() == pytest.approx(expected, nan_ok=True)
    assert [warning.filename for warning in caught] == [__file__]


Y, PRED, SCORE = [1, 0, 1, 1, 0, 0, 1], [1, 1, 0, 1, 0, 0, 0], [7, 6, 2, 5, 2, 1, 3]
DTYPES = "int8 uint8 int32 uint64 float16 float32 float64 longdouble object >i4"
CONTAINERS = {
    "tuple": tuple,
    "column": lambda v: np.array(v)[:, None],
    "strided": lambda v: np.repeat(v, 2)[::2],
    "pandas": pd.Series,
    "nullable": lambda v: pd.Series(v, dtype="Int64"),
    "category": lambda v: pd.Series(v, dtype="category"),
    "frame": lambda v: pd.DataFrame({"a": v}),
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"a": v}),
    **{dtype: lambda v, dtype=dtype: np.array(v, dtype) for dtype in DTYPES.split()},
}


@pytest.mark.parametrize("make", CONTAINERS.values(), ids=CONTAINERS)
def test_every_container_gives_the_same_and_is_not_modified(make):
    y, pred, score = make(Y), make(PRED), make(SCORE)
    assert confusion_counts(y, pred) == Counts(tp=2, fp=1, fn=2, tn=2)
    assert f1(y, pred, average="macro") == f1(Y, PRED, average="macro")
    assert roc_auc(y, score) == roc_auc(Y, SCORE)
    assert sweep(y, score).counts == sweep(Y, SCORE).counts
    assert [np.ravel(v).tolist() for v in (y, pred, score)] == [Y, PRED, SCORE]


@pytest.mark.parametrize(
    "make", [list, np.array, pd.Series, pl.Series, pd.Categorical, lambda v: np.array(v, "S")]
)
def test_text_labels(make):
    y, pred = (make([["no", "yes"][v] for v in values]) for values in (Y, PRED))
    assert confusion_counts(y, pred, positive="yes") == confusion_counts(Y, PRED)
    assert confusion_matrix(y, pred).labels == ["no", "yes"]
    assert prlib.mcnemar(y, y, pred) == prlib.mcnemar(Y, Y, PRED)


def test_tensors(needs):
    needs(find_spec("torch"), "PyTorch is not installed")
    import torch

    score = torch.tensor(SCORE, dtype=torch.float32, requires_grad=True)[:, None] / 10
    assert roc_auc(torch.tensor(Y), score) == roc_auc(Y, list(score)) == roc_auc(Y, SCORE)
    for dtype in (torch.float16, torch.bfloat16, torch.float32):
        assert predict(torch.tensor([0.7], dtype=dtype), 0.7).all()


def test_counts_are_frozen_and_own_their_arrays():
    source = np.array([1, 2])
    counts = Counts(tp=source, fp=source, fn=source, tn=source)
    source[0] = 9
    assert counts.tp.tolist() == [1, 2]
    with pytest.raises(AttributeError):
        counts.tp = 3


def test_evaluate_reads_a_data_set_that_never_raises_index_error():
    class Wraps:
        def __len__(self):
            return len(Y)

        def __getitem__(self, i):
            return {"x": SCORE[i % 7], "y": Y[i % 7]}

    batches = [(np.array(SCORE[:3]), Y[:3]), (np.array(SCORE[3:]), Y[3:])]
    expected = confusion_counts(Y, predict(SCORE, 3))
    assert evaluate(float, Wraps(), threshold=3, keys=("x", "y")) == expected
    assert evaluate(lambda x: x[:, None], batches, threshold=3) == expected
