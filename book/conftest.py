"""One result for each task under `pytest --nbval-lax`, and no need for PyTorch."""

import os
from importlib.util import find_spec
from typing import Any

import pytest

from prcli.course.run.patches.nbval_tasks import group_into_tasks

collect_ignore = ["_ext"]


def pytest_collection_modifyitems(config: pytest.Config, items: list[Any]) -> None:
    if not (find_spec("torch") or os.environ.get("CI")):
        for item in items:
            if item.path.name == "pytorch.ipynb":
                item.add_marker(pytest.mark.skip("PyTorch is not installed"))
    group_into_tasks(config, items)
