"""The answers to mark, and their marks. Each question put to it is answered from the files."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from prcli.course import results_file
from prcli.course.export.everything import export
from prcli.course.export.folder import Folder
from prcli.course.export.grades import TOTAL, Typed
from prcli.course.export.marks import MarksFile
from prcli.course.results import CheckResult, GradedTask, Results
from prcli.errors import InputError

MARKS = "marks.csv"


def fingerprint(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Answer:
    key: str  # stands for the student and the task, and tells neither
    student: str
    task: GradedTask
    found: CheckResult
    typed: Typed
    has_total: bool  # one that was set by hand, which no mark changes
    marks: MarksFile  # as it was read. It saves nothing over a file that has changed since

    @property
    def is_marked(self) -> bool:
        return self.typed.points is not None and not self.typed.is_outdated

    @property
    def version(self) -> str:
        """Of all that a mark is given for."""
        return fingerprint(self.task, self.found.answer, self.found.pictures)


class Unreadable(InputError):
    """Its message may quote a row, and so a name."""


class AnswerChanged(InputError):
    """It is no longer what the page shows."""


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._is_half_exported = False
        self._loaded: tuple[object, Results] | None = None
        # What each row was before and after the changes made here, to notice a spreadsheet that
        # saves an old copy over them.
        self._history: dict[tuple[str, str], list[Typed]] = defaultdict(list)

    @property
    def results(self) -> Results:
        status = (self.folder / "results.json").stat()
        stamp = status.st_ino, status.st_size, status.st_mtime_ns
        if self._loaded is None or self._loaded[0] != stamp:
            results = results_file.load(self.folder)
            assert results
            self._loaded = stamp, results
        return self._loaded[1]

    @property
    def needs_export(self) -> bool:
        if self._is_half_exported or not (self.folder / MARKS).exists():
            return True
        return Folder(self.folder).is_older_than(MARKS)

    def answers(self) -> list[Answer]:
        """Question by question, each in an order of its own that owes nothing to the alphabet."""
        marks, results, answers = self._marks(), self.results, []
        for task in (task for task in results.tasks if task.by_hand):
            keys = {fingerprint(results.title, task.id, name): name for name in results.submissions}
            for key, name in sorted(keys.items()):
                if found := results.submissions[name].work.marks.get(task.id):
                    typed, total = (marks.typed[name].get(c, Typed()) for c in (task.id, TOTAL))
                    has_total = total.points is not None
                    answers.append(Answer(key, name, task, found, typed, has_total, marks))
        return answers

    def answer(self, key: str, version: str) -> Answer:
        for answer in self.answers():
            if (answer.key, answer.version) == (key, version):
                return answer
        raise AnswerChanged(
            "The work was graded again, and this answer or its question has changed."
        )

    def save(self, answer: Answer, typed: Typed) -> Answer:
        """It returns the answer with its mark as that is read back."""
        with results_file.locked(self.folder):
            if answer.typed == typed:
                return answer
            if answer.typed.is_outdated and typed.points is None and not typed.ticked:
                typed = replace(answer.typed, comment=typed.comment)
            answer.marks.change(answer.student, answer.task.id, typed)
            saved = self.answer(answer.key, answer.version)
            saved.marks.keep_a_copy()
        self._history[answer.key, answer.version] += [answer.typed, saved.typed]
        return saved

    def undone(self, answers: list[Answer]) -> list[tuple[Answer, Typed]]:
        """The rows that are back to what they were before a change made here, with that change."""
        changed = {key for key, _ in self._history}
        pasts = [(a, self._history[a.key, a.version]) for a in answers if a.key in changed]
        return [(a, past[-1]) for a, past in pasts if a.typed in past and a.typed != past[-1]]

    def settle(self, *, put_back: bool) -> None:
        for answer, typed in self.undone(self.answers()):
            if put_back:
                self.save(answer, typed)
            else:
                del self._history[answer.key, answer.version]
        self._marks().keep_a_copy()

    def export(self) -> None:
        try:
            self._is_half_exported = True
            export(self.folder, None, None, None)
            self._is_half_exported = False
        except InputError as error:
            raise Unreadable(str(error)) from None

    def _marks(self) -> MarksFile:
        try:
            return MarksFile(self.folder / MARKS, self.results)
        except InputError as error:
            raise Unreadable(str(error)) from None
