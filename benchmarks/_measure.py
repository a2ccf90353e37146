"""Time and peak memory of a call, and the table that reports them. Linux only."""

import ctypes
import gc
import os
import platform
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any


def seconds(call: Callable[[], Any]) -> float:
    """The median of at least three calls, and of as many as fit in half a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.5:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def _status(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def with_peak(call: Callable[[], Any]) -> tuple[Any, float]:
    """The result, and how many MB the process grew by at most, whatever allocated them."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before = _status("VmRSS")
    return call(), max(0, _status("VmHWM") - before)


def row(*cells: Any) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def describe(*packages: str) -> None:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{(processor or [platform.machine()])[0]}, {os.cpu_count()} cores, ", end="")
    print(
        f"Python {platform.python_version()}, " + ", ".join(f"{p} {version(p)}" for p in packages)
    )
