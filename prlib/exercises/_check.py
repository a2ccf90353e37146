"""Find a task by its id and judge an answer."""

import os
import sys
from importlib import import_module
from typing import Any
from urllib.parse import quote

from ._answers import Choice, Example, Values
from ._functions import Function
from ._verdicts import CHAPTERS, KnownMistake, NotAttempted, Verdict

Task = Function | Values | Choice | Example


def tasks_of(chapter: int) -> dict[str, Task]:
    return {task.id: task for task in import_module(f"{__package__}._sets.set_{chapter:02}").TASKS}


def find(task_id: str) -> Task:
    chapter = str(task_id).partition(".")[0]
    tasks = tasks_of(int(chapter)) if chapter.isdecimal() and int(chapter) in CHAPTERS else {}
    if task_id not in tasks:
        raise ValueError(f'There is no task {task_id!r}. An id is text, such as "3.2".')
    return tasks[task_id]


def check(task_id: str, *answers: Any) -> None:
    """Say that the answer to a task is right, or raise an AssertionError that says what is wrong.

    Random inputs are seeded by the environment variable PRLIB_SEED, which `prlib grade` sets.

    >>> check("1.2", lambda y_true, y_pred: sum(map(int.__eq__, y_true, y_pred)) / len(y_true))
    1.2 is right.
    """
    task = find(task_id)
    if len(answers) != len(task.names):
        raise ValueError(f'This check is written check("{task_id}", {", ".join(task.names)}).')
    try:
        if blank := [name for name, answer in zip(task.names, answers) if answer is ...]:
            raise NotAttempted(task_id, f"replace the ... of {', '.join(blank)} with your answer")
        task.judge(answers, os.environ.get("PRLIB_SEED", "0"))
    except Verdict as verdict:
        if isinstance(verdict, KnownMistake):
            _offer_link(verdict)
        raise verdict.with_traceback(None) from None
    print(f"{task_id} is right.")


def _offer_link(verdict: KnownMistake) -> None:
    """An error message cannot hold a link, so a notebook gets one above it."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        target = f"../chapters/{verdict.page}.ipynb#{quote(verdict.section.replace(' ', '-'))}"
        link = f"Read again: [{verdict.section}]({target})"
        import_module("IPython.display").display({"text/markdown": link}, raw=True)
