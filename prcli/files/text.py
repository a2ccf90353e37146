"""From a file's bytes to its text."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from prcli.errors import InputError

# The code pages that spreadsheets save in, each with a head start. By chardet's score alone, one
# short list of Western names in seven would be read as Czech, Greek or Russian.
_WESTERN = {"cp1252": 2.0, "mac-roman": 1.7, "cp850": 1.7}
_CODE_PAGES = {
    **_WESTERN,
    "gb18030": 1.7,
    **dict.fromkeys(["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"], 1.0),
    **dict.fromkeys(["cp932", "cp949", "koi8-r", "cp866"], 1.0),
    **dict.fromkeys(["iso8859-2", "cp852"], 0.75),
}
IN_ZIPS = {  # Windows writes the names of files as DOS did
    "cp850": 2.0,
    **dict.fromkeys(["cp1252", "gb18030"], 1.7),
    **dict.fromkeys(["cp852", "cp866", "cp932", "cp949"], 1.0),
}

_LATIN = r"\0-\x7fÀ-ÖØ-öø-ž\xa0’…°"
# A sign or another alphabet in a Latin word, as in Pawe³ and Niccolς, or a capital, as in JosŽ.
_MISSPELT = re.compile(
    rf"(?<=[A-Za-z])[^{_LATIN}”»ºª]|[^{_LATIN}‘“„«¿¡µ–—](?=[A-Za-z])|(?<=[a-z])[À-ÞŒŠŽŸ]"
)


@dataclass(frozen=True)
class _Reading:
    encoding: str
    faults: int  # of spelling
    score: float  # chardet's
    odds: float  # the score, with the code page's head start

    def rivals(self, best: "_Reading") -> bool:
        """Is it close behind, or beaten only by the head start?"""
        is_likely = self.odds >= 0.75 * best.odds or self.score >= 2 * best.score
        return is_likely and self.faults == best.faults


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    try:
        size = path.stat().st_size if path.is_file() else 0  # a pipe has none
        with path.open("rb") as file:
            if size <= limit and len(data := file.read(size or limit + 1)) <= limit:
                return data
    except OSError as error:
        raise InputError(f"{what} {path} cannot be read: {error.strerror}.") from None
    raise InputError(f"{what} {path} is larger than the limit of {limit >> 20} MB.")


def encodings(data: bytes, code_pages: Mapping[str, float] = _CODE_PAGES) -> list[str]:
    """The encoding that the text was saved in, and then any that are nearly as likely."""
    unicode = json.detect_encoding(data)  # by the byte-order mark or the zero bytes, else UTF-8
    if _decodes(data, unicode):
        return [unicode]
    readings = sorted(
        _readings(_accented_words(data), code_pages), key=lambda r: (r.faults, -r.odds)
    )
    best = next(reading for reading in readings if _decodes(data, reading.encoding))
    return [r.encoding for r in readings if r.rivals(best) and _decodes(data, r.encoding)]


def json_text(data: bytes) -> str:
    """UTF-8, unless an editor saved it again. An Asian code page could swallow a backslash."""
    return data.decode(encodings(data, _WESTERN)[0])


def as_stream(data: bytes, encoding: str) -> io.TextIOWrapper:
    """So that a large file is never held as text as well."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, newline="")


def _decodes(data: bytes, encoding: str) -> bool:
    stream = as_stream(data, encoding)
    try:
        while stream.read(2**20):
            pass
    except UnicodeDecodeError:
        return False
    return True


def _accented_words(data: bytes) -> bytes:
    """The rest is the same in every code page, and a letter on its own fits any."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 50, 0) if first else 0
    words = re.split(rb"[\0-&(-?]+", data[start : start + 100_000])
    return b" %b " % b" ".join(word for word in words if len(word) > 1 and not word.isascii())


def _readings(words: bytes, head_starts: Mapping[str, float]) -> Iterator[_Reading]:
    import chardet

    found = chardet.detect_all(
        words, ignore_threshold=True, include_encodings=head_starts, compat_names=False
    )
    scores = {result["encoding"]: result["confidence"] for result in found}
    letters = len({byte for byte in words if byte > 127}) or 1
    power = 1 + 9 / letters**2  # the less there is to go by, the more a head start counts
    for name, head_start in head_starts.items():
        faults = len(_MISSPELT.findall(words.decode(name, "replace")))
        score = scores.get(name, 0) + 0.005  # so that head starts decide among zeros
        yield _Reading(name, faults, score, score * head_start**power)
