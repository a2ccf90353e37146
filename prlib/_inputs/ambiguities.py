"""Labels that could be counted in two ways. The caller settles it by listing them in `labels=`."""

import re
import unicodedata
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import product
from typing import Any

import numpy as np

from .arrays import Array, some
from .labels import label_list

_PADDING = (-99, -100, -999, -9999)
_is_settled = ContextVar("is_settled", default=False)

Doubt = tuple[Collection[Any], str]  # the labels that it is about, and the question


@contextmanager
def already_checked() -> Iterator[None]:
    """For parts of data that was accepted as a whole: by luck, a resample can look ambiguous."""
    before = _is_settled.set(True)
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            yield
    finally:
        _is_settled.reset(before)


def spelling_of(label: str) -> str:
    """What is left of a label without differences of case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def _refuse(doubts: Iterator[Doubt], labels: Any, otherwise: str) -> None:
    if not _is_settled.get():
        listed = set() if labels is None else set(label_list(labels).tolist())
        for about, question in doubts:
            if not listed.issuperset(about):
                raise ValueError(f"{question} If you mean it, {otherwise}.")


_LIST_THEM = "list every class in labels="


def refuse_odd_labels(actual: Collection[Any], labels: Any = None, positive: Any = None) -> None:
    """For `y_true` beside scores."""
    otherwise = _LIST_THEM if positive is None else f"pass y_true == {positive!r} as y_true"
    _refuse(_odd(set(actual), set(), "y_true"), labels, otherwise)


def refuse_mismatch(
    actual: set[Any], predicted: set[Any], rows: int, name: str, labels: Any
) -> None:
    """For `y_true` beside predictions."""
    _refuse(_odd(actual, predicted, f"y_true and {name}"), labels, _LIST_THEM)
    if actual != predicted:
        _refuse(_named_differently(actual, predicted, rows, name), labels, _LIST_THEM)


def left_out(labels: Any, actual: set[Any]) -> Any:
    """An average's `labels=` also settles a blank or a negative label, by leaving it out."""
    if labels is None:
        return None
    odd = [own for own in actual if (own in ("", "nan") if isinstance(own, str) else own < 0)]
    return list({*label_list(labels).tolist(), *odd})


def refuse_strays(strays: Collection[Any], name: str, labels: Any) -> None:
    """Answers that are no actual class, and that would count as true negatives."""
    question = (
        f"{name} has {some(sorted(strays))}, which y_true never has, and which would count as "
        "right for an actual negative. If these are refusals, prlib.accuracy and "
        "prlib.confusion_matrix count them as wrong."
    )
    _refuse(iter([(strays, question)]), labels, _LIST_THEM)


def refuse_another_order(classes: list[Any], own: Array, highest: Array, name: str) -> None:
    """Unnamed columns are in sorted order, unless the classes clearly win in one another's."""
    size = len(classes)
    table = np.bincount(own * size + highest, minlength=size**2).reshape(size, size)
    gain = table.max(axis=1).sum() - table.trace()
    is_another = len(set(table.argmax(axis=1))) == size and gain > 3 * np.sqrt(len(own))
    if is_another and not _is_settled.get():
        question = f"The columns of {name} do not seem to be in the order {some(classes)}."
        raise ValueError(f"{question} Give their order with labels=.")


def refuse_logits(is_own: Array, scores: Array) -> None:
    """A softmax would rank each column's examples otherwise, unless it has been applied."""
    is_open = scores.min() < 0 and (is_own.sum(axis=1) == 1).all() and not _is_settled.get()
    if is_open and np.ptp(np.logaddexp.reduce(scores.astype(float), axis=1)) > 0.01:
        mend = "If each column ranks by itself, subtract the lowest score from them all."
        raise ValueError(f"If y_score holds logits, apply a softmax to each row. {mend}")


def _odd(actual: set[Any], predicted: set[Any], names: str) -> Iterator[Doubt]:
    every = actual | predicted
    seen: dict[str, str] = {}
    for text in sorted(label for label in every if isinstance(label, str)):
        if not spelling_of(text) or text == "nan":  # what numpy makes of a gap among text
            yield (
                [text],
                f"The label {text!r} in {names} looks missing. Fill it in, or drop its rows.",
            )
        if (other := seen.setdefault(spelling_of(text), text)) != text:
            mend = "Spell them alike, for example with label.strip().lower()."
            yield [other, text], f"{other!r} and {text!r} in {names} look like one class. {mend}"
    negative = [] if seen else [label for label in actual if label < 0]
    is_no_class = -1 not in predicted and {-1, 0, 1, 2} <= every
    if len(negative) == 1 < len(every) and (negative[0] in _PADDING or is_no_class):
        mend = f"Keep only the rows where y_true != {negative[0]}."
        yield negative, f"The label {negative[0]} in y_true looks like padding. {mend}"


def _named_differently(
    actual: set[Any], predicted: set[Any], rows: int, name: str
) -> Iterator[Doubt]:
    every = actual | predicted
    if not all(re.fullmatch(r"-?\d{1,9}", str(label)) for label in every):
        yield from _shortened(actual, predicted, name)
    else:
        one, other = sorted([set(map(int, actual)), set(map(int, predicted))], key=min)
        are_signs = -1 in one and one <= {-1, 1} and 0 in other and other <= {0, 1}
        if are_signs or (rows >= 20 and len(one) > 1 and {label + 1 for label in one} <= other):
            question = (
                f"y_true has the labels {some(sorted(actual))} and {name} has "
                f"{some(sorted(predicted))}, as if they numbered the classes differently. "
                "Convert one to the other's numbers."
            )
            yield every, question


def _shortened(actual: set[Any], predicted: set[Any], name: str) -> Iterator[Doubt]:
    """As when the class "positive" is never predicted, and "pos" is."""
    for word, other in product(sorted(actual - predicted)[:100], sorted(predicted - actual)[:100]):
        short, long = sorted([spelling_of(str(word)), spelling_of(str(other))], key=len)
        if re.fullmatch(rf"{re.escape(short)}\D{{2,}}", long):
            yield [word, other], f"y_true has {word!r} and {name} has {other!r}. Spell them alike."
