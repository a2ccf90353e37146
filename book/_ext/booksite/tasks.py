"""Turn each exercise notebook into a page on which the tasks can be solved.

In a master, a task is four cells: the statement, which ends in its hint; the answer;
the check; and the worked solution. Without scripts the page is still complete.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from prlib.course._master import Master, read_master, replace_blocks, student_copy

from . import browser_python, vendor

FOLDER = "book/exercises/"

TASK = """<div class="task" data-task="{id}">

```python
{blank}
```

<details class="task-hint">
{hint}

<details class="task-solution">
<summary>Solution</summary>

```python
{solution}
```

{explanation}

</details>

</div>"""

HEADER = """<div class="tasks-header">

Solve the tasks here, or in Jupyter with the {{download}}`blank notebook <{name}>`.
There is also a {{download}}`notebook of solutions <../solutions/{name}>`.

</div>"""


@cache
def _master(root: Path, page: str) -> Master:
    return read_master(root / "book" / "solutions" / f"{Path(page).name}.ipynb")


def _without_markers(source: str) -> str:
    return replace_blocks(source, lambda kind, indent, lines: lines)


def _rewrite(app: Sphinx, page: str, source: list[str]) -> None:
    if not page.startswith(FOLDER):
        return
    master = _master(Path(app.srcdir), page)
    app.env.note_dependency(str(master.path))
    texts = [
        f"```python\n{cell.source}\n```" if cell.kind == "code" else cell.source
        for cell in master.blank
    ]
    texts[0] += "\n\n" + HEADER.format(name=master.path.name)
    for check in master.checks:
        at = check.index
        texts[at - 2], _, hint = texts[at - 2].rpartition("<details>\n")
        texts[at - 1] = ""
        texts[at] = TASK.format(
            id=check.id,
            blank=master.blank[at - 1].source,
            hint=hint,
            solution=_without_markers(master.cells[at - 1].source),
            explanation=_without_markers(master.cells[at + 1].source),
        )
    text = "\n\n".join(texts)
    cell = {"cell_type": "markdown", "id": "page", "metadata": {}, "source": text}
    source[0] = json.dumps({**student_copy(master), "cells": [cell]})


def _script(app: Sphinx, name: str, value: Any) -> None:
    literal = json.dumps(value).replace("<", "\\u003c")
    app.add_js_file(None, body=f"const {name} = {literal};", priority=400)


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    root = Path(app.srcdir)
    sets = {
        Path(name).name: [check.id for check in _master(root, name).checks]
        for name in sorted(app.env.found_docs)
        if name.startswith(FOLDER)
    }
    _script(app, "BOOK_SETS", sets)
    app.add_js_file("progress.js", loading_method="defer")
    if not page.startswith(FOLDER):
        return

    master = _master(root, page)
    notebook = student_copy(master)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    tasks = {
        check.id: {"cell": f"cell-{check.index}", "check": check.source}
        for check in master.checks
    }
    exercises = {
        "name": master.path.name,
        "notebook": notebook,
        "setup": code[0]["source"],
        "tasks": tasks,
        "python": browser_python.settings(root),
    }
    _script(app, "EXERCISES", exercises)
    editor = vendor.location(root, vendor.CODEMIRROR)
    for name in vendor.CODEMIRROR.files:
        if name.endswith(".css"):
            app.add_css_file(editor + name)
        elif name.endswith(".js"):
            app.add_js_file(editor + name, loading_method="defer")
    app.add_css_file("tasks.css", priority=900)
    for name in ("python.js", "editor.js", "tasks.js"):
        app.add_js_file(name, loading_method="defer")


def connect(app: Sphinx) -> None:
    app.connect("source-read", _rewrite)
    app.connect("html-page-context", _add_scripts)
