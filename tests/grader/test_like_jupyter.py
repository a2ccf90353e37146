"""A task gets the points that its answer would earn in Jupyter."""

import json
from random import Random

import pytest
from jupyter_client.manager import start_new_kernel

from tests.grader.classroom import code, save, solution, text
from tests.grader.running import class_of, scores
from tests.notebooks import BOOK

pytestmark = pytest.mark.slow

SET_UP = "import math\nimport matplotlib.pyplot as plt\nimport numpy as np"
TASKS = [  # right answers, wrong ones, and a check whose last value Jupyter shows as True
    (
        ["def square(x):\n    return x * x", "square = lambda x: x**2"],
        ["square = abs"],
        "square(3) == 9",
    ),
    (["6 * 7\nanswer = 42", "answer = int('42')"], ["answer = 41", "answer = ("], "answer == 42"),
    (["plt.plot([1])\nfirst = plt.gca()"], ["first = plt.gca()"], "len(first.lines) == 1"),
    (["plt.plot([2])\nsecond = plt.gca()"], ["second = None"], "len(second.lines) == 1"),
    (
        ["row = np.arange(3)", "row = [0, 1, 2]"],
        ["row = np.ones(3)"],
        "np.allclose(row, [0, 1, 2])",
    ),
    (["root = math.sqrt(16)"], ["root = math.sqrt(-1)", "del math"], "assert root == 4\nTrue"),
]
CHECKS = [f"# check {number}\n{check}" for number, (_, _, check) in enumerate(TASKS)]
STRAYS = ["1 / 0", "print('hi')", "%time 1", "x = [1]; x", "%matplotlib inline", "plt.plot([3]);"]
STRAYS += ["import asyncio\nawait asyncio.sleep(0)", "%%capture\nprint(1)", "undefined", "", "_"]


def edited(rng):
    cells = [SET_UP]
    for (right, wrong, _), check in zip(TASKS, CHECKS):
        answer = rng.choice(right * 2 + wrong)
        cells += rng.choice(
            [
                [answer, check],
                [answer],
                [check, answer],
                [f"{answer}\n{check}"],
                [rng.choice(wrong[:1] + right), check, answer],
                [f"%%time\n{answer}", check],
                [f"{answer}\n{rng.choice(STRAYS[:4])}", f"{check.splitlines()[0]}\nTrue"],
                [f"{rng.choice(STRAYS[:6])}\n{answer}", check, check],
            ]
        )
        cells += rng.sample(STRAYS, rng.randrange(3))
    return cells


def passes(client, source):
    shown = []
    reply = client.execute_interactive(source, output_hook=shown.append, timeout=120)
    values = [
        m["content"]["data"]["text/plain"] for m in shown if m["msg_type"] == "execute_result"
    ]
    return reply["content"]["status"] == "ok" and values in (["True"], ["np.True_"])


def in_jupyter(client, cells):
    """A check counts if it passes where the student has it, or after their last cell."""
    passed = set()
    for source in ["%reset -f", *cells, *CHECKS]:
        is_true = passes(client, source)
        here = [number for number in range(len(CHECKS)) if f"# check {number}\n" in source]
        if here and (is_true if source in CHECKS else passes(client, CHECKS[here[0]])):
            passed.add(here[0])
    return [str(int(number in passed)) for number in range(len(CHECKS))]


def test_edited_notebooks_get_the_verdicts_of_a_plain_kernel(tmp_path):
    rng = Random(11)
    students = {f"s{number}": edited(rng) for number in range(20)}
    master = [SET_UP]
    for (right, _, _), check in zip(TASKS, CHECKS):
        master += [solution(right[0]), check]
    rows = class_of(tmp_path, master, students)
    manager, client = start_new_kernel(
        env={"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    )
    try:
        expected = {name: in_jupyter(client, cells) for name, cells in students.items()}
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    for name, row in rows.items():  # what passes only further down is left to a person
        found = [row[str(n)] or "1" for n in range(len(TASKS))]
        assert found == expected[name] and (row["score"] or "right after later" in row["note"])
    assert len(set(map(tuple, expected.values()))) > 10


def test_a_last_number_is_the_score_and_hidden_tests_share_names(tmp_path):
    hidden = "# check {}\n### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS".format
    master = [solution("x = [1, 2]"), "# check a (4 points)\n2 * len({1, 2} & set(x))"]
    master += [hidden("b", "most = 2\nassert min(x) == 1"), hidden("c", "assert max(x) == most")]
    students = {"all": ["x = [1, 2]"], "half": ["x = [1]; most = 1"], "none": ["x = [7]"]}
    assert scores(class_of(tmp_path, master, students)) == {"all": 6, "half": 3, "none": 0}


def test_comparisons_of_any_kind_are_tests(tmp_path):
    imports = "import re, numpy as np, pandas as pd\ndef near(a, b): return abs(a - b) < 0.01"
    checks = [
        "# check table\nassert len(d)\nd == pd.DataFrame({'a': [1, 2]})",
        "# check close\nnp.isclose(p, 0.8)\nassert p",
        "# check text\nassert w\nre.fullmatch('recall', w)",
        "# check helper\nnear(p, 0.8)\nassert p",
    ]
    right = "d, p, w = pd.DataFrame({'a': [1, 2]}), 0.8, 'recall'"
    wrong = "d, p, w = pd.DataFrame({'a': [1, 9]}), 0.9, 'wrong'"
    students = {"right": [imports, right, *checks], "wrong": [imports, wrong, *checks]}
    rows = class_of(tmp_path, [imports, solution(right), *checks], students)
    assert scores(rows) == {"right": 4, "wrong": 0}


def test_a_cell_may_await(tmp_path):
    master = [solution("x = 1"), "# check x\nassert x == 1"]
    work = ["import asyncio\nx = await asyncio.sleep(0.01, 1)"]
    assert scores(class_of(tmp_path, master, {"a": work})) == {"a": 1}


def test_a_crash_costs_no_other_task(tmp_path):
    master = [solution("f = abs"), "# check f\nassert f(-1) == 1"]
    master += [solution("y = 2"), "# check y\nassert y == 2 * one"]
    work = ["import os\nos.mkdir('out')\none = 1", "f = lambda x: os._exit(1)", master[1], "y = 2"]
    row = class_of(tmp_path, ["one = 1", *master], {"a": work})["a"]
    assert (row["score"], row["note"]) == ("1", "check f made Python crash")


def test_a_seed_fixes_random_numbers_and_the_order_of_sets(tmp_path):
    draws = "random.random(), np.random.rand(), np.random.default_rng().random(), set('abcdefgh')"
    work = ["x = 1", f"import random, numpy as np\nraise ValueError(({draws}))"]
    master, seen = [solution("x = 1"), "# check x\nassert x == 1"], []
    for seed in (1, 1, 2):
        class_of(tmp_path, master, {"a": work, "b": work}, "--seed", seed)
        stored = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
        seen += [own["work"]["problems"][0] for own in stored.values()]
    assert len(set(seen[:4])) == len(set(seen[4:])) == 1 and seen[0] != seen[4]


def test_habits_in_one_of_the_books_sets(tmp_path):
    solved = json.loads((BOOK / "solutions" / "03_precision_recall.ipynb").read_text("utf-8"))
    right = ["".join(cell["source"]) for cell in solved["cells"] if cell["cell_type"] == "code"]

    def with_answer(task, source):
        return [*right[: 2 * task - 1], source, *right[2 * task :]]

    wrong = with_answer(2, "def precision(y_true, y_pred): return 0")
    in_the_call = with_answer(4, "")
    in_the_call[8] = '# check 3.4\ncheck("3.4", "c")'
    students = {
        "one-cell": ["\n".join(wrong)],
        "in-the-call": in_the_call,
        "typo-in-colab": ["import google.colab", *with_answer(2, "precision = precison")],
        "missing-module": with_answer(2, f"import a_plotting_library\n{right[3]}"),
        "missing-in-function": with_answer(2, "def precision(a, b): import a_library"),
        "missing-script": with_answer(2, "%run helpers.py"),
        "asks": with_answer(4, right[7].replace('"c"', "input()")),
    }
    rows = class_of(tmp_path, 3, students)
    assert {n: s for n, s in scores(rows).items() if s} == {
        "one-cell": 5,
        "typo-in-colab": 5,
        "missing-module": 6,
    }
    assert all("would score 5" in row["note"] for row in rows.values() if not row["score"])


def test_data_and_files_that_a_student_changed_or_brought(tmp_path):
    master = [
        "from given import ONE\ny = [ONE, 2]",
        solution("f = sum"),
        "# check f\nassert f(y) == 3",
    ]
    for name, data in {
        "set/given.py": b"ONE = 1\n",
        "in/own/mine.py": b"f = sum",
        "in/own/given.py": b"ONE = 1\r\n",
        "in/file/given.py": b"ONE = 0\n",
    }.items():
        save(tmp_path / name, data)
    students = {
        "own/hw": [master[0], "from mine import f"],
        "file/hw": [master[0], "f = lambda y: sum(y) + 1"],
        "data/hw": [master[0], "y.append(5)\nf = sum"],
        "helped/hw": [master[0], "y = [3]\nf = max"],
        "saved/hw": [master[0], "f = gone", code(master[2], execution_count=3)],
    }
    rows = class_of(tmp_path, master, students)
    assert scores(rows) == {name[:-3]: 1 if name == "own/hw" else None for name in students}
    assert "changed given.py" in rows["file"]["note"] and "reads y" in rows["data"]["note"]


def test_a_file_to_write_and_a_name_that_a_written_answer_uses_again(tmp_path):
    question = text("# check why (by hand)\nWhy?")
    checks = "# check line\nassert line == [1]", "# check file\nassert open('out.txt').read()"
    write = "open('out.txt', 'w').write('x')"
    master = ["line = []", solution("line += [1]"), checks[0], question, text("Last")]
    master += [solution(write), checks[1]]
    question = text("Why?")  # as it is handed out
    start = ["line = [1]", checks[0], question, text("Last")]
    students = {
        "skipped": [*start, checks[1], text("Because it is so.")],
        "below": [*start, checks[1], write, "# Since it is,\n# I think."],
        "reused": ["line = []", checks[0], question, "line = [1]", text("Last"), write, checks[1]],
    }
    rows = class_of(tmp_path, master, students)
    assert {name: (row["line"], row["file"]) for name, row in rows.items()} == {
        "skipped": ("1", "0"),
        "below": ("1", "1"),
        "reused": ("", "1"),
    }
    marks = (tmp_path / "out" / "marks.csv").read_text("utf-8")
    assert "Because it is so." in marks and "# I think." in marks
