"""One piece of code can change another's result. That is never graded without a word."""

import re

import pytest

from tests.grader.classroom import save, solution
from tests.grader.running import class_of, prlib, scores

pytestmark = pytest.mark.slow


def check(name, visible, hidden):
    return f"# check {name}\n{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"


def test_a_hidden_test_that_sets_a_students_name(tmp_path):
    hidden = "import math\nfor cut in (0.1, 0.3):\n    assert not flag(math.fabs(cut))"
    master = [solution("def flag(x): return x >= 0.5"), check(1, "assert flag(0.9)", hidden)]
    students = {
        "spoilt": ["cut = 0.5\ndef flag(x): return x >= cut"],
        "helped": ["cut = 0.9\ndef flag(x): return cut >= 0.5"],
        "local": ["cut = 7\ndef flag(x, cut=0.5): return x >= cut"],
        "wrong": ["import math\ncut = 7\ndef flag(cut): return math.fabs(cut) > 0"],
    }
    rows = class_of(tmp_path, master, students)
    assert scores(rows) == {"spoilt": None, "helped": None, "local": 1, "wrong": 0}
    assert "reads cut, which a hidden test replaced" in rows["spoilt"]["note"]


def test_a_hidden_test_that_sets_a_name_on_purpose(tmp_path):
    answer = "cut = 0.5\ndef flag(x): return x >= cut"
    master = [solution(answer), check(1, "assert flag(0.6)", "cut = 0.7\nassert not flag(0.6)")]
    students = {"right": [answer], "wrong": [answer.replace(">= cut", "> 0 * cut")]}
    assert scores(class_of(tmp_path, master, students)) == {"right": 1, "wrong": 0}


def test_data_that_a_hidden_test_or_a_later_cell_changed(tmp_path):
    data, top, later = "xs = [9, 1, 5]", "def top(xs): return max(xs)", "rest.sort()"
    checks = check(1, "", "assert top(xs) == 9"), "# check 2\nassert rest == [1, 5]"
    master = [data, solution(top), checks[0], solution("rest = xs[1:]"), checks[1], later]

    def cells(first, second):
        return [data, first, "# check 1", second, checks[1], later]

    students = {
        "right": cells(top, "rest = xs[1:]"),
        "wrong": cells(top, "rest = xs[:2]"),
        "sorts": cells("def top(xs): xs.sort(); return xs[-1]", "rest = xs[1:]"),
        "rescued": cells(top, "rest = [5, 1]"),
        "again": [*cells(top, "rest = []")[:-1], "rest = [1, 5]"],
    }
    rows = class_of(tmp_path, master, students)
    assert scores(rows) == {"right": 2, "wrong": 1, "sorts": None, "rescued": None, "again": None}
    assert "right after later cells" in rows["again"]["note"] and not rows["right"]["note"]


def test_a_statement_that_fails_only_here_costs_only_what_it_would_have_changed(tmp_path):
    given = "def fill(xs, path=None): path and open(path); xs.append(1)\nxs = []"
    master = [given, solution("fill(xs)"), "# check 1\nassert xs == [1]"]
    students = {
        "right": [given, "import not_here\nnot_here.style()\nfill(xs)"],
        "wrong": [given, "import not_here\nnot_here.plot(xs)\nxs += [2]"],
        "unused": [given, "notes = open('/content/notes.txt')\nxs += [2]"],
        "needed": [given, "import not_here\none = not_here.one\nxs += [one]"],
        "in-place": [given, "fill(xs, '/content/data.csv')"],
    }
    rows = class_of(tmp_path, master, students)
    assert scores(rows) == {"right": 1, "wrong": 0, "unused": 0, "needed": None, "in-place": None}


@pytest.mark.parametrize(
    ("hidden", "changed"),
    [("model.score(X, y)", ""), ("model.fit(X, [1, 0])", "model"), ("draw()", "rng")],
)
def test_the_author_is_told_what_a_hidden_test_changes(tmp_path, hidden, changed):
    given = "import numpy as np\nfrom sklearn.neighbors import KNeighborsClassifier as Near"
    given += "\nX, y, rng = [[0], [1]], [0, 1], np.random.default_rng(0)"
    first = "model = Near(1, algorithm='kd_tree').fit(X, y)\ndef draw(): return rng.random()"
    cells = [given, solution(first), check(1, "assert model.fit and draw", f"assert {hidden}")]
    cells += [solution("n = len(model.predict(X)) + int(draw())"), "# check 2\nassert n == 2"]
    said = prlib(
        "release", save(tmp_path / "m.ipynb", cells), "--out", tmp_path / "hw.ipynb"
    ).stderr
    assert "".join(re.findall(r"depends on (\w+), which an earlier hidden", said)) == changed
