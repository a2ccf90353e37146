"""Grade a class, several students at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from prcli.course.collect.roster import Match
from prcli.course.collect.students import Student
from prcli.course.master.read import Master
from prcli.course.notebook import Cell
from prcli.course.results import Work
from prcli.course.run.one_notebook import Runner
from prcli.course.run.one_student import MarkCells, work_of
from prcli.course.run.outcomes import Conditions, Limits
from prcli.course.run.patches.pytest_session import Session, in_pytest
from prcli.course.run.verify import NotHere, verify
from prcli.course.run.workspace import Workspace
from prcli.course.variants import Variants

T = TypeVar("T")


class Grader:
    """A master that has been verified. `warnings` are for its author."""

    def __init__(self, runner: Runner, pool: ThreadPoolExecutor) -> None:
        self._runner, self._pool = runner, pool
        self._workspace = Workspace.of(runner.master)
        self.warnings = pool.submit(verify, runner, self._workspace).result()

    def _mark(self, cells: list[Cell], workspace: Workspace) -> Work:
        return self._runner.run(cells, workspace.furnish).work()

    def _mark_variant(
        self, variants: Variants, owner: Match, cells: list[Cell], workspace: Workspace
    ) -> Work:
        number, doubt = variants.choose(cells, owner)
        run = self._runner.like(variants.master_for(number)).run(cells, workspace.furnish)
        work, given = run.work(), run.wrong_answers()
        doubt = work.doubt or doubt or variants.doubt_about(given)
        return replace(work, doubt=doubt, note=variants.note_about(given, cells))

    def grade(
        self, students: list[Student], variants: Variants | None
    ) -> Iterator[tuple[Student, Work] | None]:
        """Each student's work as it is finished, and None after each second without any."""
        finished: SimpleQueue[Any] = SimpleQueue()
        whose = {}
        owners = variants.whose({own.name: own.origin for own in students}) if variants else {}
        for student in students:
            mark: MarkCells = self._mark
            if variants:
                mark = partial(self._mark_variant, variants, owners[student.name])
            future = self._pool.submit(work_of, student, self._runner, self._workspace, mark)
            whose[future] = student
            future.add_done_callback(finished.put)
        while whose:
            try:
                future = finished.get(timeout=1)
            except Empty:
                yield None
            else:
                yield whose.pop(future), future.result()


def with_grader(master: Master, conditions: Conditions, jobs: int, use: Callable[[Grader], T]) -> T:
    def work(session: Session) -> T:
        # Threads are enough: each only waits on its kernel, which is a process.
        with ThreadPoolExecutor(jobs) as pool:
            try:
                return use(Grader(Runner(master, session, conditions), pool))
            finally:
                conditions.stop.set()
                pool.shutdown(cancel_futures=True)

    return in_pytest(work)


def try_out(master: Master) -> list[str]:
    """Refuse now what `prlib grade` would refuse after the deadline. Returns warnings."""
    try:
        return with_grader(master, Conditions(Limits(), seed=1), 1, lambda grader: grader.warnings)
    except NotHere as error:
        return [f"on this machine and with the default limits, grading would stop at {error}"]
