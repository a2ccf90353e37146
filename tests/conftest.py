import os

import pytest


@pytest.fixture(scope="session")
def needs():
    """Skip a test when a tool is absent, except in CI, where that is a failure."""

    def require(found, reason):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return found

    return require
