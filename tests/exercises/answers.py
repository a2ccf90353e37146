"""Run a task of a master with some answer in place of its own."""

from dataclasses import dataclass
from importlib import import_module

from prlib.course._master import read_master
from tests.notebooks import MASTERS


@dataclass
class Exercise:
    id: str
    setup: str
    statement: str
    solution: str
    blank: str
    check: str
    explanation: str

    @property
    def other_answer(self):
        chapter = int(self.id.split(".")[0])
        return import_module(f"tests.exercises.other_answers.set_{chapter:02}").ANSWERS[self.id]

    def run(self, answer):
        """Only the set-up comes first, so a task that needs an earlier answer fails."""
        namespace = {"__name__": "__main__"}
        for source in (self.setup, answer, self.check):
            exec(source, namespace)


def exercises_in(path):
    """A task is four cells: the statement, the answer, the check and the worked solution."""
    master = read_master(path)
    setup = next(cell.source for cell in master.cells if cell.kind == "code")
    for check in master.checks:
        statement, answer, _, explanation = master.cells[check.index - 2 : check.index + 2]
        blank = master.blank[check.index - 1].source
        yield Exercise(
            check.id,
            setup,
            statement.source,
            answer.source,
            blank,
            check.source,
            explanation.source,
        )


EXERCISES = [exercise for path in MASTERS for exercise in exercises_in(path)]
