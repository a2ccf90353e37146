"""A student's grade: the stored results, with what the instructor typed laid over them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from prcli.course.collect.roster import Match, called
from prcli.course.master.read import COLUMNS
from prcli.course.results import (
    WAITING,
    CheckResult,
    GradedTask,
    Person,
    Results,
    Submission,
    points,
)
from prcli.files.cells import amount, as_text, cell
from prcli.files.writing import csv_bytes

TOTAL, LATE = "", "late"  # what `marks.csv` may name in place of a check


@dataclass(frozen=True)
class Typed:
    """A row of `marks.csv`."""

    points: float | None = None
    comment: str = ""
    is_outdated: bool = False  # it was typed for something else, and counts once it is confirmed
    ticked: tuple[str, ...] = ()  # lines of the rubric. They explain the points, and add none


@dataclass(frozen=True)
class Line:
    """One check of one student."""

    task: GradedTask
    mark: CheckResult | None
    typed: Typed
    partial: bool

    @property
    def points(self) -> float | None:
        if self.typed.points is not None:
            return None if self.typed.is_outdated else self.typed.points
        if self.mark is None or self.task.by_hand or self.mark.doubt:
            return None
        if self.partial and self.mark.share:
            return round(self.mark.share * self.task.points, 2)
        return self.mark.points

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
        self, submission: Submission, results: Results, typed: Mapping[str, Typed], match: Match
    ) -> None:
        self.submission, self.student, self.work = submission, submission.student, submission.work
        self.max_score, self.match = results.max_score, match
        self.is_late = is_late(submission, match)
        self._results = results
        self.lines = [
            Line(task, self.work.marks.get(task.id), typed.get(task.id, Typed()), results.partial)
            for task in results.tasks
        ]
        self.total = typed.get(TOTAL, Typed())
        self._late_row = TOTAL if any(task.id == LATE for task in results.tasks) else LATE
        self._late = typed.get(LATE, Typed()) if self._late_row else Typed()
        self.comments = [own.comment for own in (self.total, self._late) if own.comment]
        usual = results.late_penalty if self.is_late else 0
        self.penalty = usual if self._late.points is None else self._late.points
        self.outdated = [check for check, own in typed.items() if own.is_outdated]
        self._sum = round(sum(line.points or 0 for line in self.lines), 6)
        self._net = round(self._sum * (1 - self.penalty / 100), 2) if self.penalty else self._sum
        self._due = self._net if self.total.points is None else self.total.points

    @cached_property
    def doubt(self) -> str:
        """Why a person must decide on the whole."""
        own, work, roster = self.submission, self.work, self._results.settings.roster
        if own.basis == WAITING:
            return "not graded yet; if the run was interrupted, run prlib grade again"
        if own.basis != self._results.basis:
            return "it was graded by an earlier master or settings, so give it to prlib grade again"
        if own.outscored is not None:
            return (
                f"it replaced work whose checks gave {points(own.outscored)}. Type the total "
                "that counts, less any late penalty; or if that work is the later, grade it again"
            )
        if own.is_before_worksheet:
            return "the worksheet shows later work. Grade a fresh download, or type its total"
        if self._is_at_odds:
            return (
                f"the gradebook already has what is {points(self._edited_to)} here. To keep it, "
                "type that as the total. To replace it, empty its cell in the export, and give "
                "that to --gradebook"
            )
        if work.doubt or work.variant is None or self.match.is_refused:
            return work.doubt
        if roster and self.match.why:
            return f"who.csv must say whose it is. It has {called(work.variant, roster)}"
        if work.variant in self.match.variants:
            return ""
        wanted = " or ".join(called(number, None) for number in self.match.variants)
        found = f"it is the notebook for {called(work.variant, roster)}"
        wanted += "" if roster else ". Are --variant and --roster as they were for the release?"
        return f"{found}, and not for {wanted}" if wanted else f"{found}, but not from the roster"

    @cached_property
    def edited(self) -> dict[int, float]:
        """By row, the grades that were given in the gradebook itself, as after an appeal."""
        book, found = self._results.gradebook, {}
        for person in self.match.counts_for:
            text = cell(book.rows[person.row], book.column) if book else ""
            due = round(self.scaled(self._due, person), 2)
            ours = self._results.sent.get(person.number) or [due]
            if (value := amount(text)) is not None and round(value, 2) not in ours:
                found[person.row] = value
        return found

    def scaled(self, score: float, person: Person) -> float:
        if person.out_of and self.max_score not in (0, person.out_of):
            return round(score * person.out_of / self.max_score, 2)
        return score

    @property
    def _edited_to(self) -> float | None:
        """In the master's points. None where the members of a group differ."""
        found = {(self.edited.get(p.row), p.out_of) for p in self.match.counts_for}
        value, out_of = found.pop() if len(found) == 1 else (None, None)
        if value and out_of:
            value *= self.max_score / out_of
        return value and min(round(value, 2), self.max_score)

    @property
    def _is_at_odds(self) -> bool:
        """Its feedback would tell of another grade than the gradebook keeps."""
        theirs, ours = self._edited_to, self.total.points
        return theirs is not None and (ours is None or abs(theirs - ours) > 0.01)

    @property
    def _late_doubt(self) -> str:
        if not self._results.late_penalty or self.is_late or self._late.points is not None:
            return ""
        if self.submission.was_late:
            return "it was late by an earlier download or worksheet, and is not by this one"
        return "only a fresh worksheet can say if it was late" * self.submission.is_after_worksheet

    @cached_property
    def awaiting(self) -> list[str]:
        """The checks that a person must mark, and TOTAL if the whole is in doubt."""
        if self.total.points is not None:
            is_waiting = self.submission.basis == WAITING
            return [TOTAL] * (self.total.is_outdated or is_waiting or self._is_at_odds)
        is_all_typed = all(line.typed.points is not None for line in self.lines)
        is_stale = self.submission.basis != self._results.basis
        is_stale |= self.submission.is_before_worksheet or self._is_at_odds
        is_in_doubt = is_stale or ((self.doubt or not self.work.marks) and not is_all_typed)
        checks = [line.task.id for line in self.lines if line.points is None]
        checks = checks if self.work.marks else [name for name in checks if name in self.outdated]
        return [TOTAL] * bool(is_in_doubt) + checks + [self._late_row] * bool(self._late_doubt)

    @cached_property
    def score(self) -> float | None:
        return None if self.awaiting else self._due

    @property
    def status(self) -> str:
        return "review" if self.score is None else "graded"

    @property
    def lateness(self) -> str:
        if self.penalty and self.score is not None and self.total.points is None:
            return f"Late: {points(self.penalty)}% was taken off {points(self._sum)}."
        return ""

    @cached_property
    def note(self) -> str:
        return "; ".join(filter(None, [*self._doubts(), *self._remarks(), self.work.note]))

    def _doubts(self) -> Iterator[str]:
        unmarked = [line for line in self.lines if line.task.id in self.awaiting]
        doubts = [f"check {o.task.id}: {o.mark.doubt}" for o in unmarked if o.mark and o.mark.doubt]
        if self.awaiting:
            whole = self.doubt * (TOTAL in self.awaiting)
            doubts = list(filter(None, [whole, *doubts, self._late_doubt]))
        if doubts:
            late = " after the late penalty" * bool(self.penalty)
            score = f"would score {points(self._net)}{late}, but "
            score *= self.submission.basis != WAITING
            yield score + "; ".join(doubts)
        if written := [o.task.id for o in unmarked if o.task.by_hand and o.typed.points is None]:
            yield f"to mark by hand: {', '.join(written)}"

    def _remarks(self) -> Iterator[str]:
        for check in self.outdated:
            what = f"check {check}" if check else "the work or a check"
            yield f"{what} changed after it was marked"
        if self.match.why:
            yield f"to confirm in who.csv: {self.match.why}"
        if self.total.points is not None:
            yield f"the total was set by hand, to {points(self.total.points)}"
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


def is_late(submission: Submission, match: Match) -> bool:
    """Canvas says so in a file's name, and Moodle in the worksheet."""
    return submission.origin.late or {person.late for person in match.people} == {True}


def grades_csv(results: Results, grades: list[Grade]) -> bytes:
    rows = [[*COLUMNS, *(as_text(task.id) for task in results.tasks), "note"]]
    for grade in grades:
        summary = [points(grade.score), points(results.max_score), grade.status]
        checks = [points(line.points) for line in grade.lines]
        rows.append([as_text(grade.student), *summary, *checks, as_text(grade.note)])
    return csv_bytes(rows)
