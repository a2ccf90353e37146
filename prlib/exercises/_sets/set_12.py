"""Exercises 12: evaluating a real classifier."""

from collections.abc import Callable
from math import isnan
from random import Random
from typing import Any

import numpy as np

import prlib
from prlib.data import load

from .._answers import Choice, Example, Values
from .._functions import Function
from .._verdicts import Mistake
from . import _random

PLAN = "Write the plan first"
CHOOSE = "Choose on the validation half"
REPORT = "Report on the test half"
RIVALS = "Compare with the rivals"
SUBGROUPS = "Look inside the subgroups"
CSV = "Your own CSV file"

BY_HAND = Values(
    "12.1",
    names=["overall_recall", "lowest_recall"],
    expected={"overall_recall": 0.75, "lowest_recall": 0.2},
    mistakes=[
        Mistake(
            {"overall_recall": (58 / 65 + 0.6 + 0.2) / 3},
            "That is the plain mean of three recalls. Add up the counts first, then divide.",
            SUBGROUPS,
        ),
        Mistake(
            {"overall_recall": 0.3 * 58 / 65 + 0.2 * 0.6 + 0.5 * 0.2},
            "You weighed each recall by its number of payments. Only the frauds count in recall.",
            SUBGROUPS,
        ),
        Mistake(
            {"overall_recall": 75 / 120},
            "That is the precision. Divide by all the frauds, TP + FN.",
            REPORT,
        ),
        Mistake(
            {"lowest_recall": 2 / 100},
            "You divided by the frauds of all three kinds. Use that subgroup's own TP + FN.",
            SUBGROUPS,
        ),
        Mistake(
            {"overall_recall": 0.93},
            "That is the accuracy. Recall looks only at the frauds.",
            REPORT,
        ),
        Mistake(
            {"lowest_recall": 2 / 7},
            "That is the lowest precision. Divide each subgroup's TP by its TP + FN.",
            SUBGROUPS,
        ),
    ],
)


def _parsed(
    lines: list[str],
    label: Callable[[str], Any] = int,
    score: Callable[[str], Any] = lambda text: float(text.replace(",", ".")),
    separator: str = ";",
) -> tuple[list[Any], list[Any]]:
    header, *cells = (line.split(separator) for line in lines)
    rows = [dict(zip(header, row)) for row in cells]
    return [label(row["label"]) for row in rows], [score(row["score"]) for row in rows]


def _lines(rng: Random, size: int) -> tuple[list[str]]:
    step = rng.choice([1, -1])
    pairs = zip(_random.labels(rng, size), _random.scores(rng, size))
    rows = [["label", "score"], *([str(y), str(s).replace(".", ",")] for y, s in pairs)]
    return ([";".join(row[::step]) for row in rows],)


READ = Function(
    "12.2",
    name="read_predictions",
    reference=lambda lines: _parsed(lines),
    cases=[
        (["label;score", "0;0,25"],),
        (["score;label", "0,9;1", "0,4;0"],),
        (["label;score", "1;1,0", "0;0,003"],),
    ],
    random_case=_lines,
    mistakes=[
        Mistake(
            lambda lines: _parsed(lines, separator=","),
            'No column has the name that you ask for. Split the lines with delimiter=";".',
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, score=float),
            "Some text could not be converted. Give float a decimal point in place of the comma.",
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, label=bool),
            'Every label came out positive: bool("0") is True, as for any text but "". Use int.',
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, label=str),
            'The labels are still text, and "1" is not equal to 1. Convert them with int.',
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines)[::-1],
            "The two lists are swapped. Return the labels first.",
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, label=lambda text: False),
            'Every label came out negative: the text "1" is not equal to the number 1. Use int.',
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, score=str),
            "The scores are still text. Put a point in place of the comma, then use float.",
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, score=lambda text: text.replace(",", ".")),
            "The scores have their decimal points, but are still text. Convert them with float.",
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(lines, score=lambda text: float(text.replace(",", ""))),
            "You removed the decimal comma. Put a point in its place.",
            CSV,
        ),
        Mistake(
            lambda lines: _parsed(["label;score", *lines[1:]]),
            "You take the first column to be the label. Find each column by its name.",
            CSV,
        ),
    ],
)


def _counts(y_true: list[int], y_pred: list[int], groups: list[Any]) -> dict[Any, prlib.Counts]:
    y, p, names = np.array(y_true), np.array(y_pred), np.array(groups)
    return {g: prlib.confusion_counts(y[names == g], p[names == g]) for g in dict.fromkeys(groups)}


def _each(metric: Callable[[prlib.Counts], Any]) -> Callable[..., dict[Any, Any]]:
    return lambda y_true, y_pred, groups: {
        name: metric(counts) for name, counts in _counts(y_true, y_pred, groups).items()
    }


_recalls = _each(lambda counts: counts.recall)


def _grouped_case(rng: Random, size: int) -> tuple[list[int], list[int], list[str]]:
    names = rng.sample(["north", "south", "east", "west"], rng.randint(1, 3))
    return _random.labels(rng, size), _random.labels(rng, size), rng.choices(names, k=size)


BY_GROUP = Function(
    "12.3",
    name="recall_by_group",
    reference=_recalls,
    cases=[
        ([1, 1], [1, 0], ["a", "b"]),
        ([1, 0], [1, 1], ["a", "b"]),
        ([1, 1, 1, 0, 0, 1, 0], [1, 0, 0, 1, 0, 1, 1], ["a", "a", "a", "a", "a", "b", "b"]),
    ],
    random_case=_grouped_case,
    mistakes=[
        Mistake(
            _each(lambda c: c.precision),
            "That is each subgroup's precision. Divide by its actual positives.",
            SUBGROUPS,
        ),
        Mistake(
            _each(lambda c: c.accuracy),
            "That is each subgroup's accuracy. Look only at its actual positives.",
            SUBGROUPS,
        ),
        Mistake(
            _each(lambda c: c.tp / c.n),
            "You divided by the size of the subgroup. Divide by its actual positives.",
            SUBGROUPS,
        ),
        Mistake(
            lambda y, p, g: _each(lambda c: np.divide(c.tp, sum(y)))(y, p, g),
            "You divided by the positives of all subgroups together. Count each one's own.",
            SUBGROUPS,
        ),
        Mistake(
            _each(lambda c: 0.0 if isnan(c.recall) else c.recall),
            "A recall of 0 says that positives were missed. With none to find, give NaN.",
            SUBGROUPS,
        ),
        Mistake(
            lambda y, p, g: {k: r for k, r in _recalls(y, p, g).items() if not isnan(r)},
            "A subgroup with no positives has vanished. Keep it, with a recall of NaN.",
            SUBGROUPS,
        ),
        Mistake(
            _each(lambda c: c.recall or np.nan),
            "If a subgroup has positives and all are missed, its recall is 0 and not NaN.",
            SUBGROUPS,
        ),
        Mistake(
            _each(lambda c: (c.tp + c.fp) / c.n),
            "That is the share of each subgroup that is flagged. Keep only its actual positives.",
            SUBGROUPS,
        ),
    ],
    tolerance=0.00051,  # allows for three decimals
)


def _hidden_majority(large: Any, small: Any) -> str | None:
    if any(np.shape(counts) != (4,) for counts in (large, small)):
        return "each subgroup should be a list of four counts: TP, FP, FN, TN."
    big, rest = (prlib.Counts(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in (large, small))
    if big.n <= rest.n:
        return f"the large subgroup has {big.n} examples, and needs more than the other's {rest.n}."
    if big.tp or big.fn < 30:
        found = f"the large subgroup has TP {big.tp} and FN {big.fn}"
        return f"{found}, and it needs 30 or more positives, all of them missed."
    both = big + rest
    if both.recall < 0.9:
        return f"the overall recall is {both.tp} of {both.tp + both.fn}, which is less than 0.9."
    return None


HIDDEN_MAJORITY = Example(
    "12.4",
    names=["large_group", "small_group"],
    fault=_hidden_majority,
    recognise=[
        (
            lambda large, small: large[0] == large[2] == 0 and large[1] >= 30,
            Mistake(
                ([0, 30, 0, 970], [300, 0, 0, 100]),
                "Missed positives are FN, the third count. You have put them under FP.",
                SUBGROUPS,
            ),
        ),
        (
            lambda large, small: large[0] == large[2] == 0,
            Mistake(
                ([0, 0, 0, 1000], [300, 0, 0, 100]),
                "With no positives, recall is undefined and not 0. Give the subgroup some misses.",
                SUBGROUPS,
            ),
        ),
        (
            lambda large, small: len(large) == len(small) == 4 and sum(large) <= sum(small),
            Mistake(
                ([0, 0, 30, 70], [300, 0, 0, 100]),
                "Add true negatives to the large subgroup. They do not enter any recall.",
                SUBGROUPS,
            ),
        ),
        (
            lambda large, small: large[0] == 0 and large[2] >= 30 and small[0] < 9 * large[2],
            Mistake(
                ([0, 0, 30, 970], [30, 0, 0, 100]),
                "Recall weighs subgroups by their positives. The small one needs more TP.",
                SUBGROUPS,
            ),
        ),
    ],
)


def _study(
    choose_on: str = "validation", report_on: str = "test", model: str = "full", adult: int = 18
) -> dict[str, float]:
    hospital = load("hospital")
    first, second = (
        hospital if half == "both" else hospital[hospital.split == half]
        for half in (choose_on, report_on)
    )
    threshold = prlib.sweep(first.y_true, first[model]).at_recall(0.8).threshold
    flagged, child = prlib.predict(second[model], threshold), second.age < adult
    counts = prlib.confusion_counts(second.y_true, flagged)
    return {
        "study_recall": counts.recall,
        "study_low": prlib.wilson_interval(counts.tp, counts.tp + counts.fn).low,
        "child_recall": prlib.recall(second.y_true[child], flagged[child]),
    }


ON_REAL_DATA = Values(
    "12.5",
    names=["study_recall", "study_low", "child_recall"],
    expected=_study,
    mistakes=[
        Mistake(
            lambda: _study(choose_on="test"),
            "You chose the threshold on the test half. Choose it on the validation half.",
            CHOOSE,
        ),
        Mistake(
            lambda: _study(report_on="validation"),
            "Those figures are from the half that chose the threshold. Report on the test half.",
            REPORT,
        ),
        Mistake(
            lambda: _study(model="basic"),
            "Those are the figures of the basic model. Use the column full.",
            REPORT,
        ),
        Mistake(
            lambda: {"child_recall": _study(adult=19)["child_recall"]},
            "You counted people of 18 as children. Use age < 18.",
            SUBGROUPS,
        ),
        Mistake(
            lambda: _study(choose_on="both"),
            "You chose the threshold on all the people. Choose it on the validation half alone.",
            CHOOSE,
        ),
        Mistake(
            lambda: _study(report_on="both"),
            "Those figures include the half that chose the threshold. Report on the test half "
            "alone.",
            REPORT,
        ),
        Mistake(
            {"study_low": 201 / 262 - 1.96 * (201 * 61 / 262**3) ** 0.5},
            "That is the low end of the simple interval. Use Wilson's.",
            REPORT,
        ),
    ],
)

_UNSOUND = "bdeh"


def _misjudged(letter: str, diagnosis: str, section: str, chapter: int | None = None) -> Mistake:
    """A review that is right about every sentence but this one."""
    return Mistake("".join(sorted(set(_UNSOUND) ^ {letter})), diagnosis, section, chapter)


REVIEW = Choice(
    "12.6",
    name="unsound_sentences",
    options="abcdefgh",
    right=_UNSOUND,
    mistakes=[
        Mistake("acfg", "Those are the sound sentences. Give the letters of the others.", REPORT),
        _misjudged(
            "b",
            "You let a choice pass that flatters the result. Which data picked the threshold?",
            PLAN,
        ),
        _misjudged(
            "d",
            "You accepted a claim about a baseline. Work out the accuracy of always-no.",
            REPORT,
        ),
        _misjudged(
            "e",
            "You accepted a claim about probabilities. Can a metric of order alone support it?",
            "Same order, different probabilities",
            11,
        ),
        _misjudged(
            "h",
            "You accepted a claim about two models. Can two separate intervals settle it?",
            RIVALS,
        ),
        _misjudged(
            "a",
            "Sentence a is sound: the test pumps were picked at random and kept out of training.",
            REPORT,
        ),
        _misjudged(
            "c",
            "Sentence c is sound: recall is 80 of 100 faulty pumps, precision 80 of 200 flagged.",
            REPORT,
        ),
        _misjudged(
            "f",
            "Sentence f is sound: recall rests on the positives. Try wilson_interval(80, 100).",
            REPORT,
        ),
        _misjudged(
            "g",
            "Sentence g is sound: 3 of 4 has an interval of 0.30 to 0.95, so it is right to doubt.",
            SUBGROUPS,
        ),
    ],
)

TASKS = [BY_HAND, READ, BY_GROUP, HIDDEN_MAJORITY, ON_REAL_DATA, REVIEW]
