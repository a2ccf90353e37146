"""Thresholds are chosen on other rows than those that judge them."""

import numpy as np
import pytest

import prlib
from prcli.report.decision import halves, threshold_for
from prcli.report.examples import examples_in
from prcli.report.options import Options
from prcli.report.table import FileTable
from prlib.data import load
from tests.report.samples import CLEAN, PERSON, A, Y, numbers_of, saved

DATA = load("hospital")
TUNING, TEST = DATA[DATA.split == "validation"], DATA[DATA.split == "test"]
COSTS = "--fp-cost 1 --fn-cost 8"


def columns(rows):
    return {"label": rows.y_true, "basic": rows.basic, "full": rows.full, "split": rows.split}


@pytest.mark.parametrize("in_a_file", [False, True])
def test_each_model_gets_its_cheapest_threshold(report, tmp_path, in_a_file):
    (tmp_path / "v.csv").write_bytes(saved(columns(TUNING)))
    rows, tune = (TEST, "v.csv") if in_a_file else (DATA, "split=validation")
    found = report(columns(rows), f"--score basic --score full {COSTS} --tune {tune}")
    for own in found["models"]:
        every = prlib.sweep(TUNING.y_true, getattr(TUNING, own["name"]))
        assert own["threshold"] == every.cheapest(fp_cost=1, fn_cost=8).threshold
        right = prlib.report(TEST.y_true, getattr(TEST, own["name"]), threshold=own["threshold"])
        assert numbers_of(own) == numbers_of(right.to_dict())
        cost = 100 * (right.counts.fp + 8 * right.counts.fn) / right.counts.n
        assert own["metrics"]["cost"]["estimate"] == pytest.approx(cost)


def test_the_halves_share_no_cluster_and_lose_no_row():
    table = FileTable(saved({"label": Y, "score": np.arange(120), "id": PERSON}))
    examples = examples_in(table, None, Options(cluster=["id"], threshold=0))
    first, second = (own.models[0].scores.astype(int) for own in halves(examples))
    assert sorted([*first, *second]) == list(range(120)) and len(first) == 60
    assert not set(PERSON[first]) & set(PERSON[second])
    assert list(halves(examples)[0].models[0].scores) == list(first)


@pytest.mark.parametrize("visits", [1, 4])
@pytest.mark.slow
def test_a_required_recall_is_met_nineteen_times_in_twenty(visits):
    rng, met = np.random.default_rng(0), []
    options = Options(recall=0.8, cluster=["id"], scores_for="1")
    for _ in range(100):
        scores = rng.random(80).repeat(visits)  # so that the true recall is 1 less the threshold
        rows = {"label": np.arange(80).repeat(visits) > 9, "score": scores}
        examples = examples_in(FileTable(saved(rows | {"id": scores})), None, options)
        met.append(1 - threshold_for(examples.models[0], examples, options))
    assert np.mean(np.array(met) >= 0.8) >= 0.92 and np.mean(met) < 0.93


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--fp-cost 1", "Give both"),
        ("--recall 80", "between 0 and 1"),
        ("--recall 0.999", "rows to choose on"),
        ("--recall 0.8 --threshold 0.2", "Give one way"),
        ("--tune p.csv", "needs costs"),
        (f"{COSTS} --tune p.csv", "are those to report on"),
        (f"{COSTS} --tune site=Nord --where site=Nord --where site=Köln", "Leave them out"),
        (f"{COSTS} --tune site=Nord --cluster who", "Keep each cluster on one side"),
    ],
)
def test_what_cannot_be_chosen_is_refused(run, options, words):
    assert words in run(CLEAN | {"who": PERSON}, options, status=2)


def test_an_id_on_both_sides_is_asked_about(run):
    columns = CLEAN | {"no": np.arange(120) % 60, "year": np.arange(120) // 60}
    assert "--ignore no" in run(columns, f"{COSTS} --tune year=0", status=2)
    assert "60 other rows" in " ".join(run(columns, f"{COSTS} --tune year=0 --ignore no").split())


def test_some_of_the_same_rows_in_another_order_are_refused(run, tmp_path):
    scores = np.random.default_rng(0).random(120)
    (tmp_path / "v.csv").write_bytes(saved({"label": Y[::-2], "score": scores[::-2]}))
    said = run({"label": Y, "score": scores}, f"{COSTS} --tune v.csv", status=2)
    assert "are those to report on" in said


def test_a_number_is_read_as_it_is_typed(run, model, capsys):
    assert model({"label": Y, "score": A}, "--threshold 0,3")["threshold"] == 0.3
    with pytest.raises(SystemExit):
        run(CLEAN, "--fp-cost 1 --fn-cost 1,000")
    assert "thousands" in capsys.readouterr().err
