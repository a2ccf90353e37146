import json
import shlex

import pytest

from prlib.cli import main
from tests.report.samples import saved


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Runs the command on bytes or on columns, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def command(data, options="", status=0):
        (tmp_path / "p.csv").write_bytes(data if isinstance(data, bytes) else saved(data))
        code, printed = main(["report", "p.csv", *shlex.split(options)]), capsys.readouterr()
        assert code == status, printed
        return printed[status == 2]

    return command


@pytest.fixture
def report(run, tmp_path):
    def as_json(data, options="", status=0):
        run(data, f"{options} --out r.json", status)
        return json.loads((tmp_path / "r.json").read_text("utf-8"))

    return as_json


@pytest.fixture
def model(report):
    return lambda data, options="": report(data, options)["models"][0]
