"""What the reader has said about their file, and what they want to know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import isinf

from prcli.errors import InputError
from prcli.files.cells import MAY_BE_THOUSANDS, number


class Percentage(float):
    """A share that was typed with its sign."""


def typed_number(text: str) -> float:
    """As a file may write it, such as 0,3 or 80%."""
    if "," in text and MAY_BE_THOUSANDS.fullmatch(text):
        raise InputError(f"{text} may or may not be thousands. Write it without a comma.")
    if (value := number(text)) is None or isinf(value):
        raise InputError(f'"{text}" is not a number.')
    return Percentage(value) if "%" in text else value


@dataclass(frozen=True)
class Options:
    """Each is the command's option of the same name, and a control on the website."""

    label: str | None = None
    score: Sequence[str] = ()
    prediction: str | None = None
    confidence: str | None = None
    positive: str | None = None
    scores_for: str | None = None
    right: str | None = None
    spelling: Sequence[str] = ()  # --as
    sheet: str | None = None
    where: Sequence[str] = ()
    ignore: Sequence[str] = ()
    group: Sequence[str] = ()
    versus: str | None = None
    cluster: Sequence[str] = ()
    weight: str | None = None
    count: str | None = None
    prevalence: float | None = None
    threshold: float | None = None
    fp_cost: float | None = None
    fn_cost: float | None = None
    recall: float | None = None
    tune: str | None = None  # COLUMN=VALUE, if the rows to choose on are in the same file
    title: str | None = None

    def called(self, option: str) -> str:
        """What a message calls one of these."""
        return "--as" if option == "spelling" else f"--{option.replace('_', '-')}"

    @property
    def costs(self) -> tuple[float, float] | None:
        return (self.fp_cost, self.fn_cost) if self.fp_cost and self.fn_cost else None

    @property
    def is_tuned(self) -> bool:
        return self.costs is not None or self.recall is not None

    @property
    def cuts(self) -> bool:
        """Does it say where to cut scores, or how to find out?"""
        return self.is_tuned or self.threshold is not None

    def check(self) -> None:
        fp_cost, fn_cost, recall = map(self.called, ("fp_cost", "fn_cost", "recall"))
        if (self.fp_cost, self.fn_cost) != (None, None) and min(self.costs or [0]) <= 0:
            raise InputError(f"Give both {fp_cost} and {fn_cost}, as numbers above zero.")
        for option, share in ((recall, self.recall), (self.called("prevalence"), self.prevalence)):
            if share is not None and not 0 < share < 1:
                raise InputError(f"{option} must lie between 0 and 1, as 0.8 and 80% do.")
        if sum(way is not None for way in (self.threshold, self.costs, self.recall)) > 1:
            threshold = self.called("threshold")
            raise InputError(f"Give one way to set the threshold: {threshold}, costs or {recall}.")

    def pairs(self, option: str, given: Sequence[str]) -> list[tuple[str, str]]:
        before, form = (".*", "SPELLING=CLASS") if option == "spelling" else (".*?", "COLUMN=VALUE")
        found = [re.fullmatch(f"({before})(?<![<>])=(.*)", text, re.S) for text in given]  # not <=
        for odd in (text for text, own in zip(given, found) if not own):
            raise InputError(f'{self.called(option)} takes {form}, and "{odd}" has no =.')
        return [(own[1], own[2]) for own in filter(None, found)]

    @property
    def columns(self) -> list[str]:
        """Those to which it gives a role."""
        conditions = self.pairs("where", [*self.where, *filter(None, [self.tune])])
        single = self.label, self.prediction, self.confidence, self.weight, self.count
        return [*filter(None, single), *self.cluster, *self.score, *self.group, *dict(conditions)]
