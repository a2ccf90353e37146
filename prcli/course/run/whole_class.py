"""Grade a class, several students at a time."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from prcli.course.collect.students import Student
from prcli.course.master.read import Master
from prcli.course.notebook import Cell
from prcli.course.results import Work
from prcli.course.run.one_notebook import Runner
from prcli.course.run.one_student import work_of
from prcli.course.run.outcomes import Conditions
from prcli.course.run.patches.pytest_session import pytest_session
from prcli.course.run.verify import verify
from prcli.course.run.workspace import Workspace
from prcli.course.variants import Variants

_FOR_THE_MASTER = 3_600  # seconds, unless a limit was set


class Grader:
    """A master that has been verified. Files in `leave_out` are none of its data."""

    def __init__(
        self, runner: Runner, pool: ThreadPoolExecutor, leave_out: Collection[Path]
    ) -> None:
        self._runner, self._pool, usual = runner, pool, runner.conditions
        patient = replace(usual.limits, master_seconds=_FOR_THE_MASTER / 5)
        runner.conditions = replace(usual, limits=patient)
        self.verified = pool.submit(verify, runner, leave_out).result()
        limits = replace(usual.limits, master_seconds=self.verified.seconds)
        runner.conditions = replace(usual, limits=limits)

    def _mark(
        self, variants: Variants | None, student: str, cells: list[Cell], workspace: Workspace
    ) -> Work:
        if variants is None:
            return self._runner.run(cells, workspace).work()
        number = variants.choose(cells, student)
        run = self._runner.like(variants.master_for(number)).run(cells, workspace)
        work, given = run.work(), run.wrong_answers()
        doubt = work.doubt or variants.doubt_about(given)
        return replace(work, doubt=doubt, note=variants.note_about(given, cells), variant=number)

    def grade(
        self, students: list[Student], variants: Variants | None
    ) -> Iterator[tuple[str, Work] | None]:
        """Each student's work as it is finished, and None after each second without any."""
        finished: SimpleQueue[Any] = SimpleQueue()
        whose, workspace = {}, self.verified.workspace
        for student in students:
            mark = partial(self._mark, variants, student.name)
            future = self._pool.submit(work_of, student, self._runner, workspace, mark)
            whose[future] = student.name
            future.add_done_callback(finished.put)
        while whose:
            try:
                future = finished.get(timeout=1)
            except Empty:
                yield None
            else:
                yield whose.pop(future), future.result()


@contextmanager
def grader_for(
    master: Master, conditions: Conditions, leave_out: Collection[Path], jobs: int
) -> Iterator[Grader]:
    # Threads are enough: each only waits on its kernel, which is a process.
    with pytest_session() as session, ThreadPoolExecutor(jobs) as pool:
        try:
            yield Grader(Runner(master, session, conditions), pool, leave_out)
        finally:
            conditions.stop.set()
            pool.shutdown(cancel_futures=True)
