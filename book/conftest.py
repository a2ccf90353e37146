"""No need for PyTorch. Readers keep a copy of this, so it imports nothing of ours."""

import os
from importlib.util import find_spec

import pytest

collect_ignore = ["_ext"]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if not (find_spec("torch") or os.environ.get("CI")):
        for item in items:
            if item.path.name == "pytorch.ipynb":
                item.add_marker(pytest.mark.skip("PyTorch is not installed"))
