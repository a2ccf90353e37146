"""nbval's handle on a kernel, made to start quickly and to end a cell that passes a limit."""

import json
import multiprocessing
import sys
import time
from collections import defaultdict
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from pkgutil import resolve_name
from queue import Empty
from secrets import token_hex
from threading import Lock
from typing import Any

import jupyter_client.session
import psutil
import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.connect import write_connection_file
from nbformat import NotebookNode
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from prcli.course.run import forking
from prcli.course.run.confine import KILLED, end_children_of
from prcli.course.run.limits import Meter, OverLimit
from prcli.course.run.outcomes import Conditions, Failure, Outcome, Stopped, Value
from prcli.errors import InputError

_POLL = 0.05  # seconds between looks at the kernel
_START = 300.0  # seconds that a kernel may take to start
_processes = Lock()  # multiprocessing's bookkeeping is not made for several threads

jupyter_client.session.extract_dates = lambda obj: obj  # slow to parse, and never read


class _Crashed(Exception):
    pass


class Kernel(RunningKernel):
    def __init__(self, own: Path, conditions: Conditions) -> None:
        """`own` is the one folder that it can write to. It starts in `own / "work"`."""
        self._conditions, self._own = conditions, own
        path = own / "submission.ipynb"
        self._file = IPyNbFile.from_parent(conditions.session, path=path, nodeid="work")
        self._file.kernel = self
        self._outcome, self._reached, self._replied_ok = Outcome(), 0, False
        self._pid, self._metered = 0, False
        self.kc: Any = None
        # Socket files cannot collide as ports can, but their paths must be short.
        local = sys.platform != "win32" and len(bytes(own)) < 90
        address: Any = {"transport": "ipc", "ip": str(own / "s")} if local else {}
        file, _ = write_connection_file(str(own / "c.json"), key=token_hex().encode(), **address)

        context: Any = multiprocessing.get_context(forking.START_METHOD)
        self._events, theirs = context.Pipe()
        arguments = (file, own, conditions.seed, conditions.access, theirs)
        self._process = context.Process(target=_Serve(), args=arguments)  # the keeper
        with _processes:
            forking.start(self._process)
        theirs.close()
        try:
            self._connect(file)
        except BaseException as error:
            self.stop()
            if isinstance(error, _Crashed | OverLimit | psutil.Error):
                why = f"It {error}." if isinstance(error, OverLimit) else "It crashed."
                raise InputError(f"Python could not be started for grading. {why}") from None
            raise

    def _connect(self, file: str) -> None:
        deadline = time.monotonic() + _START
        while not self._pid and time.monotonic() < deadline:
            self._events.poll(_POLL)
            self._look()
        self._meter = Meter(self._process.pid, self._pid, self._own, self._conditions.limits)
        self.kc = BlockingKernelClient(connection_file=file, context=zmq.Context.instance())
        self.kc.load_connection_file()
        self.kc.start_channels(stdin=False, hb=False, control=False)
        while time.monotonic() < deadline:  # until output is seen to arrive, some may be lost
            request = self.kc.kernel_info()
            with suppress(Empty):
                self.await_reply(request, _START)
                self.await_idle(request, _POLL)
                self._meter.check_memory([])
                self._metered = True
                return
        raise _Crashed

    def run(self, source: str, seconds: float) -> Outcome:
        """Have nbval run a cell. After a limit or a crash, the kernel is gone."""
        self._outcome, self._reached, self._replied_ok = Outcome(), 0, False
        cell = NotebookNode(source=source, execution_count=None, outputs=[])
        item = IPyNbCell.from_parent(
            self._file, name="cell", cell_num=0, cell=cell, options=defaultdict(bool)
        )
        self._meter.start_cell(seconds)
        try:
            with suppress(NbCellError):
                item.runtest()
            self._read_events()
            self._meter.finish_cell()
            failure = self._outcome.failure or Failure(self._reached, "Error")
            if failure.limit:
                raise OverLimit(failure.limit)
            # An error can be shown and not stop the cell, and a notebook can hide one that does.
            self._outcome.failure = None if self._replied_ok else failure
        except OverLimit as limit:
            self._outcome.failure = Failure(self._reached, limit=str(limit), **limit.about)
            self.stop()
        except (_Crashed, RuntimeError):  # the second is nbval's word for a kernel that has gone
            self._outcome.failure = self._crash()
        self._outcome.seconds = self._meter.seconds
        return self._outcome

    def _crash(self) -> Failure:
        killed = not self.is_alive() and self._process.exitcode == KILLED
        self.stop()
        doubt = "the system ended Python, perhaps for lack of memory" if killed else ""
        return Failure(self._reached, limit="made Python crash", doubt=doubt)

    def get_message(self, stream: str, timeout: float) -> Any:
        """While a cell runs, the meter decides how long to wait, and not nbval's clock."""
        channel = self.kc.iopub_channel if stream == "iopub" else self.kc.shell_channel
        began = time.monotonic()
        while True:
            with suppress(Empty):
                message = channel.get_msg(timeout=_POLL)
                if message["msg_type"] == "execute_reply":
                    self._replied_ok = message["content"]["status"] == "ok"
                return message
            self._look()
            if not self._metered and time.monotonic() - began > timeout:
                raise Empty

    def _look(self) -> None:
        if self._conditions.stop.is_set():
            raise Stopped
        is_alive = self.is_alive()
        self._read_events()
        if not is_alive:
            raise _Crashed
        if self._metered:
            self._meter.look()

    def _read_events(self) -> None:
        with suppress(EOFError, OSError):
            while self._events.poll():
                match json.loads(self._events.recv_bytes()):
                    case "ready", pid:
                        self._pid = pid
                    case "reached", line:
                        self._reached = line
                    case "error", fields:
                        self._outcome.failure = Failure(**fields)
                    case "value", line, fields:
                        self._outcome.values[line] = Value(**fields)
                    case "versions", text:
                        self._outcome.versions = text
                    case name, more:  # for one of the outcome's sets or dicts
                        getattr(self._outcome, name).update(more)

    def is_alive(self) -> bool:
        with _processes:
            return bool(self._process.is_alive())

    def stop(self) -> None:
        """End the kernel and whatever it started."""
        if self._events.closed:
            return
        self._events.close()
        if sys.platform == "win32":  # it has no keeper
            end_children_of(self._process.pid, and_itself=True)
        wait([self._process.sentinel])
        with _processes:
            self._process.join()
        if self.kc:
            for channel in (self.kc.shell_channel, self.kc.iopub_channel):
                channel.close()


class _Serve:
    """Unpickles as `ipython_kernel.serve`, which the grader's own process then need not import."""

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"{__package__}.ipython_kernel:serve",)
