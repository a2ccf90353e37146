"""A learner grades their own notebook with plain nbval, and gets one result for each task."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.exercises.answers import SETS
from tests.grader.classroom import save
from tests.notebooks import BOOK, MASTERS, ROOT


@pytest.mark.parametrize(
    ("conftest", "flag"),
    [
        (None, "--nbval-lax"),
        pytest.param(None, "--nbval", marks=pytest.mark.slow),
        pytest.param(BOOK / "conftest.py", "--nbval-lax", marks=pytest.mark.slow),
    ],
)
def test_blank_and_filled_in(tmp_path, conftest, flag):
    if conftest:
        shutil.copy(conftest, tmp_path / "conftest.py")
    shutil.copy(BOOK / "exercises" / MASTERS[2].name, tmp_path / "blank.ipynb")
    shutil.copy(ROOT / "tests" / "stored" / "worked_03.ipynb", tmp_path / "worked.ipynb")
    command = [sys.executable, "-m", "pytest", flag, "-v", "--color=no"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    tasks = len(SETS[3].tasks)
    assert re.findall(r"^(\w+)\S*::task (\S+) ([A-Z]+)", said, re.M) == [
        (notebook, f"3.{number + 1}", result)
        for notebook, result, count in [("blank", "FAILED", tasks), ("worked", "PASSED", 6)]
        for number in range(count)
    ]
    assert f"{tasks} failed, 6 passed" in said and "Traceback" not in said
    assert len(re.findall(r"^3\.\d is not attempted", said, re.M)) == tasks


def test_other_peoples_notebooks_are_left_alone(tmp_path):
    save(tmp_path / "theirs.ipynb", ["1 / 0", "# check 1\npass", "pass"])
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "-q", "--color=no"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 2 passed" in said


@pytest.mark.slow
def test_a_chosen_timeout_is_kept(tmp_path):
    save(tmp_path / "a.ipynb", ["from prlib.exercises import check", "# check 1\nwhile True: pass"])
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-cell-timeout=5"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Timeout of 5 seconds" in said and "endless loop" in said
