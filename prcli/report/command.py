"""`prlib report` on the command line."""

import sys
import time
from pathlib import Path

from prcli.errors import InputError, say
from prcli.files.writing import write_whole

from .columns import Options
from .evaluation import evaluate_table
from .page import page
from .table import MAX_BYTES, read_table, refuse_if_too_large


class _Bar:
    """It appears once the work has taken a second."""

    def __init__(self) -> None:
        self._start, self._shown = time.monotonic(), -1
        self._step = 1 if sys.stderr.isatty() else 20  # a log keeps every frame

    def __call__(self, share: float) -> None:
        percent = int(100 * share) // self._step * self._step
        if percent > self._shown and time.monotonic() - self._start > 1:
            self._shown = percent
            print(
                f"\rResampling [{'#' * (percent // 4):25}] {percent}%",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def close(self) -> None:
        if self._shown >= 0:
            print(file=sys.stderr)


def report_file(path: Path, options: Options, out: Path | None) -> None:
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if out and out.exists() and (out.is_dir() or out.suffix.lower() not in (".html", ".htm")):
        raise InputError(
            f"--out would replace {out}. Give it the name of a page, such as report.html."
        )
    refuse_if_too_large(path.stat().st_size)
    bar = _Bar()
    try:
        with path.open("rb") as file:
            found = evaluate_table(read_table(file.read(MAX_BYTES + 1)), options, bar)
    finally:
        bar.close()
    say(str(found))
    if out:
        write_whole(out, page(found, f"Report on {path.name}").encode("utf-8", "replace"))
        say(f"\nWrote {out}")
