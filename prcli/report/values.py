"""A column of text as numbers, as classes or as ids. No row is ever dropped."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from prcli.errors import InputError, quoted
from prcli.files.cells import MAY_BE_THOUSANDS, number, plain
from prlib._inputs import Array

from .table import Column

_MISSING = ("", "na", "n/a", "nan", "null", "#n/a", "<na>")
_FROM_NUMPY = re.compile(r"-?\d\.\d{6,}e[+-]0\d")
_TRUTHS = {"true": "1", "false": "0", "wahr": "1", "falsch": "0", "vrai": "1", "faux": "0"}


def _each(column: Column, read: Callable[[str], Any], dtype: Any) -> Array:
    known = {text: read(text) for text in dict.fromkeys(column.cells)}
    return np.fromiter(map(known.__getitem__, column.cells), dtype, len(column.cells))


def _missing(column: Column, marks: tuple[str, ...]) -> InputError:
    found = {text: n for text, n in Counter(column.cells).items() if plain(text) in marks}
    return column.fault(
        next(iter(found)),
        f"the value is missing, in {sum(found.values()):,} of {len(column.cells):,} rows. Fill "
        "them in, or delete those rows and report how many there were",
    )


def numbers(column: Column) -> Array:
    if column.parsed is None:
        column.parsed = _parsed(column)
    return column.parsed


def _parsed(column: Column) -> Array:
    if column.points_may_be_thousands:
        _refuse_thousands(column)
    with suppress(ValueError):
        simple = np.fromiter(map(float, column.cells), float, len(column.cells))
        if np.isfinite(simple).all():
            return simple

    def read(text: str) -> float:
        value = number(text)
        if value is None or not np.isfinite(value):
            if plain(text) in _MISSING:
                raise _missing(column, _MISSING)
            raise column.fault(text, f"{text!r} is not a number")
        return value

    values = _each(column, read, float)
    _refuse_thousands(column)
    return values


def _refuse_thousands(column: Column) -> None:
    """1,250 is a decimal only if the column shows that its commas are decimal commas."""
    with_commas = [text for text in column.cells if "," in text]
    is_in_doubt = with_commas or column.points_may_be_thousands
    with_points = [text for text in column.cells if "." in text] if is_in_doubt else []
    if with_points or all(map(MAY_BE_THOUSANDS.fullmatch, with_commas)):
        for text in filter(MAY_BE_THOUSANDS.fullmatch, with_commas + with_points):
            raise column.fault(
                text, f"{text} may or may not be thousands. Write it without a separator"
            )


def class_key(text: str) -> str:
    """The same for Yes and yes, and for TRUE, 1 and 1.0."""
    tidy = plain(text)
    is_plain = len(tidy) < 16 and not re.match(r"0\d|.*[e%]", tidy)  # unlike the codes 007 and 1e5
    value = number(tidy) if is_plain or _FROM_NUMPY.fullmatch(tidy) else None
    return _TRUTHS.get(tidy, tidy) if value is None else f"{value + 0.0:.15g}"


@dataclass(frozen=True)
class Classes:
    labels: Array  # of text
    names: dict[str, str]  # by key, how the label is written

    @property
    def in_order(self) -> list[str]:
        """Numbers by their value, and then words."""
        keys = sorted(self.names, key=lambda key: (number(key) is None, number(key) or 0, key))
        return [self.names[key] for key in keys]


def classes(
    column: Column, like: Classes | None = None, *, only_blank_is_missing: bool = False
) -> Classes:
    """Each class is written in its commonest way, or as it is in `like`."""
    names: dict[str, str] = {}
    for text, _ in Counter(column.cells).most_common():
        key = class_key(text)
        if key in (marks := _MISSING[:1] if only_blank_is_missing else _MISSING):
            raise _missing(column, marks)
        written = (
            key if number(key) is not None else unicodedata.normalize("NFC", " ".join(text.split()))
        )
        names.setdefault(key, like.names.get(key, written) if like else written)
    return Classes(_each(column, lambda text: names[class_key(text)], object), names)


def merged(column: Column) -> Iterator[str]:
    """A warning, since a and A, or 1.1 and 1.10, may be two classes after all."""
    forms = defaultdict(set)
    for text in set(column.cells):
        forms[class_key(text)].add(unicodedata.normalize("NFC", " ".join(text.split())))
    if several := sorted(" = ".join(sorted(own)) for own in forms.values() if len(own) > 1):
        yield f'In column "{column.name}", these count as the same: {quoted(several)}.'


def ids(column: Column) -> Array:
    """Unlike classes, ids that differ in case are different."""
    codes: dict[str, int] = {}

    def read(text: str) -> int:
        if plain(text) in _MISSING:
            raise _missing(column, _MISSING)
        return codes.setdefault(re.sub(r"(?<=\d)[.,]0+$", "", text.strip()), len(codes))

    return _each(column, read, np.intp)
