"""`marks.csv` and `prlib export`, on folders that releases have stored."""

import json
import shutil

import pytest

from prlib.cli import main
from tests.grader.classroom import save, text
from tests.grader.running import class_of, fill_in, graded, prlib, scores, table
from tests.grader.test_gradebook import CANVAS, saved
from tests.notebooks import BOOK, ROOT

STORED = ROOT / "tests" / "stored"
HEADER = "student,check,points,comment,answer\n"


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(STORED / "results-1", tmp_path / "out")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(STORED / "graded-by-1.0", tmp_path / "old")


def export(folder):
    return main(["export", str(folder)])


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


def test_stored_results_and_marks_open(out):
    typed = (out / "marks.csv").read_bytes()
    assert export(out) == 0 and (out / "marks.csv").read_bytes() == typed
    assert scores(table(out)) == {"núñezzoë": 6, "odeben": 3.2, "parkcy": None, "ruizana": 5.5}


def test_a_note_without_a_title_is_no_comment(out):
    save(out / "marks.csv", b"student;check;points\nruizana;why;1;copied from Ben?\n")
    assert export(out) == 0 and "copied from" in (out / "marks.csv").read_text("utf-8")
    assert "copied from" not in (out / "feedback" / "ruizana.html").read_text("utf-8")


@pytest.mark.parametrize(
    "form",
    [
        {"delimiter": ";", "mark": ",", "encoding": "cp1252"},
        {"encoding": "utf-8", "end": "\r"},
        {"delimiter": "\t", "encoding": "utf-16"},
    ],
    ids=str,
)
def test_marks_are_read_and_added_to_however_they_were_saved(out, form):
    rows = [["Week 3"], [], ["Points ", "STUDENT", "Check", "Comment", "Marked by"]]
    rows += [["1.5", " Núñezzoë", "WHY", "Très bien; merci,", "me"], ["", "", "", "", ""]]
    save(out / "marks.csv", saved(rows, **form))
    assert export(out) == export(out) == 0
    assert scores(table(out))["núñezzoë"] == 4.5
    assert "Très bien; merci," in (out / "feedback" / "núñezzoë.html").read_text("utf-8")
    data = (out / "marks.csv").read_bytes()
    kept = data.decode("utf-8-sig" if data.startswith(b"\xef") else form["encoding"])
    assert "Week 3" in kept and "Très bien; merci," in kept and kept.count("ruizana") == 1


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("ruizanna,why,1", "row 2: there is no student 'ruizanna'"),
        ("ruizana,who,,Good", "row 2: the check 'who'"),
        ("\nruizana,why,3.5", "row 3: the points are '3.5', and must be from 0 to 3"),
        ("ruizana,why,50%", "row 2: the points"),
        ("ruizana,why,-1", "row 2: the points"),
        ("ruizana,late,0.2", "write 20 for a fifth"),
        ("ruizana,,7", "from 0 to 6"),
        ("ruizana,why,02. Mai", "row 2: the points"),
        ("ruizana,why,1\nruizana,why,2", "row 3: an earlier row gives 1"),
        ("ruizana,why,2,5", "row 2: put quotation marks"),
        ("ruizana,why,2,Good, but short", "row 2: put quotation marks"),
        ('ruizana,why,2,"Good\nodeben,why,1', "line 2: a quotation mark"),
    ],
)
def test_a_typo_names_its_row_and_changes_nothing(out, capsys, rows, words):
    assert export(out) == 0
    save(out / "marks.csv", f"{HEADER}{rows}\n".encode())
    before = contents(out)
    assert export(out) == 2 and words in capsys.readouterr().err
    assert contents(out) == before


def test_a_name_that_a_code_page_has_garbled_stops_the_export(out, capsys):
    save(out / "marks.csv", f"{HEADER}nÃºÃ±ezzoë,why,1,Très bien,\n".encode("cp1252"))
    before = contents(out)
    assert export(out) == 2 and "CSV UTF-8" in capsys.readouterr().err and contents(out) == before


def test_a_comment_that_can_be_read_in_several_ways_stops_the_export(out, capsys):
    save(out / "marks.csv", f"{HEADER}ruizana,why,1,Zoë and Chloè,\n".encode("mac-roman"))
    assert export(out) == 2 and "several ways" in capsys.readouterr().err


def test_marks_become_utf_8_to_take_a_name_that_their_code_page_lacks(out):
    answer = '"' + "| да | нет |\n" * 50 + '"'
    typed = f"student;check;points;comment;answer\r\nruizana;why;2;Хорошая работа;{answer}\r\n"
    save(out / "marks.csv", typed.encode("cp1251"))
    assert export(out) == 0
    assert "Хорошая работа" in (out / "feedback" / "ruizana.html").read_text("utf-8")
    kept = (out / "marks.csv").read_bytes().decode("utf-8-sig")
    assert kept.startswith(typed) and "núñezzoë;why;" in kept


def test_results_are_saved_again_with_all_that_they_had(out):
    def stored():
        return json.loads((out / "results.json").read_bytes(), parse_float=str)

    def is_in(old, new):
        if isinstance(old, dict):
            return all(is_in(value, new[key]) for key, value in old.items())
        return old == new

    before, book = stored(), save(out.parent / "book.csv", saved(CANVAS))
    del before["format"], before["gradebook"]
    assert main(["export", str(out), "--gradebook", str(book), "--column", "Set 3"]) == 0
    assert is_in(before, stored()) and stored()["format"] == 2


def test_an_edited_output_is_kept_and_the_instructors_own_files_stay(out, capsys):
    assert export(out) == 0
    mine, edited = save(out / "feedback" / "mine.txt", b"mine"), save(out / "grades.csv", b"edited")
    assert export(out) == 0 and "grades.csv. Changes to grades belong" in capsys.readouterr().err
    assert mine.exists() and (out / "earlier" / "1" / edited.name).read_bytes() == b"edited"


@pytest.mark.parametrize(
    ("data", "words"),
    [(b'{"format": 3}', "later"), (b'{"form', "damaged"), (b'{"format": 1}', "damaged")],
)
def test_results_that_cannot_be_read_are_left_alone(out, capsys, data, words):
    save(out / "results.json", data)
    before = contents(out)
    assert export(out) == 2 and words in capsys.readouterr().err and contents(out) == before


def test_a_folder_from_version_1_0_opens_with_its_feedback(old):
    rows = table(old)
    assert export(old) == 0 and table(old) == rows
    assert "counts as 1" in (old / "feedback" / "two_slips.html").read_text("utf-8")


@pytest.mark.slow
def test_edits_to_such_a_folder_become_marks_and_outlast_a_regrade(old):
    edited = (old / "grades.csv").read_bytes().replace(b"cut_short,,", b"cut_short,2,")
    save(old / "grades.csv", edited.replace(b"all_right,6,6,graded,1", b"all_right,6,6,graded,0"))
    before = scores(table(old)) | {"all_right": 5}
    assert scores(graded(1, BOOK / "sample_class.zip", "--timeout", 2, out=old)) == before
    assert before["cut_short"] == 2


@pytest.mark.slow
def test_an_old_copy_saved_over_the_marks_stops_every_command(tmp_path):
    master = [text("# check why (2 points, by hand)\nWhy?")]
    class_of(tmp_path, master, {"ana": [text("Why?"), text("Because.")]})
    out, marks = tmp_path / "out", tmp_path / "out" / "marks.csv"
    old = marks.read_bytes()
    fill_in(marks, ("ana", "why", "2"))
    assert prlib("export", out).returncode == 0
    marks.write_bytes(old)
    regrade = ("grade", tmp_path / "set" / "master.ipynb", "--out", out)
    for command in (("export", out), ("mark", out, "--no-browser"), regrade):
        assert "lost the marks of ana (why)" in prlib(*command).stderr
    assert table(out)["ana"]["score"] == "2"
    (out / "earlier" / "last-marks.csv").unlink()
    assert prlib("export", out).returncode == 0 and table(out)["ana"]["status"] == "review"
