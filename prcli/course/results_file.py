"""`results.json` and `run.json`: what stands between running notebooks and exporting grades."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cattrs import BaseValidationError, Converter
from filelock import FileLock, Timeout

from prcli.course.results import Results
from prcli.errors import InputError
from prcli.files.text import json_text
from prcli.files.writing import write_whole

FORMAT = 2  # of results.json. Version 1 lacks some fields, whose defaults stand for it
_LEFT_OUT: tuple[object, ...] = (("messages", []), ("prose", None))  # as for most checks

_CONVERTER = Converter(forbid_extra_keys=True)
_CONVERTER.register_structure_hook(float, lambda value, _: +value)  # 3 is saved again as 3


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time in a folder. If nothing gets written to a new one, it goes again."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another prlib command is writing to {folder}. Wait for it.") from None
    try:
        yield
    finally:
        lock.release()
        if is_new and {path.name for path in folder.iterdir()} <= {".lock"}:
            with suppress(OSError):
                (folder / ".lock").unlink(missing_ok=True)
                folder.rmdir()


def seed_for(folder: Path) -> int:
    """The seed that an earlier run recorded in this folder, or else a new one."""
    record = next((p for p in (folder / "run.json", folder / "results.json") if p.exists()), None)
    if record is None:
        return secrets.randbelow(10**9 - 1) + 1  # never 0, which students' own checks use
    try:
        return int(json.loads(json_text(record.read_bytes()))["seed"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{record} holds no seed. Give --seed, or another --out.") from None


def save(folder: Path, results: Results) -> None:
    run = {"format": 1, "master": results.master, "seed": results.seed}
    for name, record in (("results.json", {"format": FORMAT} | vars(results)), ("run.json", run)):
        text = json.dumps(record, default=_stored, indent=1 if record is run else None)
        write_whole(folder / name, text.encode() + b"\n", durable=True)


def _stored(part: object) -> dict[str, object]:
    fields = vars(part).items()
    return {name: value for name, value in fields if (name, value) not in _LEFT_OUT}


def load(folder: Path) -> Results | None:
    path = folder / "results.json"
    if not path.exists():
        return None
    try:
        record = json.loads(json_text(path.read_bytes()))
        if record.pop("format") <= FORMAT:
            return _CONVERTER.structure(record, Results)
    except (ValueError, LookupError, TypeError, AttributeError, BaseValidationError):
        raise InputError(
            f"{path} is damaged. Move it away and grade again: marks.csv will be kept."
        ) from None
    raise InputError(f"{path} was written by a later version of prlib. Use that one.")
