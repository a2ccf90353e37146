"""The `prlib` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from prlib import _bundle
from prlib.course._master import read_master, student_copy
from prlib.course._notebook import CourseError, dumps, write_whole

__all__ = ["main"]


def _master_path(text: str) -> Path:
    if not text.isdecimal() or Path(text).is_file():
        return Path(text)
    masters = _bundle.masters()
    if int(text) not in masters:
        raise CourseError(f"The book has no set {text}. Its sets are 1 to {max(masters)}.")
    return masters[int(text)]


def _release(options: argparse.Namespace) -> None:
    master = read_master(_master_path(options.master))
    write_whole(options.out, dumps(student_copy(master)).encode())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="prlib")
    commands = parser.add_subparsers(required=True)
    release = commands.add_parser("release")
    release.add_argument("master")
    release.add_argument("--out", type=Path, required=True)
    release.set_defaults(run=_release)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except CourseError as error:
        print(f"prlib: {error}", file=sys.stderr)
        return 2
    return 0
