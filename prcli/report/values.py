"""A column of text as numbers, as classes or as ids. No row is ever dropped."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from prcli.errors import InputError
from prcli.files.cells import MAY_BE_THOUSANDS, number, plain
from prlib._inputs import Array

from .table import Column

MISSING = ("", "na", "n/a", "nan", "null", "#n/a", "<na>")
UNKNOWN = {*MISSING, "unknown", "unlabeled", "unlabelled", "?", "-", '"'}
_WHOLE = re.compile(r"[+-]?(0|[1-9]\d{0,14})([.,]0+)?|-?\d\.\d{6,}e[+-]0\d")  # unlike 007 and 1e5
_TRUTHS = {"true": "1", "false": "0", "wahr": "1", "falsch": "0", "vrai": "1", "faux": "0"}


def missing(column: Column, marks: Iterable[str]) -> InputError:
    texts, codes = column.coded
    found = [place for place, text in enumerate(texts) if plain(text) in marks]
    return column.fault(
        texts[found[0]],
        f"the value is missing, in {np.isin(codes, found).sum():,} of {len(codes):,} rows. Fill "
        "them in, under merged cells too, or delete those rows and report how many there were",
    )


def numbers(column: Column) -> Array:
    if column.points_may_be_thousands or any("," in chunk for chunk in column.chunks):
        _refuse_thousands(column)
    with suppress(ValueError):
        chunks = (chunk.replace(",", ".").split("\0") for chunk in column.chunks)
        simple = np.concatenate([np.fromiter(map(float, cells), float) for cells in chunks])
        if np.isfinite(simple).all():
            return simple

    def read(text: str) -> float:
        value = number(text)
        if value is None or not np.isfinite(value):
            if plain(text) in MISSING:
                raise missing(column, MISSING)
            raise column.fault(text, f"{text!r} is not a number")
        return value

    texts, codes = column.coded
    return np.array(list(map(read, texts)))[codes]


def _refuse_thousands(column: Column) -> None:
    """1,250 is a decimal only if the column shows that its commas are decimal commas."""
    has_points = any("." in chunk for chunk in column.chunks)
    if has_points or all(MAY_BE_THOUSANDS.fullmatch(t) for t in column.cells() if "," in t):
        for text in filter(MAY_BE_THOUSANDS.fullmatch, column.cells()):
            raise column.fault(
                text, f"{text} may or may not be thousands. Write it without a separator"
            )


def whole(text: str) -> str | None:
    value = number(text) if _WHOLE.fullmatch(plain(text)) else None
    return str(int(value)) if value is not None and value.is_integer() else None


def written(text: str) -> str:
    return whole(text) or unicodedata.normalize("NFC", " ".join(text.split()))


def class_key(text: str) -> str:
    """The same for Yes and yes, and for TRUE, 1 and 1.0; but not for a and A, or 1.1 and 1.10."""
    own = written(text)
    return own if len(own) == 1 else _TRUTHS.get(plain(own), plain(own))


@dataclass(frozen=True)
class Classes:
    names: dict[str, str]  # by key, how each is written; numbers by their value, and then words
    codes: Array

    @property
    def labels(self) -> Array:
        return np.array(list(self.names.values()), object)[self.codes]

    def rows_of(self, *keys: str | None) -> Array:
        return np.isin(self.codes, [place for place, own in enumerate(self.names) if own in keys])


def classes(column: Column, spellings: Mapping[str, str] | None = None) -> Classes:
    """`spellings` maps a key to the text that it means. A class is written its commonest way."""
    texts, codes = column.coded
    texts = [(spellings or {}).get(class_key(text), text) for text in texts]
    keys = list(map(class_key, texts))
    names = {keys[place]: written(texts[place]) for place in np.bincount(codes).argsort()}
    order = sorted(names, key=lambda key: (number(key) is None, number(key) or 0, key))
    places = {key: place for place, key in enumerate(order)}
    new = np.array([places[key] for key in keys], np.int32)
    return Classes({key: names[key] for key in order}, new[codes])


def ids(column: Column) -> tuple[list[str], Array]:
    """As `coded`, with 7.0 as 7. Unlike classes, ids that differ in case are different."""
    texts, codes = column.coded
    if not UNKNOWN.isdisjoint(text.strip().lower() for text in texts):
        raise missing(column, UNKNOWN)
    places: dict[str, int] = {}
    tidy = (re.sub(r"(?<=\d)[.,]0+$", "", text.strip()) for text in texts)
    new = np.array([places.setdefault(text, len(places)) for text in tidy], np.intp)
    return list(places), new[codes]


def loosely(text: str) -> str:
    """The same for ids that were typed as RX 007 and rx007, or as 007 and 7."""
    return "".join(text.casefold().split()).lstrip("0").removesuffix(".0")


def repeats(column: Column) -> bool:
    """Hashes settle it for a column of millions of different ids, without keeping them."""
    if len(set(first := column.chunks[0].split("\0"))) < len(first):
        return True
    hashes = np.sort(np.fromiter(map(hash, map(loosely, column.cells())), np.int64))
    return bool((hashes[1:] == hashes[:-1]).any())
