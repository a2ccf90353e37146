"""A student's grade: the stored results, with what the instructor typed laid over them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from prcli.course.master.read import COLUMNS
from prcli.course.results import CheckResult, GradedTask, Results, Submission, points
from prcli.files.cells import as_text
from prcli.files.writing import csv_bytes

TOTAL, LATE = "", "late"  # what `marks.csv` may name in place of a check


@dataclass(frozen=True)
class Typed:
    """A row of `marks.csv`."""

    points: float | None = None
    comment: str = ""
    is_outdated: bool = False  # the answer has changed since


@dataclass(frozen=True)
class Line:
    """One check of one student."""

    task: GradedTask
    mark: CheckResult | None
    typed: Typed
    partial: bool

    @property
    def automatic(self) -> float:
        if self.mark and self.partial and self.mark.share:
            return round(self.mark.share * self.task.points, 2)
        return self.mark.points if self.mark else 0

    @property
    def points(self) -> float | None:
        if self.typed.points is not None:
            return self.typed.points
        is_open = self.mark is None or self.task.by_hand or self.mark.doubt
        return None if is_open else self.automatic

    @property
    def comment(self) -> str:
        return self.typed.comment

    @property
    def message(self) -> str:
        """What the check said, unless a person has found the answer right after all."""
        return self.mark.message if self.mark and self.typed.points != self.task.points else ""

    @property
    def heading(self) -> str:
        if self.points is None:
            return f"Task {self.task.id}: no mark of its own"
        return f"Task {self.task.id}: {points(self.points)} of {points(self.task.points)}"


class Grade:
    def __init__(
        self, submission: Submission, results: Results, typed: Mapping[str, Typed], is_late: bool
    ) -> None:
        self.submission, self.student, self.work = submission, submission.student, submission.work
        self.max_score, self.typed, self.is_late = results.max_score, typed, is_late
        self.lines = [
            Line(task, self.work.marks.get(task.id), typed.get(task.id, Typed()), results.partial)
            for task in results.tasks
        ]
        self.total = typed.get(TOTAL, Typed())
        has_such_a_check = any(task.id == LATE for task in results.tasks)
        self._late = Typed() if has_such_a_check else typed.get(LATE, Typed())
        self.comments = [own.comment for own in (self.total, self._late) if own.comment]
        usual = results.late_penalty if is_late else 0
        self.penalty = usual if self._late.points is None else self._late.points

    @cached_property
    def awaiting(self) -> list[str]:
        """The checks that a person must mark, or TOTAL if the whole is in doubt."""
        if self.total.points is not None:
            return []
        is_all_typed = all(line.typed.points is not None for line in self.lines)
        whole = [TOTAL] if (self.work.doubt or not self.work.marks) and not is_all_typed else []
        checks = [line.task.id for line in self.lines if line.points is None]
        return whole + checks if self.work.marks else whole

    @property
    def _sum(self) -> float:
        return round(sum(line.points or 0 for line in self.lines), 6)

    @cached_property
    def score(self) -> float | None:
        if self.awaiting or self.total.points is not None:
            return self.total.points
        return round(self._sum * (1 - self.penalty / 100), 2) if self.penalty else self._sum

    @property
    def status(self) -> str:
        return "review" if self.score is None else "graded"

    @property
    def lateness(self) -> str:
        if self.penalty and self.score is not None and self.total.points is None:
            return f"Late: {points(self.penalty)}% was taken off {points(self._sum)}."
        return ""

    @property
    def outdated(self) -> list[str]:
        return [check for check, typed in self.typed.items() if typed.is_outdated]

    @cached_property
    def note(self) -> str:
        return "; ".join(filter(None, [*self._doubts(), *self._remarks(), self.work.note]))

    def _doubts(self) -> Iterator[str]:
        unmarked = [line for line in self.lines if line.task.id in self.awaiting]
        doubts = [f"check {o.task.id}: {o.mark.doubt}" for o in unmarked if o.mark and o.mark.doubt]
        if TOTAL in self.awaiting and self.work.doubt:
            doubts.insert(0, self.work.doubt)
        if doubts:
            yield f"would score {points(self._sum)}, but {'; '.join(doubts)}"
        if written := [line.task.id for line in unmarked if line.task.by_hand]:
            yield f"to mark by hand: {', '.join(written)}"

    def _remarks(self) -> Iterator[str]:
        for check in self.outdated:
            yield f"{f'the answer to {check}' if check else 'the work'} changed after it was marked"
        if self.total.points is not None:
            yield "the total was set by hand"
        for line in self.lines:
            if line.typed.points is not None and not line.task.by_hand:
                yield f"check {line.task.id} was set by hand"
            elif line.mark and line.mark.limit and not line.mark.doubt:
                yield f"check {line.task.id} {line.mark.limit}"
            elif line.mark and line.mark.remark:
                yield f"check {line.task.id} {line.mark.remark}"
        if self.penalty and self.total.points is None:
            yield f"late, {points(self.penalty)}% off"
        elif self.is_late:
            yield "late, excused" if self._late.points == 0 else "late"


def grades_csv(results: Results, grades: list[Grade]) -> bytes:
    rows = [[*COLUMNS, *(as_text(task.id) for task in results.tasks), "note"]]
    for grade in grades:
        summary = [points(grade.score), points(results.max_score), grade.status]
        checks = [points(line.points) for line in grade.lines]
        rows.append([as_text(grade.student), *summary, *checks, as_text(grade.note)])
    return csv_bytes(rows)
