"""Was a point lost through a wrong or missing answer, or for some other reason?

What happened here is set beside what the saved notebook shows. Where the two agree, the work is
graded, and where they differ it goes to a person. A notebook that was saved without its outputs
shows nothing, so there the kind of error decides.
"""

import ast
import re
import sys
from dataclasses import dataclass, field, replace

from prcli.course.dependencies import looked_up_by, needed_for
from prcli.course.master.checks import TrustedCheck
from prcli.course.notebook import Saved
from prcli.course.results import CheckResult
from prcli.course.run.outcomes import Failure, Outcome
from prcli.course.run.scoring import Expected, first_failure
from prcli.course.run.steps import CheckRun
from prcli.course.source import ANYTHING
from prcli.errors import some

_TRUE, _FALSE = ("True", "np.True_"), ("False", "np.False_")


@dataclass(frozen=True)
class Gap:
    """A student's code that did not run here."""

    where: str
    lost: set[str]  # the names that it would have set or changed
    count: int  # when it was run in the saved notebook
    doubt: str = ""  # with neither of these, the fault is in the code
    limit: str = ""


@dataclass
class Trial:
    """What became of one check. It may be run several times, and its best run counts."""

    trusted: TrustedCheck
    mark: CheckResult
    outcome: Outcome
    code_above: list[str]  # the student's, since the check before it
    mutated_before: set[str]  # by earlier hidden tests
    runs: list[CheckRun] = field(default_factory=list)
    code_since: list[str] = field(default_factory=list)  # its last run


@dataclass
class Evidence:
    """What a notebook's own cells did."""

    code: list[ast.stmt] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    rewritten: set[str] = field(default_factory=set)  # checks that passed in the student's form

    def doubt_about(self, failure: Failure, saved: Saved) -> str:
        """Why the failure of one of the student's cells may be no fault of theirs."""
        if failure.is_final or (saved.error and saved.error == failure.exception):
            return ""
        if saved.ran:
            return f"ran in the saved notebook, but not here ({failure})"
        if failure.exception == "SyntaxError" and not saved.error and _is_newer(saved.python):
            return f"was written for Python {saved.python}, and fails in this older one ({failure})"
        if any(gap.doubt and {failure.unknown_name, ANYTHING} & gap.lost for gap in self.gaps):
            return f"lacks {failure.unknown_name}" if failure.unknown_name else ""
        return f"met an error that may lie in this machine ({failure.doubt})" * bool(failure.doubt)

    def gaps_under(self, trusted: TrustedCheck) -> list[Gap]:
        """If it reads no name of the student's, any cell may be the one to write its file."""
        needed = needed_for(trusted.answers, self.code) | {ANYTHING}
        return [gap for gap in self.gaps if gap.lost & needed or not trusted.answers]

    def disturbed(self, trial: Trial) -> list[str]:
        """What the answers depend on, and an earlier hidden test changed in place."""
        return sorted(trial.mutated_before & needed_for(trial.trusted.answers, self.code))

    def clashes(self, trial: Trial) -> set[str]:
        """The names that a hidden test set, and that the answer's functions look up."""
        taken = trial.outcome.overwritten.keys() - trial.trusted.helpers
        return taken and taken & looked_up_by(trial.trusted.answers, self.code)


def _is_newer(python: str) -> bool:
    return tuple(map(int, re.findall(r"\d+", python)[:2])) > sys.version_info[:2]


def examined(trial: Trial, expected: Expected, evidence: Evidence) -> CheckResult:
    """The mark, with any doubt or limit that the instructor must see."""
    trusted, mark, outcome, runs = trial.trusted, trial.mark, trial.outcome, trial.runs
    changed = [name for name, given in expected.data.items() if outcome.data.get(name) != given]
    altered = f"it reads {some(changed)}, which is no longer as it was handed out" * bool(changed)
    clashes = evidence.clashes(trial) - expected.overwritten
    # Another function of the same name can spoil an answer, but only data is likely to mend one.
    if names := sorted(name for name in clashes if outcome.overwritten[name] or not mark.passed):
        return replace(mark, doubt=f"its answer reads {some(names)}, which a hidden test replaced")
    if mark.passed:
        return replace(mark, doubt=altered) if altered else mark

    failure = first_failure(outcome, expected) or Failure(judged=True)
    gaps = evidence.gaps_under(trusted)
    limits = [mark.limit, *(f"depends on {g.where}, which {g.limit}" for g in gaps if g.limit)]
    mark = replace(mark, limit=next(filter(None, limits), ""))
    last_gap = max((gap.count for gap in gaps), default=0)
    counts = [run.saved.count for run in runs if _failed(run.saved, expected)]
    if counts and max(counts) >= max(last_gap, *(run.saved.count for run in runs)):
        return mark  # it failed for the student too, when they last ran it
    doubts = [mark.doubt, *(f"it depends on {g.where}, which {g.doubt}" for g in gaps if g.doubt)]
    is_excused = (
        failure.is_final or trusted.is_hidden(failure.line) or mark.limit and not failure.limit
    )
    if (run := next((r for r in runs if _passed(r.saved, failure)), None)) and not is_excused:
        there = f" (Python {run.saved.python})" if run.saved.python else ""
        doubts += [
            f"it passed in the saved notebook{there}, but here ({outcome.versions}): {failure}"
        ]
    is_unwritten = (failure.line, failure.missing_file) == expected.to_write
    if failure.doubt and (not is_unwritten or any(gap.doubt for gap in evidence.gaps)):
        doubts += [f"it met an error that may lie in this machine ({failure.doubt})"]
    if outcome.asked_for_input:
        doubts += ["its answer waits for input()"]
    if not failure.blank and (spoilt := evidence.disturbed(trial)):
        doubts += [f"it depends on {some(spoilt)}, which an earlier hidden test changed"]
    if runs[-1].adrift:
        doubts += ["it was deleted, and a later cell reuses its answer's name"]
    if trusted.id in evidence.rewritten and (failure.blank or failure.unknown_name):
        doubts += ["it finds no answer, but passes as the student rewrote it"]
    if failure.unknown_name in trusted.inherited:
        doubts += [f"it needs {failure.unknown_name}, which an earlier check did not get as far as"]
    return replace(mark, doubt=next(filter(None, [*doubts, "" if failure.blank else altered]), ""))


def _passed(saved: Saved, here: Failure) -> bool:
    """A test that fails by being false raises nothing, so only its value shows that it passed."""
    is_by_value = here.judged and not here.exception
    return saved.ran and (saved.value in _TRUE if is_by_value else saved.value not in _FALSE)


def _failed(saved: Saved, expected: Expected) -> bool:
    return bool(saved.error) or bool(expected.true_lines and saved.value in _FALSE)
