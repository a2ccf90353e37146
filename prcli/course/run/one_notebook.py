"""Run one notebook with the master's checks, and mark it."""

import ast
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from prcli.course.dependencies import needed_for
from prcli.course.master.checks import HELPER, TrustedCheck, given_imports, trusted_checks
from prcli.course.master.read import Master, version_of
from prcli.course.notebook import Cell, describe
from prcli.course.results import CheckResult, Work
from prcli.course.run.doubt import Evidence, Gap, examined
from prcli.course.run.outcomes import Conditions, Failure, Outcome
from prcli.course.run.patches.pytest_session import Session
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
    def __init__(self, master: Master, session: Session, conditions: Conditions) -> None:
        self.master, self.session, self.conditions = master, session, conditions
        self.checks = trusted_checks(master)
        self.imports = given_imports(master)
        self.expected = {trusted.id: Expected() for trusted in self.checks}  # until it is verified

    def like(self, variant: Master) -> "Runner":
        """For the same checks with other numbers, which need no verifying of their own."""
        runner = Runner(variant, self.session, self.conditions)
        runner.expected = self.expected
        return runner

    def run(self, cells: list[Cell], files: Workspace, *, notes_files: bool = False) -> "Run":
        """In a fresh kernel and a scratch folder."""
        cells = [self.master.locked.get(cell.label, cell) for cell in cells]
        run = Run(self, cells, files if notes_files else None)
        if not (self.checks or notes_files):
            return run
        with TemporaryDirectory(prefix="prlib-", ignore_cleanup_errors=True) as scratch:
            notebook = Notebook(self.session, Path(scratch), files, self.conditions)
            try:
                run.go_through(notebook)
            except OutOfTime:
                run.out_of_time = True
            finally:
                notebook.close()
            run.seconds = notebook.seconds["run"]
        return run


class Run:
    def __init__(self, runner: Runner, cells: list[Cell], watched: Workspace | None) -> None:
        self._runner, self._cells, self._watched = runner, cells, watched
        self.evidence = Evidence()
        self._sources: list[str] = []  # of the student's code that has run
        self._runs: dict[str, list[CheckRun]] = defaultdict(list)
        self._tried_after: dict[str, int] = {}  # how many of those sources a check has seen
        self._code_above: dict[str, list[str]] = {}  # for a check, since the one before it
        self._marks: dict[str, CheckResult] = {}
        self.failures: list[tuple[StudentCode, Failure]] = []  # in the student's own cells
        self.outcomes: dict[str, Outcome] = {}
        self.out_of_time, self.seconds = False, 0.0
        self.read_in_hidden: set[Path] = set()  # watched files, by checks that have hidden tests
        self.read: set[Path] = set()  # by all other code
        self.changed: set[Path] = set()

    def go_through(self, notebook: Notebook) -> None:
        imports = self._runner.imports.values()
        if self._watched:
            notebook.run(None, f"{HELPER}.note_what_is_opened()")
        notebook.run(None, "".join(f"try: {line}\nexcept Exception: pass\n" for line in imports))
        for step in plan(self._cells, self._runner.checks):
            if isinstance(step, StudentCode):
                self._run_code(step, notebook)
            elif self._is_due(step):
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
        if self._watched:
            read, self.changed = self._watched.touched(notebook.folder)
        return read

    def _run_code(self, step: StudentCode, notebook: Notebook) -> None:
        """A statement that may have worked for the student stops no other, and nor does a test."""
        self._sources.append(source := step.source)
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

    def _is_due(self, step: CheckRun) -> bool:
        name = step.trusted.id
        if name not in self._marks:
            return True
        since, mark = self._sources[self._tried_after[name] :], self._marks[name]
        if mark.limit:  # another hang would be slow, so only a new answer earns a second run
            return any(step.trusted.answers.intersection(defined(source)) for source in since)
        return not mark.passed and any(self._may_change(step.trusted, own) for own in since)

    def _may_change(self, trusted: TrustedCheck, source: str) -> bool:
        """With no name of the student's to read, a check may read a file."""
        needed = needed_for(trusted.answers, self.evidence.code) | {ANYTHING}
        changed = set().union(*map(changed_by, statements(source)))
        return not trusted.answers or bool(changed & needed or used(source) & trusted.answers)

    def _after_check(self, step: CheckRun, outcome: Outcome) -> None:
        name = step.trusted.id
        self._runs[name].append(step)
        mark = mark_of(step.trusted, outcome, self._runner.expected[name])
        earlier = self._marks.get(name)
        if earlier is None:
            mutated = (own.mutated for own in self.outcomes.values())
            self.evidence.mutated_before[name] = set().union(*mutated)
            self._code_above[name] = self._sources[max(self._tried_after.values(), default=0) :]
        elif mark.passed and not any(run.saved.ran for run in self._runs[name]):
            failure = first_failure(self.outcomes[name], self._runner.expected[name])
            if failure and failure.judged and not failure.blank:
                mark = replace(mark, doubt="it is wrong in its place, and right after later cells")
        self._tried_after[name] = len(self._sources)
        if earlier is None or mark.passed or _is_no_worse(mark, earlier):
            self._marks[name], self.outcomes[name] = mark, outcome

    @property
    def opened(self) -> set[Path]:
        return self.read | self.read_in_hidden | self.changed

    @property
    def passes(self) -> bool:
        return all(mark.passed for mark in self._marks.values()) and not self.out_of_time

    def work(self) -> Work:
        runner, version = self._runner, version_of(self._cells)
        marks = written_marks(self._cells, runner.master)
        for trusted in runner.checks:
            name = trusted.id
            if name in self._marks:
                outcome, expected = self.outcomes[name], runner.expected[name]
                mark = examined(
                    self._marks[name], self._runs[name], outcome, expected, self.evidence
                )
            else:
                mark = CheckResult(message="It was not reached.")
            marks[name] = replace(mark, answer=self._code_for(trusted))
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
        verdicts = {name: own.failure.verdict for name, own in self.outcomes.items() if own.failure}
        return {name: verdict["given"] for name, verdict in verdicts.items() if "given" in verdict}

    def _code_for(self, trusted: TrustedCheck) -> str:
        if not trusted.answers:  # as when the task is to write a file
            return shortened("\n".join(self._code_above.get(trusted.id, [])))
        code = self.evidence.code
        needed = needed_for(trusted.answers, code) - self._runner.imports.keys()
        return shortened(
            "\n".join(_written_out(node) for node in code if changed_by(node) & needed)
        )


def _is_no_worse(mark: CheckResult, earlier: CheckResult) -> bool:
    return (mark.points, mark.share) >= (earlier.points, earlier.share)


def _written_out(node: ast.stmt) -> str:
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return "…"
