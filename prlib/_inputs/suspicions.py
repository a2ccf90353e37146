"""Warnings about labels that can be counted, but probably not as the caller means."""

import re
import unicodedata
from collections.abc import Collection
from itertools import product
from typing import Any

from .arrays import some, warn

_PADDING = (-99, -100, -999, -9999)


def spelling_of(label: str) -> str:
    """What is left of a label without differences of case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def warn_of_odd_labels(labels: Collection[Any], names: str) -> bool:
    """Returns whether it did."""
    texts = sorted(label for label in labels if isinstance(label, str))
    seen: dict[str, str] = {}
    for text in texts:
        if not spelling_of(text):
            warn(f"There is an empty label in {names}, which counts as a class. Fill it in.")
            return True
        if text == "nan":  # what numpy makes of a missing value among text
            warn(f"The label 'nan' in {names} counts as a class. If it is missing, drop its rows.")
            return True
        if (other := seen.setdefault(spelling_of(text), text)) != text:
            warn(
                f"{other!r} and {text!r} in {names} count as different classes. If they are one, "
                "spell them alike, for example with label.strip().lower()."
            )
            return True
    negative = [] if texts else [label for label in labels if label < 0]
    if len(negative) == 1 < len(labels) and (
        negative[0] in _PADDING or {-1, 0, 1, 2} <= set(labels)
    ):
        warn(
            f"The label {negative[0]} in {names} counts as a class. If it marks padding or a "
            f"missing label, keep only the rows where y_true != {negative[0]}."
        )
        return True
    return False


def warn_of_mismatch(actual: set[Any], predicted: set[Any], rows: int, name: str) -> bool:
    """Odd labels, or two ways of numbering the same classes. Returns whether it warned."""
    if warn_of_odd_labels(actual | predicted, f"y_true and {name}"):
        return True
    if actual == predicted:
        return False
    if any(isinstance(label, str) for label in actual):
        if not all(re.fullmatch(r"-?\d{1,9}", str(label)) for label in actual | predicted):
            return _warn_of_other_words(actual, predicted, name)
        actual, predicted = set(map(int, actual)), set(map(int, predicted))
    one, other = sorted([actual, predicted], key=min)
    are_signs = -1 in one and one <= {-1, 1} and 0 in other and other <= {0, 1}
    are_shifted = rows >= 20 and len(one) > 1 and {label + 1 for label in one} == other
    if are_signs or are_shifted:
        warn(
            f"y_true has the labels {some(sorted(actual))} and {name} has "
            f"{some(sorted(predicted))}, so they seem to number the classes differently. "
            "Convert one to the other's numbers."
        )
    return are_signs or are_shifted


def _warn_of_other_words(actual: set[str], predicted: set[str], name: str) -> bool:
    """As when the class "positive" is never predicted, and "pos" is."""
    for word, other in product(sorted(actual - predicted)[:100], sorted(predicted - actual)[:100]):
        short, long = sorted([spelling_of(word), spelling_of(other)], key=len)
        if re.fullmatch(rf"{re.escape(short)}\D{{2,}}", long):
            warn(
                f"y_true has {word!r} and {name} has {other!r}. If they are one, spell them alike."
            )
            return True
    return False
