"""A grade reaches its own student's row, however a spreadsheet saved the export."""

import csv
import io

import pytest

from prcli.course.collect.gradebook import read_gradebook
from prcli.course.export.gradebook import filled
from prcli.course.export.grades import Grade
from prcli.course.export.who import WhoFile
from prcli.course.results import CheckResult, GradedTask, Origin, Results, Submission, Work
from prcli.errors import InputError

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Set 3 (42)", "Current Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "5.00", "(read only)"],
    ["Núñez, Zoë", "11", "007", "zn", "A; B", "", "81.25"],
    ["Lee, Ann", "12", "008", "al", "A", "", ""],
    ["Away, Al", "13", "009", "aa", "A", "", ""],
]
MOODLE = [
    ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Last modified (grade)"],
    ["Participant 11", "Zoë Núñez", "Submitted, late", "", "5.00", "-"],
    ["Participant 12", "Ann Lee", "Submitted", "", "5.00", "-"],
    ["Participant 13", "Al Away", "No submission", "", "5.00", "-"],
]
GERMAN = [["ID", "Name", "Status", "Bewertung", "Bestwertung", "Zuletzt geändert"]] + [
    [row[0].replace("Participant ", "Teilnehmer/in"), *row[1:]] for row in MOODLE[1:]
]


def grade(name, lms_id, score):
    lms, _, number = (lms_id or "").partition(":")
    work = Work({} if score is None else {"1": CheckResult(True, score)})
    return Submission(name, Origin("", lms, name if lms else "", number), work)


def saved(rows, delimiter=",", encoding="utf-8", mark=".", end="\r\n"):
    text = io.StringIO()
    cells = [[cell.replace(".", mark) for cell in row] for row in rows]
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(cells)
    return text.getvalue().encode(encoding)


def fill(tmp_path, data, submissions, column=None, out_of=5):
    """The rows to import, and the notes as one text."""
    (tmp_path / "export.csv").write_bytes(data)
    book = read_gradebook(tmp_path / "export.csv", column)
    by_name = {own.student: own for own in submissions}
    results = Results("hw", "", "", 1, [GradedTask("1", out_of)], out_of, by_name, gradebook=book)
    matches = WhoFile(tmp_path / "who.csv", results).matches
    data, notes = filled(
        book, [Grade(by_name[n], results, {}, own) for n, own in matches.items()], {}
    )
    notes += [f"{name}: {own.why}" for name, own in matches.items()]
    assert book.delimiter in ",;"
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=book.delimiter)
    return list(rows), "\n".join(notes)


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"encoding": "utf-8-sig", "end": "\n"},
        {"delimiter": ";", "mark": ",", "encoding": "cp1252"},
        {"mark": ",", "encoding": "mac-roman", "end": "\r"},
        {"delimiter": "\t", "encoding": "utf-16"},
    ],
    ids=str,
)
@pytest.mark.parametrize("above", [[], [["Autumn term"], []]], ids=["plain", "titled"])
@pytest.mark.parametrize(
    ("rows", "lms"),
    [(CANVAS, "canvas"), (MOODLE, "moodle"), (GERMAN, "moodle")],
    ids=["canvas", "moodle", "translated"],
)
def test_the_file_to_import(tmp_path, rows, lms, above, form):
    names = ["nezzo", "leeann"] if lms == "canvas" else ["Zoë Núñez", "Ann Lee"]
    grades = [grade(names[0], f"{lms}:11", 4.5), grade(names[1], f"{lms}:12", None)]
    if rows is GERMAN:
        (tmp_path / "who.csv").write_text(
            "submission,student,confirmed\nZoë Núñez,11,y\nAnn Lee,12,y", "utf-8"
        )
    found, notes = fill(tmp_path, saved(above + rows, **form), [*grades, grade("x", f"{lms}:9", 1)])
    if lms == "canvas":  # no other assignment, and no blank that would delete a grade
        score = "4.5".replace(".", form.get("mark", "."))
        assert found[0] == CANVAS[0][:6] and found[2:] == [[*CANVAS[3][:5], score]]
    else:
        columns = [0, 3, 5] if rows is GERMAN else [0, 1, 3, 5]
        assert found == [[row[i] or "4.5" for i in columns] for row in rows[:2]]
    assert f"for review: {names[1]}" in notes and "who.csv: x" in notes and "Away" in notes


def test_plain_file_names_match_a_name_or_login_and_scores_are_scaled(tmp_path):
    grades = [grade("zoe_nunez", None, 6), grade("al", None, 2)]
    rows, notes = fill(tmp_path, saved(CANVAS), grades, out_of=6)
    assert [row[5] for row in rows[2:]] == ["5", "1.67"]
    assert "scaled from 6 points to the gradebook's: 5" in notes


@pytest.mark.parametrize(
    ("rows", "grades", "words"),
    [
        (CANVAS, [grade("zn", None, 1), grade("núñezzoë", "canvas:11", 5)], "two are this"),
        (CANVAS, [grade("Zoe Nunez", None, 1), grade("zoe_nunez_final", None, 5)], "two are this"),
        (CANVAS, [grade("hw", "canvas:12", 5)], "but another name"),
        (CANVAS, [grade("leeanna", "canvas:12", 5)], "but another name"),
        (CANVAS, [grade("team_1", "canvas:12", 5)], "but another name"),
        (CANVAS, [grade("leeann", "canvas:77", 5)], "another id"),
        (CANVAS, [grade("12", None, 5)], "who.csv: 12"),
        (CANVAS, [grade("008", None, 5)], "who.csv: 008"),
        (CANVAS, [grade("Copy of Ann Lee", None, 5)], "the names are alike"),
        (MOODLE, [grade("Team A", "moodle:12", 5)], "but another name"),
        (MOODLE, [grade("Ann Other", "moodle:12", 5)], "but another name"),
    ],
)
def test_a_doubtful_match_fills_nothing(tmp_path, rows, grades, words):
    found, notes = fill(tmp_path, saved(rows), grades)
    assert len(found) == (1 if rows is MOODLE else 2) and words in notes


def test_moodle_groups_drafts_locks_and_comments(tmp_path):
    header = "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed"
    worksheet = f"""{header},Online text,Feedback comments
Participant 1,=Ana,Submitted,R&D_1: Ana's,,5,Yes,=1+1,See me.\x1b[2J Your marks: 1 of 5.
Participant 2,Ben,Draft (not submitted),Red,,5,Yes,,
Participant 3,Cy,Submitted,Default group,,5,Yes,,-2 for style
Participant 4,Di,Submitted,Default group,2,5,No,,
"""
    grades = [grade("Ramp;D 1 Anas", "moodle:3", 5), grade("Default group", "moodle:", 0)]
    rows, notes = fill(tmp_path, worksheet.encode(), [*grades, grade("Red", "moodle:1", 5)])
    assert rows[1] == ["Participant 1", "'=Ana", "5", "See me.<br>Your marks: 5 of 5."]
    assert rows[2][0] == "Participant 3" and rows[2][3].startswith("'-2 for") and len(rows) == 3
    assert float(rows[2][2]) > 0 and round(float(rows[2][2]), 5) == 0  # so that Moodle keeps it
    assert "Red: Moodle says that it is a draft" in notes and "locked: Di" in notes
    assert "gradebook.csv first" in notes


def test_groups_and_comments_in_another_language(tmp_path):
    worksheet = """ID,Name,Status,Gruppe,Bewertung,Bestwertung,Offen,Abgabe,Text,Bewertet,Kommentar
Teilnehmer/in1,Ana,Abgegeben,Rot,,"5,00",Ja,"Montag, 5. Oktober 2026, 09:00",=1,-,
Teilnehmer/in2,Ben,Abgegeben,Rot,,"5,00",Ja,"Montag, 5. Oktober 2026, 09:00",,-,
"""
    rows, notes = fill(tmp_path, worksheet.encode(), [grade("Rot", "moodle:2", 5)])
    assert not rows[1:] and "say no if it is a draft. Moodle has: Rot, Abgegeben" in notes
    (tmp_path / "who.csv").write_text("submission,student,confirmed\nRot,Rot,yes")
    rows, _ = fill(tmp_path, worksheet.encode(), [grade("Rot", "moodle:2", 5)])
    assert rows[0] == ["ID", "Bewertung", "Bewertet", "Kommentar"]
    assert [row[1:] for row in rows[1:]] == [["5", "-", "Your marks: 5 of 5."]] * 2


@pytest.mark.parametrize("between", [",", ", "])
def test_a_moodle_address_is_found_in_any_column(tmp_path, between):
    header = ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Email address"]
    row = ["Participant 1", "Ana", '"Submitted, late"', "", "5", "ar1@example.org"]
    data = "\n".join(map(between.join, [header, row])).encode()
    rows, _ = fill(tmp_path, data, [grade("ar1", None, 4)])
    assert rows[1] == ["Participant 1", "Ana", "4"]


def test_blind_marking(tmp_path):
    worksheet = saved([[row[0], *row[2:]] for row in MOODLE])
    rows, notes = fill(tmp_path, worksheet, [grade("Participant", "moodle:11", 3)])
    assert rows[1][1] == "3" and "no submission: Participant 12; Participant 13" in notes


def test_among_several_assignments_none_is_guessed(tmp_path):
    rows = [["Student", "ID", "Set 1 (41)", "Set 3 (42)"], ["Lee, Ann", "12", "2", ""]]
    with pytest.raises(InputError, match=r"--column. It has: Set 1 \(41\); Set 3 \(42\)"):
        fill(tmp_path, saved(rows), [])
    found, notes = fill(tmp_path, saved(rows), [grade("leeann", "canvas:12", 3)], "set 3")
    assert found == [["Student", "ID", "Set 3 (42)"], ["Lee, Ann", "12", "3"]]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"PK\x03\x04", "plain CSV"), (b"a,b\n1,2", "not an export"), (b"", "not an export")]
    + [(b"Student,ID,A (1)\nAnn,1.2E+11,", "export.csv, line 2")]
    + [(b"Student,ID,A (1)\nPoints Possible,,n/a\nAnn,1,", "maximum")]
    + [(b'Student,ID,A (1)\n"Ann,1,\nBen,2,', "line 2: a quotation mark")]
    + [(b'Identifier,Name,Grade,Scale,Comments\nParticipant 1,A,,"Fail\nPass",', "Fail, Pass")],
)
def test_what_is_no_export_is_refused(tmp_path, data, words):
    with pytest.raises(InputError, match=words):
        fill(tmp_path, data, [])
