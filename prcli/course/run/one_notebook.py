"""Run one notebook with the master's checks, and mark it."""

import ast
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from prcli.course.dependencies import needed_for
from prcli.course.master.checks import HELPER, TrustedCheck, given_imports, trusted_checks
from prcli.course.master.read import Master, version_of
from prcli.course.notebook import Cell, describe
from prcli.course.results import CheckResult, Work
from prcli.course.run.doubt import Evidence, Gap, Trial, examined
from prcli.course.run.outcomes import Conditions, Failure, Outcome
from prcli.course.run.plan import other_title, plan
from prcli.course.run.replay import Notebook, OutOfTime
from prcli.course.run.scoring import Expected, first_failure, mark_of
from prcli.course.run.steps import CheckRun, StudentCode
from prcli.course.run.workspace import Workspace
from prcli.course.run.written import shortened, written_marks
from prcli.course.source import (
    ANYTHING,
    after_line,
    changed_by,
    defined,
    from_line,
    handed_to_call,
    parsed,
    statements,
    used,
)

_MAX_PROBLEMS = 20


class Runner:
    def __init__(self, master: Master, conditions: Conditions) -> None:
        self.master, self.conditions = master, conditions
        self.checks = trusted_checks(master)
        self.imports = given_imports(master)
        self.expected = {trusted.id: Expected() for trusted in self.checks}  # until it is verified

    def like(self, variant: Master) -> "Runner":
        """For the same checks with other numbers, which need no verifying of their own."""
        runner = Runner(variant, self.conditions)
        runner.expected = self.expected
        return runner

    def run(self, cells: list[Cell], files: Workspace, *, notes_files: bool = False) -> "Run":
        """In a fresh kernel and a scratch folder."""
        cells = [self.master.locked.get(cell.label, cell) for cell in cells]
        run = Run(self, cells, files, notes_files)
        if not (self.checks or notes_files):
            return run
        with TemporaryDirectory(prefix="prlib-", ignore_cleanup_errors=True) as scratch:
            notebook = Notebook(Path(scratch), files, self.conditions)
            try:
                run.go_through(notebook)
            except OutOfTime:
                run.out_of_time = True
            finally:
                notebook.close()
            run.seconds = notebook.seconds["run"]
        return run


class Run:
    def __init__(self, runner: Runner, cells: list[Cell], files: Workspace, notes: bool) -> None:
        self._runner, self._cells, self.files, self._notes_files = runner, cells, files, notes
        self.evidence = Evidence()
        self.trials: dict[str, Trial] = {}  # of the checks that were reached
        self.failures: list[tuple[StudentCode, Failure]] = []  # in the student's own cells
        self._recent: list[str] = []  # the student's code that has run since a check last did
        self.out_of_time, self.seconds = False, 0.0
        self.read_in_hidden: set[Path] = set()  # noted files, by checks that have hidden tests
        self.read: set[Path] = set()  # by all other code
        self.changed: set[Path] = set()

    def go_through(self, notebook: Notebook) -> None:
        imports = self._runner.imports.values()
        if self._notes_files:
            notebook.run(None, f"{HELPER}.note_what_is_opened()")
        notebook.run(None, "".join(f"try: {line}\nexcept Exception: pass\n" for line in imports))
        for step in plan(self._cells, self._runner.checks):
            if isinstance(step, StudentCode):
                self._run_code(step, notebook)
            elif self._is_due(step.trusted):
                has_hidden = step.trusted.check.hidden_from is not None
                self.read |= self._newly_read(notebook)
                outcome = notebook.run(step, step.trusted.code, has_hidden_tests=has_hidden)
                self.read_in_hidden |= self._newly_read(notebook) if has_hidden else set()
                self._after_check(step, outcome)
        self.read |= self._newly_read(notebook)
        for step, failure in notebook.not_repeated:
            if isinstance(step, StudentCode):
                why = f"failed only when it was run again after a restart ({failure})"
                self._add_gap(step, from_line(step.source, failure.line), why)

    def _newly_read(self, notebook: Notebook) -> set[Path]:
        read: set[Path] = set()
        if self._notes_files:
            read, self.changed = self.files.touched(notebook.folder)
        return read

    def _run_code(self, step: StudentCode, notebook: Notebook) -> None:
        """A statement that may have worked for the student stops no other, and nor does a test."""
        self._recent.append(source := step.source)
        for trial in self.trials.values():
            trial.code_since.append(source)
        self.evidence.code += statements(source)
        while source:
            outcome = notebook.run(step, source)
            for line in outcome.asked_for_input:
                self._add_gap(step, from_line(source, line), "waits for input()")
            if (failure := outcome.failure) is None:
                return self.evidence.rewritten.add(step.rewrites)
            self.failures.append((step, failure))
            doubt = self.evidence.doubt_about(failure, self._cells[step.index].saved)
            lost = from_line(source, failure.line)
            goes_on = (doubt or failure.judged) and not failure.limit
            source = after_line(source, failure.line) if goes_on else ""
            self._add_gap(step, lost[: len(lost) - len(statements(source))], doubt, failure.limit)

    def _add_gap(
        self, step: StudentCode, lost: list[ast.stmt], doubt: str, limit: str = ""
    ) -> None:
        names = {name for node in lost for name in changed_by(node) | handed_to_call(node)}
        if parsed(step.source) is None:
            names = set(re.findall(r"\w+", step.source))
        names -= self._runner.imports.keys()
        count = self._cells[step.index].saved.count
        self.evidence.gaps.append(Gap(f"cell {step.index + 1}", names, count, doubt, limit))

    def _is_due(self, trusted: TrustedCheck) -> bool:
        if (trial := self.trials.get(trusted.id)) is None:
            return True
        since = trial.code_since
        if trial.mark.passed or not since:
            return False
        if trial.mark.limit:  # another hang would be slow, so only a new answer earns a second run
            return not trusted.answers.isdisjoint(defined(*since))
        # With no name of the student's to read, a check may read a file.
        needed = needed_for(trusted.answers, self.evidence.code) | {ANYTHING}
        changed = set().union(*map(changed_by, statements(*since)))
        return not trusted.answers or bool(changed & needed or used(*since) & trusted.answers)

    def _after_check(self, step: CheckRun, outcome: Outcome) -> None:
        trusted, expected = step.trusted, self._runner.expected[step.trusted.id]
        mark = mark_of(trusted, outcome, expected)
        mutated = set().union(*(own.outcome.mutated for own in self.trials.values()))
        first = Trial(trusted, mark, outcome, self._recent, mutated)
        trial = self.trials.setdefault(trusted.id, first)
        trial.runs.append(step)
        trial.code_since, self._recent = [], []
        if mark.passed and not any(run.saved.ran for run in trial.runs):
            failure = first_failure(trial.outcome, expected)
            if failure and failure.judged and not failure.blank:
                mark = replace(mark, doubt="it is wrong in its place, and right after later cells")
        if mark.passed or (mark.points, mark.share) >= (trial.mark.points, trial.mark.share):
            trial.mark, trial.outcome = mark, outcome

    @property
    def opened(self) -> set[Path]:
        return self.read | self.read_in_hidden | self.changed

    @property
    def passes(self) -> bool:
        return all(trial.mark.passed for trial in self.trials.values()) and not self.out_of_time

    def work(self) -> Work:
        runner, version = self._runner, version_of(self._cells)
        marks = written_marks(self._cells, runner.master)
        for trusted in runner.checks:
            mark = CheckResult(message="It was not reached.")
            if trial := self.trials.get(trusted.id):
                mark = examined(trial, runner.expected[trusted.id], self.evidence)
            marks[trusted.id] = replace(mark, answer=shortened(self._code_for(trusted, trial)))
        ordered = {check.id: marks[check.id] for check in runner.master.checks}
        seconds = runner.conditions.limits.for_notebook
        doubt = f"it ran past the limit of {seconds:g} seconds" if self.out_of_time else ""
        if not all(marks[trusted.id].passed for trusted in runner.checks):
            title = other_title(self._cells, runner.master)
            doubt = f'it seems to be another assignment, "{title}"' if title else doubt
        problems = [self.described(*pair) for pair in self.failures[:_MAX_PROBLEMS]]
        return Work(ordered, problems, doubt=doubt, version=version)

    def described(self, step: StudentCode, failure: Failure) -> str:
        where = f", line {failure.line + step.lines_above}" if failure.line else ""
        return f"{describe(self._cells, step.index)}{where}: {failure}"

    def wrong_answers(self) -> dict[str, Any]:
        """By check, those that a verdict quotes."""
        failures = {name: trial.outcome.failure for name, trial in self.trials.items()}
        verdicts = {name: failure.verdict for name, failure in failures.items() if failure}
        return {name: verdict["given"] for name, verdict in verdicts.items() if "given" in verdict}

    def _code_for(self, trusted: TrustedCheck, trial: Trial | None) -> str:
        if not trusted.answers:  # as when the task is to write a file
            return "\n".join(trial.code_above) if trial else ""
        code = self.evidence.code
        needed = needed_for(trusted.answers, code) - self._runner.imports.keys()
        return "\n".join(_written_out(node) for node in code if changed_by(node) & needed)


def _written_out(node: ast.stmt) -> str:
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return "…"
