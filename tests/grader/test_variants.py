"""Other numbers for a class, or for each of its students."""

import csv

import pytest

from prcli.book.notebooks import master_notebook
from prcli.course.collect.class_list import read_class_list
from prcli.course.collect.roster import Roster
from prcli.course.results import Origin
from prcli.errors import InputError
from prlib.cli import main
from tests.exercises.answers import SETS
from tests.grader.classroom import save, zipped
from tests.grader.running import fill_in, graded, rows_of, scores, table
from tests.notebooks import MASTERS, ROOT

FULL = len(SETS[3].tasks)
STORED = ROOT / "tests" / "stored"
CANVAS = (
    'Student,ID,SIS Login ID,Section\n"Ruiz, Ana",101,ar,A\n"Li, Wei",102,l1,A\n"Li, Wei",103,l2,A'
)


def solved(own, answers_of=None):
    """Set 3 with the checks of one variant, and the answers of that or of another."""
    cells = master_notebook(SETS[3], own)["cells"]
    others = master_notebook(SETS[3], own if answers_of is None else answers_of)["cells"]
    return [c if c["source"].startswith("# check") else other for c, other in zip(cells, others)]


def release(folder, roster):
    save(folder / "class.csv", roster.encode())
    arguments = ["--roster", str(folder / "class.csv"), "--out", str(folder / "handouts")]
    assert main(["release", "3", *arguments]) == 0
    with open(folder / "handouts" / "variants.csv", encoding="utf-8-sig", newline="") as file:
        return {row["file"]: int(row["variant"]) for row in csv.DictReader(file)}


@pytest.mark.slow
def test_one_variant_for_the_class(tmp_path):
    work = tmp_path / "in"
    assert main(["release", "3", "--variant", "41", "--out", str(work / "blank.ipynb")]) == 0
    next(work.glob("*.whl")).unlink()
    assert SETS[3].variant("3.1", 41).statement.split("\n")[0] in (work / "blank.ipynb").read_text()
    save(work / "right.ipynb", solved(41))
    save(work / "pasted.ipynb", solved(41, answers_of=0))
    save(work / "public.ipynb", MASTERS[2].read_bytes())
    save(work / "other.ipynb", solved(42))
    rows = graded(3, work, "--variant", 41, out=tmp_path / "out")
    fixed = FULL - sum(map(SETS[3].varies, SETS[3].records))
    assert scores(rows) == {
        "blank": 0,
        "right": FULL,
        "pasted": fixed,
        "public": fixed,
        "other": None,
    }
    assert f"would score {FULL}, but it is the notebook for variant 42" in rows["other"]["note"]
    assert all("numbers on the website" in rows[name]["note"] for name in ("pasted", "public"))

    forgotten = graded(MASTERS[2], work / "right.ipynb", out=tmp_path / "plain")["right"]
    assert forgotten["status"] == "review" and "variant 41" in forgotten["note"]


@pytest.mark.slow
def test_a_variant_each(tmp_path):
    given = release(tmp_path, "Ana Ruiz\nBen Ode\nCy Park\nZoë Núñez\nDi Moss\n")
    ana, ben, _, zoe, di = given.values()
    assert len(set(given.values())) == 5 and list(given)[3] == "Zoë_Núñez.ipynb"
    work = {"Ana_Ruiz": solved(ana), "ode ben": solved(ben, ana), "Cy_Park": solved(ben)}
    work |= {"zoe_nunez_homework": solved(zoe), "homework": solved(di)}
    for name, cells in work.items():
        save(tmp_path / "in" / f"{name}.ipynb", cells)
    roster = tmp_path / "handouts" / "variants.csv"
    rows = graded(3, tmp_path / "in", "--roster", roster, out=tmp_path / "out")
    assert [name for name, score in scores(rows).items() if score] == ["Ana_Ruiz"]
    for name, whose in [("ode ben", "Ana Ruiz"), ("Cy_Park", "Ben Ode"), ("homework", "Di Moss")]:
        assert rows[name]["status"] == "review" and f"(given to {whose})" in rows[name]["note"]

    who = tmp_path / "out" / "who.csv"
    proposed = [(row["submission"], row["student"], "yes") for row in rows_of(who)]
    assert proposed == [("homework", "Di Moss", "yes"), ("zoe_nunez_homework", "Zoë Núñez", "yes")]
    fill_in(who, proposed[1], ("homework", "Zoë Núñez", "no"))
    assert main(["export", str(tmp_path / "out")]) == 0
    assert scores(rows := table(tmp_path / "out"))["zoe_nunez_homework"] == FULL
    assert graded(3, tmp_path / "in", out=tmp_path / "out") == rows  # it remembers the roster


@pytest.mark.parametrize("roster", ["class.csv", "handouts/variants.csv"])
@pytest.mark.slow
def test_namesakes_in_canvas(tmp_path, roster):
    ana, first, second = release(tmp_path, CANVAS).values()
    work = {"ruizana_101": ana, "liwei_102": first, "liwei_103": first}
    files = {f"{name}_9{name[-3:]}_hw.ipynb": solved(own) for name, own in work.items()}
    files = {name: save(tmp_path / "x", cells).read_bytes() for name, cells in files.items()}
    handed_in = zipped(tmp_path / "submissions.zip", files)
    rows = graded(3, handed_in, "--roster", tmp_path / roster, out=tmp_path / "out")
    assert scores(rows) == {"ruizana": FULL, "liwei (102)": FULL, "liwei (103)": None}
    assert f"not for variant {second}" in rows["liwei (103)"]["note"]


def test_a_respelled_name_keeps_its_numbers_or_is_asked_about(tmp_path, capsys):
    first = release(tmp_path, "student,login\nJon Smyth,js1\nKatie Moss,")
    assert release(tmp_path, "student,login\nJohn Smith,js1\nKatie Moss,") == {
        "John_Smith.ipynb": first["Jon_Smyth.ipynb"],
        "Katie_Moss.ipynb": first["Katie_Moss.ipynb"],
    }
    roster = save(tmp_path / "class.csv", b"student,login\nJohn Smith,js1\nKate Moss,")
    assert main(["release", "3", "--roster", str(roster), "--out", str(tmp_path / "handouts")]) == 2
    assert "Katie Moss has a variant already" in capsys.readouterr().err


def test_a_folder_of_handouts_is_for_one_draw_and_a_written_variant_outranks_a_kept_one(tmp_path):
    release(tmp_path, "Ana\nBen")
    again = ["--roster", str(tmp_path / "class.csv"), "--out", str(tmp_path / "handouts")]
    assert main(["release", "3", "--variant", "2", *again]) == 2
    before = read_class_list(tmp_path / "handouts" / "variants.csv", "")
    people = read_class_list(save(tmp_path / "r.csv", b"student,variant\nAna,7"), "", before).people
    assert [person.variant for person in people] == [7, before.people[1].variant]


def test_a_header_in_another_language_is_no_student(tmp_path):
    roster = save(
        tmp_path / "r.csv", "Nome;Matrícula\nJoão Sá;20261\nAna Luz;20262".encode("cp1252")
    )
    labels = [person.label for person in read_class_list(roster, "").people]
    assert labels == ["João Sá (20261)", "Ana Luz (20262)"]


@pytest.mark.parametrize(
    ("file", "login", "is_sure"),
    [
        ("yu ting chen", "u132", True),
        ("u101", "u101", True),
        ("Chen_Yu_Ting_hw", "u132", False),
        ("Copy of Yu Chen (1)", "u131", False),
        ("aruiz_final", "aruiz", False),
        ("MaríaJoséGarcíaLópez", "u2", False),
        ("Anna Ruiz", "aruiz", False),
        ("2026", "2026", False),
        ("Li Wei", None, False),
        ("homework", None, False),
    ],
)
def test_only_a_whole_name_or_login_is_more_than_a_proposal(tmp_path, file, login, is_sure):
    people = "Yu Chen,u131\nYu Ting Chen,u132\nWei Li,u101\nWei Li,u102\nAna Ruiz,aruiz\n"
    people += "Maria Garcia,2026\nMaría José García López,u2"
    path = save(tmp_path / "r.csv", f"student,login\n{people}".encode())
    found = Roster(read_class_list(path, "")).match(file, Origin())
    assert [person.logins[0] for person in found.people] == [login] * bool(login)
    assert bool(found.counts_for) == is_sure


def numbers(tmp_path, data):
    return sorted(p.variant for p in read_class_list(save(tmp_path / "r.csv", data), "3 0").people)


@pytest.mark.parametrize(
    "data",
    [
        b"Ruiz, Ana\r\n\r\n  ben  ode \r\n",
        b"student;room\nRuiz, Ana;1\nBen Ode;2",
        "student\nBen Ode\nAna Ruiz".encode("utf-16"),
        b'\xef\xbb\xbfFirst name;Last name;Room\nAna;Ruiz;1\n"Ben";Ode;2\n;;\n',
    ],
)
def test_a_list_gives_the_same_numbers_however_it_was_saved(tmp_path, data):
    assert numbers(tmp_path, data) == numbers(tmp_path, b"Ana Ruiz\nBen Ode\n")


@pytest.mark.parametrize(
    ("names", "encodings"),
    [
        ("Zoë Núñez\nSøren Øster\nHélène Côté", "cp1252"),
        ("Łukasz Wójcik\nPaweł Dąbrowski\nAnna Wiśniewska", "cp1250 iso8859-2 cp852"),
        ("Иван Петров\nAnn Lee", "cp1251 koi8-r cp866"),
    ],
)
def test_names_in_a_code_page_draw_the_numbers_that_they_draw_in_utf_8(tmp_path, names, encodings):
    for encoding in encodings.split():
        assert numbers(tmp_path, names.encode(encoding)) == numbers(tmp_path, names.encode())


@pytest.mark.parametrize(
    "data", ["Zoë Smith\nChloè Roy".encode("cp1252"), "Zoë Núñez\nHélène Côté".encode("cp850")]
)
def test_a_roster_that_can_be_read_in_several_ways_is_refused(tmp_path, data):
    with pytest.raises(InputError, match="CSV UTF-8"):
        numbers(tmp_path, data)


def test_a_students_variant_is_kept_for_ever(tmp_path):
    stored = STORED / "variants-1.csv"
    drawn = numbers(tmp_path, "Ana Ruiz\nBen Ode\nZoë Núñez".encode())
    assert drawn == numbers(tmp_path, stored.read_bytes())
    assert set(drawn) < set(numbers(tmp_path, "New Comer\nAna Ruiz\nBen Ode\nZoë Núñez".encode()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "lists 0 students"),
        (b"Li Wei\nwei li", "twice"),
        (b"student,variant\nAna,x", "r.csv, line 2"),
        (b"%PDF-1.4\n\xff\x00\x01" * 9, "no table"),
        (b'"Ana\nBen\n', "quotation"),
        ("\n".join(f"s{n}" for n in range(2001)).encode(), "2,000"),
    ],
    ids=range(6),
)
def test_a_bad_roster(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        numbers(tmp_path, data)


def test_a_release_replaces_no_work_and_needs_a_set_of_the_book(tmp_path, capsys):
    release(tmp_path, "Ana\nBen")
    joiner = [
        "--roster",
        str(save(tmp_path / "new.csv", b"Cy")),
        "--out",
        str(tmp_path / "handouts"),
    ]
    assert main(["release", "3", *joiner]) == 0
    assert len(rows_of(tmp_path / "handouts" / "variants.csv")) == 3
    worked = save(tmp_path / "handouts" / "Ben.ipynb", b"mine")
    roster = ["--roster", str(tmp_path / "class.csv"), "--out", str(tmp_path / "handouts")]
    assert main(["release", "3", *roster]) == 2 and worked.read_bytes() == b"mine"
    own = ROOT / "book" / "sample_assignment" / "master.ipynb"
    assert main(["release", str(own), *roster]) == 2
    assert "work on the book's tasks" in capsys.readouterr().err
