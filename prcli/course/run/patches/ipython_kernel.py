"""The kernel's own process: a Jupyter kernel made safe for running a notebook unattended.

A server process imports this module once and forks for each student, so that starting a fresh
kernel costs no imports.
"""

import builtins
import gc
import multiprocessing
import os
import re
import signal
import sys
import threading
from itertools import count
from math import ceil
from typing import Any

sys.modules.setdefault("debugpy", None)  # type: ignore[arg-type]  # slow to load, and not needed

from ipykernel.kernelapp import IPKernelApp  # noqa: E402
from traitlets.config import Config  # noqa: E402

from prcli.course.magics import InPlace  # noqa: E402
from prcli.course.run.patches.ipython_helper import Helper  # noqa: E402
from prcli.course.run.seeding import seed_everything  # noqa: E402

_INSTALLER = re.compile(
    r"\b(pip[\d.]*|conda|mamba|micromamba|uv|poetry|apt|apt-get|brew)\b.*"
    r"\b(install|uninstall|add|remove|update|upgrade|sync)\b"
)
_IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb")

gc.freeze()  # so that a forked kernel's collector does not copy the pages that it shares


def serve(connection_file: str, folder: str, seed: int, seconds: float, pipe: Any) -> None:
    """Run a kernel until it is killed. What happens in it is told to the grader through `pipe`."""
    _die_with_the_grader(seconds)
    os.chdir(folder)
    os.environ.update(PRLIB_SEED=str(seed), IPYTHONDIR=os.path.dirname(connection_file))
    os.environ.pop("PYTHONSAFEPATH", None)  # a script that a cell runs may import its neighbours
    multiprocessing.set_start_method(None, force=True)
    sink = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    os.dup2(sink.fileno(), 1)
    os.dup2(sink.fileno(), 2)

    config = Config()
    config.HistoryManager.enabled = False
    config.IPKernelApp.outstream_class = None
    config.IPKernelApp.kernel_class = "ipykernel.ipkernel.IPythonKernel"
    config.IPythonKernel._execute_sleep = 0
    app = IPKernelApp.instance(config=config, connection_file=connection_file, parent_handle=0)
    app.initialize([])
    sys.stdout = sys.stderr = sink
    sys.path.insert(0, folder)
    app.shell.input_transformer_manager = InPlace()
    app.shell.grader = helper = Helper(app.shell, pipe)
    _disarm(app.shell, helper)
    seed_everything(seed)
    helper.tell("ready", True)
    app.start()


def _die_with_the_grader(seconds: float) -> None:
    """Even if the grader is killed outright and cannot clean up."""

    def watch() -> None:
        grader = multiprocessing.parent_process()
        if grader:
            grader.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    if sys.platform != "win32":
        import resource

        os.setsid()  # its own group: Ctrl-C does not reach it, and one signal ends all it starts
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A loop inside C code starves the watching thread, but it runs into this limit.
        hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
        limit = ceil(seconds) + 10
        if hard == resource.RLIM_INFINITY or limit < hard:
            resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    threading.Thread(target=watch, daemon=True).start()


def _disarm(shell: Any, helper: Helper) -> None:
    """Make harmless whatever waits for a person, shows output, leaves or installs."""

    def nothing(*arguments: Any, **options: Any) -> None:
        return None

    prompts = count()

    def empty_line(*arguments: Any, **options: Any) -> str:
        if (asked := next(prompts)) < 200:
            helper.tell_of_input()
        if asked > 100:
            raise EOFError("nobody is there to answer input() while grading")
        return ""

    for namespace in (vars(builtins), shell.user_ns):
        namespace.update(exit=nothing, quit=nothing)
    shell.ask_exit = shell.display_pub.publish = shell.display_pub.clear_output = nothing
    shell.displayhook.compute_format_data = lambda value: ({}, {})  # `_` is still set
    sys.breakpointhook = nothing
    shell.kernel.raw_input = shell.kernel.getpass = empty_line
    for magic in _IGNORED_MAGICS:
        shell.register_magic_function(nothing, "line", magic)

    def unless_installing(run: Any) -> Any:
        return lambda command, **o: None if _INSTALLER.search(command) else run(command, **o)

    shell.system = unless_installing(shell.system)
    shell.getoutput = unless_installing(shell.getoutput)
    run_cell_magic = shell.run_cell_magic

    def cell_magic(name: str, line: str, cell: str) -> Any:
        installs = name in ("bash", "sh", "script", "cmd") and _INSTALLER.search(cell)
        return None if installs else run_cell_magic(name, line, cell)

    shell.run_cell_magic = cell_magic
