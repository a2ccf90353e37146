"""The actual classes, which of them is positive, and a model's answers in their terms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, repeat

import numpy as np

from prcli.errors import Answers, InputError, Question, quoted, which
from prcli.files.cells import plain

from . import values
from .options import Options
from .roles import bare
from .table import Column
from .values import Classes, class_key

MAX_CLASSES = 5_000
NO_ANSWER = "none"  # in a spelling, it stands for an answer that is always wrong
AROUND_A_WORD = " .,;:!*'\"()[]"


@dataclass(frozen=True)
class Actual:
    column: str
    classes: Classes
    positive: str | None  # its key, if it is known


def spellings(options: Options) -> dict[str, str]:
    pairs = options.pairs("spelling", options.spelling)
    found = {class_key(spelling): meant for spelling, meant in pairs}
    if twice := [text for text, meant in pairs if found[class_key(text)] != meant]:
        raise InputError(f'{options.called("spelling")} gives "{twice[0]}" two meanings.')
    return found


def meaning(texts: Iterable[str], meant: Iterable[str]) -> list[tuple[str, str]]:
    """As the answer to a question."""
    return [("spelling", f"{a}={b}") for a, b in zip(texts, meant)]


def respelled(options: Options) -> dict[str, str]:
    """In the actual classes. Numbers never are, so that a model's can be shifted to meet them."""
    return {key: text for key, text in spellings(options).items() if key and not values.whole(key)}


def actual_of(column: Column, options: Options) -> Actual:
    if len(set(islice(column.cells(), 10 * MAX_CLASSES))) > MAX_CLASSES:
        raise InputError(
            f'"{column.name}" has over {MAX_CLASSES:,} values. Name the column of actual classes '
            f"with {options.called('label')}."
        )
    said, meant = spellings(options), respelled(options)
    for text in column.coded[0]:
        if meant.get(class_key(text)) == NO_ANSWER != class_key(text):
            raise column.fault(text, f"{text!r} is no answer, so it cannot be the truth")
    classes = values.classes(column, meant)
    if "" in classes.names:
        raise values.missing(column, [""])
    for key, name in classes.names.items():
        if plain(key) in values.MISSING and key not in said:
            text = next(text for text in column.coded[0] if class_key(text) == key)
            fault = column.fault(text, f'is "{name}" a class? If not, the value is missing')
            raise Question(str(fault), {"If it is a class": meaning([name], [name])})
    keys = classes.names.keys()
    usual = "1" if keys <= {"0", "1"} or keys <= {"-1", "1"} else None
    positive = usual if options.positive is None else class_key(options.positive)
    actual = Actual(column.name, classes, positive)
    if options.positive is not None and positive not in keys:
        raise which_is_positive(actual)
    return actual


def which_is_positive(actual: Actual) -> Question:
    """The rarer a class, the likelier."""
    names = list(actual.classes.names.values())
    order = np.bincount(actual.classes.codes).argsort(kind="stable")
    text = f'Which class of column "{actual.column}" is the one to find?'
    return which(text, "positive", [names[k] for k in order])


def holds_scores(column: Column, actual: Actual, options: Options) -> bool:
    """Whole numbers are classes, unless the reader has asked to cut them."""
    known, are_numbers = {*actual.classes.names, *spellings(options)}, True
    if actual.positive is None and not options.cuts:  # as where most answers to sums are right
        named = set(map(class_key, set(islice(column.cells(), 500)))) & known
        if len(named - {"0", "1"}) > 2:
            return False
    for chunk in column.chunks:
        for text in set(chunk.split("\0")):
            if values.number(text) is None:
                are_numbers &= plain(text) in values.MISSING
            elif not values.whole(text) and class_key(text) not in known:
                return True
    return are_numbers and options.cuts


def answers_of(column: Column, actual: Actual, options: Options) -> Classes:
    """Any answer that is no actual class is one that the reader has accounted for."""
    said, known = spellings(options), actual.classes.names
    found = {class_key(text): values.written(text) for text in column.coded[0]}
    strays = {key: text for key, text in found.items() if key not in known and key not in said}
    if "*" in said:
        said |= dict.fromkeys(strays, said["*"])
    elif strays:
        raise _about_strays(column.name, strays, list(found), known, options.cuts)
    for key in said.keys() & found.keys():
        if class_key(said[key]) not in (*known, key, NO_ANSWER):
            raise InputError(
                f'{options.called("spelling")} names "{said[key]}", and the actual classes are '
                f"{quoted(known.values(), 20)}."
            )
    classes = values.classes(column, said)
    if classes.names.keys() == {NO_ANSWER} - known.keys():
        raise InputError(f'No answer in column "{column.name}" is an actual class.')
    return Classes({key: known.get(key, own) for key, own in classes.names.items()}, classes.codes)


def _like(answer: str, known: dict[str, str]) -> list[str]:
    """The class that it may mean, as (B), LABEL_1 and positve do."""
    words = re.findall(r"[^\W_]+", answer.casefold())
    if answer in values.MISSING or len(set(words) & set(map(bare, known))) > 1:
        return []
    same = [key for key in known if bare(key) in map(bare, [answer, *words[-1:]])]
    same.sort(key=lambda key: key != answer.strip(AROUND_A_WORD))
    return same[:1] or get_close_matches(bare(answer), known, 1, 0.6)


def _about_strays(
    column: str, strays: dict[str, str], found: list[str], known: dict[str, str], is_cut: bool
) -> Question:
    answers: Answers = {}
    are_whole = all(map(values.whole, found))
    if are_whole and len(found) == len(known) and all(map(values.whole, known)):
        in_order = sorted(found, key=int)
        answers["If it numbers the classes otherwise"] = meaning(in_order, known.values())
    close = [_like(key, known) for key in strays] if len(strays) <= 20 else []
    if any(close) and not are_whole:
        meant = (known[own[0]] if own else NO_ANSWER for own in close)
        answers["If they mean these"] = meaning(strays.values(), meant)
    listed = strays.values() if len(strays) <= 5 else ["*"]
    wrong = {"If they are wrong whatever the truth": meaning(listed, repeat(NO_ANSWER))}
    if are_whole and len(found) > 1 and not is_cut:
        middle = (min(map(int, found)) + max(map(int, found))) / 2
        likely = 50 if 25 < middle <= 50 else middle
        cut = {"If the column holds scores": [("threshold", f"{likely:g}")]}
        wrong = cut | wrong if len(strays) > 2 else wrong | cut
    has, wanted = quoted(strays.values(), 20), quoted(known.values(), 20)
    text = f'Column "{column}" has {has}, and the actual classes are {wanted}.'
    return Question(text, answers | wrong)
