"""Input that can be counted, but probably not as it was meant."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import prlib
from prlib import explore

FRAME = pd.DataFrame({"a": [1, 0, 1], "b": [0, 1, 0]})
Y, SCORES = pd.Series([1, 0, 1, 0, 1, 0]), pd.Series([0.9, 0.1, 0.8, 0.2, 0.7, 0.3])
OFF_LIST = ["pos"] * 50 + ["neg"] * 50, ["pos"] * 47 + ["?", "n/a", "refused"] + ["neg"] * 50
REFUSED = {
    "case": (lambda: prlib.f1(["yes", "no"] * 2, ["Yes", "No"] * 2, positive="yes"), "Spell them"),
    "spacing": (lambda: prlib.accuracy(np.array(["a", "b"]), np.array(["a ", "b"])), "Spell them"),
    "Unicode form": (lambda: prlib.confusion_matrix(["é", "b"], ["e\u0301", "b"]), "Spell them"),
    "in one column": (lambda: prlib.report(["y", "Y", "n"], [0.1] * 3, positive="y"), "Spell them"),
    "empty": (lambda: prlib.report(["y", "", "n"], [0.1] * 3, positive="y"), "looks missing"),
    "no class": (lambda: prlib.confusion_counts(*OFF_LIST, positive="neg"), "never has"),
    "no class, compared": (
        lambda: prlib.mcnemar(*OFF_LIST, OFF_LIST[0], positive="neg"),
        "never has",
    ),
    "padding": (lambda: prlib.f1([0, 1, 2, -100], [0, 1, 2, 0], average="macro"), "padding"),
    "padding in accuracy": (lambda: prlib.accuracy([0, 1, -100], [0, 1, 0]), "padding"),
    "two codings": (lambda: prlib.accuracy([-1, 1, -1, 1], [0, 1, 0, 1]), "differently"),
    "in mcnemar": (lambda: prlib.mcnemar([-1, 1], [-1, 1], [0, 1]), "pred_b has 0, 1"),
    "from 1 and from 0": (lambda: prlib.accuracy([1, 2, 3] * 9, [0, 1, 2] * 9), "differently"),
    "as text": (lambda: prlib.accuracy(["1", "2"] * 10, ["0", "1"] * 10), "differently"),
    "shortened": (lambda: prlib.accuracy(["positive", "other"], ["pos", "other"]), "'pos'"),
    "a gap in text": (
        lambda: prlib.recall(np.array(["y", np.nan]), ["y"] * 2, positive="y"),
        "nan",
    ),
    "classes for scores": (lambda: prlib.report([0, 1, 2], [0, 1, 2], positive=1), "not scores"),
    "indexes": (lambda: prlib.roc_auc(Y[:5], SCORES[1:]), "overlap"),
    "flags": (lambda: prlib.recall([0, 0, 1], prlib.predict([0.9, 0.9, 0.1]), positive=0), "=0"),
    "flags in a report": (lambda: prlib.report(Y == 1, SCORES > 0.5, positive=False), "either"),
    "flags for scores": (lambda: prlib.roc_auc(Y, SCORES > 0.5, positive=0), "either"),
    "flags beside booleans": (
        lambda: prlib.recall(Y == 1, SCORES > 0.5, positive=False),
        "may mean",
    ),
    "MCC of several labels": (lambda: prlib.interval("mcc", FRAME, FRAME), "one label"),
    "percentages": (lambda: prlib.report(Y, 100 * SCORES), "threshold="),
    "logits": (lambda: prlib.predict([-2.0, 0.2]), "threshold="),
    "a model of logits": (lambda: prlib.evaluate(float, [(0.2, 1), (-2, 0)]), "threshold="),
    "columns": (lambda: prlib.f1(FRAME, FRAME[["b", "a"]], average="macro"), "another order"),
    "named columns": (lambda: prlib.predict_class(FRAME, labels=["b", "a"]), "another order"),
    "prefixed columns": (
        lambda: prlib.roc_auc(FRAME, FRAME[["b", "a"]].add_prefix("p_") / 2, average="macro"),
        "another order",
    ),
    "words for scores": (lambda: prlib.report(["y", "n"], ["y", "n"], positive="y"), "not scores"),
    "groups in another order": (
        lambda: prlib.report(Y.to_numpy(), SCORES.sort_values(), groups=Y),
        "different orders",
    ),
    "other classes": (
        lambda: sum(prlib.confusion_matrix(y, y).per_class for y in ([0, 1], [0, 1], [1, 2])),
        "same labels=",
    ),
    "three labels in turn": (
        lambda: prlib.evaluate(float, [(1, 1), (0, 0), (1, -1)]),
        "position 2",
    ),
    "bars that change places": (
        lambda: explore.slider("", "", ["ab", "ba"], lambda own: {"": dict.fromkeys(own, 0.5)}),
        "in one order",
    ),
    "four columns": (lambda: prlib.roc_auc([0, 1, 2, 3], np.eye(4) / 2), "average="),
    "an absent class": (lambda: prlib.log_loss([0, 1], np.eye(3)[:2]), "labels="),
    "no probabilities": (
        lambda: prlib.log_loss([0, 1, 2], np.eye(3) / 2),
        "position 0 sums to 0.5",
    ),
    "a late gap": (
        lambda: prlib.accuracy(pd.array([True] * 10**5 + [pd.NA]), [1] * 100_001),
        "position 100000",
    ),
    "a gap in a band": (
        lambda: prlib.report(Y, SCORES, groups=pd.cut(SCORES, [0.15, 1])),
        "position 1",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_an_error_names_the_cause(kind):
    call, words = REFUSED[kind]
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.filterwarnings("error")
def test_what_only_looks_like_those_is_left_alone():
    in_report = prlib.report(*OFF_LIST).metrics["macro_f1"].estimate
    assert prlib.f1(*OFF_LIST, average="macro") == in_report == pytest.approx(0.985, abs=1e-3)
    assert prlib.recall(*OFF_LIST, positive="neg") == 1
    assert prlib.interval("accuracy", FRAME, FRAME, resamples=9).estimate == 1
    assert prlib.predict([-1, 1]).tolist() == [False, True]
    assert prlib.accuracy([0, 1, 2], [0, 1, -1]) == 2 / 3
    assert prlib.accuracy([-1, 0, 1], [-1, 0, 0]) == 2 / 3
    assert prlib.roc_auc(Y.iloc[[4, 1, 2]], pd.Series([0.9, 0.1, 0.8])) == 1
    assert prlib.recall(["a", "b", "c"], ["a", "c", "b"], positive="a") == 1
    bands = prlib.report(Y, SCORES, groups=pd.cut(SCORES * 20, [0, 5, 10, 20])).groups
    assert list(map(str, bands)) == ["(0, 5]", "(5, 10]", "(10, 20]"]


@pytest.mark.filterwarnings("error")
def test_listing_the_classes_says_that_they_are_meant():
    assert prlib.accuracy([-1, 1], [0, 1], labels=[-1, 0, 1]) == 0.5
    assert prlib.f1(["", "x", "y"], ["", "x", "x"], average="micro", labels=["x", "y"]) == 0.5
    cased = {"labels": ["a", "A"]}
    assert prlib.f1(["a", "A"], ["a", "A"], average="macro", **cased) == 1
    assert prlib.recall(["a", "A"], ["A", "A"], positive="a", **cased) == 0
    assert prlib.report(["a", "A"], ["a", "A"], groups=[1, 2], **cased).labels == ["a", "A"]
    assert prlib.interval("mcc", ["a", "A"] * 9, ["a", "A"] * 9, **cased).estimate == 1
    assert prlib.confusion_counts([0, 1], [0, 2], positive=0, labels=[0, 1, 2]).tn == 1
    with pytest.raises(ValueError, match="Spell them"):
        prlib.f1(["a", "b"], ["A", "b"], average="macro", labels=["a", "b"])


def test_giving_up_on_a_class_raises_no_average():
    pair = [0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 1, 1]
    with pytest.warns(UserWarning, match="class 2"):
        assert np.isnan(prlib.precision(*pair, average="macro"))
    assert prlib.precision(*pair, average="macro", zero_division=0) == 0.5


@pytest.mark.parametrize("count", [3, 7, 10, 100])
def test_evenly_spaced_edges_are_those_of_that_many_bins(count):
    p = np.arange(count + 1) / count
    sizes = (
        prlib.calibration_bins(p >= 0, p, bins=b).size
        for b in (count, np.linspace(0, 1, count + 1))
    )
    assert np.array_equal(*sizes)


def test_named_columns_say_which_class_is_which():
    table = pd.DataFrame(np.eye(3)[[2, 1, 0] * 20] * 0.7 + 0.1, columns=["c", "b", "a"])
    y = ["a", "b", "c"] * 20
    assert prlib.top_k_accuracy(y, table, 1) == prlib.roc_auc(y, table, average="macro") == 1
    assert prlib.interval(prlib.log_loss, y, table, resamples=9).estimate == pytest.approx(
        -np.log(0.8)
    )


def test_classes_that_tie_share_the_places():
    assert prlib.top_k_accuracy([0, 1, 2, 3], np.ones((4, 4)), 3) == 0.75


def test_a_printed_threshold_gives_the_printed_counts():
    best = prlib.sweep([0, 1], [0.12345671, 0.12345679]).best("f1")
    assert float(str(best).split()[1]) == best.threshold


@pytest.mark.parametrize("title", ["{}", "p_{}", "P({})"])
def test_columns_that_are_named_after_classes_are_matched_by_name(title):
    y_true = ["bird", "cat", "dog"]
    frame = pd.DataFrame(np.eye(3)[:, [0, 2, 1]], columns=map(title.format, ["Bird", "Dog", "Cat"]))
    assert prlib.top_k_accuracy(y_true, frame, 1) == 1
    with pytest.raises(ValueError, match="another order"):
        prlib.top_k_accuracy(y_true, frame, 1, labels=y_true)


def test_columns_whose_names_leave_a_doubt():
    y_true, scores = ["very low", "high", "mid"], np.eye(3)
    frame = pd.DataFrame(scores, columns=["p_very_low", "p_high", "p_mid"])
    assert prlib.top_k_accuracy(y_true, frame, 1) == 1
    with pytest.raises(ValueError, match="in their order"):
        prlib.top_k_accuracy(y_true, frame.set_axis(["lo", "hi", "mi"], axis=1), 1)
    for labels, table in [(y_true, frame.assign(p_max=1.0)), ([1, 2, 2], pd.DataFrame(scores))]:
        with pytest.raises(ValueError, match="labels="):
            prlib.top_k_accuracy(labels, table, 1)


@pytest.mark.filterwarnings("error")
def test_names_that_only_look_suspicious():
    from_one, from_zero = (
        pd.DataFrame(np.eye(3, dtype=int), columns=own)
        for own in (["y1", "y2", "y3"], ["p_y0", "p_y1", "p_y2"])
    )
    assert prlib.f1(from_one, from_zero, average="macro") == 1
    assert prlib.accuracy(["NN", "VB"], ["NN", "VBZ"]) == 0.5


def test_a_slider_says_why_there_is_no_interval():
    shaky = prlib.auc_interval([1, 1, 0, 0], [0.9, 0.8, 0.5, 0.1], method="delong")
    shown = explore.slider("", "n", [1, 2], lambda n: {"AUC": shaky})
    assert shaky.note and shaky.note in shown._repr_html_()


def test_unnamed_columns_in_another_order_than_the_sorted_one():
    classes, codes = ["pos", "neu", "neg"], np.arange(90) % 3
    actual, scores = np.array(classes)[codes], 0.1 + 0.7 * np.eye(3)[codes]
    with pytest.raises(ValueError, match="Give their order with labels="):
        prlib.log_loss(actual, scores)
    right = prlib.log_loss(actual, scores, labels=classes)
    assert prlib.log_loss(actual, scores[:, ::-1]) == right == pytest.approx(-np.log(0.8))
    for useless in np.random.default_rng(0).dirichlet([1, 1, 1], (200, 90)):
        assert prlib.log_loss(actual, useless) > 1


def test_a_columns_number_is_not_taken_for_another_class():
    table = pd.DataFrame({"p_1": [0.9, 0.2], "p_0": [0.1, 0.8]})
    with pytest.raises(ValueError, match="another order"):
        prlib.predict_class(table)
    assert prlib.predict_class(table[["p_0", "p_1"]]).tolist() == [1, 0]


def test_classes_that_are_numbered_from_one():
    actual = np.repeat([1, 2, 3], [15, 14, 1])
    table = pd.DataFrame(np.eye(3)[actual % 2 ^ 1], columns=["p_1", "p_2", "p_3"])
    with pytest.raises(ValueError, match="from 1"):
        prlib.predict_class(table)
    with pytest.raises(ValueError, match="numbered the classes differently"):
        prlib.accuracy(actual, prlib.predict_class(table.to_numpy()))
    assert prlib.accuracy(actual, prlib.predict_class(table, [1, 2, 3])) == 29 / 30


def test_numbered_classes_whose_columns_were_sorted_as_text():
    actual, order = np.arange(240) % 12, sorted(range(12), key=str)
    scores = np.eye(12)[actual][:, order]
    with pytest.raises(ValueError, match="Give their order with labels="):
        prlib.top_k_accuracy(actual, scores, 1)
    assert prlib.top_k_accuracy(actual, scores, 1, labels=order) == 1


@pytest.mark.parametrize(("other", "title"), [("ok", "p_ok"), ("ok", "P(OK)"), ("0", "p0")])
def test_scores_that_are_called_after_the_other_class(other, title):
    actual, scores = ["bad", other] * 2, pd.Series([0.1, 0.9, 0.3, 0.6], name=title)
    for metric in (prlib.roc_auc, prlib.brier_score, prlib.report):
        with pytest.raises(ValueError, match="the other class"):
            metric(actual, scores, positive="bad")
    assert prlib.roc_auc(actual, 1 - scores, positive="bad") == 1
    assert prlib.roc_auc(actual, scores.to_numpy(), positive="bad") == 0
    assert prlib.roc_auc(actual, scores.rename(f"feature_{other}"), positive="bad") == 0


def test_logits_are_not_ranked_as_if_each_column_stood_alone():
    rng, actual = np.random.default_rng(0), np.arange(90) % 3
    p = (rng.dirichlet([1, 1, 1], 90) + 0.25 * np.eye(3)[actual]) / 1.25
    logits, auc = np.log(p) + rng.normal(0, 5, (90, 1)), partial(prlib.roc_auc, average="macro")
    for metric in (auc, partial(prlib.average_precision, average="macro"), prlib.report):
        with pytest.raises(ValueError, match="softmax"):
            metric(actual, logits)
    assert auc(actual, np.log(p)) == auc(actual, p) > auc(actual, logits - logits.min())
    assert prlib.top_k_accuracy(actual, logits, 2) == prlib.top_k_accuracy(actual, p, 2)
    assert auc(rng.random((90, 3)) < 0.5, logits) < 0.7  # several labels have a sigmoid each


def test_a_report_on_decisions_has_no_metric_of_scores():
    found = prlib.report([1, 1, 0, 0], [1, -1, 1, -1]).metrics
    assert found["recall"].estimate == 0.5 and not {"roc_auc", "average_precision"} & found.keys()
