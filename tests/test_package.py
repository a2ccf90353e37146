"""The public surface, the import rules, and `prlib init`."""

import ast
import dataclasses
import inspect
import subprocess
import sys
from importlib import import_module
from zipfile import ZipFile

import pytest

from prcli.book import bundle
from prcli.main import _parser
from prlib import cli
from tests.notebooks import BOOK, ROOT

MODULES = ("prlib", "prlib.cli", "prlib.data", "prlib.exercises", "prlib.explore", "prlib.plot")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path + (signature(thing) if callable(thing) else f": {', '.join(thing)}")
            if dataclasses.is_dataclass(thing):
                for member, value in vars(thing).items():
                    if not member.startswith("_") and member not in thing.__dataclass_fields__:
                        yield f"{path}.{member}{signature(value) if callable(value) else ''}"
    for command, parser in _parser()._subparsers._group_actions[0].choices.items():
        words = (action.option_strings[:1] or [action.metavar] for action in parser._actions[1:])
        yield f"prlib {command} {' '.join(word for (word,) in words)}"


def test_public_names_and_signatures():
    """Programs rely on these. Lines may be added to the file, or gain optional arguments."""
    assert list(surface()) == (ROOT / "tests" / "public_api.txt").read_text().splitlines()


@pytest.mark.parametrize("module", ["prlib", "prlib.exercises", "prlib.explore", "prlib.cli"])
def test_importing_needs_numpy_alone(module):
    ours = {"prlib", "prcli"} if module == "prlib.cli" else {"prlib"}
    program = (
        "import sys, numpy; before = set(sys.modules)\n"
        f"import {module}\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT).split()
    assert set(loaded) - sys.stdlib_module_names - {"numpy", "__mp_main__"} == ours


@pytest.mark.parametrize("arguments", ["--help", "grade --help", "report scores.csv"])
def test_help_and_report_never_load_the_grader(tmp_path, arguments):
    (tmp_path / "scores.csv").write_text("label,score\n" + "0,0.2\n1,0.7\n" * 5)
    command = [sys.executable, "-X", "importtime", "-m", "prlib.cli", *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "prcli.main" in done.stderr and "prcli.course" not in done.stderr


def importers(folder, *packages):
    """The files under `folder` that import one of `packages`, at the top or in a function."""
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                above = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [f"{above}{alias.name}." for alias in node.names]
                if any(name.startswith(f"{package}.") for name in names for package in packages):
                    found.add(path.relative_to(ROOT / folder).as_posix())
    return found


def test_only_the_entry_point_imports_the_commands():
    assert importers("prlib", "prcli") == {"cli.py"}


def test_the_grader_knows_nothing_of_prlib_or_the_book():
    assert importers("prcli/course", "prlib", "prcli.book", "prcli.report") == set()


def test_the_conftest_that_readers_keep_imports_nothing_of_ours():
    assert "conftest.py" not in importers("book", "prlib", "prcli")


def test_the_grader_patches_in_one_folder():
    found = importers("prcli/course", "nbval", "pytest", "_pytest", "ipykernel", "IPython")
    assert {name for name in found if not name.startswith("run/patches/")} == {"magics.py"}


def test_init_never_overwrites(tmp_path, capsys):
    assert cli.main(["init", str(tmp_path)]) == 0
    worked, lost = sorted(tmp_path.glob("book/exercises/*.ipynb"))[:2]
    worked.write_text("my answers")
    lost.unlink()
    assert cli.main(["init", str(tmp_path)]) == 0
    assert worked.read_text() == "my answers"
    assert lost.read_bytes() == (BOOK / "exercises" / lost.name).read_bytes()
    assert ": 1\nKept your" in capsys.readouterr().out and (tmp_path / "_toc.yml").exists()


def test_a_handouts_wheel_has_none_of_the_instructors_files(tmp_path, monkeypatch):
    cli.main(["init", str(tmp_path)])
    monkeypatch.setattr(bundle, "ROOT", tmp_path)
    for name in ("sample_assignment/master", "exam", "chapters/Untitled"):
        (tmp_path / "book" / f"{name}.ipynb").write_text("the exam")
    assert cli.main(["release", "1", "--out", str(tmp_path / "out" / "hw.ipynb")]) == 0
    with ZipFile(next(tmp_path.glob("out/*.whl"))) as archive:
        assert all(archive.read(name) != b"the exam" for name in archive.namelist())
        books = [
            name for name in archive.namelist() if not name.startswith("prlib/_book/book/tasks/")
        ]
        assert not any("_book" in name or name.startswith("prcli") for name in books)


def test_the_same_contents_give_the_same_wheel(tmp_path, monkeypatch):
    for folder, now in (("a", "1600000000"), ("b", "1700000000")):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", now)
        assert cli.main(["release", "1", "--out", str(tmp_path / folder / "hw.ipynb")]) == 0
    first, second = tmp_path.glob("*/*.whl")
    assert first.read_bytes() == second.read_bytes()


def test_an_old_python_is_told_so():
    program = "import sys, runpy; sys.version_info = (3, 10)\n"
    program += "runpy.run_path(sys.argv[1], run_name='__main__')"
    command = [sys.executable, "-c", program, ROOT / "tools" / "setup_env.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "needs Python 3.11 or later" in done.stderr
