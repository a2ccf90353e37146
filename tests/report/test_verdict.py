"""Each opening sentence says what the report's numbers say."""

import re

import numpy as np
import pytest

from prlib.data import load


def figures(sentence):
    return [float(text) for text in re.findall(r"-?\d+(?:\.\d+)?", sentence)]


def ends(metric, times=1):
    return [times * metric[part] for part in ("estimate", "low", "high")]


def drawn(seed, strength=1.5, rival=0.5, handicap=0):
    rng = np.random.default_rng(seed)
    y, site = rng.random(600) < 0.3, rng.choice(["east", "north", "west"], 600)
    signal = (y - 0.5) * (strength - handicap * (site == "west"))
    a, b = (1 / (1 + np.exp(rng.normal(size=600) - own)) for own in (signal, (y - 0.5) * rival))
    return {"label": y, "a": a, "b": b, "site": site}


@pytest.mark.parametrize(
    ("strength", "words"), [(1.5, "beats"), (0, "is not shown to beat"), (-1.5, "does worse than")]
)
def test_against_doing_nothing_and_in_each_hundred(report, strength, words):
    found = report(drawn(0, strength), "--score a --scores-for 1")
    (first, second), metrics = found["summary"], found["models"][0]["metrics"]
    assert first.startswith(f"The model {words} doing nothing")
    assert figures(first)[:4] == pytest.approx(
        [*ends(metrics["balanced_accuracy"]), 0.5], abs=0.005
    )
    recall, precision = (ends(metrics[name], 100) for name in ("recall", "precision"))
    expected = [100, *recall, 100 - recall[0], 100 * drawn(0)["label"].mean(), *precision, 100]
    assert figures(second) == pytest.approx(expected, abs=0.5)


def test_a_lower_accuracy_is_owned_up_to(report):
    found = report(drawn(0), "--score a --threshold 0.2")
    counts = found["models"][0]["counts"]
    rates = [(counts["tp"] + counts["tn"]) / 6, (counts["tn"] + counts["fp"]) / 6]
    assert "right less often" in found["summary"][0]
    assert figures(found["summary"][0])[-2:] == pytest.approx(rates, abs=0.05)


@pytest.mark.parametrize(("fn_cost", "idle"), [(1, "nothing"), (4, "everything")])
def test_what_it_saves(report, fn_cost, idle):
    found = report(drawn(0, 2.5), f"--score a --fp-cost 1 --fn-cost {fn_cost}")
    c = found["models"][0]["counts"]
    idle_cost = fn_cost * (c["tp"] + c["fn"]) if idle == "nothing" else c["fp"] + c["tn"]
    saved = 100 * (idle_cost - c["fp"] - fn_cost * c["fn"]) / sum(c.values())
    assert f"beats doing nothing: against flagging {idle}" in found["summary"][0]
    assert figures(found["summary"][0])[0] == pytest.approx(saved, abs=0.005)


def test_where_a_half_flags_nothing(report):
    data = load("hospital")
    found = report({"label": data.y_true, "score": data.basic})
    first, second = found["summary"]
    auc = found["models"][0]["metrics"]["roc_auc"]
    assert "flags nothing" in first and figures(first) == pytest.approx(
        [0.5, *ends(auc)], abs=0.005
    )
    cut, flags, _, finds, _ = figures(second)
    flagged = data.basic >= cut
    assert flags == pytest.approx(100 * flagged.mean(), abs=0.05)
    assert finds == pytest.approx(100 * flagged[data.y_true == 1].mean(), abs=0.5)


@pytest.mark.parametrize(("rival", "lead"), [(0.5, '"a"'), (3, '"b"'), (1.5, None)])
def test_which_is_better(report, rival, lead):
    found = report(drawn(1, rival=rival), "--score a --score b")
    gap, sentence = found["comparison"]["roc_auc"], found["summary"][2]
    assert (gap["low"] <= 0 <= gap["high"]) == (lead is None) == ("does not show" in sentence)
    assert not lead or sentence.startswith(f"{lead} is better")
    assert found["summary"][0].startswith('"a"' if gap["difference"] > 0 else '"b"')
    bounds = sorted(np.sign(gap["difference"]) * gap[end] for end in ("low", "high"))
    assert figures(sentence) == pytest.approx([abs(gap["difference"]), *bounds], abs=0.005)


@pytest.mark.parametrize("handicap", [0, 3])
def test_the_group_that_is_served_worst(report, handicap):
    columns = drawn(0, 2.5, handicap=handicap)
    found = report(columns, "--score a --group site")
    sentence = found["summary"][-1]
    worst = min(found["models"][0]["groups"], key=lambda g: g["metrics"]["recall"]["estimate"])
    assert ("serves worst" in sentence) == bool(handicap) and f'"{worst["name"]}"' in sentence
    rest = 100 * np.mean(columns["a"][columns["label"] & (columns["site"] != worst["name"])] >= 0.5)
    expected = [*ends(worst["metrics"]["recall"], 100), 100, rest]
    assert figures(sentence) == pytest.approx(expected, abs=0.5)


def test_many_classes(report):
    digits = load("digits")
    predicted = digits.weak.argmax(axis=1)
    found = report({"label": digits.y_true, "pred": predicted})
    (first, second), metrics = found["summary"], found["models"][0]["metrics"]
    assert figures(first) == pytest.approx([*ends(metrics["macro_recall"]), 0.1], abs=0.005)
    recalls = [100 * np.mean(predicted[digits.y_true == k] == k) for k in range(10)]
    right = ends(metrics["accuracy"], 100)
    expected = [100, *right, 100 - right[0], np.argmin(recalls), min(recalls)]
    assert figures(second)[:7] == pytest.approx(expected, abs=0.5)


def test_two_rows_show_nothing(report):
    assert "too few" in report({"label": [1, 0], "pred": [1, 0]})["summary"][0]
    assert "too few" not in report({"label": [1, 0] * 3, "pred": [1, 0] * 3})["summary"][0]


def test_nearly_all_is_not_rounded_to_all(report):
    labels = np.arange(2000) < 1000
    found = report({"label": labels, "pred": np.arange(2000) < 999})
    assert "finds 99.9 " in found["summary"][1] and "misses 0.1." in found["summary"][1]


def test_with_one_actual_class_accuracy_tells_two_models_apart(report):
    rows = np.arange(200)
    columns = {"label": rows >= 0, "a": rows < 120, "b": rows < 170}
    sentence = report(columns, "--score a --score b --as False=none")["summary"][-1]
    assert sentence.startswith('"b" is better than "a": its accuracy is higher by 0.25')


def test_the_better_model_owns_up_to_being_right_less_often(report):
    rows = np.arange(2000)
    columns = {"label": rows < 200, "a": rows < 500, "b": rows < 80}
    sentence = report(columns, "--score a --score b")["summary"][-1]
    assert sentence.startswith('"a" is better') and "but its accuracy is lower by 0.09" in sentence
