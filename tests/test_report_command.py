"""`prlib report`: from a CSV file, however it was saved, to the report that Python gives."""

import csv
import io
import os
import tracemalloc

import numpy as np
import pytest

import prlib
from prlib.cli import main
from prlib.data import load

RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=120)
A, B = ((0.25 * Y + 0.7 * RNG.random(120)).round(2) for _ in range(2))
SITE, PERSON, WEIGHT = (
    np.where(RNG.random(120) < 0.5, "Köln", "Nord"),
    np.arange(120) // 3,
    9 - 8 * Y,
)


def saved(columns, delimiter=",", encoding="utf-8", end="\n", above=()):
    text = io.StringIO()
    rows = [*above, list(columns), *zip(*columns.values())]
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.fixture
def run(tmp_path, capsys):
    def report(data, *options, status=0):
        (tmp_path / "p.csv").write_bytes(data)
        assert main(["report", str(tmp_path / "p.csv"), *map(str, options)]) == status
        return capsys.readouterr()[status > 0]

    return report


CLEAN = {"label": Y, "score": A, "site": SITE}
COMMAS = CLEAN | {"score": [str(x).replace(".", ",") for x in A]}
FORMS = {
    "clean": saved(CLEAN),
    "code between tabs": saved({"code": ["def f():\n\t\t\treturn"] * 120} | CLEAN, "\t"),
    "savetxt": saved(CLEAN | {"label": [f"{y:.18e}" for y in Y]}),
    "German Excel": saved(COMMAS, ";", "cp1252", "\r\n"),
    "quoted commas": saved(COMMAS, encoding="utf-8-sig"),
    "UTF-16": saved(CLEAN, "\t", "utf-16", "\r"),
    "titled": saved(CLEAN, above=[["Run 3", "", ""], [], ["", "", ""]]) + b"\n,,\n",
    "index": saved({"": range(120), " Label ": Y * 1.0, "SCORE": A, "Site": SITE}),
    "TRUE and %": saved(
        CLEAN | {"label": np.where(Y, "TRUE", " false"), "score": [f"{x:.0%}" for x in A]}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_saved_form_gives_the_same_report(run, form):
    assert str(prlib.report(Y, A, groups=SITE)) in run(FORMS[form], "--group", "site")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (("спам", "письмо"), "cp1251"),
        (("fałsz", "prawda"), "cp1250"),
        (("refusé", "accepté"), "cp1252"),
        (("迷惑メール", "通常"), "cp932"),
    ],
)
def test_classes_in_a_code_page(run, words, encoding):
    data = saved({"label": np.where(Y, *words), "score": A}, encoding=encoding)
    assert str(prlib.report(Y, A)) in run(data, "--positive", words[0])


def test_columns_that_are_not_used_are_not_held(run):
    features = {f"feature {k}x": np.tile(B, 20) for k in range(300)}
    data = saved({"label": np.tile(Y, 20), "prediction": np.tile(Y, 20)} | features)
    run(FORMS["clean"])  # so that what it imports is not counted
    tracemalloc.start()
    said = run(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "2,400 examples" in said and peak < 5 * len(data)


def test_a_case_control_sample_and_patients_with_several_visits(run):
    words = np.where(Y, np.where(PERSON % 2, "Ill", "ill "), "well")
    data = saved({"outcome": words, "risk": A, "weight": WEIGHT, "patient_id": PERSON})
    plain = run(data, "--positive", "ILL")
    assert "--weight" in plain and "--cluster" in plain and 'in column "risk"' in plain
    said = run(data, "--positive", "ill", "--weight", "weight", "--cluster", "patient_id")
    assert str(prlib.report(Y, A, sample_weight=WEIGHT, clusters=PERSON)) in said


def test_ten_classes(run, tmp_path):
    digits = load("digits")[:400]
    columns = {"y_true": digits.y_true} | {f"p_{k}": digits.weak[:, k] for k in range(10)}
    said = run(saved(columns), "--out", tmp_path / "r.html")
    assert str(prlib.report(digits.y_true.astype(str), digits.weak)) in said
    assert "Reliability diagram" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("prefix", ["", "p_"])
def test_a_class_that_is_never_the_actual_one_keeps_its_column(run, prefix):
    digits = load("digits")[:300]
    rows = digits[digits.y_true < 9]
    columns = {"label": rows.y_true, "flag": rows.y_true % 2, f"{prefix}max": rows.weak.max(axis=1)}
    said = run(saved(columns | {f"{prefix}{k}": rows.weak[:, k] for k in range(10)}))
    assert "10 classes" in said and "probability of 0" not in said
    assert (
        f"{np.mean(rows.weak.argmax(axis=1) == rows.y_true):.3f}" in said.split("accuracy")[1][:20]
    )


def test_numbered_inputs_are_not_taken_for_the_scores_of_classes(run):
    said = run(saved({"x0": B, "x1": B[::-1], "x2": B, "label": Y, "score": A}))
    assert str(prlib.report(Y, A)) in said
    assert str(prlib.report(Y, A)) in run(saved({"is_0": 1 - Y, "is_1": Y, "label": Y, "p": A}))


def test_a_mark_for_no_answer_and_a_threshold_out_of_range(run):
    answers = np.where(np.arange(120) < 6, -1, Y)
    assert "never the actual class: '-1'" in run(saved({"label": Y, "prediction": answers}))
    assert "flags nothing" in " ".join(run(FORMS["clean"], "--threshold", 30).split())


def test_spellings_that_were_merged_are_named(run):
    codes = np.array(["1.1", "1.10", "2.1"])[PERSON % 3]
    said = " ".join(run(saved({"label": codes, "prediction": codes})).split())
    assert "the same: '1.1 = 1.10'" in said and "count as" not in run(FORMS["clean"])


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"label": A >= 0.5, "is_fraud": Y}, "the model's own answers"),
        ({"model": np.arange(120) % 2}, 'pools the 2 values of "model"'),
        ({"count": WEIGHT}, "write each row that many times"),
        ({"score": np.maximum(A, 1 - A)}, "confidence in the predicted class"),
    ],
)
def test_a_file_that_may_mean_something_else(run, columns, words):
    assert words in " ".join(run(saved(CLEAN | columns)).split())
    assert words not in " ".join(run(saved(CLEAN)).split())


def test_votes_are_scores_though_they_look_like_the_classes(run):
    y = np.arange(120) % 4
    votes = np.random.default_rng(0).multinomial(3, np.eye(4)[y] * 0.6 + 0.1)
    data = saved({"label": y} | {f"votes_{k}": votes[:, k] for k in range(4)})
    assert "Each class has a column" in run(data)
    one = "--score", "votes_2", "--positive", 2
    assert "--positive was not used" in run(data, *one)
    said = run(data, *one, "--threshold", 2)
    assert str(prlib.report(y == 2, votes[:, 2], threshold=2)) in said
    assert "may be predicted classes" in said


def test_tiny_scores_are_no_classes(run):
    scores = np.where(Y, 1, np.where(PERSON % 2, 1e-20, 0))
    assert str(prlib.report(Y, scores)) in run(saved({"label": Y, "score": scores}))


def test_answers_that_are_no_class(run):
    answers = np.where(np.arange(120) < 6, "I cannot say", np.where(Y, "Yes", "No"))
    said = run(saved({"label": np.where(Y, "yes", "no"), "prediction": answers}))
    assert "0.950" in said and "never the actual class: 'I cannot say'" in said


def test_two_models_are_compared_on_a_page_that_keeps_text_as_text(run, tmp_path):
    name = "<script>alert(1)</script>"
    data = saved({"label": Y, name: A, "b": B, "site": np.where(PERSON % 2, name, "x")})
    said = run(
        data, "--score", name, "--score", "b", "--group", "site", "--out", tmp_path / "r.html"
    )
    for gap in (prlib.compare_auc(Y, A, B), prlib.compare(prlib.average_precision, Y, A, B)):
        assert f"{gap.low:.3f} to {gap.high:.3f}" in said
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count("<svg") == 3 and "&lt;script" in page
    assert not any(outside in page for outside in ("<script", "http", "src="))


@pytest.mark.parametrize("as_words", [False, True])
def test_a_comparison_is_the_one_that_python_gives(run, as_words):
    rng = np.random.default_rng(0)
    y, person = np.arange(400) < 200, np.arange(400) // 2
    a, b = (np.where(y, rng.random(400) > miss, rng.random(400) < 0.3) for miss in (0.01, 0.3))
    gap = prlib.compare(prlib.accuracy, y, a, b, clusters=person)
    given = {"label": y, "a": a, "b": b}
    columns = {
        name: np.where(own, "ill", "well") if as_words else own * (1 if own is y else 0.9)
        for name, own in given.items()
    }
    said = run(saved(columns | {"id": person}), "--score", "a", "--score", "b", "--cluster", "id")
    assert f"{gap.low:.3f} to {gap.high:.3f}" in said.rpartition("difference")[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("label,score\n1,0.5\n\n0,\n", 'Line 4, column "score": the value is missing'),
        ("label,score\n1,0.5\n0,nan\n", 'Line 3, column "score": the value is missing'),
        ("label,score\n1,0.5\nNA,0.2\n", 'Line 3, column "label": the value is missing'),
        ("label,score\n1,0.5\n0,high\n", "Line 3, column \"score\": 'high' is not a number"),
        ("label,score\n1,0.5\n0,0,2\n1,0.3\n", "Line 3 has 3 cells"),
        ('label,score\n1,"0.5\n0,0.2\n', "line 2: a quotation mark"),
        ('label,score\n1,"1,250"\n0,20\n', "may or may not be thousands"),
        ("label;score;n\n1;1.200;0,5\n0;20;0,1\n", "may or may not be thousands"),
        ("label;score;version;n\n1;1.200;2.1;0,5\n0;20;2.1;0,1\n", "may or may not be thousands"),
        ("label,logit_0,logit_1\n1,2.5,3\n0,-1,-2\n", "their difference"),
        ("label,s_a,s_b,s_c,s_max\na,3,1,2,3\nb,1,4,2,4\nc,1,2,5,5\n", "once for every class"),
        ("label,prediction\n1,yes\n0,no\n", "neither scores nor the actual classes"),
        ("label,score\n1,NA\n0,\n1,0.2\n", "missing, in 2 of 3 rows"),
        ("label,score\nill,0.5\nwell,0.2\n", "--positive. Column \"label\" has: 'ill', 'well'"),
        ("a,b,c\n1,0.5,0.1\n", "--label. It has: a, b, c"),
        ("label,b,c\n1,0.5,0.1\n", "--score. It has: label, b, c"),
        ("1,0.5\n0,0.2\n", "should name the columns"),
        ("", "needs a row of column names"),
        ('{"label": 1, "score": 0.5}\n', "is JSON"),
        ('label\tscore\ttext\n1\t.9\t"Go\n0\t.2\tto\n1\t.7\tbed"\n', "everything up to line 4"),
        ("label,m1,m2,m3\n1,1,1,2\n2,2,3,2\n3,3,3,3\n", "which column holds the scores"),
        ("PK\x03\x04", "plain CSV"),
    ],
)
def test_a_fault_is_named(run, text, words):
    assert words in run(text.encode(), status=2)


def test_a_large_file_is_refused_and_the_file_is_not_overwritten(run, capsys, tmp_path):
    assert "would replace" in run(FORMS["clean"], "--out", tmp_path / "p.csv", status=2)
    os.truncate(tmp_path / "p.csv", 250 * 2**20 + 1)
    assert main(["report", str(tmp_path / "p.csv")]) == 2
    assert "larger than the limit of 250 MB" in capsys.readouterr().err
