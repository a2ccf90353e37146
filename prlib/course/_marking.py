"""Mark one notebook against a master."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from ._engine import Failure, Notebook, OutOfTime
from ._kernel import Conditions
from ._master import Master, describe
from ._notebook import Cell, CourseError
from ._plan import StudentCell, TrustedCheck, imported_modules, plan, trusted_checks, worth_retrying
from ._results import Mark, Work

_MAX_PROBLEMS = 20
_VERDICTS = ("NotAttempted", "WrongAnswer", "KnownMistake")  # their messages need no quoted line


class Marker:
    def __init__(self, master: Master, session: pytest.Session, conditions: Conditions) -> None:
        self.master, self._session, self._conditions = master, session, conditions
        self.checks = trusted_checks(master)
        self._companions = companions(master)

    def mark(self, cells: list[Cell]) -> Work:
        """Run the cells in a fresh kernel and a scratch folder."""
        with TemporaryDirectory(prefix="prlib-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch, "work")
            folder.mkdir()
            for name in self._companions:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                source = self.master.path.parent / name
                if source.is_dir():
                    shutil.copytree(source, folder / name, dirs_exist_ok=True)
                else:
                    shutil.copy(source, folder / name)
            notebook = Notebook(self._session, Path(scratch), folder, self._conditions)
            try:
                return self._run(cells, notebook)
            except OutOfTime:
                seconds = self._conditions.limits.total_seconds
                return Work(note=f"ran past the limit of {seconds:g} seconds for a submission")
            finally:
                notebook.close()

    def _run(self, cells: list[Cell], notebook: Notebook) -> Work:
        marks: dict[str, Mark] = {}
        problems: list[str] = []
        ran: list[str] = []
        tried: dict[str, tuple[int, bool]] = {}  # cells run by then; whether it had to be stopped
        for step in plan(cells, self.checks):
            if isinstance(step, StudentCell):
                ran.append(step.source)
                if failure := notebook.run(step.source):
                    where = f", line {failure.line}" * bool(failure.line)
                    problems.append(f"{describe(cells, step.index)}{where}: {_plainly(failure)}")
                continue
            name = step.check.id
            if name in tried:
                at, stopped = tried[name]
                if marks[name].passed or not worth_retrying(
                    step, ran[:at], ran[at:], was_stopped=stopped
                ):
                    continue
            failure = notebook.run(step.preamble + step.check.source)
            tried[name] = len(ran), bool(failure and not failure.exception)
            marks[name] = _failed(step, failure) if failure else Mark(True, step.check.points)
        in_order = {check.id: marks[check.id] for check in self.master.checks}
        return Work(in_order, problems[:_MAX_PROBLEMS])

    def verify_solution(self) -> None:
        work = self.mark(self.master.cells)
        if not work.marks:
            raise CourseError(f"The solution in {self.master.path.name} {work.note}.")
        for check in self.master.checks:
            if not work.marks[check.id].passed:
                raise CourseError(
                    f"{self.master.path.name}, {describe(self.master.cells, check.index)}: the "
                    f"master's own solution fails this check.\n{work.marks[check.id].message}"
                    + "".join(f"\nThere was also an error in {text}" for text in work.problems[:3])
                )

    def verify_blank(self) -> None:
        marks = self.mark(self.master.blank).marks
        for check in self.master.checks:
            if marks and marks[check.id].points:
                raise CourseError(
                    f"{self.master.path.name}, {describe(self.master.cells, check.index)}: the "
                    "blank copy passes this check, so it would give points for nothing. Is the "
                    "answer between ### BEGIN SOLUTION and ### END SOLUTION, and does the check "
                    "raise when it is wrong?"
                )


def companions(master: Master) -> list[Path]:
    """Files and folders beside the master that its code names in quotes, or imports."""
    code = "\n".join(cell.source for cell in master.cells if cell.kind == "code")
    quoted = {text for _, text in re.findall(r"""(["'])([^"'\n]{1,200})\1""", code)}
    modules = {name.split(".")[0] for name in imported_modules(master)} - {"prlib"}
    names = {Path(text.replace("\\", "/")).parts[:1] for text in quoted}
    wanted = {parts[0] for parts in names if parts} | modules | {f"{name}.py" for name in modules}
    beside = sorted(master.path.resolve().parent.iterdir())
    return [Path(path.name) for path in beside if path.name in wanted and path.suffix != ".ipynb"]


def _plainly(failure: Failure) -> str:
    if failure.exception in _VERDICTS:
        return failure.message
    return ": ".join(filter(None, [failure.exception, failure.message]))


def _failed(trusted: TrustedCheck, failure: Failure) -> Mark:
    """What the student is told. A mistake is named by a KnownMistake, or by an assert's message."""
    check = trusted.check
    if not failure.exception:
        return Mark(False, message=failure.message)
    if failure.exception == "NotImplementedError" and not failure.message:
        return Mark(False, message="Not attempted.")
    line = failure.line - trusted.preamble.count("\n")
    if check.hidden_from and not 0 < line < check.hidden_from:
        return Mark(False, message="A hidden test failed.")
    if failure.exception in _VERDICTS:
        named = failure.message.splitlines()[-1] if failure.exception == "KnownMistake" else ""
        return Mark(False, message=failure.message, mistake=named)
    lines = check.source.split("\n")
    quote = f"{lines[line - 1].strip()}\n" if 0 < line <= len(lines) else ""
    named = failure.message if failure.exception == "AssertionError" else ""
    return Mark(False, message=quote + _plainly(failure), mistake=named)
