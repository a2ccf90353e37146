"""Make nbval report one result for each task of an exercise notebook.

nbval makes a test of every code cell, so a blank answer cell would count as passed.
Here the cells up to and including a check run as one test, which passes if it does.
"""

import re
from itertools import groupby
from typing import Any

import pytest
from nbval.plugin import IPyNbCell, NbCellError

from prcli.course.master.markers import check_id

_TIMEOUT = 60  # seconds for a cell; nbval would let an endless loop run for half an hour


class TaskItem(pytest.Item):
    def __init__(self, *, cells: list[Any], **options: Any) -> None:
        super().__init__(**options)
        self.cells = cells

    def runtest(self) -> None:
        *before, check = [_problem(cell) for cell in self.cells]
        if check:
            above = [f"A cell above the check failed:\n{problem}" for problem in before if problem]
            pytest.fail("\n\n".join([*above, check]), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"{self.name} of {self.path.stem}"


def _problem(cell: Any) -> str:
    """Run a cell with nbval, and say what went wrong, if anything."""
    cell.parent.timed_out = False
    cell.options["check"] = False  # the check decides, and not what was saved with the cell
    if not cell.parent.kernel.is_alive():
        return "Python has stopped, so this could not run. Mend the first task that fails."
    try:
        cell.runtest()
    except NbCellError as error:
        if cell.parent.timed_out:
            return f"{error} Is there an endless loop?"
        return re.sub(r"\x1b\[[0-9;]*m", "", error.inner_traceback or str(error)).strip()
    return ""


def _has_exercises(notebook: Any) -> bool:
    cells = getattr(notebook, "nb", {}).get("cells", [])
    return any("from prlib.exercises import" in cell["source"] for cell in cells)


def group_into_tasks(config: pytest.Config, items: list[Any]) -> None:
    regrouped: list[Any] = []
    for notebook, group in groupby(items, lambda item: item.parent):
        cells, tasks, start = list(group), [], 0
        for end, cell in enumerate(cells if _has_exercises(notebook) else [], 1):
            if isinstance(cell, IPyNbCell) and (name := check_id(cell.cell.source)):
                own = cells[start:end]
                tasks.append(TaskItem.from_parent(notebook, name=f"task {name}", cells=own))
                start = end
        if tasks and not config.getoption("prlib_timeout_is_given", False):
            config.option.nbval_cell_timeout = _TIMEOUT
        regrouped += tasks or cells
    items[:] = regrouped
