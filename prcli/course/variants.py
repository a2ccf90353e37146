"""An assignment whose numbers differ between students, and work that answers someone else's."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from prcli.course.collect.class_list import ClassList
from prcli.course.collect.roster import Match, Roster
from prcli.course.master.read import Master, code_of
from prcli.course.notebook import Cell
from prcli.course.results import Origin
from prcli.errors import some

USUAL = 0  # the variant that is published


@dataclass(frozen=True)
class Variants:
    """The two functions come from whoever knows the tasks."""

    master_for: Callable[[int], Master]
    is_right: Callable[[str, Any, int], bool]  # a check's id, a verdict's `given`, and a variant
    common: int = USUAL
    class_list: ClassList | None = None
    _names: dict[int, list[str]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for person in self.class_list.book.people if self.class_list else []:
            self._names.setdefault(self.number_of(person.row), []).append(person.name)

    def number_of(self, row: int) -> int:
        return self.class_list.variants[row] if self.class_list else self.common

    def whose(self, origins: Mapping[str, Origin]) -> dict[str, Match]:
        book = self.class_list.book if self.class_list else None
        return Roster(book, {}).matches(origins)

    def choose(self, cells: list[Cell], owner: Match) -> tuple[int, str]:
        """The variant to grade a notebook on, and why a person must decide, if one must."""
        named = _named_in(cells)
        allowed = (
            [self.number_of(p.row) for p in owner.people] if self.class_list else [self.common]
        )
        if own := [number for number in named if number in allowed]:
            return own[0], ""
        if not allowed:
            whose = f", and it is the notebook for {self._called(named[0])}" if named else ""
            why = owner.how or "its name matches nobody in the roster"
            return next(iter(named), USUAL), why + whose
        if not named:
            is_unsure = len(allowed) > 1
            return allowed[0], "nothing shows which member's numbers it has" if is_unsure else ""
        expected = f"variant {allowed[0]}" if allowed[0] else "the book's own numbers"
        hint = "" if named[0] in self._names else " (is --variant as it was for the release?)"
        found = self._called(named[0])
        return named[0], f"it is the notebook for {found}, and not for {expected}{hint}"

    def doubt_about(self, given: Mapping[str, Any]) -> str:
        """`given` has the wrong answers. One may fit other numbers by luck, so it takes two."""
        others = self._names if len(given) >= 2 else {}
        fitting = [number for number in others if self._fits(given, number) >= 2]
        if not fitting:
            return ""
        whose = some([self._called(number) for number in fitting], 3, " and ")
        return f"answers that are wrong for its own numbers are right for {whose}"

    def note_about(self, given: Mapping[str, Any], cells: list[Cell]) -> str:
        """One answer is enough in a notebook that names no variant, as the website's do not."""
        is_usual = self._fits(given, USUAL) >= (2 if _named_in(cells) else 1)
        return "it answers the numbers on the website, and not its own" if is_usual else ""

    def _fits(self, given: Mapping[str, Any], number: int) -> int:
        return sum(self.is_right(check, answers, number) for check, answers in given.items())

    def _called(self, number: int) -> str:
        names = self._names.get(number)
        return f"variant {number}" + (f" (given to {some(names, 3)})" if names else "")


def _named_in(cells: list[Cell]) -> list[int]:
    """The variants that a notebook's checks name, the commonest first; or else its text.

    Handouts that are already out carry their number in these two forms alone, so both are a format.
    """
    pattern = r"^check\([^()]*\bvariant\s*=\s*([1-9]\d{0,8})\b"
    found = Counter(re.findall(pattern, "\n".join(code_of(cells)), re.M))
    texts = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    found = found or Counter(re.findall(r"This is \W*variant ([1-9]\d{0,8})\b", texts))
    return [int(number) for number, _ in found.most_common()]
