"""The form of a set's file: a task follows its numbers, and a slip is named with its line."""

import traceback

import pytest

from prlib.exercises._check import fault_in
from prlib.exercises._records import TaskSet
from tests.exercises.answers import SETS, answered


def test_other_numbers_give_another_task():
    usual, other = SETS[3].task("3.1"), SETS[3].task("3.1", welds=1000, tp=35)
    assert "inspects 1000 welds" in other.statement and "a recall of 0.7." in other.explanation
    assert any("not all 950 sound" in mistake.diagnosis for mistake in other.key.mistakes)
    for code in (other.solution, other.other_answer):
        answers = tuple(map(answered(other, code).get, other.key.names))
        assert fault_in(answers, other.key, "") is None
        assert fault_in(answers, usual.key, "") is not None
    with pytest.raises(ValueError, match="no number called weld"):
        SETS[3].task("3.1", weld=3)


def edited(tmp_path, old, new):
    text = SETS[1].path.read_text("utf-8")
    (tmp_path / "01_a.md").write_text(text.replace(old, new, 1), "utf-8", newline="\r\n")
    return tmp_path / "01_a.md", text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("### Hint", "### Hints", "a part is called"),
        ("## 1.2 ", "## 1.3 ", 'is headed "## 1.2'),
        ("### Another answer", "### Hint", "has this part already"),
        ("### Another answer\n\n```python", "### Another answer\n\n```", "needs a ```python"),
    ],
)
def test_a_slip_is_named(tmp_path, old, new, words):
    path, line = edited(tmp_path, old, new)
    with pytest.raises(ValueError, match=f"01_a.md, line {line} .*{words}"):
        TaskSet(path).tasks  # noqa: B018


def test_a_slip_in_a_slot_is_named(tmp_path):
    path, _ = edited(tmp_path, "### Hint\n", "### Hint\n{{nothing}}")
    with pytest.raises(ValueError, match=r"01_a.md, line \d+ .*nothing}} cannot be computed"):
        TaskSet(path).task("1.1")


def test_an_error_in_a_key_points_into_the_file(tmp_path):
    path, line = edited(tmp_path, '{"mail_accuracy": right}', "1 / 0")
    with pytest.raises(ZeroDivisionError) as caught:
        TaskSet(path).task("1.1")
    frame = traceback.extract_tb(caught.tb)[-1]
    assert (frame.filename, frame.lineno) == (str(path), line)
