"""From a file's bytes to its text."""

import io
import json
from pathlib import Path

from prcli.errors import InputError

# What spreadsheets and zip programs write. Each further candidate misreads some short lists.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
    *("mac-roman", "cp850", "cp852", "cp866", "iso8859-2", "koi8-r"),
)
# The lead in confidence that makes a reading sure, as measured on lists of names. cp1252 is by far
# the commonest, so anything but a tie will do for it. The two for Polish are always close to each
# other, and Chinese is often taken for cp949.
_LEAD, _LEADS = 0.05, {"cp1252": 1e-9, "cp1250": 0.015, "iso8859-2": 0.015, "cp949": 0.1}


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    try:
        size = path.stat().st_size if path.is_file() else 0  # a pipe has none
        with path.open("rb") as file:
            if size <= limit and len(data := file.read(size or limit + 1)) <= limit:
                return data
    except OSError as error:
        raise InputError(f"{what} {path} cannot be read: {error.strerror}.") from None
    raise InputError(f"{what} {path} is larger than the limit of {limit >> 20} MB.")


def detected(data: bytes) -> tuple[str | None, bool]:
    """The likeliest encoding, or None if it is no text; and whether no other reading is close."""
    import chardet

    best, *others = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) or 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
        no_match_encoding=None,
    )
    found, accents = best["encoding"], data.translate(None, bytes(range(128)))
    least = best["confidence"] - _LEADS.get(found or "", _LEAD)
    close = {found, *(other["encoding"] for other in others if other["confidence"] > least)}
    readings = {accents.decode(encoding, "replace") for encoding in close if encoding}
    return "utf-8" if found == "ascii" else found, len(readings) == 1


def encoding_of(data: bytes) -> str | None:
    return detected(data)[0]


def json_text(data: bytes) -> str:
    """JSON is Unicode. A stray byte in a comment must not cost a student the notebook."""
    return data.decode(json.detect_encoding(data), "replace")


def as_stream(data: bytes, encoding: str) -> io.TextIOWrapper:
    """So that a large file is never held as text as well."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
