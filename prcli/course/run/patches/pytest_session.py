"""nbval's cells exist only inside a pytest session."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pytest


@contextmanager
def pytest_session() -> Iterator[pytest.Session]:
    """One that no local setting can reach."""
    options = [f"-c{os.devnull}", "--noconftest", "--disable-plugin-autoload", "--assert=plain"]
    options += [f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging", "warnings")]
    options += ["-pnbval.plugin", "--nbval-lax", "-s", "--color=no"]
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PYTEST_")]:
            patch.delenv(name)
        config = pytest.Config.fromdictargs({}, options)
        config._do_configure()
        try:
            yield pytest.Session.from_config(config)
        finally:
            config._ensure_unconfigure()
