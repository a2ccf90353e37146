"""Cells with IPython's syntax are read as the kernel reads them, and keep their line numbers."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy

from book._ext.booksite.archives import archives
from prlib.cli import main
from tests.grader.classroom import save, solution
from tests.grader.running import class_of, scores
from tests.notebooks import ROOT

CHECK = "# check 1\nassert a + b == 'xy'"
SHELL = f"""a, b = !"{sys.executable}" -c "print('x'); print('y')" """
CONTINUED = "%env \\\n  UNUSED=\\\n  1"


def test_magics_in_a_master_and_in_answers(tmp_path):
    students = {
        "shell": [SHELL, CHECK],
        "continued": [f"\n\n{CONTINUED}\na, b = 'xy'\n{CHECK}\n{CONTINUED}\na = None"],
        "stopped": [f"\n\n{CONTINUED}\n1 / 0\na, b = 'xy'", CHECK],
    }
    rows = class_of(tmp_path, [solution(SHELL), CHECK], students)
    assert scores(rows) == {"shell": 1, "continued": 1, "stopped": 0}
    stored = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
    assert stored["continued"]["work"]["problems"] == []
    assert "line 6: ZeroDivisionError" in stored["stopped"]["work"]["problems"][0]


def test_the_handout_has_the_blanks_and_the_script(tmp_path, capsys):
    save(tmp_path / "given.py", b"one = 1")
    master = save(tmp_path / "m.ipynb", ["%run -i given.py", solution(SHELL), CHECK])
    assert main(["release", str(master), "--out", str(tmp_path / "s.ipynb")]) == 0
    assert "Hand out with it: given.py" in capsys.readouterr().out
    assert "b = ...  # your answer" in (tmp_path / "s.ipynb").read_text()


def test_without_ipython_a_master_with_magics_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "prcli.course.magics", None)
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    master = save(tmp_path / "m.ipynb", ["%time import prlib", solution("a, b = 'xy'"), CHECK])
    assert main(["release", str(master), "--out", str(tmp_path / "s.ipynb")]) == 2
    assert "python -m pip install" in capsys.readouterr().err
    assert not (tmp_path / "s.ipynb").exists()


def test_the_website_skips_them_with_no_more_than_its_zips(tmp_path):
    zips = archives(ROOT)
    for name in ("prlib.zip", "cell.zip"):
        ZipFile(BytesIO(zips[name])).extractall(tmp_path)
    for folder in Path(numpy.__file__).parents[1].glob("numpy*"):
        (tmp_path / folder.name).symlink_to(folder)
    source = "%matplotlib inline\n!pip install pandas\nlen?\nx + 1"
    program = f"from in_browser.cell import run; print(run({source!r}, ['%ls\\nx = 1'])['printed'])"
    said = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=tmp_path, text=True)
    assert said.count("Skipped, because only Jupyter knows it") == 3 and said.split()[-1] == "2"
