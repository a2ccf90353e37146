"""nbval's cells exist only inside a pytest session."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import pytest

Session = pytest.Session
T = TypeVar("T")


def in_pytest(work: Callable[[Session], T]) -> T:
    """Call `work` inside a pytest session, as nbval needs, that no local setting can reach."""
    outcome: list[Any] = []

    class Plugin:
        def pytest_cmdline_main(self, config: pytest.Config) -> int:
            config._do_configure()
            outcome.append(work(pytest.Session.from_config(config)))
            return 0

    options = [
        "-c",
        os.devnull,
        "--noconftest",
        "--disable-plugin-autoload",
        "-s",
        "--assert=plain",
    ]
    options += [f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging", "warnings")]
    options += ["-pnbval.plugin", "--nbval-lax"]
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        pytest.main([*options, "--color=no"], plugins=[Plugin()])
    finally:
        os.environ.update(hidden)
    return outcome[0]
