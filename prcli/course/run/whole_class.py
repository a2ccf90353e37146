"""Grade a class, several students at a time."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from prcli.course.collect.students import Student
from prcli.course.master.read import Master
from prcli.course.results import Work
from prcli.course.run.one_notebook import Runner
from prcli.course.run.one_student import work_of
from prcli.course.run.outcomes import Conditions
from prcli.course.run.patches.pytest_session import pytest_session
from prcli.course.run.verify import verify
from prcli.course.variants import Variants


class Grader:
    """A master that has been verified. Files in `leave_out` are none of its data."""

    def __init__(
        self, runner: Runner, pool: ThreadPoolExecutor, leave_out: Collection[Path]
    ) -> None:
        self._runner, self._pool = runner, pool
        self.verified = pool.submit(verify, runner, leave_out).result()

    def grade(
        self, students: list[Student], variants: Variants | None
    ) -> Iterator[tuple[str, Work] | None]:
        """Each student's work as it is finished, and None after each second without any."""
        finished: SimpleQueue[Any] = SimpleQueue()
        whose, workspace = {}, self.verified.workspace
        for student in students:
            future = self._pool.submit(work_of, student, self._runner, workspace, variants)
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
            yield Grader(Runner(master, replace(conditions, session=session)), pool, leave_out)
        finally:
            conditions.stop.set()
            pool.shutdown(cancel_futures=True)
