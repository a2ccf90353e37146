"""The report, and how results read as text and as HTML."""

import dataclasses
import json
import pickle

import numpy as np
import pytest

import prlib
from prlib import Counts


def report_of(tp, fp, fn, tn, **options):
    sizes = [tp, fp, fn, tn]
    return prlib.report(
        np.repeat([1, 0, 1, 0], sizes), np.repeat([0.9, 0.8, 0.2, 0.1], sizes), **options
    )


def test_a_sound_model_has_intervals_a_baseline_and_no_warning():
    report = report_of(80, 10, 20, 190)
    assert report.warnings == []
    assert report.metrics["recall"] == prlib.wilson_interval(80, 100)
    assert report.metrics["precision"] == prlib.wilson_interval(80, 90)
    f1 = prlib.bootstrap_interval(report.counts, "f1")
    assert vars(report.metrics["f1"]) == pytest.approx(vars(f1), abs=0.005)
    assert (report.baseline["accuracy"], report.baseline["recall"]) == (2 / 3, 0)
    for view in (str(report), report._repr_html_()):
        assert all(text in view for text in ("FN 20", "always-no", "0.711 to 0.867", "undefined"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("counts", "warning"),
    [
        ((0, 0, 50, 950), "is no better than the baseline of 0.950"),
        ((950, 50, 0, 0), "is no better than the baseline of 0.950"),
        ((10, 8, 40, 942), "may be no better"),
        ((1, 0, 0, 99), "Too few positives"),
        ((0, 3, 0, 97), "Too few positives"),
        ((90, 1, 5, 4), "Too few negatives"),
        ((0, 50, 50, 0), "other class's scores"),
        ((5, 200, 200, 5), "other class's scores"),
    ],
)
def test_warnings(counts, warning):
    report = report_of(*counts)
    assert any(warning in text for text in report.warnings)
    assert "nan" not in str(report)


def test_a_group_that_the_model_fails_is_named():
    groups = ["a"] * 78 + ["b"] * 2 + ["a"] * 10 + ["b"] * 40 + ["a"] * 189 + ["c"]
    report = report_of(80, 10, 40, 190, groups=groups)
    assert report.groups["b"] == Counts(tp=2, fp=0, fn=40, tn=0)
    assert sum(report.groups.values()) == report.counts
    assert report.warnings[0].endswith("in: c.") and "lower in group b (0.05)" in report.warnings[1]
    with pytest.raises(ValueError, match="limit is 100"):
        report_of(80, 10, 40, 190, groups=np.arange(320))


def test_labels_stay_text():
    name = "<img src=x onerror=alert(1)>"
    for result in (
        prlib.confusion_matrix([name], ["b"]),
        report_of(1, 0, 0, 1, groups=[name, "b"]),
    ):
        assert "<img" not in result._repr_html_() and "&lt;img" in result._repr_html_()


@pytest.mark.parametrize("rows", ["actual", "predicted"])
@pytest.mark.parametrize("positive_first", [True, False])
def test_every_layout_puts_each_outcome_under_its_own_headings(rows, positive_first):
    table = Counts(tp=8, fp=1, fn=2, tn=5).layout(rows=rows, positive_first=positive_first)
    cells = {
        frozenset([name, column]): cell
        for name, *row in table.rows
        for column, cell in zip(table.header[1:], row)
    }
    assert cells[frozenset(["actual negative", "predicted positive"])] == "FP 1"
    assert cells[frozenset(["actual positive", "predicted negative"])] == "FN 2"
    assert cells[frozenset(["actual positive", "predicted positive"])] == "TP 8"
    assert table.rows[0][0] == f"{rows} {'positive' if positive_first else 'negative'}"


def test_a_matrix_labels_its_axes_and_a_long_sweep_is_shortened():
    assert repr(prlib.confusion_matrix([0], [1])).startswith("actual \\ predicted")
    assert "(991 more)" in repr(prlib.sweep(np.arange(1000) % 2, np.arange(1000)))


def test_results_hold_only_their_fields_and_show_the_same_after_pickling():
    y, scores = np.tile([0, 1, 1, 0], 20), np.linspace(0, 1, 80)
    report = prlib.report(y, scores, sample_weight=1.5 + y, groups=scores > 0.4)
    per_class = prlib.confusion_matrix(["a", "b", "c"], ["a", "b", "b"]).per_class
    for result in (report, per_class):
        assert list(vars(result)) == [field.name for field in dataclasses.fields(result)]
        assert str(pickle.loads(pickle.dumps(result))) == str(result)
    assert json.loads(json.dumps(dataclasses.asdict(report)))["warnings"] == report.warnings
    assert {type(text) for text in report.warnings} == {str}


def test_a_report_as_plain_data():
    sizes = {"groups": np.repeat([7, 8], 20)}
    found = json.loads(json.dumps(report_of(0, 0, 10, 30, **sizes).to_dict(), allow_nan=False))
    assert found["threshold"] == 0.5 and found["counts"] == {"tp": 0, "fp": 0, "fn": 10, "tn": 30}
    assert found["metrics"]["precision"]["estimate"] is None
    assert found["metrics"]["recall"] == pytest.approx(
        {"estimate": 0, "low": 0, "high": 1 - 0.025**0.1, "baseline": 0}
    )
    assert [(own["name"], own["counts"]["fn"]) for own in found["groups"]] == [(7, 10), (8, 0)]
    many = prlib.report(["a", "b", "c"], ["a", "b", "b"]).to_dict()
    assert json.loads(json.dumps(many, allow_nan=False)) == many and many["threshold"] is None
    assert many["counts"]["fp"] == [0, 1, 0] and many["classes"][2]["name"] == "c"


def test_a_gap_in_false_alarms_is_found_and_many_equal_groups_show_none():
    rng = np.random.default_rng(0)
    y, groups = np.tile([0, 1], 2500), np.arange(5000) // 100
    scores = rng.random(5000) * 0.625 + 0.375 * y
    assert not any("clearly" in text for text in prlib.report(y, scores, groups=groups).warnings)
    scores[(groups == 7) & (y == 0)] = 0.9
    said = prlib.report(y, scores, groups=groups).warnings
    assert [text[:39] for text in said] == ["Specificity is clearly lower in group 7"]
