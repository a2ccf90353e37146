"""The process that kernels are forked from. Windows cannot fork, and starts each one anew."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from multiprocessing import forkserver

_SPAWN = sys.platform == "win32" or "PRLIB_SPAWN" in os.environ  # the tests set this
START_METHOD = "spawn" if _SPAWN else "forkserver"
_KERNEL = (  # what each kernel would otherwise import as it starts
    "prcli.main",
    "prcli.course.run.patches.ipython_kernel",
    "ipykernel.ipkernel",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "tornado.platform.asyncio",
    "tornado.queues",
    "numpy.random",
)
_SAFE_TO_FORK = ("prlib", "numpy", "pandas", "scipy", "sklearn", "matplotlib")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # a regrade walks through sets in the same order
    "PYTHONSAFEPATH": "1",  # a student's random.py in the current folder is not imported
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",  # a cell's figures end with it
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # For an installer that is started through subprocess, which no magic can catch.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "UV_OFFLINE": "1",
}


@contextmanager
def kernel_environment() -> Iterator[None]:
    """Python reads some of these only as it starts, so a new process must inherit them."""
    before = {name: os.environ.get(name) for name in _ENVIRONMENT}
    os.environ.update(_ENVIRONMENT)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def warm_up(modules: Iterable[str]) -> None:
    """Start the process that kernels are forked from, with the master's libraries loaded."""
    if START_METHOD == "forkserver":
        libraries = sorted(name for name in modules if name.split(".")[0] in _SAFE_TO_FORK)
        forkserver.set_forkserver_preload([*libraries, *_KERNEL])
        with kernel_environment():
            forkserver.ensure_running()
