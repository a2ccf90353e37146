"""One nbval result for each task of the book's exercises, wherever their notebook has been put.

pytest loads this in every project, so it imports nothing heavy and leaves other notebooks alone.
"""

from typing import Any


def _has_exercises(notebook: Any) -> bool:
    cells = getattr(notebook, "nb", {}).get("cells", [])
    return any("from prlib.exercises import" in cell["source"] for cell in cells)


def pytest_collection_modifyitems(config: Any, items: list[Any]) -> None:
    if config.getoption("nbval_lax", False) or config.getoption("nbval", False):
        from prcli.course.run.patches.nbval_tasks import group_into_tasks

        group_into_tasks(config, items, only=_has_exercises)
