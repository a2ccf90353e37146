"""A results folder remembers: the options of this run, laid over those of the last."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from prcli.course import results_file
from prcli.course.assignment import Assignment
from prcli.course.collect.class_list import read_class_list
from prcli.course.export.upgrade import upgrade
from prcli.course.master.read import version_of
from prcli.course.results import Results, Settings
from prcli.course.run.written import task_of
from prcli.errors import InputError


@dataclass(frozen=True)
class Options:
    """None or empty for what was not given."""

    timeout: float | None
    total_timeout: float | None
    memory: int | None
    allow: list[Path]
    variant: int | None
    roster: Path | None
    seed: int | None
    gradebook: Path | None
    column: str | None
    partial: bool | None
    late_penalty: float | None
    # These are not remembered:
    jobs: int
    update: bool
    same: bool
    unconfined: bool


def earlier_results(out: Path, update: bool) -> Results:
    """Those of a new folder have no submissions."""
    earlier = results_file.load(out)
    with suppress(*[] if update else [InputError]):  # what cannot be read is put aside
        earlier = earlier or upgrade(out)
    if update and not earlier:
        raise InputError(f"--update adds to the results in {out}, and there are none.")
    return earlier or Results("", "", "", 0, [], 0)


def carried_on(earlier: Results, assignment: Assignment, out: Path, given: Options) -> Results:
    settings = _settings(earlier.settings, assignment, out, given)
    master = assignment.variant(settings.variant, settings.roster)
    tasks = [task_of(check, master) for check in master.checks]
    results = replace(
        earlier,
        master=master.path.name,
        title=master.title,
        version=version_of(master.cells),
        id=assignment.id,
        seed=results_file.seed_for(out) if given.seed is None else given.seed,
        tasks=tasks,
        max_score=round(sum(task.points for task in tasks), 6),
        submissions=dict(earlier.submissions),
        partial=earlier.partial if given.partial is None else given.partial,
        settings=settings,
    )
    if earlier.submissions and not (given.same or _is_the_same_assignment(earlier, results)):
        raise InputError(
            f'{out} has the grades of "{earlier.title}" ({earlier.master}), from which '
            f"{master.path} differs too much. For another assignment, choose another --out. If it "
            "is the same one, mended, add --same."
        )
    is_unstated = assignment.numbers and not earlier.id and given.variant is None
    if is_unstated and not given.roster and earlier.version not in ("", results.version):
        raise InputError(
            f"{out} was graded by an earlier version, which did not record its numbers. Give "
            "--variant and any --roster as you did then; --variant 0 stands for the book's own."
        )
    return results


def _settings(last: Settings, assignment: Assignment, out: Path, given: Options) -> Settings:
    variant, roster = last.variant if given.variant is None else given.variant, last.roster
    if given.roster:
        before = last.roster if variant == last.variant else None
        roster = read_class_list(given.roster, assignment.salt(variant), before)
    elif roster and variant != last.variant:
        raise InputError(f"Another --variant than {out} was graded with needs its --roster again.")
    return Settings(
        given.timeout or last.timeout,
        given.total_timeout or last.total_timeout,
        given.memory or last.memory,
        [str(path.absolute()) for path in given.allow] or last.allow,
        variant,
        roster,
    )


def _is_the_same_assignment(earlier: Results, now: Results) -> bool:
    if earlier.id:  # of the title, the tasks and the checks, a mend changes one at a time
        title, solved, tests, *asked = (old != new for old, new in zip(earlier.id, now.id))
        return title + all([solved, *asked]) + tests <= 1  # an older id has only three parts
    # Earlier versions stored no id.
    is_alike = earlier.title == now.title or (not earlier.version and earlier.master == now.master)
    checks = [[task.id for task in own.tasks] for own in (earlier, now)]
    return earlier.version == now.version or (is_alike and checks[0] == checks[1])
