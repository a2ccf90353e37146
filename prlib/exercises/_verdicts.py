"""What a check raises. The grader and the website tell these apart by their names."""

import re
from dataclasses import dataclass
from typing import Any

CHAPTERS = {
    1: "01_accuracy",
    2: "02_four_outcomes",
    3: "03_precision_recall",
    4: "04_skewed_data",
    5: "05_thresholds",
    6: "06_roc_curves",
    7: "07_precision_recall_curves",
    8: "08_many_classes",
    9: "09_uncertainty",
    10: "10_comparisons",
    11: "11_calibration",
    12: "12_real_classifier",
}


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people give, what to tell them, and the heading to read again.

    The heading is in the task's own chapter unless `chapter` says otherwise.
    """

    answer: Any
    diagnosis: str
    section: str
    chapter: int | None = None


class Verdict(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the check's insides."""
        return str(self).splitlines()


class NotAttempted(Verdict):
    def __init__(self, task: str, what: str) -> None:
        super().__init__(f"{task} is not attempted: {what}.")


class WrongAnswer(Verdict):
    def __init__(self, task: str, evidence: str) -> None:
        super().__init__(f"{task} is not right yet: {evidence}")


class KnownMistake(WrongAnswer):
    """A wrong answer whose message ends in a line that names the mistake."""

    def __init__(self, task: str, evidence: str, mistake: Mistake) -> None:
        chapter = mistake.chapter or int(task.split(".")[0])
        self.page, self.section = CHAPTERS[chapter], mistake.section
        self.anchor = re.sub("[^a-z0-9]+", "-", self.section.lower()).strip("-")  # on the website
        see = f'See "{mistake.section}" in chapter {chapter}.'
        super().__init__(task, f"{evidence}\n{mistake.diagnosis} {see}")


def wrong(task: str, evidence: str, mistake: Mistake | None) -> WrongAnswer:
    return KnownMistake(task, evidence, mistake) if mistake else WrongAnswer(task, evidence)
