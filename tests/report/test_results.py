"""The numbers, the page, and what a script gets."""

import json
import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest

import prlib
from prlib import explore
from tests.report.samples import CLEAN, PERSON, SITE, A, B, Y

STORED = Path(__file__).parent.parent / "stored" / "report-1.json"
TWO = CLEAN | {"other": B}, "--score score --score other --group site"


def test_what_only_the_command_gives(model):
    found, c = model(CLEAN, "--group site"), prlib.confusion_counts(Y, A >= 0.5)
    right = {
        "npv": c.tn / (c.tn + c.fn),
        "flag_rate": np.mean(A >= 0.5),
        "lr_positive": c.recall / (1 - c.specificity),
        "lr_negative": (1 - c.recall) / c.specificity,
    }
    for name, value in right.items():
        own = found["metrics"][name]
        assert own["low"] < own["estimate"] == pytest.approx(value) and value < own["high"]
    here, there = (np.mean(A[name == SITE] >= 0.5) for name in ("Köln", "Nord"))
    assert found["groups"][0]["metrics"]["flag_rate"]["estimate"] == pytest.approx(here)
    assert found["groups"][0]["gaps"]["flag_rate"]["estimate"] == pytest.approx(here - there)
    for row in found["thresholds"]:
        assert row["counts"]["tp"] == np.sum(Y[row["threshold"] <= A])


def test_a_comparison_is_the_one_that_python_gives(report):
    found = report(TWO[0] | {"id": PERSON}, f"{TWO[1]} --cluster id")["comparison"]
    for name, outputs in [("roc_auc", (A, B)), ("accuracy", (A >= 0.5, B >= 0.5))]:
        gap = prlib.compare(getattr(prlib, name), Y, *outputs, clusters=PERSON)
        assert (found[name]["low"], found[name]["high"]) == pytest.approx((gap.low, gap.high))


def test_the_page_needs_no_other_file_and_keeps_text_as_text(run, tmp_path):
    name = "<script>alert(1)</script>"
    columns = {"label": Y, name: A, "b": B, "site": np.where(PERSON % 2, name, "x")}
    run(columns, f"--score '{name}' --score b --group site --title '{name}' --out r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count("<svg") == 3 and "<title>&lt;script" in page and "sensitivity" in page
    assert not any(outside in page for outside in ("<script", "http", "src="))


def test_of_a_thousand_classes_the_worst_are_printed_and_all_are_kept(run, tmp_path):
    labels = np.arange(5000) % 1000
    columns = {"label": labels, "pred": np.where(labels == 777, 5, labels)}
    printed = run(columns, "--out r.html --out r.json")
    assert printed.count("\n") < 70 and 'least of class "777"' in " ".join(printed.split())
    assert '<th scope="row">999</th>' in (tmp_path / "r.html").read_text("utf-8")
    (found,) = json.loads((tmp_path / "r.json").read_text("utf-8"))["models"]
    assert len(found["classes"]) == 1000
    assert found["confusions"] == [{"actual": "777", "predicted": "5", "count": 5}]


def test_clusters_give_one_interval_however_the_file_is_sorted(model):
    columns = {"label": Y, "score": A, "id": PERSON}
    own, other = (
        model({name: cells[::step] for name, cells in columns.items()}, "--cluster id")["metrics"]
        for step in (1, -1)
    )
    assert all(own[name] == pytest.approx(other[name]) for name in own)


def test_a_requirement_is_judged_by_the_near_end(run):
    found = prlib.report(Y, A).metrics
    recall, brier = found["recall"], found["brier_score"]
    run(
        CLEAN,
        f"--require 'recall>={recall.low - 1e-6}' --require 'Brier score<={brier.high + 1e-6}'",
    )
    close = f"--require 'sensitivity>={recall.estimate - 0.01}'"
    assert "NOT MET, though not ruled out" in run(CLEAN, close, status=1)
    run(CLEAN, f"--require 'brier_score<={brier.estimate + 0.001}'", status=1)
    run(CLEAN, "--threshold 2 --require 'precision>=0'", status=1)  # it is undefined
    run(CLEAN, "--require 'recall>=0.99' --out r.html", status=1)
    assert "NOT MET: recall&gt;=0.99" in Path("r.html").read_text("utf-8")
    assert "has no speed" in run(CLEAN, "--require 'speed>=1'", status=2)
    assert "a metric and a bound" in run(CLEAN, "--require recall", status=2)


def paths(value, above=""):
    if isinstance(value, dict):
        return {path for key, own in value.items() for path in paths(own, f"{above}.{key}")}
    return (
        set().union(*(paths(own, above) for own in value)) if isinstance(value, list) else {above}
    )


def test_the_json_keeps_all_that_version_one_had(report):
    stored, found = (
        json.loads(STORED.read_text("utf-8")),
        report(TWO[0], f"{TWO[1]} --require 'f1>=0'"),
    )
    assert found["format"] == 1 and paths(stored) <= paths(found)
    assert [own["counts"] for own in found["models"]] == [own["counts"] for own in stored["models"]]


def test_the_sliders_stops_follow_crowded_scores():
    rng = np.random.default_rng(0)
    actual = rng.random(3000) < 0.2
    scores = np.append(np.exp(3 + actual[1:] + rng.normal(size=2999)), 21_000)
    markup = explore.threshold(actual, scores, threshold=50).markup
    found = json.loads(unescape(re.findall('data-model="(.*?)"', markup)[0]))["tp"]
    assert (found[0], found[-1]) == (actual.sum(), 0) and "{{" not in markup
    assert max(-np.diff(found)) < 0.05 * actual.sum()


def test_at_another_prevalence(model):
    found, c = model(CLEAN, "--prevalence 4%"), prlib.confusion_counts(Y, A >= 0.5)
    assert (found["counts"]["tp"], found["counts"]["fn"]) == (c.tp, c.fn)
    metrics = found["metrics"]
    for part in ("estimate", "low", "high"):
        odds = metrics["lr_positive"][part] / 24
        assert metrics["precision"][part] == pytest.approx(odds / (1 + odds))
    right = {
        "precision": c.recall / (c.recall + 24 * c.fpr),
        "npv": 24 * c.specificity / (24 * c.specificity + 1 - c.recall),
        "brier_score": 0.04 * np.mean((1 - A[Y == 1]) ** 2) + 0.96 * np.mean(A[Y == 0] ** 2),
    }
    assert {name: metrics[name]["estimate"] for name in right} == pytest.approx(right)
    assert metrics["npv"]["low"] < right["npv"] < metrics["npv"]["high"]


def test_a_prevalence_changes_no_likelihood_ratio_nor_its_interval(model):
    plain, weighted = (model(CLEAN, f"--threshold 0.7 {more}") for more in ("", "--prevalence 4%"))
    assert 0 < plain["counts"]["fp"] < 10 and weighted["metrics"]["precision"]["high"] < 1
    for name in ("lr_positive", "lr_negative"):
        assert weighted["metrics"][name] == pytest.approx(plain["metrics"][name])


def test_the_rows_are_counted_as_they_are_beside_their_weighted_counts(run):
    rows = [line.split()[-4:] for line in run(CLEAN, "--prevalence 4%").split("\n") if ">=" in line]
    c = prlib.confusion_counts(Y, A >= 0.5)
    assert list(map(int, rows[0])) == [c.tp, c.fn, c.fp, c.tn]
    assert float(rows[1][2].replace(",", "")) == pytest.approx(24 * (c.tp + c.fn) * c.fpr, abs=1)


def test_two_false_alarms_still_bound_the_likelihood_ratio(model):
    rows = np.arange(1500)
    found = model({"label": rows < 500, "pred": (rows >= 400) & (rows < 502)})["metrics"]
    recall, rest, ratio = found["recall"], found["specificity"], found["lr_positive"]
    assert recall["low"] / (1 - rest["low"]) < ratio["low"] < 100 < ratio["high"]
    assert ratio["high"] < recall["high"] / (1 - rest["high"])


def test_only_an_earlier_report_is_replaced(run, tmp_path):
    for _ in range(2):
        run(CLEAN, "--out r.json --out r.html")
    for name in ("config.json", "index.html"):
        (tmp_path / name).write_text(other := '{"format": 1, "by": "prlib report"}')
        assert "no report" in run(CLEAN, f"--out {name}", status=2)
        assert (tmp_path / name).read_text() == other
