"""Was a point lost through a wrong or missing answer, or for some other reason?

Only the first is graded without a word. A limit is noted, and all else goes to a person.
"""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from prcli.course.dependencies import looked_up_by, needed_for
from prcli.course.master.checks import TrustedCheck
from prcli.course.results import CheckResult
from prcli.course.run.outcomes import Failure, Outcome
from prcli.course.run.scoring import Expected, first_failure
from prcli.course.run.steps import CheckRun
from prcli.course.source import ANYTHING, bound_by, changed_by, handed_to_call, is_import, used_by
from prcli.errors import some


@dataclass(frozen=True)
class Gap:
    """A student's code that did not run as written."""

    where: str
    lost: list[ast.stmt] | None  # starting with the statement at fault; None if it is not Python
    doubt: str = ""  # with neither of these, the fault is in the code
    limit: str = ""
    failure: Failure | None = None


@dataclass
class Evidence:
    """What a notebook's own cells did."""

    code: list[ast.stmt] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    rewritten: set[str] = field(default_factory=set)  # checks that passed in the student's form
    given_imports: frozenset[str] = frozenset()  # names that were imported for the student
    # By check, what had happened when it first ran:
    gaps_before: dict[str, list[Gap]] = field(default_factory=dict)
    mutated_before: dict[str, set[str]] = field(default_factory=dict)  # by hidden tests

    def gaps_under(self, trusted: TrustedCheck) -> list[Gap]:
        """Those that the answers depend on, also by way of a cell that they made fail."""
        above = self.gaps_before[trusted.id]
        found = [] if trusted.answers else list(above)  # any cell may be the one to write a file
        names = set(trusted.answers)
        while True:
            needed = needed_for(names, self.code) | {ANYTHING}
            others = (gap for gap in self.gaps if gap not in found)
            new = [gap for gap in others if self._changes(gap, gap in above) & needed]
            if not new:
                return found
            found += new
            names = names.union(*(used_by(gap.lost[0]) for gap in new if gap.lost))

    def _changes(self, gap: Gap, by_any_call: bool) -> set[str]:
        if gap.lost is None:
            return {ANYTHING}
        names: set[str] = set()
        for node in gap.lost:
            names |= set(bound_by(node)) if is_import(node) else changed_by(node)
            if by_any_call:
                names |= handed_to_call(node, {*vars(builtins), *self.given_imports})
        return names - self.given_imports

    def disturbed(self, trusted: TrustedCheck) -> list[str]:
        """What the answers depend on, and an earlier hidden test changed in place."""
        return sorted(self.mutated_before[trusted.id] & needed_for(trusted.answers, self.code))

    def clashes(self, trusted: TrustedCheck, outcome: Outcome) -> set[str]:
        """The names that a hidden test set, and that the answer's functions look up."""
        taken = outcome.overwritten.keys() - trusted.helpers
        return taken and taken & looked_up_by(trusted.answers, self.code)


def examined(
    mark: CheckResult,
    runs: list[CheckRun],
    outcome: Outcome,
    expected: Expected,
    evidence: Evidence,
) -> CheckResult:
    """The mark, with any doubt, limit or remark that the instructor must see."""
    trusted = runs[0].trusted
    changed = [name for name, given in expected.data.items() if outcome.data.get(name) != given]
    altered = (
        f"it reads {some(changed)}, which is no longer as it was handed out" if changed else ""
    )
    clashes = evidence.clashes(trusted, outcome) - expected.overwritten
    # Another function of the same name can spoil an answer, but only data is likely to mend one.
    if names := sorted(name for name in clashes if outcome.overwritten[name] or not mark.passed):
        return replace(mark, doubt=f"its answer reads {some(names)}, which a hidden test replaced")
    if mark.passed:
        return replace(mark, remark=f"passed, but {altered}") if altered else mark

    failure = first_failure(outcome, expected) or Failure(judged=True)
    is_unwritten = (failure.line, failure.missing_file) == expected.to_write
    if is_unwritten and not any(gap.doubt for gap in evidence.gaps):
        failure = replace(failure, doubt="")
    gaps = evidence.gaps_under(trusted)
    saved_pass = runs[0].passed_for_student and not trusted.is_hidden(failure.line)
    if doubt := mark.doubt or next(_doubts(runs, failure, outcome, evidence, gaps), ""):
        return replace(mark, doubt=doubt)
    if altered and not failure.blank:
        return replace(mark, doubt=altered)
    if saved_pass and not failure.limit and (failure.blank or not failure.judged):
        return replace(mark, doubt=f"it passed in the saved notebook, but here: {failure}")
    limits = [mark.limit, *(f"depends on {g.where}, which {g.limit}" for g in gaps if g.limit)]
    if limit := next(filter(None, limits), ""):
        return replace(mark, limit=limit)
    return replace(mark, remark="passed in the saved notebook") if saved_pass else mark


def _doubts(
    runs: list[CheckRun], failure: Failure, outcome: Outcome, evidence: Evidence, gaps: list[Gap]
) -> Iterator[str]:
    trusted = runs[0].trusted
    if failure.doubt:
        yield f"it met an error that may lie in this machine ({failure.doubt})"
    yield from (f"it depends on {gap.where}, which {gap.doubt}" for gap in gaps if gap.doubt)
    if outcome.asked_for_input:
        yield "its answer waits for input()"
    if not failure.blank and (spoilt := evidence.disturbed(trusted)):
        yield f"it depends on {some(spoilt)}, which an earlier hidden test changed"
    if runs[-1].adrift:
        yield "it was deleted, and a later task reuses its answer's name"
    if trusted.id in evidence.rewritten:
        yield "it passes as the student rewrote it"
    if failure.unknown_name in trusted.inherited:
        yield f"it needs {failure.unknown_name}, which an earlier check did not get as far as"
