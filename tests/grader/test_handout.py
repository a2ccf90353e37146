"""A handout has all that the solution needs, and no secret."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy
import pytest

from prlib.cli import main
from tests.exercises.answers import SETS
from tests.grader.classroom import code, save, solution, text
from tests.grader.running import class_of, prlib, scores

HIDDEN = (
    "# check 1\nassert a is not ... and a\n### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS".format
)


def handed_out(tmp_path, files, cells):
    """The files beside the notebook, or None if it was refused."""
    for name, content in files.items():
        save(tmp_path / "set" / name, content.encode())
    master, out = save(tmp_path / "set" / "m.ipynb", cells), tmp_path / "out"
    if main(["release", str(master), "--out", str(out)]):
        return None
    return {p.relative_to(out).as_posix() for p in out.rglob("*") if p.is_file()} - {"out.ipynb"}


def test_files_go_by_who_opens_them(tmp_path):
    files = dict.fromkeys(["data/a1.csv", "data/labels.csv", "data/unused.csv", "export.csv"], "1")
    files |= {"out.csv": "the answer", "notes.txt": "", "more/b.csv": "1"}
    files["helpers.py"] = "def load(): return open('more/b.csv').read()"
    cells = [
        text("Read [this](notes.txt), and write out.csv."),
        "import helpers, pathlib\nDATA = pathlib.Path('data')",
        "(DATA / f'a{helpers.load()}.csv').read_text()",
        solution("a = open('out.csv', 'w').write('the answer')"),
        HIDDEN("assert (DATA / 'labels.csv').read_text()"),
    ]
    assert handed_out(tmp_path, files, cells) == {
        "data/a1.csv",
        "more/b.csv",
        "helpers.py",
        "notes.txt",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="it needs cat")
def test_what_another_program_opens_is_seen_too(tmp_path):
    cells = [
        "x = !cat given*",
        solution("a = x == ['1']"),
        HIDDEN("y = !cat key*\nassert y == ['2']"),
    ]
    assert handed_out(tmp_path, {"given.txt": "1", "key.txt": "2"}, cells) == {"given.txt"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("told", "answer", "hidden", "words"),
    [
        ("", "a = open('data/x.txt').read()", "pass", "to have data/x.txt?"),
        ("See `data/`", "a = open('data/x.txt').read()", "assert open('data/x.txt')", "x.txt?"),
        ("See data/x.txt", "a = 1", "assert open('data/x.txt').read()", "Only a hidden test opens"),
        ("See [it](key.py)", "a = 1", "pass", "as a solution does"),
        ("Later we will publish data/x.txt", "a = 1", "pass", "to have data/x.txt?"),
    ],
)
def test_where_it_may_be_a_secret_it_asks(tmp_path, capsys, told, answer, hidden, words):
    files = {"data/x.txt": "1", "key.py": "### BEGIN SOLUTION"}
    assert handed_out(tmp_path, files, [text(told), solution(answer), HIDDEN(hidden)]) is None
    assert words in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_file_that_a_test_uses_goes_out_once_a_given_cell_uses_it_too(tmp_path, capsys):
    files = {"own.py": "b = 1", "x.txt": "1"}
    cells = [text("See own.py and x.txt."), solution("a = open('x.txt').read()")]
    cells += [HIDDEN("assert open('x.txt')").replace("assert a", "import own\nassert a")]
    assert handed_out(tmp_path, files, cells) is None
    assert "to have own.py, x.txt?" in capsys.readouterr().err
    assert handed_out(tmp_path, files, ["import own\nopen('x.txt')", *cells]) == set(files)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "answer", "check"),
    [
        ("key.txt", "a = open('key.txt').read()", HIDDEN("assert a == open('key.txt').read()")),
        ("own.py", "a = 1", "# check 1\nimport own\nassert own.b == a"),
    ],
)
def test_nobody_is_graded_beside_what_may_be_the_answer(tmp_path, name, answer, check):
    save(tmp_path / "set" / name, b"b = 1")
    master = save(tmp_path / "set" / "m.ipynb", [text("Write own.py."), solution(answer), check])
    done = prlib("grade", master, save(tmp_path / "a.ipynb", ["a = 1"]), "--out", tmp_path / "out")
    assert f"to have {name}?" in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_module_that_has_the_answer_goes_to_nobody(tmp_path, capsys):
    files, answer = {"own.py": "def f(): return 1"}, solution("def f(): return 1\na = f()")
    assert (
        handed_out(tmp_path, files, ["import own", answer, HIDDEN("assert a == own.f()")]) is None
    )
    assert 'has "def f("' in capsys.readouterr().err
    assert handed_out(tmp_path, files, [answer, HIDDEN("import own\nassert a == own.f()")]) == set()


@pytest.mark.slow
def test_a_key_that_visible_code_reaches_by_walking_its_folder(tmp_path, capsys):
    cells = ["import shutil\nshutil.copytree('data', 'copy')", solution("a = 1")]
    cells += [HIDDEN("assert open('data/key.txt').read()")]
    assert handed_out(tmp_path, {"data/key.txt": "1", "data/x.txt": "2"}, cells) is None
    assert "to have data/key.txt?" in capsys.readouterr().err


@pytest.mark.slow
def test_a_folder_that_is_only_listed_and_a_file_that_is_added_to(tmp_path):
    cells = [
        text("Count `pictures/`."),
        solution("import os\na = os.listdir('pictures')"),
        HIDDEN("pass"),
    ]
    assert handed_out(tmp_path / "a", {"pictures/1.png": ""}, cells) == {"pictures/1.png"}
    cells = ["open('log.txt', 'r+').write('x')\nn = 1", solution("a = n"), HIDDEN("pass")]
    assert handed_out(tmp_path / "b", {"log.txt": "1"}, cells) == {"log.txt"}


def test_an_attached_picture_moves_into_the_text(tmp_path):
    drawn = {
        **text("![it](attachment:a%20b.png)"),
        "attachments": {"a b.png": {"image/png": "MQ=="}},
    }
    assert handed_out(tmp_path, {}, [drawn, solution("a = 1"), code(HIDDEN("pass"))]) == set()
    first = json.loads((tmp_path / "out" / "out.ipynb").read_text())["cells"][0]
    assert first["source"] == ["![it](data:image/png;base64,MQ==)"] and "attachments" not in first


@pytest.mark.slow
def test_the_wheel_checks_every_task_and_solves_none(tmp_path):
    assert main(["release", "3", "--out", str(tmp_path)]) == 0
    ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    for folder in Path(numpy.__file__).parents[1].glob("numpy*"):
        (tmp_path / folder.name).symlink_to(folder)
    shipped = "".join(path.read_text("utf-8") for path in tmp_path.glob("prlib/_book/**/*.md"))
    program = []
    for tasks in SETS.values():
        for name in tasks.records:
            usual = tasks.task(name)
            assert usual.explanation not in shipped and "BEGIN SOLUTION" not in shipped
            for task in (tasks.variant(name, number) for number in (0, 41, 987654)):
                program += [
                    f"exec({f'{tasks.setup}{chr(10)}{task.solution}{chr(10)}{task.check}'!r}, {{}})"
                ]
    save(tmp_path / "solve.py", "\n".join(program).encode())
    said = subprocess.check_output(
        [sys.executable, "-S", "-E", "solve.py"], cwd=tmp_path, text=True
    )
    assert said.count(" is right.") == len(program)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("assert a\ndef test_a(): assert a == 1", "never called"),
        ("assert (a == 1, 'one')", "passes a wrong value"),
        ("assert [a == n for n in (1, 1)]", "passes a wrong value"),
        ("assert a, 1", "passes a wrong value"),
        ("try: assert a == 1\nexcept AssertionError: print('Not yet')", "catches its test"),
        ("assert a\ntry: assert a == 1\nexcept Exception: print('No')", "line 3 catches"),
        ("n = 0\ntry: assert a == 1\nexcept Exception: n += 1\nassert n == 0", ""),
        ("def test_a(): assert a == 1\ntest_a()", ""),
        ("assert a\nprint('Passed:', a == 1)", "line 3 only prints"),
        ("assert a\nprint(f'Passed: {a == 1}')", "only prints"),
        ("assert a\nif a == 1: print('Yes')\nelse: print('No')", "only prints"),
        ("assert a >= 0.9\na", "If that is the score"),
        ("assert a >= 0.9\nscore = a\nscore", ""),
        ("print('Yes' if a == 1 else 'No')\nassert a == 1", ""),
        ("if a == 2: print('Too many')\nprint(sum([a == 1]))\nassert a + 1 == 2", ""),
        ("try: 1 / (a - 1)\nexcept Exception: assert a == 1\nelse: raise ValueError", ""),
    ],
)
def test_an_assert_must_be_able_to_fail(tmp_path, capsys, check, words):
    files = handed_out(tmp_path, {}, [solution("a = 1"), f"# check a\n{check}"])
    assert (files is None) == bool(words) and words in capsys.readouterr().err


@pytest.mark.slow
def test_work_is_graded_with_the_handouts_files_alone(tmp_path):
    for name in ("train.csv", "key.csv"):
        save(tmp_path / "set" / "data" / name, b"1")
    master = ["open('data/train.csv').read()", solution("a = 1"), "# check a\nassert a == 1"]
    students = {"ana": ["import glob\na = len(glob.glob('data/*.csv'))"]}
    assert scores(class_of(tmp_path, master, students)) == {"ana": 1}
