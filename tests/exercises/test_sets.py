"""For every task: right answers pass, the blank is not attempted, and each mistake is named."""

import re

import pytest

from prcli.book.notebooks import exercise_notebook, master_notebook
from prcli.course.notebook import dumps
from prcli.course.source import defined
from prlib.exercises import check
from prlib.exercises._sets import task_files
from prlib.exercises._variants import answers_showing
from tests.exercises.answers import SETS, TASKS, blank, run
from tests.notebooks import BOOK, CHAPTERS, headings

every_task = pytest.mark.parametrize("task", TASKS, ids=lambda task: f"task{task.id}")
every_set = pytest.mark.parametrize("tasks", SETS.values(), ids=lambda tasks: tasks.path.stem)
MISTAKES = [
    pytest.param(task, mistake, id=f"task{task.id}-{number}")
    for task in TASKS
    for number, mistake in enumerate(task.key.mistakes)
]


@every_task
def test_right_answers_pass_under_any_seed(task, monkeypatch, capsys):
    assert task.other_answer not in task.solution
    for seed in range(4):
        monkeypatch.setenv("PRLIB_SEED", str(seed))
        for answer in (task.solution, task.other_answer):
            run(task, answer)
            assert capsys.readouterr().out.endswith(f"{task.id} is right.\n")


@every_task
def test_the_blank_is_not_attempted(task):
    with pytest.raises(AssertionError, match=f"{task.id} is not attempted") as caught:
        run(task, blank(task))
    assert caught.value.verdict["state"] == "blank"


@pytest.mark.parametrize(("task", "mistake"), MISTAKES)
def test_each_mistake_gets_its_own_diagnosis(task, mistake, monkeypatch):
    for seed in range(2):
        monkeypatch.setenv("PRLIB_SEED", str(seed))
        with pytest.raises(AssertionError) as caught:
            check(task.id, *answers_showing(task.key, mistake))
        assert str(caught.value).splitlines()[-1].startswith(mistake.diagnosis)
    assert [m.diagnosis for m in task.key.mistakes].count(mistake.diagnosis) == 1
    assert mistake.section in headings(BOOK / "chapters" / f"{caught.value.verdict['page']}.ipynb")


@every_task
def test_a_task_has_a_hint_and_a_worked_solution(task):
    assert task.hint and len(task.key.mistakes) >= 2, "it needs a hint and two mistakes"
    assert len(task.explanation) >= 100, "explain the solution in 100 characters or more"


def test_each_chapter_has_its_set_and_its_two_notebooks():
    for folder in ("tasks", "solutions", "exercises"):
        assert sorted(p.stem for p in (BOOK / folder).glob("[0-9]*.*")) == sorted(
            [*(path.stem for path in CHAPTERS), "22_further_practice"]
        )


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_and_its_set_are_titled_with_their_number(chapter):
    number, tasks = int(chapter.stem[:2]), BOOK / "tasks" / f"{chapter.stem}.md"
    assert f'"# {number}. ' in chapter.read_text("utf-8")
    assert re.match(rf"# Exercises {number}\b", text := tasks.read_text("utf-8"))
    assert f"chapters/{chapter.name}" in text.partition("\n## ")[0]


def test_two_sets_of_one_number_are_refused(tmp_path):
    (folder := tmp_path / "book" / "tasks").mkdir(parents=True)
    for name in ("22_new.md", "22_old.md"):
        (folder / name).touch()
    with pytest.raises(ValueError, match="22_new.md and 22_old.md"):
        task_files(tmp_path)


@every_set
def test_each_task_has_names_of_its_own(tasks):
    assert len(tasks.tasks) >= 5
    for task in tasks.tasks:
        elsewhere = [other.solution for other in tasks.tasks if other is not task] + [tasks.setup]
        assert not {name for code in elsewhere for name in defined(code)} & set(task.key.names)


@every_set
def test_both_notebooks_are_fresh(tasks):
    for folder, notebook in (("solutions", master_notebook), ("exercises", exercise_notebook)):
        stored = (BOOK / folder / f"{tasks.path.stem}.ipynb").read_text("utf-8")
        assert stored == dumps(notebook(tasks)), "it holds answers, or needs: make refresh"


@every_set
def test_no_solution_leaks_into_the_student_copy(tasks):
    cells = exercise_notebook(tasks)["cells"]
    copy = [cell["source"] for cell in cells]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    assert "SOLUTION" not in "\n".join(copy)
    for task in tasks.tasks:
        # A statement may quote code with a bug in it, so lines are sought in code cells only.
        block = re.search(r"BEGIN SOLUTION\n(.*)\n *### END", task.solution, re.S)[1]
        assert not any(block in source for source in copy)
        lines = {line.strip() for line in block.splitlines() if len(line.strip()) > 10}
        assert not lines & {line.strip() for source in code for line in source.splitlines()}
        assert not any(task.explanation[:60] in source for source in copy)
