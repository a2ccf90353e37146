"""From what a check did to its mark, by what it did for the master's own solution."""

import re
from dataclasses import dataclass, field, replace
from math import isclose

from prcli.course.master.checks import TrustedCheck
from prcli.course.master.read import Check, Master
from prcli.course.results import CheckResult
from prcli.course.run.outcomes import Failure, Outcome
from prcli.course.source import statements
from prcli.errors import InputError

NOT_ATTEMPTED = "Not attempted."


@dataclass(frozen=True)
class Expected:
    """What the solution shows a check to mean."""

    true_lines: frozenset[int] = frozenset()  # values that are true for it, and so are tests
    score_line: int | None = None  # a last value that equals the points, and so is the score
    data: dict[str, str] = field(default_factory=dict)  # what is handed out, by its fingerprint
    to_write: tuple[int, str] | None = None  # a line, and the file it lacks without the answer
    overwritten: frozenset[str] = frozenset()  # names that a hidden test sets for it on purpose


def expected_from(solution: Outcome, check: Check, master: Master) -> Expected:
    """A value that the solution shows to be no test, or the wrong score, is refused."""
    true_lines, score_line, where = set(), None, master.where(check.index)
    for line, value in solution.values.items():
        if value.is_boolean and value.is_true:
            true_lines.add(line)
        elif value.is_boolean:
            raise InputError(f"{where}: line {line} is false for your solution, and tests nothing.")
        elif value.is_last and value.number is not None:
            if isclose(value.number, check.points):
                score_line = line
            elif master.for_nbgrader:
                raise InputError(
                    f"{where}: it ends in the number {value.number:g}, which nbgrader takes as the "
                    "score, so the master's own solution does not get full marks."
                )
    return Expected(frozenset(true_lines), score_line)


def first_failure(outcome: Outcome, expected: Expected) -> Failure | None:
    for line, value in outcome.values.items():
        if line in expected.true_lines and not value.is_true:
            return Failure(line, message="This is not true.", judged=True)
    return outcome.failure


def mark_of(trusted: TrustedCheck, outcome: Outcome, expected: Expected) -> CheckResult:
    full = trusted.check.points
    if failure := first_failure(outcome, expected):
        return _failed(trusted, failure)
    if expected.score_line is None:
        return CheckResult(True, full)
    value = outcome.values.get(expected.score_line)
    score = value.number if value else None
    if score is not None and isclose(score, full):
        return CheckResult(True, full)
    if score is None or not 0 <= score < full:
        return CheckResult(doubt=f"its last value is not a number from 0 to {full:g}")
    return CheckResult(points=round(score, 6), message="Some of its tests did not pass.")


def _failed(trusted: TrustedCheck, failure: Failure) -> CheckResult:
    """What the student is told. A mistake is named by a verdict, or by an assert's message."""
    lines = trusted.check.source.split("\n")
    quote = f"{lines[failure.line - 1].strip()}\n" if 1 < failure.line <= len(lines) else ""
    if failure.judged and failure.message:  # which follows, so an assert is quoted without it
        quote = re.sub(rf""",\s*(["']){re.escape(failure.message)}\1$""", "", quote)
    mark = CheckResult(detail=f"line {failure.line}: {quote}{failure}")
    if failure.limit:
        return replace(mark, message=str(failure), limit=failure.limit)
    share = failure.verdict.get("share")
    is_hidden = trusted.is_hidden(failure.line)
    if isinstance(share, float) and 0 < share < 1 and _is_the_only_test(trusted):
        mark = replace(mark, share=share)
    if failure.blank and (is_hidden or not failure.verdict):
        return replace(mark, message=NOT_ATTEMPTED)
    if is_hidden:
        hint = trusted.hint_for(failure.line) if failure.line > 1 else ""
        return replace(mark, message=f"A hidden test failed. {hint}".strip(), mistake=hint)
    if failure.verdict:
        return replace(mark, message=str(failure), mistake=str(failure.verdict.get("mistake", "")))
    named = failure.message if failure.judged and failure.exception else ""
    return replace(mark, message=f"{quote}{failure}", mistake=named)


def _is_the_only_test(trusted: TrustedCheck) -> bool:
    """Otherwise a verdict's share would say nothing of the tests around it."""
    return len(statements(trusted.check.source)) == 1
