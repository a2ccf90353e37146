"""An assignment whose numbers differ between students, and work that answers someone else's."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prcli.course.assignment import Numbers
from prcli.course.collect.roster import Match, called
from prcli.course.master.read import code_of
from prcli.course.notebook import Cell
from prcli.course.results import Settings, Work
from prcli.course.run.one_notebook import Runner
from prcli.course.run.workspace import Workspace
from prcli.errors import some

USUAL = 0  # the variant that is published


class Variants:
    def __init__(self, numbers: Numbers, settings: Settings, matches: Mapping[str, Match]) -> None:
        self._numbers, self._roster, self._matches = numbers, settings.roster, matches

    def graded(self, cells: list[Cell], student: str, runner: Runner, files: Workspace) -> Work:
        number = self._choose(cells, student)
        run = runner.like(self._numbers.master_for(number)).run(cells, files)
        work, given = run.work(), run.wrong_answers()
        doubt = work.doubt or self._doubt_about(given)
        return replace(work, doubt=doubt, note=self._note_about(given, cells), variant=number)

    def _choose(self, cells: list[Cell], student: str) -> int:
        """The variant that a notebook names, or else the one that its student was given."""
        named, own = _named_in(cells), self._matches[student].variants
        return next(iter([*(number for number in named if number in own), *named, *own]), USUAL)

    def _doubt_about(self, given: Mapping[str, Any]) -> str:
        """`given` has the wrong answers. One may fit other numbers by luck, so it takes two."""
        roster = self._roster
        others = {p.variant for p in roster.people} if roster and len(given) >= 2 else set()
        fitting = [number for number in sorted(others) if self._fits(given, number) >= 2]
        if not fitting:
            return ""
        whose = some([called(number, roster) for number in fitting], 3, " and ")
        return f"answers that are wrong for its own numbers are right for {whose}"

    def _note_about(self, given: Mapping[str, Any], cells: list[Cell]) -> str:
        """One answer is enough in a notebook that names no variant, as the website's do not."""
        is_usual = self._fits(given, USUAL) >= (2 if _named_in(cells) else 1)
        return "it answers the numbers on the website, and not its own" if is_usual else ""

    def _fits(self, given: Mapping[str, Any], number: int) -> int:
        return sum(self._numbers.is_right(check, own, number) for check, own in given.items())


def _named_in(cells: list[Cell]) -> list[int]:
    """The variants that a notebook's checks name, the commonest first; or else its text.

    Handouts that are already out carry their number in these two forms alone, so both are a format.
    """
    pattern = r"^check\([^()]*\bvariant\s*=\s*([1-9]\d{0,8})\b"
    found = Counter(re.findall(pattern, "\n".join(code_of(cells)), re.M))
    texts = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    found = found or Counter(re.findall(r"This is \W*variant ([1-9]\d{0,8})\b", texts))
    return [int(number) for number, _ in found.most_common()]
