"""Read text however it was saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from prcli.errors import InputError


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{what} {path} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{what} {path} is larger than the limit of {limit >> 20} MB.")
    return data


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that would save it the same way again."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return likeliest(data, ("cp1252", "mac-roman", "cp850"))


def likeliest(data: bytes, code_pages: tuple[str, ...]) -> tuple[str, str]:
    """The reading that looks most like words; of equally good ones, the first."""
    readings = []
    for code_page in code_pages:
        try:
            readings.append((data.decode(code_page), code_page))
        except UnicodeDecodeError:
            continue
    return min(readings, key=lambda reading: _oddities(reading[0][:100_000]))


def _oddities(text: str) -> int:
    """Signs in the middle of a word, and capitals after small letters."""
    found = 0
    for match in re.finditer(r"(?<=[A-Za-z])[^\x00-\x7f]", text):
        char, before = match[0], text[match.start() - 1]
        if unicodedata.name(char, "").startswith("LATIN"):
            found += char.isupper() and before.islower()
        elif char not in "’”…\xa0":
            found += 1
    return found
