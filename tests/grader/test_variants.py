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
from tests.grader.running import graded, scores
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
    assert [name for name, score in scores(rows).items() if score == FULL] == [
        "Ana_Ruiz",
        "zoe_nunez_homework",
    ]
    for name, whose in [("ode ben", "Ana Ruiz"), ("Cy_Park", "Ben Ode"), ("homework", "Di Moss")]:
        assert rows[name]["status"] == "review" and f"(given to {whose})" in rows[name]["note"]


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


@pytest.mark.slow
def test_similar_names_are_told_apart(tmp_path):
    names = ["Ann Lee", "Anna Lee", "Yu Chen", "Yu Ting Chen", "Ben Ode", "Søren Øster"]
    ann, anna, _, ting, ben, soren = release(tmp_path, "\n".join(names)).values()
    unchecked = [cell for cell in solved(ting) if not cell["source"].startswith("# check")]
    work = {"Ann_Lee_v2": solved(ann), "Anna_Lee (1)": solved(ann), "Chen_Yu_Ting_hw": unchecked}
    work |= {"Ben_Ode": solved(ben, 0), "Ben_Ode (1)": solved(ben), "soren oster": solved(soren)}
    work["Yu_Chen"] = unchecked
    for name, cells in work.items():
        save(tmp_path / "in" / f"{name}.ipynb", cells)
    rows = graded(3, tmp_path / "in", "--roster", tmp_path / "class.csv", out=tmp_path / "out")
    assert scores(rows) == dict(zip(work, [FULL, None, FULL, None, None, FULL, None]))
    assert f"not for variant {anna}" in rows["Anna_Lee (1)"]["note"]


@pytest.mark.parametrize(
    ("files", "logins"),
    [
        (["Chen_Yu_u132", "Copy of Yu Chen (1)"], ["u132", "u131"]),
        (["Li_Wei_u101", "aruiz_final", "hw 2026"], ["u101", "aruiz", None]),
        (["MaríaJoséGarcíaLópez"], ["u2"]),
        (["Li_Wei_u101 draft", "Li Wei final"], [None, None]),
        (["Ana Ruiz draft", "AnaRuiz_final"], [None, None]),
        (["Maria Jose Garcia", "Yu Chen and Ana Ruiz", "Li Wei u131"], [None, None, None]),
    ],
)
def test_a_renamed_file_goes_to_its_owner_or_to_nobody(tmp_path, files, logins):
    people = "Yu Chen,u131\nYu Ting Chen,u132\nWei Li,u101\nWei Li,u102\nAna Ruiz,aruiz\n"
    people += "Maria Garcia,2026\nMaría José García López,u2"
    path = save(tmp_path / "r.csv", f"student,login\n{people}".encode())
    found = Roster(read_class_list(path, "").book, {}).matches(dict.fromkeys(files, Origin()))
    assert [own.people[0].logins[0] if own.people else None for own in found.values()] == logins


def numbers(tmp_path, data):
    return sorted(read_class_list(save(tmp_path / "r.csv", data), "3 0").variants.values())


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
        ("Émile Zola\nBen Ode", "cp1252"),
        ("Zoë Núñez\nSøren Øster\nHélène Côté", "cp1252 mac-roman cp850"),
        ("Łukasz Wójcik\nPaweł Dąbrowski\nAnna Wiśniewska", "cp1250 iso8859-2 cp852"),
        ("Иван Петров\nAnn Lee", "cp1251 koi8-r cp866"),
    ],
)
def test_names_in_a_code_page_draw_the_numbers_that_they_draw_in_utf_8(tmp_path, names, encodings):
    for encoding in encodings.split():
        assert numbers(tmp_path, names.encode(encoding)) == numbers(tmp_path, names.encode())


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
        (b"student,variant\nAna,x", "Row 2"),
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
    assert main(["release", "3", *joiner]) == 2 and "Ana, Ben" in capsys.readouterr().err
    assert len(release(tmp_path, "Ana\nBen\nCy")) == 3
    worked = save(tmp_path / "handouts" / "Ben.ipynb", b"mine")
    roster = ["--roster", str(tmp_path / "class.csv"), "--out", str(tmp_path / "handouts")]
    assert main(["release", "3", *roster]) == 2 and worked.read_bytes() == b"mine"
    own = ROOT / "book" / "sample_assignment" / "master.ipynb"
    assert main(["release", str(own), *roster]) == 2
    assert "work on the book's sets" in capsys.readouterr().err
