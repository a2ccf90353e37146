"""For every task: right answers pass, the blank is not attempted, and each mistake is named."""

import re

import pytest

from prlib.course._master import read_master, student_copy
from prlib.course._names import defined
from prlib.course._notebook import dumps
from prlib.exercises import check
from prlib.exercises._answers import Example, Values, resolved
from prlib.exercises._check import find, tasks_of
from prlib.exercises._verdicts import KnownMistake, NotAttempted
from tests.exercises.answers import EXERCISES, exercises_in
from tests.notebooks import BOOK, MASTERS, headings, name

every_task = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: f"task{e.id}")
every_set = pytest.mark.parametrize("path", MASTERS, ids=name)
MISTAKES = [
    pytest.param(find(exercise.id), mistake, id=f"task{exercise.id}-{number}")
    for exercise in EXERCISES
    for number, mistake in enumerate(find(exercise.id).mistakes)
]


@every_task
def test_right_answers_pass_under_any_seed(exercise, monkeypatch, capsys):
    assert exercise.other_answer.strip() not in exercise.solution
    for seed in range(4):
        monkeypatch.setenv("PRLIB_SEED", str(seed))
        for answer in (exercise.solution, exercise.other_answer):
            exercise.run(answer)
            assert capsys.readouterr().out.endswith(f"{exercise.id} is right.\n")


@every_task
def test_the_blank_is_not_attempted(exercise):
    with pytest.raises(NotAttempted, match=f"{exercise.id} is not attempted"):
        exercise.run(exercise.blank)


def answers_showing(task, mistake):
    if isinstance(task, Values):
        values = resolved(task.expected) | resolved(mistake.answer)
        return [values[name] for name in task.names]
    return resolved(mistake.answer) if isinstance(task, Example) else [mistake.answer]


@pytest.mark.parametrize(("task", "mistake"), MISTAKES)
def test_each_mistake_gets_its_own_diagnosis(task, mistake, monkeypatch):
    for seed in range(2):
        monkeypatch.setenv("PRLIB_SEED", str(seed))
        with pytest.raises(KnownMistake) as caught:
            check(task.id, *answers_showing(task, mistake))
        assert str(caught.value).splitlines()[-1].startswith(mistake.diagnosis)
    assert [m.diagnosis for m in task.mistakes].count(mistake.diagnosis) == 1
    assert mistake.section in headings(BOOK / "chapters" / f"{caught.value.page}.ipynb")


@every_task
def test_a_task_has_a_title_a_hint_and_a_worked_solution(exercise):
    assert exercise.statement.startswith(f"## {exercise.id} ")
    assert re.search(
        r"<details>\n<summary>Hint</summary>\n\n.+\n\n</details>$", exercise.statement, re.S
    )
    assert re.fullmatch(
        r"### BEGIN SOLUTION\n.{100,}\n### END SOLUTION", exercise.explanation, re.S
    )
    names = ", ".join(find(exercise.id).names)
    assert re.sub(r"\s|,\s*(?=\))", "", exercise.check).endswith(
        f'check("{exercise.id}",{names})'.replace(" ", "")
    )


@every_set
def test_a_set_has_its_tasks_in_order_with_names_of_their_own(path):
    exercises = list(exercises_in(path))
    assert [exercise.id for exercise in exercises] == list(tasks_of(int(path.name[:2])))
    assert len(exercises) >= 5
    for exercise in exercises:
        elsewhere = [e.solution for e in exercises if e is not exercise] + [exercise.setup]
        assert not {n for s in elsewhere for n in defined(s)} & set(find(exercise.id).names)


@every_set
def test_the_student_copy_is_fresh(path):
    stored = (BOOK / "exercises" / path.name).read_text("utf-8")
    assert stored == dumps(student_copy(read_master(path))), (
        "it holds answers, or needs: make refresh"
    )


@every_set
def test_no_solution_leaks_into_the_student_copy(path):
    master = read_master(path)
    copy = [cell["source"] for cell in student_copy(master)["cells"]]
    code = [cell.source for cell in master.blank if cell.kind == "code"]
    assert "SOLUTION" not in "\n".join(copy)
    for exercise in exercises_in(path):
        # A statement may quote code with a bug in it, so lines are sought in code cells only.
        block = re.search(r"BEGIN SOLUTION\n(.*)\n *### END", exercise.solution, re.S)[1]
        assert not any(block in source for source in copy)
        lines = {line.strip() for line in block.splitlines() if len(line.strip()) > 10}
        assert not lines & {line.strip() for source in code for line in source.splitlines()}
        assert not any(exercise.explanation[19:80] in source for source in copy)
