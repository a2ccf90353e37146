"""One student's running notebook. When a cell takes the kernel down, the others are run again."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prcli.course.run.outcomes import Conditions, Failure, Outcome
from prcli.course.run.patches.nbval_kernel import Kernel
from prcli.course.run.patches.pytest_session import Session
from prcli.course.source import first_line, from_line


class OutOfTime(Exception):
    """The notebook as a whole has run past its limit."""


@dataclass
class _Done:
    step: Any
    source: str
    failed: bool


class Notebook:
    def __init__(
        self, session: Session, scratch: Path, furnish: Callable[[Path], None], rules: Conditions
    ) -> None:
        """`furnish` puts into a folder the files that the notebook starts with."""
        self._session, self._scratch, self._furnish, self._rules = session, scratch, furnish, rules
        self._kernel: Kernel | None = None
        self._history: list[_Done] = []
        self._seconds = {"run": 0.0, "replay": 0.0}  # each may take the total limit
        self.not_repeated: list[tuple[Any, Failure]] = []  # steps that failed only in a replay

    def run(self, step: Any, source: str) -> Outcome:
        while self._kernel is None:
            self._replay()
        self._history.append(done := _Done(step, source, failed=False))
        return self._run(done, "run")

    def _run(self, done: _Done, account: str) -> Outcome:
        assert self._kernel
        outcome = self._kernel.run(done.source)
        self._seconds[account] += outcome.seconds
        done.failed = outcome.failure is not None
        if outcome.failure and outcome.failure.limit:
            self._kernel = None
            done.source, done.failed = _before_line(done.source, outcome.failure.line), False
        if self._seconds[account] > self._rules.limits.total_seconds:
            raise OutOfTime
        return outcome

    def _replay(self) -> None:
        """From the start, in a folder that is as it was at the start."""
        folder = self._scratch / "work"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        self._furnish(folder)
        self._kernel = Kernel(self._session, self._scratch, folder, self._rules)
        for done in self._history:
            failed_before = done.failed
            failure = self._run(done, "replay").failure
            if failure and not failed_before:
                self.not_repeated.append((done.step, failure))
            if self._kernel is None:
                return

    def close(self) -> None:
        if self._kernel is not None:
            self._kernel.stop()


def _before_line(source: str, line: int) -> str:
    """The statements that had finished when a line was reached."""
    rest = from_line(source, line)
    if not rest or source.startswith("%%"):
        return ""
    return "\n".join(source.split("\n")[: first_line(rest[0]) - 1])
