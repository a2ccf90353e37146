"""A task with other numbers, ready to show."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin

from prcli.book.notebooks import blank_of
from prcli.course.master.markers import without_markers
from prlib.exercises._records import read_set
from prlib.exercises._sets import task_files


def _formula(tex: str, options: dict[str, Any]) -> str:
    return escapeHtml(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_formula)


def _html(text: str) -> str:
    html = _MARKDOWN.render(text).replace("<table>", '<table class="table">')
    return re.sub(r'(href="\.\./[\w/]+)\.(ipynb|md)', r"\1.html", html)


def run(task_id: str, number: int) -> dict[str, Any]:
    tasks = read_set(task_files()[int(task_id.partition(".")[0])])
    task = tasks.variant(task_id, number)
    solution = f"```python\n{without_markers(task.solution)}\n```\n\n{task.explanation}"
    return {
        "state": "ran",
        "title": task.title,
        "statement": _html(task.statement),
        "hint": _html(task.hint),
        "solution": _html(solution),
        "setup": tasks.setup,
        "blank": blank_of(tasks, task),
        "check": task.check,
    }
