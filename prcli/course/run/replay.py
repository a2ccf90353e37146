"""One student's running notebook. When a cell takes the kernel down, the others are run again."""

import shutil
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prcli.course.run.outcomes import Conditions, Failure, Outcome
from prcli.course.run.patches.nbval_kernel import Kernel
from prcli.course.run.workspace import Workspace
from prcli.course.source import before_line


class OutOfTime(Exception):
    """The notebook as a whole has run past its limit."""


@dataclass
class _Done:
    step: Any
    source: str
    has_hidden_tests: bool
    failed: bool = False


class Notebook:
    def __init__(self, scratch: Path, files: Workspace, rules: Conditions) -> None:
        self._scratch, self._files, self._rules = scratch, files, rules
        self.folder = scratch / "own" / "work"
        self._kernel: Kernel | None = None
        self._history: list[_Done] = []
        self.seconds = {"run": 0.0, "replay": 0.0}  # each may take the total limit
        self.not_repeated: list[tuple[Any, Failure]] = []  # steps that failed only in a replay

    def run(self, step: Any, source: str, *, has_hidden_tests: bool = False) -> Outcome:
        while self._kernel is None:
            self._replay()
        self._history.append(done := _Done(step, source, has_hidden_tests))
        return self._run(done, "run")

    def _run(self, done: _Done, account: str) -> Outcome:
        assert self._kernel
        limits, hidden = self._rules.limits, self._files.with_hidden(self.folder, self._scratch)
        left = limits.for_notebook - self.seconds[account]
        with hidden if done.has_hidden_tests else nullcontext():
            outcome = self._kernel.run(done.source, min(limits.for_cell, left))
        self.seconds[account] += outcome.seconds
        done.failed = outcome.failure is not None
        if outcome.failure and outcome.failure.limit:
            self._kernel = None
            done.source, done.failed = before_line(done.source, outcome.failure.line), False
        if self.seconds[account] > limits.for_notebook:
            raise OutOfTime
        return outcome

    def _replay(self) -> None:
        """From the start, in a folder that is as it was at the start."""
        shutil.rmtree(self.folder.parent, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._files.furnish(self.folder)
        self._kernel = Kernel(self.folder.parent, self._rules)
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
