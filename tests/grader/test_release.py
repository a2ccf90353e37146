"""Reading a master, and the student's copy."""

import json

import nbformat
import pytest

from prlib.cli import main
from tests.grader.classroom import code, notebook, save, solution, text
from tests.grader.running import class_of
from tests.notebooks import BOOK

CHECK = code("# check 1\nassert x == y == 1")


def release(tmp_path, cells):
    (tmp_path / "m.ipynb").write_bytes(notebook(cells))
    return main(["release", str(tmp_path / "m.ipynb"), "--out", str(tmp_path / "s.ipynb")])


def test_nothing_secret_is_left(tmp_path):
    output = {"output_type": "stream", "name": "stdout", "text": "SECRET"}
    answer = "### BEGIN SOLUTION\nSECRET = 1\nx, y = SECRET, 1\n### END SOLUTION"
    explained = text("Why?\n### BEGIN SOLUTION\n![](attachment:a.png) SECRET\n### END SOLUTION")
    cells = [
        code(answer, outputs=[output], metadata={"note": "SECRET"}),
        code("def f():\r\n\t## begin solution \r\n\treturn 'SECRET'\r\n\t###END SOLUTION ###"),
        code(f"{CHECK['source']}\n### BEGIN HIDDEN TESTS\nassert 'SECRET'\n### END HIDDEN TESTS"),
        {**explained, "attachments": {"a.png": {"image/png": "SECRET"}}},
    ]
    assert release(tmp_path, cells) == 0
    copy = (tmp_path / "s.ipynb").read_text()
    nbformat.validate(json.loads(copy))
    assert "SECRET" not in copy
    assert ["".join(cell["source"]) for cell in json.loads(copy)["cells"]][1:] == [
        "x = ...  # your answer\ny = ...  # your answer",
        "def f():\n\traise NotImplementedError  # replace this line with your code",
        CHECK["source"],
        "Why?",
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("### BEGIN SOLUTION\nx = 1", "is not closed"),
        ("x = 1\n### END SOLUTION", "has no ### BEGIN"),
        ("### BEGIN SOLUTION\n### END HIDDEN TESTS", "is not closed"),
        ("### BEGIN RUBRIC\n# 2 points: x is 1\n### END RUBRIC", 'get the block "RUBRIC"'),
        ("# check 2\n# begin secret tests\nassert x\n# End secret tests", "get the block"),
        ("'''\nBEGIN SOLUTION\nIt is 1.\nEND SOLUTION\n'''", "get the block"),
        ("x = 1  ### BEGIN SOLUTION", "nearly a marker"),
        ("### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS", "belong in a check cell"),
        ("# check 2\n### BEGIN SOLUTION\n### END SOLUTION", "cannot hold a solution"),
        ("# --- Begin solution (part a)", "nearly a marker"),
        ("y = 1  # SOLUTION", "nearly a marker"),
        ("# check top species (4 points)", "one-word"),
        ("# check 1\nassert x", "already taken"),
        ("# check 2 (two points)\nassert x", "should give the points"),
        ("# check 2 3 points\nassert x", "and no more"),
        ("# check 2\nassert x\n# check 3", "would count for nothing"),
        ("## check 4 (2 points)", "would count for nothing"),
        ("%%bash\n# check shell\ntrue", "cannot be a cell magic"),
    ],
)
def test_a_malformed_master_names_the_cell(tmp_path, capsys, source, words):
    assert release(tmp_path, [CHECK, code(source)]) == 2
    message = capsys.readouterr().err
    assert "cell 2 (" in message and words in message
    assert not (tmp_path / "s.ipynb").exists()


def test_work_is_not_overwritten(tmp_path, master):
    work = tmp_path / "work.ipynb"
    work.write_text("mine")
    assert main(["release", "1", "--out", str(work)]) == 2 and work.read_text() == "mine"
    assert main(["release", "1", "--out", str(work), "--force"]) == 0
    assert main(["release", str(master), "--out", str(master), "--force"]) == 2
    assert main(["release", "99", "--out", str(tmp_path / "x.ipynb")]) == 2


def test_an_answer_without_markers_is_pointed_out(tmp_path, capsys):
    assert release(tmp_path, [code("x = y = 1"), CHECK]) == 2
    assert 'cell 2 ("# check 1"): the blank copy passes' in capsys.readouterr().err
    assert main(["release", "3", "--out", str(tmp_path / "3.ipynb")]) == 0
    assert capsys.readouterr().err == ""


def test_a_master_that_grading_would_refuse_is_not_released(tmp_path, capsys):
    assert release(tmp_path, [solution("x, y = 1, 0"), code("# check 1\nassert x\nx / y")]) == 2
    assert "line 3: x / y\nZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "s.ipynb").exists()


MEAN = solution("def mean(xs): return sum(xs) / len(xs)\ncheck_mean = mean")


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("assert mean([1, 2, 6])\nmean([1, 2, 6]) == 4", "line 3 is false for your solution"),
        ("mean([1, 2, 6]) - 3", "Add an assert"),
        ("share = mean([1])\nassert mean([2]) > 1\nshare", "call it score"),
        ("print(mean([1, 2, 6]) == 3)", "Add an assert"),
        ("import numpy as np\nnp.random.seed(0)\nok = np.isclose(check_mean([3]), 3)", "Add an"),
    ],
)
def test_a_check_that_tests_nothing_is_refused(tmp_path, capsys, check, words):
    assert release(tmp_path, [MEAN, code(f"# check 1\n{check}")]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("begin", "module", "secret"),
    [
        ("### BEGIN SOLUTION", "def one(): return 1", "def one("),
        ("# begin_solution", "def one(): return 1", "def one("),
        ("### BEGIN SOLUTION", "# begin_solution\nz = 1\n# end_solution", "# begin_solution"),
    ],
)
def test_a_module_that_holds_a_solution_is_not_handed_out(tmp_path, capsys, begin, module, secret):
    save(tmp_path / "course.py", module.encode())
    answer = code(f"{begin}\ndef one(): return 1\nx = y = one()\n### END SOLUTION")
    assert release(tmp_path, [code("import course"), answer, CHECK]) == 2
    assert f'course.py would go to students, and has "{secret}"' in capsys.readouterr().err
    assert not (tmp_path / "s.ipynb").exists()


def test_a_count_that_equals_the_points_by_chance_is_not_taken_for_the_score(tmp_path, capsys):
    check = code("# check 1 (2 points)\nn = mean([2])\nassert mean([1]) >= 1\nn")
    assert release(tmp_path, [MEAN, check]) == 2 and "call it score" in capsys.readouterr().err


def test_a_score_of_one_may_follow_an_assert(tmp_path):
    check = code("# check 1\nassert mean([2])\nscore = mean([1])\nscore")
    assert release(tmp_path, [MEAN, check]) == 0


def test_a_check_needs_no_assert_of_its_own(tmp_path):
    save(tmp_path / "course.py", b"def first(f): assert f([1]) == 1")
    given = "import course, numpy as np, pytest\ndef same(a, b): assert a == b"
    given += "\ndef near(a, b): same(round(a), b)\nfrom numpy.testing import assert_equal as eq"
    checks = [
        "np.testing.assert_allclose(mean([1, 2, 6]), 3)\nmean([1, 2, 6])",
        "with pytest.raises(ZeroDivisionError):\n    mean([])",
        "near(mean([1, 2, 6]), 3)",
        "eq(mean([1, 2, 6]), 3)",
        "course.first(mean)",
    ]
    cells = [code(f"# check {number}\n{check}") for number, check in enumerate(checks)]
    assert release(tmp_path, [code(given), MEAN, *cells]) == 0


@pytest.mark.parametrize(
    ("visible", "hidden", "later", "words"),
    [
        ("", "one = 1", "x == [one]", "uses one, which a hidden test sets"),
        ("", "x.append(2)", "x[0] == 1", "depends on x, which an earlier hidden test changes"),
        ("", "import math", "math.prod(x) == 1", ""),
        ("x.append(2)", "assert x[1]", "x == [1, 2]", ""),
    ],
)
def test_a_check_that_students_see_judge_otherwise(tmp_path, capsys, visible, hidden, later, words):
    first = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\nassert x[0]\n### END HIDDEN TESTS"
    checks = code(f"# check 1\n{first}"), code(f"# check 2\nassert {later}")
    status = release(tmp_path, [code("import math"), solution("x = [1]"), *checks])
    assert status == (2 if words else 0) and words in capsys.readouterr().err


@pytest.mark.slow
def test_a_handout_stands_alone(tmp_path, capsys):
    for name in ("data/given.csv", "data/answers.csv", "plot.png", "notes.html"):
        save(tmp_path / name, b"1")
    hidden = "### BEGIN HIDDEN TESTS\nassert open('data/answers.csv')\n### END HIDDEN TESTS"
    cells = [
        text(
            "See [the chapter](../chapter.ipynb), [this](https://example.org) and ![it](plot.png)."
        ),
        code("import prlib, sklearn\ny = int(open('data/given.csv').read())"),
        solution("x = 1"),
        code(f"{CHECK['source']}\n{hidden}"),
    ]
    assert release(tmp_path, cells) == 0
    (wheel,), said = tmp_path.glob("prlib-*.whl"), capsys.readouterr().out
    assert "given.csv" in said and wheel.name in said and "answers" not in said
    copy = nbformat.read(tmp_path / "s.ipynb", 4)
    nbformat.validate(copy)
    assert copy.cells[0].source == (
        "See the chapter, [this](https://example.org) and ![it](data:image/png;base64,MQ==)."
    )
    assert f"%pip install {wheel.name} scikit-learn" in copy.cells[1].source


@pytest.mark.parametrize(
    ("written", "handed_out"),
    [
        ("[a](gone_(old).md) and [b](<gone too.md> 'title')", "a and b"),
        ("> - [a [b]\n>   c](gone.md) <a class='x' href='gone.md'>d</a>", "> - a [b]\n>   c d"),
        ("[![it](<my plot.png>)](gone.md)", "![it](data:image/png;base64,MQ==)"),
        ("<div>\n    <a href='gone.md'>a</a>\n</div>", "<div>\n    a\n</div>"),
        ("[data](<my data.csv>), [up](#top), <https://example.org>", None),
        ("`f[0](x)`, ``a ` f[0](x)``, $f[0](x)$, $$f[0](x)$$ and \\[a](b)", None),
        ("Try:\n\n    f[0](x)\n\n~~~\nf[0](x)\n~~~\n\n$$\nf[0](x)\n$$", None),
    ],
)
@pytest.mark.slow
def test_only_links_to_what_students_lack_are_undone(tmp_path, written, handed_out):
    for name in ("my plot.png", "my data.csv"):
        save(tmp_path / name, b"1")
    assert release(tmp_path, [text(written), text("# check why (by hand)\nWhy?")]) == 0
    sources = [cell.source for cell in nbformat.read(tmp_path / "s.ipynb", 4).cells]
    assert (handed_out or written) in sources


@pytest.mark.slow
def test_a_comment_in_a_listing_is_not_the_title(tmp_path):
    cells = [text("```\n# a comment\n```\n# Week 1"), text("# check why (by hand)\nWhy?")]
    class_of(tmp_path, cells, {"ana": [text("Why?"), text("Because.")]})
    assert json.loads((tmp_path / "out" / "results.json").read_text())["title"] == "Week 1"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("x = y = len(open('absent.txt').read())", "beside or below"),
        ("x = y = 1\nsys.exit()", "Exit"),
    ],
)
def test_a_solution_that_does_not_run_to_its_end_is_refused(tmp_path, capsys, answer, words):
    assert release(tmp_path, [code("import sys"), solution(answer), CHECK]) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "s.ipynb").exists()


@pytest.mark.slow
def test_a_task_of_the_book_joins_a_master_by_its_cells(tmp_path, capsys):
    assert main(["release", "3.1,own.ipynb", "--out", str(tmp_path / "out")]) == 2
    assert "copy its cells" in capsys.readouterr().err
    book = nbformat.read(BOOK / "solutions" / "03_precision_recall.ipynb", 4).cells[1:6]
    work = [cell.source for cell in book if cell.cell_type == "code"]
    rows = class_of(tmp_path, [*book, solution("x = y = 1"), CHECK], {"ana": [*work, "x = y = 0"]})
    assert (rows["ana"]["3.1"], rows["ana"]["1"]) == ("1", "0")
