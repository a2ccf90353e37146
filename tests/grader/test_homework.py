"""Any of the book's tasks, released and graded as one assignment."""

import json

import pytest

from prcli.book.homework import Homework
from prcli.book.selection import chosen
from prcli.course.export.mistakes import commonest
from tests.exercises.answers import TASKS
from tests.grader.classroom import save
from tests.grader.running import class_of, graded, prlib, rows_of, scores

LIST = "3.1,3.4,8.2,13.6"  # the second and the third call their answers by one name


def code_of(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def test_any_spelling_of_a_list_is_one_assignment():
    whole = ",".join(f"5.{n}" for n in range(6, 0, -1))
    for text in ("3.1,5,6.2", "6.2, 5, 3.1,", "03.1 5 5.2 6.2", f"3.1,{whole},6.2"):
        assert Homework(chosen(text)).name == "3.1,5,6.2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3.9", "3.1 to 3.6"),
        ("3.10", "no task 3.10"),
        ("3,99", "no set 99"),
        ("3-5", "Write a list"),
        ("3;5", "Write a list"),
        ("3,P1", "by itself"),
    ],
)
def test_a_bad_list_is_refused(tmp_path, text, cause):
    done = prlib("release", text, "--out", tmp_path / "out")
    assert done.returncode == 2 and cause in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_class_with_its_own_numbers_and_links(tmp_path):
    roster, out = save(tmp_path / "class.csv", b"Ana Ruiz\nBen Ode\n"), tmp_path / "hand"
    site = "https://example.org/book/book/intro.html#top"
    assert prlib("release", LIST, "--roster", roster, "--site", site, "--out", out).returncode == 0
    ana, ben = rows_of(out / "variants.csv")
    page = "https://example.org/book/book/appendix/homework.html"
    assert ana["link"] == f"{page}?tasks={LIST}&variant={ana['variant']}"
    solved = code_of(Homework(chosen(LIST)).master(int(ana["variant"])))
    blank = code_of(json.loads((out / ben["file"]).read_text("utf-8")))
    assert "BEGIN" not in "".join(blank)
    blank[5] = solved[5]  # 8.2 has the same letter as 3.4, which stays blank
    save(tmp_path / "in" / ana["file"], solved)
    save(tmp_path / "in" / ben["file"], blank)
    results = tmp_path / "out"
    rows = graded(LIST, tmp_path / "in", "--roster", out / "variants.csv", out=results)
    assert list(scores(rows).values()) == [4, 1]
    assert graded("13.6,8.2,3.4,3.1", out=results) == rows
    assert "another --out" in prlib("grade", "3.1,3.4", "--out", results).stderr


@pytest.mark.slow
def test_all_tasks_can_share_one_notebook(tmp_path):
    everything = Homework([task.id for task in TASKS])
    students = {"ana": code_of(everything.master(41))}
    assert scores(class_of(tmp_path, everything.name, students, "--variant", 41)) == {
        "ana": len(TASKS)
    }


@pytest.mark.slow
def test_a_whole_set_in_place_of_the_homework_goes_to_review(tmp_path):
    students = {"set": json.dumps(Homework(chosen("5")).master()).encode()}
    row = class_of(tmp_path, "3.1,5", students)["set"]
    assert row["status"] == "review" and "lacks 3.1" in row["note"]


def test_a_mistake_counts_as_one_whatever_numbers_it_quotes():
    texts = [f"You left out word {word}, at 0.5." for word in "HHD"] + ["You left out 2 words."]
    assert commonest(("5.1", text) for text in texts) == [
        (("5.1", "You left out word …, at 0.5."), 3),
        (("5.1", "You left out 2 words."), 1),
    ]
