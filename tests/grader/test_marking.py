"""`prlib mark`, through the requests that its page makes."""

import csv
import io
import json
import shutil
import signal
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from filelock import FileLock

from prlib.cli import main
from tests.grader.classroom import code, save, solution, text
from tests.grader.marking import STORED, command, fetch, served
from tests.grader.running import class_of, fill_in, rows_of, scores, table
from tests.grader.test_gradebook import saved

MISSES = "2 points: Says that it misses most of the ill."


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(STORED / "marked-2", tmp_path / "out")


@pytest.fixture
def marks(out):
    return out / "marks.csv"


@pytest.fixture
def tab(out):
    with served(out) as tab:
        tab.find("99% accurate")
        yield tab


def row(marks, student="parkcy"):
    return next(own for own in rows_of(marks) if own["student"] == student)


def test_stored_ticks_and_comments_open(tab):
    tab.find("misses eight")
    assert tab.ticked == [MISSES] and tab.comment == "Compare it with:\n- flagging nobody"
    assert tab.rubric[1:] == ["1 point: Compares it with flagging nobody."]


@pytest.mark.parametrize("stored", ["results-1", "results-2"])
def test_earlier_folders_open_whole(tmp_path, stored):
    out = shutil.copytree(STORED / stored, tmp_path / "old")
    before = rows_of(out / "marks.csv")
    with served(out) as tab:
        page = tab.show()
        assert "recall is 0.2" in page and "<b>3</b> of 4 marked" in page and "prlib grade" in page
        assert page.count("Is this a good test?") == 1 and "# check" not in page
        tab.save("1.5")
    assert rows_of(out / "marks.csv") == [r | {"points": r["points"] or "1.5"} for r in before]


def test_a_folder_without_answers_says_what_to_run(tmp_path, capsys):
    assert main(["mark", str(shutil.copytree(STORED / "graded-by-1.0", tmp_path / "old"))]) == 2
    assert "First run: prlib grade MASTER SUBMISSIONS --out" in capsys.readouterr().err


@pytest.mark.parametrize(
    "form",
    [{}, {"delimiter": ";", "encoding": "cp1252"}, {"delimiter": "\t", "encoding": "utf-16"}],
    ids=str,
)
def test_a_save_changes_its_own_row_alone(tab, marks, form):
    rows = [["Week 3"], ["By", "Points", "Student", "Check", "Comment", "Answer"]]
    rows += [
        ["me", "1", "núñezzoë", "why", "Très réussi, à côté", ""],
        ["Jo", "", "parkcy", "why", "", ""],
    ]
    rows += [["", "4", "smithjo", "", "", ""], ["ask about this", "", "", "", "", ""]]
    form = {"delimiter": ",", "encoding": "utf-8-sig"} | form
    save(marks, saved(rows, **form))
    assert tab.save("2.5", "Voilà", [MISSES])["isMarked"]
    rows[1].append("ticked")
    points = "2,5" if form["delimiter"] == ";" else "2.5"
    rows[3] = ["Jo", points, "parkcy", "why", "Voilà", "Yes, since it is 99% accurate.", MISSES]
    written = io.StringIO(marks.read_bytes().decode(form["encoding"]), newline="")
    assert list(csv.reader(written, delimiter=form["delimiter"])) == rows


@pytest.mark.parametrize("comment", ["=1+1", "- a\n- b;=c", "5", "1/2", "'Tis", 'a, "b"', "中文"])
def test_a_comment_stays_text_and_comes_back_the_same(tab, marks, comment):
    tab.save("2", comment)
    assert not any(line[0] in "=+-@" for line in row(marks)["comment"].split("\n"))
    tab.show()
    assert tab.comment == comment


@pytest.mark.parametrize("points", ["3.5", "-1", "two"])
def test_impossible_points_are_not_saved(tab, marks, points):
    assert "from 0 to 3" in tab.save(points)["fault"] and not row(marks)["points"]


def test_a_row_that_was_edited_meanwhile_is_asked_about(tab, marks):
    fill_in(marks, ("parkcy", "why", "1", "Theirs"), ("katzeli", "why", "0"))
    reply = tab.save("2", "Mine")
    assert "Theirs" in reply["both"] and "Mine" in reply["both"] and row(marks)["points"] == "1"
    tab.place["seen"] = reply["seen"]
    tab.save("2", "Mine")
    assert (row(marks)["points"], row(marks, "katzeli")["points"]) == ("2", "0")


def test_two_rows_for_one_answer_become_one_mark(tab, marks):
    save(marks, b"student,check,points,comment\nparkcy,why,1,First\nparkcy,why,,Second\n")
    tab.show()
    tab.save("2", tab.comment)
    assert [(r["points"], r["comment"]) for r in rows_of(marks)] == [
        ("2", "First\nSecond"),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("marks.csv", b""),
        ("marks.csv", b'student,check,points,comment\nliwei,why,2,"Cut sho'),
        ("marks.csv", b"student,check,points\nruizanna,why,1\n"),
        (".~lock.marks.csv#", b"open"),
    ],
)
def test_nothing_is_saved_to_a_file_in_use_or_with_a_typo(tab, out, marks, name, data):
    whole = marks.read_bytes()
    before = save(out / name, data) and marks.read_bytes()
    assert "ruiz" not in tab.save("2")["fault"] and marks.read_bytes() == before
    (out / name).unlink()
    save(marks, whole)
    assert tab.save("2")["isMarked"]


def test_nothing_is_saved_while_the_folder_is_graded(tab, out):
    with FileLock(out / ".lock"):
        assert "Another prlib command" in tab.save("2")["fault"]


def test_marks_that_an_old_copy_was_saved_over_can_be_put_back(tab, marks):
    old = marks.read_bytes()
    tab.save("2", "Mine")
    save(marks, old)
    fill_in(marks, ("katzeli", "why", "0"))
    assert "saved over 1 of the marks" in tab.show() and "fault" in tab.ask("export")
    tab.ask("settle", putBack=True)
    assert (row(marks)["comment"], row(marks, "katzeli")["points"]) == ("Mine", "0")
    assert "saved over" not in tab.show()


def test_several_marks_are_put_back_at_once(tab, marks):
    old = marks.read_bytes()
    tab.save("2", "Très bien", [MISSES])
    tab.find("misses eight")
    tab.save("0.5")
    given = rows_of(marks)
    save(marks, old)
    assert "fault" not in tab.ask("settle", putBack=True) and rows_of(marks) == given


def test_a_mark_never_passes_to_a_new_answer(tab, out, marks):
    tab.save("2", ticked=[MISSES])
    results = out / "results.json"
    save(results, results.read_bytes().replace(b"99% accurate.", b"99% accurate? No."))
    assert tab.save("3")["isFinal"] and row(marks)["points"] == "2"
    assert "changed after you gave it" in tab.show() and not tab.ticked
    assert not tab.save(comment="Better")["isMarked"] and row(marks)["ticked"] == MISSES
    assert tab.ask("export") and scores(table(out))["parkcy"] is None
    assert tab.save("3", "Better")["isMarked"]
    assert tab.ask("export") and scores(table(out))["parkcy"] == 3


def test_a_tick_outlasts_its_line_of_the_rubric(tab, out):
    results = out / "results.json"
    save(results, results.read_bytes().replace(b"Says that it misses", b"Sees that it misses"))
    assert "No longer in the rubric" in tab.find("misses eight") and tab.ticked == [MISSES]


def test_hidden_names_are_nowhere(tab, out, marks):
    fill_in(marks, ("ruizana", "why", "3", "Well done, Ana."))
    students = json.loads((out / "results.json").read_bytes())["submissions"]
    pages = fetch(tab.address).read().decode() + "".join(tab.each())
    assert not [name for name in [*students, "Ana", "Ruiz", "ana@", "Zoë", "2010"] if name in pages]
    tab.find("a test costs")
    tab.save("3", f"{tab.comment} Truly.")
    assert row(marks, "ruizana")["comment"] == "Well done, Ana. Truly."
    tab.names = True
    order = [page.partition('id="whose">')[2].partition(":")[0] for page in tab.each()]
    assert sorted(order) == sorted(students) != order


def test_every_request_needs_the_token_and_our_own_host(tab):
    root, other = tab.address.rsplit("/", 2)[0], {"Host": "localhost"}
    assert root.startswith("http://127.0.0.1:")
    requests = [Request(f"{root}/{path}") for path in ("", "marking.js", "wrong/", "wrong/show")]
    requests += [Request(f"{root}/wrong/save", b"{}"), Request(tab.address, headers=other)]
    for request in [*requests, Request(f"{tab.address}show", b"{}", other)]:
        with pytest.raises(HTTPError, match="403"):
            fetch(request)
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{tab.address}marks.csv")


def test_the_page_says_when_the_grades_are_out_of_date(tab, out):
    assert "out of date" in tab.save("1")["progress"]
    assert "up to date" in tab.ask("export")["progress"] and scores(table(out))["parkcy"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ending_exports_or_says_that_it_could_not(out, marks, ending):
    for student, status in (("parkcy", 0), ("nobody", 2)):
        with command(out) as (process, address):
            fetch(address).close()
            fill_in(marks, (student, "why", "1"))
            process.send_signal(ending)
            errors = process.communicate(timeout=60)[1]
        assert process.returncode == status and scores(table(out))["parkcy"] == 1
        assert ("until you run: prlib export" in errors) == bool(status)


@pytest.mark.slow
def test_grading_keeps_what_the_pages_need(tmp_path):
    scheme = "### BEGIN MARK SCHEME\n- 1.5 points: Why.\n### END MARK SCHEME"
    model = "### BEGIN SOLUTION\nSo.\n### END SOLUTION"
    why = f"# check why (2 points, by hand)\nWhy?\n{model}\n{scheme}"
    check = code('# check a\nassert a == 1, f"{a} is not one."')
    cells = ["a = 4711", check, text("Why?"), text("**Bold**"), "# a remark\nb = 2 * 3 * 4"]
    class_of(tmp_path, [solution("a = 1"), check, text(why)], dict.fromkeys("vwxyz", cells))
    assert "<td>… is not one." in (tmp_path / "out" / "projector.html").read_text("utf-8")
    with served(tmp_path / "out") as tab:
        page = tab.show()
    assert "<strong>Bold</strong></p>" in page and "<pre># a remark\nb = 2 * 3 * 4</pre>" in page
    assert tab.rubric == ["1.5 points: Why."] and "<p>So.</p>" in page
