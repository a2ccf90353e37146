"""However a file was saved, it gives the same report, or a message that names the fault."""

import gzip
import io
import json
import os
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import prlib
from prlib.cli import main
from tests.report.samples import CLEAN, SITE, A, B, Y, numbers_of, saved


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


FRAME = pd.DataFrame(CLEAN)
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
    "workbook": written(lambda file: FRAME.to_excel(file, startrow=2, engine="openpyxl")),
    "Parquet": written(FRAME.astype({"score": "float32", "site": "category"}).to_parquet),
    "Parquet with bytes": written(FRAME.assign(digest=b"\xff", lists=[[1]] * 120).to_parquet),
    "JSON Lines": FRAME.to_json(orient="records", lines=True).encode(),
    "JSON": json.dumps(FRAME.to_dict("records"), indent=1).encode(),
    "gzip": gzip.compress(saved(CLEAN)),
    "TRUE and %": saved(
        CLEAN | {"label": np.where(Y, "TRUE", " false"), "score": [f"{x:.0%}" for x in A]}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_saved_form_gives_the_same_report(model, form):
    found = model(FORMS[form], "--group site")
    assert numbers_of(found) == numbers_of(prlib.report(Y, A).to_dict())
    assert [(g["name"], g["examples"]) for g in found["groups"]] == list(
        zip(*np.unique(SITE, return_counts=True))
    )


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (("спам", "письмо"), "cp1251"),
        (("fałsz", "prawda"), "cp1250"),
        (("refusé", "accepté"), "cp1252"),
        (("迷惑メール", "通常"), "cp932"),
    ],
)
def test_classes_in_a_code_page(model, words, encoding):
    data = saved({"label": np.where(Y, *words), "score": A}, encoding=encoding)
    assert model(data, f"--positive {words[0]}")["counts"] == prlib.report(Y, A).to_dict()["counts"]


def test_a_workbook_with_two_sheets(run, model):
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as book:
        FRAME[:50].to_excel(book, sheet_name="first try")
        FRAME.to_excel(book, sheet_name="final")
    assert "add: --sheet 'first try'" in run(file.getvalue(), status=2)
    assert sum(model(file.getvalue(), "--sheet final")["counts"].values()) == 120


def test_the_truth_in_a_second_file(run, model, tmp_path):
    order, predictions = np.random.default_rng(0).permutation(120), {"id": range(120), "score": A}
    (tmp_path / "t.csv").write_bytes(saved({"id": order * 1.0, "label": Y[order]}))
    joined = model(predictions, "--truth t.csv")
    assert numbers_of(joined) == numbers_of(prlib.report(Y, A).to_dict())
    said = run({"id": range(2, 120), "score": A[2:]}, "--truth t.csv", 2)
    assert 'p.csv has no row whose "id" is' in said and ("0, 1" in said or "1, 0" in said)
    said = run({"id": range(1, 121), "score": A}, "--truth t.csv", 2)
    assert 't.csv has no row whose "id" is 120' in said


def test_conditions_on_both_files_that_no_row_meets(run, tmp_path):
    (tmp_path / "t.csv").write_bytes(saved({"id": range(120), "label": Y, "half": Y}))
    predictions = {"id": range(120), "score": A, "batch": Y}
    assert "No row meets" in run(predictions, "--truth t.csv --where half=1 --where batch=0", 2)
    assert "No row meets" in run(predictions, "--truth t.csv --where half=1 --where label=0", 2)


def test_a_submission_whose_column_is_called_as_the_truths(run, model, tmp_path):
    (tmp_path / "t.csv").write_bytes(saved({"id": range(120), "target": Y}))
    submission = {"id": range(120), "target": A}
    assert "add: --score target" in run(submission, "--truth t.csv", 2)
    found = model(submission, "--truth t.csv --score target")
    assert numbers_of(found) == numbers_of(prlib.report(Y, A).to_dict())


def test_columns_that_are_not_used_are_not_held(run):
    features = {f"feature {k}x": np.tile(B, 20) for k in range(300)}
    data = saved({"label": np.tile(Y, 20), "prediction": np.tile(Y, 20)} | features)
    run(FORMS["clean"])  # so that what it imports is not counted
    tracemalloc.start()
    said = run(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "2,400 examples" in said and peak < 5 * len(data)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("label,score\n1,0.5\n\n0,\n", 'line 4, column "score": the value is missing'),
        ("label,score\n1,0.5\n0,nan\n", 'line 3, column "score": the value is missing'),
        ("label,score\n1,0.5\nNA,0.2\n", 'line 3, column "label": is "NA" a class?'),
        ("label,score\n1,0.5\n0,high\n", "line 3, column \"score\": 'high' is not a number"),
        ("label,score\n1,0.5\n0,0,2\n1,0.3\n", "line 3 has 3 cells"),
        ('label,score\n1,"0.5\n0,0.2\n', "line 2: a quotation mark"),
        ('label,score\n1,"1,250"\n0,20\n', "may or may not be thousands"),
        ("label;score;x\n1;1.200;0,5\n0;20;0,1\n", "may or may not be thousands"),
        ("label;score;version;x\n1;1.200;2.1;0,5\n0;20;2.1;0,1\n", "may or may not be thousands"),
        ("label,score\n1,NA\n0,\n1,0.2\n", "missing, in 2 of 3 rows"),
        ("1,0.5\n0,0.2\n", "should name the columns"),
        ("cat,dog\ndog,dog\ncat,cat\n", "should name the columns"),
        ("", "needs a row of column names"),
        ('{"label": 1, "score": 0.5}\n{"label": 0\n', "line 2: JSON must"),
        ('label\tscore\ttext\n1\t.9\t"Go\n0\t.2\tto\n1\t.7\tbed"\n', "everything up to line 4"),
        ("PK\x03\x04", "is no table"),
        ("%PDF-1.7\n1 0 obj\n", "is no table"),
        ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is no table"),
        ("<!DOCTYPE html>\n<p>label,score\n1,0.5\n", "is no table"),
        ("\x1f\x8b\x08\0", "cut short or damaged"),
        ("PAR1 and no more", "cut short or damaged"),
    ],
)
def test_a_fault_is_named(run, text, words):
    assert words in run(text.encode("latin-1"), status=2)


def test_a_large_file_is_refused_and_the_file_is_not_overwritten(run, capsys, tmp_path):
    assert "would replace" in run(FORMS["clean"], "--out p.csv", status=2)
    os.truncate(tmp_path / "p.csv", 250 * 2**20 + 1)
    assert main(["report", str(tmp_path / "p.csv")]) == 2
    assert "larger than the limit of 250 MB" in capsys.readouterr().err
