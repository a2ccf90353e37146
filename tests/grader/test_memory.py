"""A results folder remembers, so the instructor gives only what is new."""

import json
import shutil
from zipfile import ZipFile

import pytest

from prlib.cli import main
from tests.grader.classroom import code, notebook, save, solution, text, zipped
from tests.grader.running import WAIVER, fill_in, rows_of, scores, table
from tests.notebooks import BOOK, ROOT

CANVAS = 'Student,ID,A (1),B (2)\nPoints Possible,,2,2\n"Ruiz, Ana",101,,\n"Ode, Ben",102,,\n'
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 11,Ana Ruiz,{},,2\n".format
)


class Course:
    def __init__(self, folder, capsys):
        self.folder, self.out, self._capsys = folder, folder / "out", capsys
        self.set_master()

    def set_master(self, title="Week 1", question="One?", test="a == 1", worth=2, a=1):
        cells = [text(f"# {title}"), text(question), solution(f"a = {a}")]
        save(self.folder / "m.ipynb", [*cells, f"# check a ({worth} points)\nassert {test}"])

    def run(self, *arguments):
        self.status = main(list(map(str, arguments)))
        self.said = "".join(self._capsys.readouterr())
        return scores(table(self.out)) if self.status == 0 else None

    def grade(self, answers, *options, book=None):
        files = {f"{name}.ipynb": notebook([code(f"a = {a}")]) for name, a in answers.items()}
        given = [zipped(self.folder / "in.zip", files)] if files else []
        given += ["--gradebook", save(self.folder / "book.csv", book.encode())] if book else []
        return self.run(
            "grade", self.folder / "m.ipynb", *given, "--out", self.out, *options, *WAIVER
        )

    def export(self, *options):
        return self.run("export", self.out, *options)

    def imported(self):
        return [list(row.values())[-1] for row in rows_of(self.out / "gradebook.csv")]


@pytest.fixture
def course(tmp_path, capsys):
    return Course(tmp_path, capsys)


def test_settings_students_and_their_later_work_stay(course):
    first = {"ruizana_101_501_hw": 0, "odeben_LATE_102_502_hw": 1}
    assert course.grade(first, "--late-penalty", 50, "--column", "B", book=CANVAS) == {
        "ruizana": 0,
        "odeben": 1,
    }
    assert "late policy in Canvas" in (course.out / "gradebook.txt").read_text("utf-8")
    assert course.grade({"ruizana_101_777_hw-1": 1}) == {"ruizana": 2, "odeben": 1}
    assert "in place of their earlier work: ruizana\n" in course.said
    assert course.grade(first, book=f"{CANVAS}Cy,103,,\n") == {"ruizana": 2, "odeben": 1}
    assert "later work: ruizana" in course.said and course.imported() == ["2", "2", "1"]
    assert course.export("--late-penalty", 0) == course.export() == {"ruizana": 2, "odeben": 2}


def test_a_name_from_another_section_is_asked_about(course):
    course.grade({"monday/ana": 1, "monday/li": 0})
    tuesday = {"tuesday/bo": 1, "tuesday/cy": 0, "tuesday/li": 1}
    assert course.grade(tuesday) is None and '"li" already' in course.said
    assert course.grade(tuesday, "--update") == {"ana": 2, "bo": 2, "cy": 0, "li": 2}
    whole_class = ["ana", "bo", "cy", "li", *"vwxyz"]
    assert len(course.grade({f"all/{name}": 1 for name in whole_class})) == 9


@pytest.mark.parametrize(("file", "others"), [("homework", {}), ("recall", {"cy": 1, "di": 1})])
def test_students_folders_that_are_given_one_at_a_time(course, file, others):
    def grade(folder, **answers):
        for name, a in answers.items():
            save(course.folder / "class" / name / f"{file}.ipynb", [f"a = {a}"])
        master = course.folder / "m.ipynb"
        return course.run("grade", master, course.folder / folder, "--out", course.out, *WAIVER)

    first = grade("class", **others) or {}
    assert grade("class/ana", ana=0) == first | {file: 0}
    assert grade("class/ben", ben=1) is None and f'"{file}" already' in course.said


def test_a_later_upload_that_scores_nothing_is_looked_at(course):
    course.grade({"ruizana_101_501_hw": 1})
    assert course.grade({"ruizana_101_777_hw-1": "..."}) == {"ruizana": None}


def test_an_export_for_another_assignment_is_not_filled_in(course):
    book = 'Student,ID,{}\nPoints Possible,,2\n"Ruiz, Ana",101,\n'.format
    course.grade({"ruizana_101_501_hw": 1}, book=book("Homework (1)"))
    assert course.grade({}, book=book("Midterm (2)")) is None and "--column" in course.said
    assert course.grade({}, "--column", "Midterm", book=book("Midterm (2)")) == {"ruizana": 2}


def test_a_mended_check_grades_everyone_again_and_questions_a_mark(course):
    course.grade({"ana": 1, "ben": 1.1, "cy": 1.1, "di": 0})
    fill_in(course.out / "marks.csv", ("ben", "a", "1"), ("di", "", "0.5"))
    course.set_master(test="abs(a - 1) < 0.2")
    assert course.grade({"eve": 1}) == {"ana": 2, "ben": None, "cy": 2, "di": 0.5, "eve": 2}
    assert "checks now give 2" in rows_of(course.out / "marks.csv")[0]["answer"]
    fill_in(course.out / "marks.csv", ("ben", "a", "1.5", "", ""))
    assert course.export()["ben"] == 1.5


@pytest.mark.slow
def test_an_assignment_is_known_by_more_than_its_title(course):
    course.grade({"ana": 0})
    fill_in(course.out / "marks.csv", ("ana", "", "1"))
    course.set_master(title="Homework one")
    assert course.grade({}) == {"ana": 1}
    course.set_master(title="Homework one", question="Two?", test="a + 1 == 2")
    assert course.grade({"ben": 1}) is None and "--same" in course.said
    assert course.grade({"ben": 1}, "--same") == {"ana": 1, "ben": 2}
    course.set_master(title="Homework one", question="Two?", test="a + 1 == 2", worth=4)
    assert course.grade({}) == {"ana": None, "ben": 4}


def test_a_solution_and_its_check_can_be_mended_together(course):
    course.grade({"ana": 1, "ben": 2})
    course.set_master(test="a == 2", a=2)
    assert course.grade({}) == {"ana": 0, "ben": 2}


@pytest.mark.parametrize("maximum", ["", "Points Possible,,\n"])
def test_a_gradebook_without_a_maximum_stops_before_the_run(course, maximum):
    book = f"Student,ID,A (1)\n{maximum}Ana,101,95\n"
    assert course.grade({"ana": 1}, book=book) is None and not course.out.exists()
    assert "Points Possible" in course.said


def test_extra_credit_is_not_scaled(course):
    course.grade({"ana": 1}, book="Student,ID,A (1)\nPoints Possible,,0\nAna,101,\n")
    assert course.imported() == ["0", "2"]


def test_a_canvas_group_that_hands_in_again_through_another_member(course):
    course.grade({"teamb_101_9002_x": 1}, "--column", "A", book=CANVAS)
    course.grade({"teamb_LATE_102_9010_x-1": 0})
    whys = [row["why"] for row in rows_of(course.out / "who.csv")]
    assert [why.endswith("teamb (102) is its latest work: say no to teamb") for why in whys] == [
        1,
        1,
    ]


def test_a_no_does_not_hold_for_later_work(course):
    course.grade({"teamb_101_9002_x": 0, "teamb_102_9010_x": 0}, "--column", "A", book=CANVAS)
    fill_in(course.out / "who.csv", ("teamb (101)", "101", "no"), ("teamb (102)", "102", "yes"))
    course.grade({"teamb_101_9002_x": 0})
    assert "Answer yes or no" not in course.said
    course.grade({"teamb_101_9020_x-1": 1})
    assert "Answer yes or no in who.csv for teamb (101)" in course.said
    assert "teamb (101) is its latest" in table(course.out)["teamb (101)"]["note"]


def test_a_no_to_a_draft_lasts_until_it_is_handed_in(course):
    course.grade({"Ana Ruiz_11_assignsubmission_file/hw": 1}, book=WORKSHEET("Draft"))
    fill_in(course.out / "who.csv", ("Ana Ruiz", "11", "no"))
    assert course.export() and course.imported() == [] and "yes or no" not in course.said
    assert course.grade({}, book=WORKSHEET("Submitted")) and course.imported() == ["2"]
    assert course.export() and course.imported() == ["2"]


def test_a_total_that_is_asked_for_is_given_less_its_late_penalty(course):
    ana, late = "Ana Ruiz_11_assignsubmission_file/hw", WORKSHEET("Submitted - 1 day late")
    cells = [solution("a = 2"), "# check a (2 points)\na + 0"]
    save(course.folder / "m.ipynb", cells)
    course.grade({ana: 2}, "--late-penalty", 20, book=WORKSHEET("Submitted"))
    assert course.grade({ana: 1}, book=late) == {"Ana Ruiz": None}
    assert (
        "would score 0.8 after the late penalty" in course.said and "Type the total" in course.said
    )


def test_an_asserts_message_is_told_once(course):
    course.set_master(test="a == 1, 'Count (again).'")
    course.grade({"ana": 0})
    assert (course.out / "feedback" / "ana.html").read_text("utf-8").count("Count (again).") == 1


def test_a_total_for_other_work_stays_out_of_the_gradebook(course):
    course.grade({"Ana Ruiz": 0}, "--column", "A", book=CANVAS)
    fill_in(course.out / "marks.csv", ("Ana Ruiz", "", "0.5", "Some effort."))
    assert course.grade({"Ana Ruiz": 1}) == {"Ana Ruiz": None} and course.imported() == ["2"]
    fill_in(course.out / "marks.csv", ("Ana Ruiz", "", "", "Some effort.", ""))
    assert course.export() == {"Ana Ruiz": 2} and course.imported() == ["2", "2"]


@pytest.mark.slow
def test_where_nothing_shows_which_work_is_the_later(course):
    course.grade({"ana": 1})
    assert course.grade({"ana": 0}) == course.grade({}) == {"ana": None}
    assert course.grade({"ana": 1}) == course.grade({"ana": 0}) == {"ana": 2}


@pytest.mark.slow
def test_lateness_in_moodle(course):
    ana, late = "Ana Ruiz_11_assignsubmission_file/hw", WORKSHEET("Submitted - 1 day late")
    assert course.grade({ana: 0}, "--late-penalty", 50) is None and "who was late" in course.said
    course.grade({ana: 0}, "--late-penalty", 50, book=WORKSHEET("Submitted"))
    assert course.grade({ana: 1}, book=WORKSHEET("Submitted")) == {"Ana Ruiz": None}
    assert "a fresh worksheet" in course.said and course.imported() == []
    assert course.grade({}, book=late) == course.grade({ana: 1}) == {"Ana Ruiz": 1}
    assert course.grade({}, book=WORKSHEET("Submitted")) == {"Ana Ruiz": None}
    fill_in(course.out / "marks.csv", ("Ana Ruiz", "late", "0"))
    assert course.export() == {"Ana Ruiz": 2}


def test_a_proposal_counts_once_it_is_confirmed(course):
    who = course.out / "who.csv"
    course.grade({"Ben Ode": 0, "Ben Ode final": 1, "homework": 1}, "--column", "A", book=CANVAS)
    assert [row["student"] for row in rows_of(who)] == ["Ode, Ben (102)"] * 2 + [""]
    assert course.imported() == ["2"]
    for row, words in [
        (("homework", "Ana", "yes"), "not the id"),
        (("homework", "101", "ok"), "yes or no"),
    ]:
        fill_in(who, row)
        assert course.export() is None and "who.csv, line 4" in course.said and words in course.said
    fill_in(who, ("homework", "101", "Yes"), ("Ben Ode", "", "no"), ("Ben Ode final", "102", "yes"))
    assert course.export() and course.imported() == ["2", "2", "2"]
    rows = course.grade({"homework": 0})  # it may be another student's
    assert (rows["homework"], rows["homework #2"]) == (2, 0) and course.imported() == ["2"] * 3
    assert course.grade({"homework": 1}) == course.grade({"homework": 0}) == rows


def test_a_student_who_changes_their_name_keeps_their_row(course):
    course.grade({"ruizana_101_501_hw": 0}, "--column", "A", book=CANVAS)
    renamed = CANVAS.replace("Ruiz", "Diaz")
    assert course.grade({"diazana_101_502_hw": 1}, book=renamed) == {"ruizana": 2}
    assert course.imported() == ["2", "2"]


def test_an_older_folder_of_a_set_is_asked_for_its_variant(course):
    stored = {"format": 1, "master": "03.ipynb", "title": "", "version": "41", "seed": 1}
    save(course.out / "results.json", json.dumps(stored | {"tasks": [], "max_score": 6}).encode())
    assert course.run("grade", 3, course.folder / "m.ipynb", "--out", course.out) is None
    assert "--variant 0" in course.said


def test_feedback_goes_by_the_downloads_own_ids(course):
    worksheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    worksheet += "Participant 71,Ana,Submitted,B,,2\nParticipant 72,Ben,Draft,A,,2\n"
    course.grade({f"{n}_assignsubmission_file/hw": 1 for n in ("A_71", "B_72")}, book=worksheet)
    assert ZipFile(course.out / "feedback.zip").namelist() == [
        "x_72_assignsubmission_file/feedback.html"
    ]


def test_an_export_that_is_cut_short_leaves_nothing_stale_to_upload(course, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    course.grade({"ruizana_101_501_hw": 1}, "--column", "A", book=CANVAS)
    monkeypatch.setattr("prcli.course.export.everything.class_page", interrupt)
    assert course.export() is None and not [
        *course.out.glob("*.zip"),
        *course.out.glob("gradebook.csv"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["results-1", "results-2"])
def test_a_stored_folder_is_graded_again_with_every_mark(course, stored):
    shutil.copytree(ROOT / "tests" / "stored" / stored, course.out)
    sample, before = BOOK / "sample_assignment", course.export()
    command = ["grade", sample / "master.ipynb", "--out", course.out, *WAIVER]
    assert course.run(*command[:2], sample / "submissions.zip", *command[2:]) == before
    assert course.run(*command, "--seed", 6) == before and before["odeben"] == 3.2


def test_a_grade_that_was_changed_in_the_gradebook_is_not_undone(course):
    def book(ana, ben):
        return (
            f'Student,ID,A (1)\nPoints Possible,,2\n"Ruiz, Ana",101,{ana}\n"Ode, Ben",102,{ben}\n'
        )

    work = {"ruizana_101_1_hw": 0, "odeben_102_2_hw": 0}
    assert course.grade(work, book=book("", "")) == {"odeben": 0, "ruizana": 0}
    course.set_master(test="a in (0, 1)")
    assert course.grade({}, book=book(1.5, 0)) == {"odeben": 2, "ruizana": None}
    assert "Ben (102), 0 to 2" in course.said and "what is 1.5 here" in course.said
    for typed, score in [("1", None), ("1.5", 1.5)]:
        fill_in(course.out / "marks.csv", ("ruizana", "", typed))
        assert course.export() == {"odeben": 2, "ruizana": score}
        assert course.imported() == ["2", "2"]


def test_a_grade_that_was_there_before_stays_until_its_cell_is_emptied(course):
    book = 'Student,ID,A (1)\nPoints Possible,,10\n"Ruiz, Ana",101,{}\n"Ode, Ben",102,10\n'.format
    work = {"ruizana_101_1_hw": 1, "odeben_102_2_hw": 1}
    assert course.grade(work, book=book(5)) == {"odeben": 2, "ruizana": None}
    assert course.imported() == ["10"] and "what is 1 here" in course.said
    assert course.grade({}, book=book("")) == {"odeben": 2, "ruizana": 2}
    assert course.imported() == ["10", "10"] and "has them: Ode, Ben" in course.said
    assert "with a fresh --gradebook" not in course.said
    for typed, imported in [("1", "5"), ("2", "10")]:  # the 5 may have been imported
        fill_in(course.out / "marks.csv", ("odeben", "a", typed))
        assert course.export() and course.imported() == ["10", "10", imported]
        assert "with a fresh --gradebook" in course.said


def test_a_worksheet_that_is_newer_than_the_work_asks_for_the_work(course):
    def sheet(status, day):
        header = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)"
        return f"{header}\nParticipant 11,Ana Ruiz,{status},,2,{day} May 2026 10:00\n"

    name = "Ana Ruiz_11_assignsubmission_file_hw"
    assert course.grade({name: 0}, "--late-penalty", 50, book=sheet("Done", 1)) == {"Ana Ruiz": 0}
    assert course.grade({}, book=sheet("1 day late", 3)) == {"Ana Ruiz": None}
    assert "shows later work" in course.said and course.grade({name: 0}) == {"Ana Ruiz": None}
    assert course.grade({name: 1}) == {"Ana Ruiz": 1}


def test_so_does_one_in_another_language(course):
    header = "ID,Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)"
    sheet = f"{header}\nTeilnehmer/in11,Ana Ruiz,Abgegeben,,2,{{}}. Mai 2026 10:00,{{}}\n".format
    work = {"Ana Ruiz_11_assignsubmission_file_hw": 1}
    assert course.grade(work, book=sheet(1, "-")) == {"Ana Ruiz": 2}
    assert course.grade({}, book=sheet(1, "2. Mai 2026 10:00")) == {"Ana Ruiz": 2}
    assert course.grade({}, book=sheet(3, "2. Mai 2026 10:00")) == {"Ana Ruiz": None}


def test_an_earlier_grade_that_was_put_back_in_the_gradebook_is_not_undone(course):
    def book(grade):
        return f'Student,ID,A (1)\nPoints Possible,,2\n"Ruiz, Ana",101,{grade}\n'

    course.grade({"ruizana_101_1_hw": 1}, book=book(""))
    course.set_master(test="a == 2", a=2)
    for shown, score in [(2, 0), (0, 0), (2, None)]:
        assert course.grade({}, book=book(shown)) == {"ruizana": score}


def test_a_members_own_grade_stays_beside_the_groups(course):
    def sheet(ana, ben):
        header = "Identifier,Full name,Status,Group,Grade,Maximum grade"
        return f"{header}\nParticipant 1,Ana,Done,A,{ana},2\nParticipant 2,Ben,Done,A,{ben},2\n"

    course.grade({"A_7_assignsubmission_file_hw": 1}, book=sheet("", ""))
    assert course.grade({}, book=sheet(2, 1)) == {"A": 2}
    assert course.imported() == [] and "Ben (2), 1 and not 2" in course.said


def test_a_total_is_questioned_though_the_mended_checks_alone_add_up_to_it(course):
    why = text("# check why (3 points, by hand)\nWhy?\n### BEGIN SOLUTION\nSo.\n### END SOLUTION")
    for test in ("a == 1", "a in (0, 1)"):
        cells = [why, solution("a = 1"), f"# check a (2 points)\nassert {test}"]
        save(course.folder / "m.ipynb", cells)
        assert course.grade({"ana": 0}) == {"ana": None}
        fill_in(course.out / "marks.csv", ("ana", "", "2"))
