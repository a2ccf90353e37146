"""Run one notebook with the master's checks, and mark it."""

import ast
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from prcli.course.dependencies import needed_for
from prcli.course.master.checks import TrustedCheck, given_imports, trusted_checks
from prcli.course.master.read import Master, code_of, version_of
from prcli.course.notebook import Cell, describe
from prcli.course.results import CheckResult, Work
from prcli.course.run.doubt import Evidence, Gap, examined
from prcli.course.run.outcomes import Conditions, Failure, Outcome
from prcli.course.run.patches.pytest_session import Session
from prcli.course.run.plan import other_title, plan, worth_retrying
from prcli.course.run.replay import Notebook, OutOfTime
from prcli.course.run.scoring import Expected, mark_of
from prcli.course.run.steps import CheckRun, StudentCode
from prcli.course.run.written import shortened, written_marks
from prcli.course.source import changed_by, defined, from_line, parsed, statements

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

    def run(self, cells: list[Cell], furnish: Callable[[Path], None]) -> "Run":
        """In a fresh kernel, and a scratch folder into which `furnish` puts the files."""
        cells = [self.master.locked.get(cell.label, cell) for cell in cells]
        run = Run(self, cells)
        if not self.checks:
            return run
        with TemporaryDirectory(prefix="prlib-", ignore_cleanup_errors=True) as scratch:
            notebook = Notebook(self.session, Path(scratch), furnish, self.conditions)
            try:
                run.go_through(notebook)
            except OutOfTime:
                run.out_of_time = True
            finally:
                notebook.close()
        return run


class Run:
    def __init__(self, runner: Runner, cells: list[Cell]) -> None:
        self._runner, self._cells = runner, cells
        self.evidence = Evidence(given_imports=frozenset(runner.imports))
        self._sources: list[str] = []  # of the student's code that has run
        self._runs: dict[str, list[CheckRun]] = defaultdict(list)
        self._tried_after: dict[str, int] = {}  # how many of those sources a check has seen
        self._code_above: dict[str, list[str]] = {}  # for a check, since the one before it
        self._mended_by: dict[str, list[str]] = {}  # the code after which a failed check passed
        self._marks: dict[str, CheckResult] = {}
        self._problems: list[str] = []
        self.outcomes: dict[str, Outcome] = {}
        self.out_of_time = False

    def go_through(self, notebook: Notebook) -> None:
        imports = self._runner.imports.values()
        notebook.run(None, "".join(f"try: {line}\nexcept Exception: pass\n" for line in imports))
        for step in plan(self._cells, self._runner.checks):
            if isinstance(step, StudentCode):
                self._after_code(step, notebook.run(step, step.source))
            elif self._is_due(step):
                self._after_check(step, notebook.run(step, step.trusted.code))
        for step, failure in notebook.not_repeated:
            if isinstance(step, StudentCode):
                why = f"failed only when it was run again after a restart ({failure})"
                self._add_gap(step, failure.line, doubt=why)

    def _after_code(self, step: StudentCode, outcome: Outcome) -> None:
        self._sources.append(step.source)
        self.evidence.code += statements(step.source)
        for line in outcome.asked_for_input:
            self._add_gap(step, line, doubt="waits for input()")
        failure = outcome.failure
        if failure is None:
            self.evidence.rewritten.add(step.rewrites)
            return
        where = f", line {failure.line + step.lines_above}" if failure.line else ""
        self._problems.append(f"{describe(self._cells, step.index)}{where}: {failure}")
        self._add_gap(step, failure.line, self._doubt_about(step, failure), failure)

    def _doubt_about(self, step: StudentCode, failure: Failure) -> str:
        if failure.doubt:
            return f"met an error that may lie in this machine ({failure.doubt})"
        if self._cells[step.index].ran_cleanly and not (failure.limit or failure.judged):
            return f"ran in the saved notebook, but not here ({failure})"
        return ""

    def _add_gap(
        self, step: StudentCode, line: int, doubt: str, failure: Failure | None = None
    ) -> None:
        limit = failure.limit if failure else ""
        is_unreadable = parsed(step.source) is None and bool(doubt or limit)
        lost = None if is_unreadable else from_line(step.source, line)
        self.evidence.gaps.append(Gap(f"cell {step.index + 1}", lost, doubt, limit, failure))

    def _is_due(self, step: CheckRun) -> bool:
        name = step.trusted.id
        if name not in self._marks:
            return True
        seen, mark = self._tried_after[name], self._marks[name]
        before, since = self._sources[:seen], self._sources[seen:]
        stopped = bool(mark.limit)
        return not mark.passed and worth_retrying(step.trusted, before, since, was_stopped=stopped)

    def _after_check(self, step: CheckRun, outcome: Outcome) -> None:
        name = step.trusted.id
        self._runs[name].append(step)
        mark = mark_of(step.trusted, outcome, self._runner.expected[name])
        earlier = self._marks.get(name)
        if earlier is None:
            mutated = (own.mutated for own in self.outcomes.values())
            self.evidence.mutated_before[name] = set().union(*mutated)
            self.evidence.gaps_before[name] = list(self.evidence.gaps)
            self._code_above[name] = self._sources[max(self._tried_after.values(), default=0) :]
        elif mark.passed:
            self._mended_by[name] = self._sources[self._tried_after[name] :]
            failure = self.outcomes[name].failure
            if failure and failure.judged and not failure.blank:
                mark = replace(mark, remark="failed in its place, and passed after later cells")
        self._tried_after[name] = len(self._sources)
        if earlier is None or mark.passed or _is_no_worse(mark, earlier):
            self._marks[name], self.outcomes[name] = mark, outcome

    def work(self) -> Work:
        runner, version = self._runner, version_of(self._cells)
        marks = written_marks(self._cells, runner.master)
        written = "\n".join(mark.answer for mark in marks.values())
        for trusted in runner.checks:
            name = trusted.id
            if name in self._marks:
                outcome, expected = self.outcomes[name], runner.expected[name]
                mark = examined(
                    self._marks[name], self._runs[name], outcome, expected, self.evidence
                )
            else:
                mark = CheckResult(message="It was not reached.")
            if self._passes_by_chance(trusted, written):
                mark = replace(mark, doubt="it passes only on code that belongs to another task")
            marks[name] = replace(mark, answer=self._code_for(trusted))
        ordered = {check.id: marks[check.id] for check in runner.master.checks}
        seconds = runner.conditions.limits.total_seconds
        doubt = f"it ran past the limit of {seconds:g} seconds" if self.out_of_time else ""
        if not all(marks[trusted.id].passed for trusted in runner.checks):
            title = other_title(self._cells, runner.master)
            doubt = f'it seems to be another assignment, "{title}"' if title else doubt
        return Work(ordered, self._problems[:_MAX_PROBLEMS], doubt=doubt, version=version)

    def _passes_by_chance(self, trusted: TrustedCheck, written: str) -> bool:
        """Did it fail until another task's code happened to use the same name?"""
        others = [t for t in self._runner.checks if t is not trusted]
        since = self._mended_by.get(trusted.id, [])
        changers = {
            source.strip()
            for source in since
            if any(changed_by(node) & trusted.answers for node in statements(source))
        }
        given_later = map(str.strip, code_of(self._runner.master.blank[trusted.check.index :]))
        if changers and changers <= set(given_later):
            return True
        for source in since:
            names = set(defined(source))
            above = (t for t in others if source in self._code_above.get(t.id, []))
            is_theirs = any(not t.answers or names & (t.answers - trusted.answers) for t in above)
            if names & trusted.answers and (is_theirs or source.strip() in written):
                return True
        return False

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
