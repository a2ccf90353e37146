"""A mark that was typed for one piece of work is never passed off as another's."""

import pytest

from prgrade.export.marks import Marks
from prgrade.results import Mark, Origin, Results, Submission, Task, Work
from tests.grader.classroom import save, solution, text
from tests.grader.running import class_of, prlib


@pytest.mark.parametrize(
    ("before", "after", "encoding", "is_outdated"),
    [
        (Mark(answer="Не знаю."), Mark(answer="Из-за выброса."), "utf-8", True),
        (Mark(answer="да"), Mark(answer="нет"), "cp1252", True),
        (Mark(answer="if a:\n    b\n    c"), Mark(answer="if a:\n    b\nc"), "utf-8", True),
        (Mark(pictures=["one"]), Mark(pictures=["two"]), "utf-8", True),
        (Mark(answer="-1 → it's \nlow"), Mark(answer="-1 → it's \nlow"), "cp1252", False),
    ],
    ids=["Russian", "garbled", "indented", "drawn", "the same"],
)
def test_an_answer_that_changed_after_marking(tmp_path, before, after, encoding, is_outdated):
    def marks(mark):
        own = Submission("ana", Origin(), Work({"why": mark}), revised=["why"])
        return Marks(path, Results("", "", "", 1, [Task("why", 1, True)], 1, {"ana": own}))

    path = tmp_path / "marks.csv"
    first = marks(before)
    first.add("ana", "why", 1)
    first.save()
    path.write_text(path.read_text("utf-8-sig"), encoding, "replace", newline="\r\n")
    assert marks(after).typed["ana"]["why"].is_outdated == is_outdated


def test_next_weeks_master_does_not_inherit_marks(tmp_path):
    def master(title, answer):
        return [text(f"# {title}"), solution(f"a = {answer}"), f"# check 1\nassert a == {answer}"]

    def grade(cells):
        path = save(tmp_path / "set" / "master.ipynb", cells)
        return prlib("grade", path, tmp_path / "in", "--out", tmp_path / "out")

    class_of(tmp_path, master("Week 1", 1), {"ana": ["a = 1"]})
    save(tmp_path / "out" / "marks.csv", b"student,check,points\nana,late,50%")
    assert 'has your marks for "Week 1"' in grade(master("Week 2", 2)).stderr
    mended = grade(master("Week 1", 1.0))
    assert mended.returncode == 0 and "the master has changed" in mended.stderr
