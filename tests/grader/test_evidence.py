"""What happens here is set beside what the saved notebook shows."""

import json

import pytest

from prlib.cli import main
from tests.grader.classroom import code, notebook, save, solution, text
from tests.grader.running import WAIVER, class_of, rows_of, scores, table

pytestmark = pytest.mark.slow

CHECK = "# check a\nassert a == 1"


def ran(source, count=1, *, error=None, value=None):
    outputs = [{"output_type": "error", "ename": error}] * bool(error)
    outputs += [{"output_type": "execute_result", "data": {"text/plain": [value]}}] * bool(value)
    return code(source, execution_count=count, outputs=outputs)


def on_python(version, cells):
    metadata = {"metadata": {"language_info": {"version": version}}}
    return json.dumps(json.loads(notebook(cells)) | metadata).encode()


def test_only_a_difference_goes_to_review(tmp_path):
    lost, failed = "a = open('/content/a').read()", ran(CHECK, 2, error="AssertionError")
    students = {
        "passed-there": on_python("3.10.4", [ran("import numpy\na = 2"), ran(CHECK, 2)]),
        "failed-there": [ran("a = 2"), failed],
        "failed-there-with-its-data": [ran(lost), failed],
        "mended-since": [ran(lost, 3), failed],
        "missing-there-too": [ran(lost, error="FileNotFoundError")],
        "older-library": [ran("a = [].push(1)")],
        "typo": [ran("a = [].push(1)", error="AttributeError")],
        "newer-syntax": on_python("3.99.0", [code("a = 1 ?? 2")]),
        "newer-typo": on_python("3.99.0", [ran("a = (", error="SyntaxError"), code(CHECK)]),
        "newer-elsewhere": on_python("3.99.0", [code("b = 1 ?? 2"), code("a = 2")]),
        "stale-error": [ran("a = 1"), failed],
    }
    rows = class_of(tmp_path, [solution("a = 1"), CHECK], students)
    in_review = {"passed-there", "mended-since", "older-library", "newer-syntax"}
    assert scores(rows) == {n: None if n in in_review else n == "stale-error" for n in students}
    assert "(Python 3.10.4), but here (Python 3." in rows["passed-there"]["note"]
    assert ", numpy " in rows["passed-there"]["note"]


def test_a_bare_comparison_passed_only_if_it_showed_true(tmp_path):
    check = "# check a\na == 1"
    students = {shown: ["a = 2", ran(check, value=shown)] for shown in ("True", "False")}
    rows = class_of(tmp_path, [solution("a = 1"), check], students)
    assert scores(rows) == {"'True": None, "'False": 0}


def test_a_check_that_reports_failure_and_raises_nothing(tmp_path):
    checks = [
        """# check unit
assert f(0) == 0
import unittest
class Test(unittest.TestCase):
    def test(self): self.assertEqual(f(2), 4)
unittest.main(argv=[""], exit=False)
print("done")""",
        """# check doc
assert f(0) == 0
import doctest
doctest.run_docstring_examples(">>> f(3)\\n6", {"f": f})""",
        "%%capture\n# check quiet\nassert f(1) == 2",
    ]
    students = {"right": ["f = lambda x: x + x", *checks], "wrong": ["f = abs", *checks]}
    rows = class_of(tmp_path, [solution("f = lambda x: 2 * x"), *checks], students)
    assert scores(rows) == {"right": 3, "wrong": 0}


def test_a_deleted_check_whose_answer_is_replaced_further_down(tmp_path):
    loop = "for a in range(3): pass"
    students = {"kept": ["a = 1", CHECK, loop], "deleted": ["a = 1", loop], "wrong": ["a = 2"]}
    rows = class_of(tmp_path, [solution("a = 1"), CHECK], students)
    assert scores(rows) == {"kept": 1, "deleted": None, "wrong": 0}


def test_hidden_tests_run_as_the_main_program(tmp_path):
    check = """# check main
assert f(0) == 0
### BEGIN HIDDEN TESTS
if __name__ == "__main__":
    assert f(2) == 4
### END HIDDEN TESTS"""
    students = {"right": ["f = lambda x: x + x"], "wrong": ["f = abs"]}
    rows = class_of(tmp_path, [solution("f = lambda x: 2 * x"), check], students)
    assert scores(rows) == {"right": 1, "wrong": 0}


def test_a_slow_answer_gets_ample_time_unless_a_limit_was_set(tmp_path, monkeypatch):
    monkeypatch.setattr("prcli.defaults.CELL_SECONDS", 4)
    master, sleeps = (
        save(tmp_path / "m.ipynb", [solution("a = 1"), CHECK]),
        "import time\ntime.sleep({})\na = 1".format,
    )
    save(tmp_path / "in" / "slow.ipynb", [sleeps(2)])
    save(tmp_path / "in" / "second.ipynb", ["while True: pass", sleeps(2)])
    save(tmp_path / "in" / "slower.ipynb", [ran(sleeps(9))])
    save(tmp_path / "in" / "endless.ipynb", [sleeps(999)])
    command = ["grade", str(master), str(tmp_path / "in"), "--out", str(tmp_path / "out"), *WAIVER]
    assert main(command) == 0
    assert scores(table(tmp_path / "out")) == {"slow": 1, "second": 1, "slower": None, "endless": 0}
    assert main([*command, "--timeout", "1"]) == 0
    assert set(scores(table(tmp_path / "out")).values()) == {0}


def test_a_written_answer_is_shown_wherever_it_was_put(tmp_path):
    sheet = "**Your answer to `why`** (1 point)\n\n"
    printed = [{"output_type": "stream", "name": "stdout", "text": "It is 0.2"}]
    start = [text("Why?"), text(f"{sheet}First,"), text("Next"), "a = 1", CHECK]
    students = {
        "string": [*start, "'because it is rare, I think'"],
        "print": [*start, "print(f'because it is {a}, I think')"],
        "second": [*start, text("because I ran out of room")],
        "output": [
            *start[:2],
            code("print('It is', 1 / 5)  # because", outputs=printed),
            *start[2:],
        ],
    }
    class_of(
        tmp_path,
        [text("# check why (by hand)\nWhy?"), text("Next"), solution("a = 1"), CHECK],
        students,
    )
    answers = {row["student"]: row["answer"] for row in rows_of(tmp_path / "out" / "marks.csv")}
    assert all("First," in answers[name] and "because" in answers[name] for name in students)
    assert "It is 0.2" in answers["output"]


def test_the_next_tasks_function_is_no_part_of_a_written_answer(tmp_path):
    task = "def f(x):\n    ### BEGIN SOLUTION\n    return x\n    ### END SOLUTION"
    master = [text("# check why (by hand)\nWhy?"), task, "# check f\nassert f(1)"]
    work = [text("Why?"), "import math\ndef f(x: int): return x", master[2]]
    class_of(tmp_path, master, {"ana": work})
    assert rows_of(tmp_path / "out" / "marks.csv")[0]["answer"] == "[Nothing was written.]"
