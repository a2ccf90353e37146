"""One nbval result for each task of the book's exercises, wherever their notebook has been put.

pytest loads this in every project, so it imports nothing heavy and leaves other notebooks alone.
"""

from typing import Any


def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> None:
    """Only here can a timeout that someone chose be told from nbval's own."""
    options = {argument.partition("=")[0] for argument in args}
    early_config.option.prlib_timeout_is_given = "--nbval-cell-timeout" in options


def pytest_collection_modifyitems(config: Any, items: list[Any]) -> None:
    if config.getoption("nbval_lax", False) or config.getoption("nbval", False):
        from prcli.course.run.patches.nbval_tasks import group_into_tasks

        group_into_tasks(config, items)
