"""Try a master before anyone is graded by it, and learn from its solution what its checks mean."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from prcli.course.master.checks import TrustedCheck
from prcli.course.master.markers import stray_headers
from prcli.course.master.read import Master
from prcli.course.run.doubt import Evidence
from prcli.course.run.one_notebook import Run, Runner
from prcli.course.run.outcomes import Failure, Outcome
from prcli.course.run.scoring import Expected, expected_from
from prcli.course.run.workspace import Workspace
from prcli.course.source import defined, set_anywhere, statements, used
from prcli.errors import InputError, some


class NotHere(InputError):
    """The solution fails, but perhaps only on this machine or within these limits."""


def verify(runner: Runner, workspace: Workspace) -> list[str]:
    """Refuse a master whose solution fails or whose blank copy scores. Returns warnings."""
    master = runner.master
    solution = runner.run(master.cells, workspace.furnish)
    work, warnings = solution.work(), list(_uncounted(master))
    if work.doubt:
        raise NotHere(f"The solution in {master.path.name} cannot be graded: {work.doubt}.")
    for trusted in runner.checks:
        mark, where = work.marks[trusted.id], master.where(trusted.check.index)
        if not mark.passed:
            errors = "".join(f"\nThere was also an error in {text}" for text in work.problems[:3])
            causes = _doubtful_errors(trusted, solution)
            if any(cause.missing_file is not None for cause in causes):
                errors += "\nA file must lie beside or below the master, and be named in quotes."
            raise (NotHere if mark.limit or causes else InputError)(
                f"{where}: the master's own solution fails this check, at {mark.detail}{errors}"
            )
        outcome = solution.outcomes[trusted.id]
        expected = runner.expected[trusted.id] = expected_from(trusted, outcome)
        warnings += [f"{where}: {text}" for text in _oddities(trusted, outcome, expected)]
        warnings += [f"{where}: {text}" for text in _unlike_the_handout(trusted, solution.evidence)]
        if master.for_nbgrader:
            _refuse_another_score(where, outcome, expected)

    blank = runner.run(master.blank, workspace.furnish)
    marks = blank.work().marks
    for trusted in runner.checks:
        name = trusted.id
        if marks[name].points:
            raise InputError(
                f"{master.where(trusted.check.index)}: the blank copy passes this check, so it "
                "would give points for nothing. Is the answer between ### BEGIN SOLUTION and "
                "### END SOLUTION, and does the check fail when it is wrong? If the solution "
                "writes a file, delete the one that lies beside the master."
            )
        # What is the same with the answers and without them is data that the master hands out.
        unsolved = blank.outcomes.get(name, Outcome())
        solved = solution.outcomes[name].data.items()
        data = {n: value for n, value in solved if value and unsolved.data.get(n) == value}
        failure = unsolved.failure or Failure()
        to_write = None if failure.missing_file is None else (failure.line, failure.missing_file)
        meant = frozenset(solution.evidence.clashes(trusted, solution.outcomes[name]))
        runner.expected[name] = replace(
            runner.expected[name], data=data, to_write=to_write, overwritten=meant
        )
    return warnings


def _doubtful_errors(trusted: TrustedCheck, run: Run) -> list[Failure]:
    """Those that may lie in this machine, in a check or in the cells that it depends on."""
    above = [gap.failure for gap in run.evidence.gaps_under(trusted)]
    return [own for own in [run.outcomes[trusted.id].failure, *above] if own and own.doubt]


def _uncounted(master: Master) -> Iterator[str]:
    for index, cell in enumerate([] if master.for_nbgrader else master.cells):
        for line in stray_headers(cell.kind, cell.source):
            yield (
                f'{master.where(index)}: "{line.strip()}" counts for nothing. A check needs a cell '
                'of its own that starts "# check", with one #, and a text cell needs "by hand".'
            )


def _unlike_the_handout(trusted: TrustedCheck, evidence: Evidence) -> Iterator[str]:
    """Students work without the hidden tests, and so without what those leave behind."""
    own = set(defined(trusted.released)).union(*map(set_anywhere, statements(trusted.released)))
    if unseen := sorted(trusted.inherited & used(trusted.released) - own):
        yield f"only a hidden test sets {some(unseen)}, so students cannot run this check."
    if changed := evidence.disturbed(trusted):
        yield (
            f"it depends on {some(changed)}, which an earlier hidden test changes, so it may judge "
            "otherwise than students see it do. Let that test work on a copy."
        )


def _oddities(trusted: TrustedCheck, outcome: Outcome, expected: Expected) -> Iterator[str]:
    nodes = [node for top in statements(trusted.check.source) for node in ast.walk(top)]
    asserts = any(isinstance(node, ast.Assert | ast.Raise) for node in nodes)
    for line, value in outcome.values.items():
        is_unused = line not in expected.true_lines and line != expected.score_line
        if is_unused and value.is_boolean:
            yield f"line {line} is false for your solution, so it tests nothing."
        elif is_unused and not (value.is_none or asserts or expected.true_lines):
            yield (
                f"the value of line {line} is neither true nor the check's points, so any answer "
                "that raises no error passes. Is an assert missing?"
            )


def _refuse_another_score(where: str, outcome: Outcome, expected: Expected) -> None:
    for value in outcome.values.values():
        is_number = value.is_last and value.number is not None and not value.is_boolean
        if is_number and expected.score_line is None:
            raise InputError(
                f"{where}: it ends in the number {value.number:g}, which nbgrader takes as the "
                "score, so the master's own solution does not get full marks."
            )
