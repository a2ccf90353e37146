"""`results.json` and `run.json`: what stands between running notebooks and exporting grades."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from prcli.course.results import (
    CheckResult,
    Gradebook,
    Origin,
    Person,
    Question,
    Results,
    Submission,
    Work,
)
from prcli.errors import InputError
from prcli.files.text import decode
from prcli.files.writing import write_whole

FORMAT = 1  # of both files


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
        return int(json.loads(decode(record.read_bytes())[0])["seed"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{record} holds no seed. Give --seed, or another --out.") from None


def save(folder: Path, results: Results) -> None:
    run = {"format": FORMAT, "master": results.master, "seed": results.seed}
    for name, record in (("results.json", run | vars(results)), ("run.json", run)):
        text = json.dumps(record, default=vars, indent=1 if record is run else None)
        write_whole(folder / name, text.encode() + b"\n", durable=True)


def load(folder: Path) -> Results | None:
    path = folder / "results.json"
    if not path.exists():
        return None
    try:
        record = json.loads(decode(path.read_bytes())[0])
        is_newer = record.pop("format") > FORMAT
        results = None if is_newer else _results(record)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{path} is damaged. Move it away and grade again: marks.csv will be kept."
        ) from None
    if is_newer:
        raise InputError(f"{path} was written by a later version of prlib. Use that one.")
    return results


def _results(record: dict[str, Any]) -> Results:
    record["tasks"] = [Question(**task) for task in record["tasks"]]
    record["submissions"] = {n: _submission(own) for n, own in record["submissions"].items()}
    if book := record["gradebook"]:
        record["gradebook"] = Gradebook(**book | {"people": [Person(**p) for p in book["people"]]})
    return Results(**record)


def _submission(record: dict[str, Any]) -> Submission:
    marks = {check: CheckResult(**mark) for check, mark in record["work"]["marks"].items()}
    record["work"] = Work(**record["work"] | {"marks": marks})
    record["origin"] = Origin(**record["origin"])
    return Submission(**record)
