"""Try a master before anyone is graded by it, and learn from its solution what its checks mean."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from prcli.course.master.checks import TrustedCheck
from prcli.course.master.companions import in_named_folder, linked, named
from prcli.course.master.read import Master, code_of
from prcli.course.run.idle import faults
from prcli.course.run.observe import observe
from prcli.course.run.one_notebook import Run, Runner
from prcli.course.run.outcomes import Failure, Outcome
from prcli.course.run.scoring import expected_from
from prcli.course.run.workspace import Workspace
from prcli.course.source import defined, imported_modules, set_anywhere, statements, used
from prcli.errors import InputError, some

_CONFINED = (
    "\nIt runs as students' work does, with only the files that lie beside or below it. "
    "For data that lies elsewhere, add --allow PATH."
)


@dataclass(frozen=True)
class Verified:
    workspace: Workspace  # for students' work. What it gives them is what the handout has
    unclear: set[Path]  # of that, what a release must still ask about


def verify(runner: Runner, leave_out: Collection[Path]) -> Verified:
    """Refuse a master whose solution fails, whose checks mislead or whose blank copy scores.

    From then on, `runner` knows what each check expects, and how much time is ample.
    """
    solution, whole = observe(runner, leave_out)
    master, workspace = runner.master, solution.files
    _refuse_a_failing_solution(runner, solution)
    for trusted in runner.checks:
        solved = solution.trials[trusted.id].outcome
        runner.expected[trusted.id] = expected_from(solved, trusted.check, master)
        fault = next(faults(trusted, runner, workspace), "")
        if fault := fault or _unlike_the_handout(trusted, solution):
            raise InputError(f"{master.where(trusted.check.index)}: {fault}")

    blank = runner.run(master.blank, workspace, notes_files=bool(workspace.given))
    marks = blank.work().marks
    for trusted in runner.checks:
        name, trial = trusted.id, solution.trials[trusted.id]
        if marks[name].points:
            raise InputError(
                f"{master.where(trusted.check.index)}: the blank copy passes this check, so it "
                "would give points for nothing. Is the answer between ### BEGIN SOLUTION and "
                "### END SOLUTION, and does the check fail when it is wrong?"
            )
        # What is the same with the answers and without them is data that the master hands out.
        unsolved = blank.trials[name].outcome if name in blank.trials else Outcome()
        watched = trial.outcome.data.items()
        data = {n: value for n, value in watched if value and unsolved.data.get(n) == value}
        failure = unsolved.failure or Failure()
        to_write = None if failure.missing_file is None else (failure.line, failure.missing_file)
        meant = frozenset(solution.evidence.clashes(trial))
        runner.expected[name] = replace(
            runner.expected[name], data=data, to_write=to_write, overwritten=meant
        )
    unclear = _unclear(set(workspace.given), master, whole, blank)
    # With a test's key or the master's own module beside it, wrong work could pass.
    ask_about_files(unclear & (whole.read_in_hidden | _perhaps_to_write(master)))
    limits = replace(runner.conditions.limits, ample_seconds=round(5 * solution.seconds))
    runner.conditions = replace(runner.conditions, limits=limits)
    return Verified(workspace, unclear)


def ask_about_files(unclear: set[Path]) -> None:
    if unclear:
        raise InputError(
            f"Are students to have {some(sorted(map(str, unclear)))}? If so, link to it in the "
            "text, or name its whole folder, as in `data/`; and if a check uses it, open or import "
            "it in another cell that they get. If not, take its name out, and let nothing but a "
            "hidden test open it."
        )


def _unclear(given: set[Path], master: Master, solved: Run, blank: Run) -> set[Path]:
    """The text may name a file to say that it is withheld, and a test's file may be its key."""
    told = named(given & solved.opened, master) | linked(master)
    told |= in_named_folder(given, master, as_a_whole=True)
    opened = blank.read | blank.changed
    plain = ((told | opened) - solved.read_in_hidden) | (told & opened)
    return given - (plain - _perhaps_to_write(master))


def _perhaps_to_write(master: Master) -> set[Path]:
    """The modules that the text speaks of, and that only checks import."""
    others = master.outside_checks(master.blank)
    modules = imported_modules(code_of(master.blank)) - imported_modules(code_of(others))
    return {Path(f"{name}.py") for name in modules if any(f"{name}.py" in c.source for c in others)}


def _refuse_a_failing_solution(runner: Runner, solution: Run) -> None:
    master, work = runner.master, solution.work()
    failures = [failure for _, failure in solution.failures]
    failures += filter(None, (trial.outcome.failure for trial in solution.trials.values()))
    advice = _CONFINED * any(
        own.exception in ("PermissionError", "FileNotFoundError") for own in failures
    )
    if work.doubt:
        raise InputError(f"The solution in {master.path} cannot be graded: {work.doubt}.")
    for trusted in runner.checks:
        if not (mark := work.marks[trusted.id]).passed:
            errors = "".join(f"\nThere was also an error in {text}" for text in work.problems[:3])
            raise InputError(
                f"{master.where(trusted.check.index)}: the master's own solution fails this check, "
                f"at {mark.detail}{errors}{advice}"
            )
    for step, failure in solution.failures:  # any other error may be there to teach
        if failure.limit or failure.exception in ("SystemExit", "PermissionError"):
            raise InputError(f"{master.path}, {solution.described(step, failure)}{advice}")


def _unlike_the_handout(trusted: TrustedCheck, solution: Run) -> str:
    """Students work without the hidden tests, and so without what those leave behind."""
    own = set(defined(trusted.released)).union(*map(set_anywhere, statements(trusted.released)))
    if unseen := sorted(trusted.inherited & used(trusted.released) - own):
        return (
            f"it uses {some(unseen)}, which a hidden test sets, so students cannot run it as it is "
            "graded. Set that in this check too, or hide the lines that use it."
        )
    if changed := solution.evidence.disturbed(solution.trials[trusted.id]):
        return (
            f"it depends on {some(changed)}, which an earlier hidden test changes, so it may judge "
            "otherwise than students see it do. Let that test work on a copy."
        )
    return ""
