"""Limits on time, memory and disk that mean the same on an idle machine and a busy one.

A cell is charged for the processor time that it uses and for the time that it sleeps.
Waiting for a free core is free.
"""

import os
import re
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from prcli import defaults
from prcli.course.run.outcomes import MAX_WRITTEN, TOO_MUCH, Limits

_LONGEST_STEP = 0.25  # seconds charged for one look; the grader itself may have been held up
_SEES_THREAD_STATES = sys.platform == "linux"


class OverLimit(Exception):
    def __init__(self, what: str, **about: Any) -> None:
        """`what` completes a sentence that starts with "It", and `about` is for its Failure."""
        super().__init__(what)
        self.about = about


class Meter:
    def __init__(self, keeper: int, kernel: int, folder: Path, limits: Limits) -> None:
        self._keeper, self._kernel = psutil.Process(keeper), psutil.Process(kernel)
        self._folder, self._limits, self._room = folder, limits, _size_of(folder) + MAX_WRITTEN
        self.seconds = self._allowed = 0.0  # for the present cell
        self._others_cpu = self._cpu = self._looked = self._weighed = 0.0
        self._recent: deque[tuple[float, float]] = deque()

    def start_cell(self, allowed: float) -> None:
        self.seconds, self._allowed, self._looked = 0.0, allowed, time.monotonic()
        self._cpu = _cpu_of(self._kernel) + self._others_cpu

    def finish_cell(self) -> None:
        self.seconds += max(_cpu_of(self._kernel) + self._others_cpu - self._cpu, 0)
        self.check_memory([])

    def look(self) -> None:
        """Charge for the time since the last look, and raise if a limit has been passed."""
        others = []
        with suppress(psutil.Error):
            others = [p for p in self._keeper.children(recursive=True) if p != self._kernel]
        self._others_cpu = sum(map(_cpu_of, others))
        now, cpu = time.monotonic(), _cpu_of(self._kernel) + self._others_cpu
        charge = max(cpu - self._cpu, 0)
        if not self._wants_a_core([self._kernel, *others], now, cpu):
            charge = max(charge, min(now - self._looked, _LONGEST_STEP))
        self.seconds += charge
        self._looked, self._cpu = now, cpu
        self.check_memory(others)
        if self.seconds > self._allowed:
            what, is_set = f"was stopped after {self._allowed:g} seconds", self._limits.cell_seconds
            raise OverLimit(what, is_final=bool(is_set), timed_out=True)
        if now - self._weighed > 0.5:
            if _size_of(self._folder) > self._room:
                raise OverLimit(TOO_MUCH)
            self._weighed = time.monotonic()

    def _wants_a_core(self, family: list[psutil.Process], now: float, cpu: float) -> bool:
        if _SEES_THREAD_STATES:
            return any(map(_is_runnable, family))
        # Elsewhere, go by the last second: however busy the machine, work gets some of it.
        self._recent.append((now, cpu))
        while now - self._recent[0][0] > 1:
            self._recent.popleft()
        return cpu - self._recent[0][1] >= 0.02

    def check_memory(self, others: list[psutil.Process]) -> None:
        """What workers share with the kernel counts once, and the kernel's peak counts too."""
        limit = self._limits.megabytes or defaults.MEGABYTES
        with suppress(psutil.Error, OSError):
            own = self._kernel.memory_info().rss
            total = own + sum(other.memory_info().rss for other in others)
            if total > limit << 20:
                with suppress(psutil.AccessDenied):  # this figure is slow, and macOS refuses it
                    total = own + sum(other.memory_full_info().uss for other in others)
            if max(total, _peak_of(self._kernel)) > limit << 20:
                what, is_set = f"used more than {limit:,} MB of memory", self._limits.megabytes
                doubt = "" if is_set else f"it {what}, and no --memory was set"
                raise OverLimit(what, is_final=bool(is_set), doubt=doubt)


def _size_of(folder: Path) -> int:
    """A small file takes a whole block."""
    size = 0
    for inner, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                size += max(os.lstat(os.path.join(inner, name)).st_size, 4096)
    return size


def _cpu_of(process: psutil.Process) -> float:
    """With that of its children that have ended."""
    try:
        return float(sum(process.cpu_times()[:4]))
    except psutil.Error:
        return 0.0


def _is_runnable(process: psutil.Process) -> bool:
    """Is one of its threads running, or waiting for a core or the disk?"""
    with suppress(OSError):
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            if (thread / "stat").read_bytes().rpartition(b")")[2].split()[0] in b"RD":
                return True
    return False


def _peak_of(process: psutil.Process) -> int:
    if sys.platform != "linux":
        return int(getattr(process.memory_info(), "peak_wset", 0))
    found = re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_bytes())
    return int(found[1]) * 1024 if found else 0
