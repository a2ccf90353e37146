"""Finding the files, naming the students, and keeping those names as text."""

import zipfile
from contextlib import ExitStack

import pytest

from prlib.course import _files
from prlib.course._files import File, find_files
from prlib.course._notebook import CourseError
from prlib.course._pages import page_names
from prlib.course._students import students_of
from prlib.course._table import as_text
from tests.course.running import prlib


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("ana.ipynb ben.ipynb ben.pdf cy.ipynb.txt", {"ana": 1, "ben": 2, "cy": 1}),
        (
            "ana/hw.ipynb ben/hw.ipynb cy/hw(1).ipynb dee/hw.pdf",
            dict.fromkeys(["ana", "ben", "cy", "dee"], 1),
        ),
        (
            "ana/hw.ipynb ana/data.csv ana/old/try.ipynb ben/hw.ipynb",
            {"ana": 2, "try": 1, "ben": 1},
        ),
        ("ana/work/hw.ipynb ben/work/hw.ipynb", {"ana": 1, "ben": 1}),
        ("x/ana/hw.ipynb y/ana/hw.ipynb y/ben/hw.ipynb", {"ana": 2, "ben": 1}),
        (
            "ana.ipynb ben.ipynb late/ana.ipynb late/cy.ipynb",
            dict.fromkeys(["ana", "ben", "cy", "late"], 1),
        ),
        ("ana_3_1_a.ipynb ben_3_2_a.ipynb", {"ana_3_1_a": 1, "ben_3_2_a": 1}),
        ("leeann_1_50_hw.ipynb leeann_LATE_2_51_hw.ipynb", {"leeann (1)": 1, "leeann (2)": 1}),
        ("leeann_1_50_hw.ipynb leeann_1_51_hw-1.ipynb", {"leeann": 2}),
        (
            "hw_2026_10_05_ana.ipynb hw_2026_10_05_ben.ipynb",
            {"hw_2026_10_05_ana": 1, "hw_2026_10_05_ben": 1},
        ),
        ("hw_1_2_ana.ipynb hw_1_2_ben.ipynb", {"hw_1_2_ana": 1, "hw_1_2_ben": 1}),
        ("A_B_7_assignsubmission_file_/hw.ipynb", {"A_B": 1}),
    ],
)
def test_names(paths, expected):
    files = [File(("home", "class", *path.split("/")), None) for path in paths.split()]
    assert {student.name: len(student.files) for student in students_of(files)} == expected


def test_accents_from_a_mac_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("ZoeXX.ipynb", "")
    raw = (tmp_path / "a.zip").read_bytes().replace(b"XX", "\u0308".encode())
    (tmp_path / "a.zip").write_bytes(raw)
    with ExitStack() as stack:
        assert [s.name for s in students_of(find_files([tmp_path / "a.zip"], [], stack))] == ["Zoë"]


def test_a_zip_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ipynb", b" " * 2000)
    monkeypatch.setattr(_files, "MAX_ZIP_BYTES", 1999)
    with ExitStack() as stack, pytest.raises(CourseError, match="the limit is"):
        find_files([tmp_path / "a.zip"], [], stack)


def test_results_are_not_written_among_the_submissions(master, tmp_path):
    done = prlib("grade", master, tmp_path, "--out", tmp_path)
    assert done.returncode == 2 and "another --out" in done.stderr


def test_names_stay_text():
    for name in [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "\t=1",
        " =1",
        "007",
        "1e5",
        "1-2",
        "MAR1",
        "TRUE",
    ]:
        assert as_text(name) == f"'{name}"
    for name in ["Zoë", "O'Neil", "12345", "3.2", "marek1", "anne-marie"]:
        assert as_text(name) == name
    assert as_text("a;=1+1") == "a;'=1+1"


def test_feedback_pages_do_not_collide():
    pages = page_names(["Ana", "ana", "../ana", "CON", "?"])
    assert list(pages.values()) == [
        "Ana.html",
        "ana-2.html",
        "ana-3.html",
        "CON-2.html",
        "student.html",
    ]
