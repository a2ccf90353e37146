"""Parse the `prlib` command and hand over. Each command imports only what it needs."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path
from pkgutil import resolve_name

from prcli import defaults
from prcli.errors import InputError, printable
from prcli.report.arguments import add_report_options
from prlib._extras import require

# A command's function is given its options by name, and may return an exit status.
_COMMANDS = {
    "init": "prcli.book.init:init",
    "release": "prcli.book.assignment:release_named",
    "grade": "prcli.book.assignment:grade_named",
    "export": "prcli.course.export.everything:export",
    "mark": "prcli.course.marking.command:mark",
    "quiz": "prcli.book.quiz.command:write_bank",
    "report": "prcli.report.command:report_file",
}


def _percentage(text: str) -> float:
    value = float(text.removesuffix("%"))
    if not (value == 0 or 1 <= value <= 100):
        raise argparse.ArgumentTypeError(f"{text} is not a percentage; write 20 for a fifth")
    return value


def _above_zero(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) < inf:
            raise argparse.ArgumentTypeError(f"{text} is not a number above zero")
        return kind(text)

    return number


def _variant(text: str) -> int:
    from prcli.course.collect.class_list import MAX_VARIANT

    if not (text.isdecimal() and int(text) <= MAX_VARIANT):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 0 to {MAX_VARIANT}")
    return int(text)


def _site(text: str) -> str:
    """That of any of its pages will do."""
    page = r"/book/((chapters|exercises|projects|appendix|slides)/)?\w+\.html|/index\.html"
    found = re.fullmatch(rf"(https?://[^\s?#]+?)/?({page})?([?#].*)?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text} is not an address that starts with https://")
    return f"{found[1]}/"


def _add_to_master(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--variant", type=_variant, metavar="N", help="other numbers for the tasks")
    add("--roster", type=Path, metavar="FILE", help="the class, for other numbers for each student")
    outside = "data that notebooks may read, beyond what lies beside the master"
    add("--allow", type=Path, action="append", default=[], metavar="PATH", help=outside)


def _add_gradebook(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--gradebook", type=Path, metavar="EXPORT.csv", help="a Canvas or Moodle export to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column, if it has several assignments")
    add("--late-penalty", type=_percentage, metavar="PERCENT", help="taken off a late score")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("prlib", description="The book Evaluating Classifiers.")
    commands = parser.add_subparsers(required=True, dest="command")
    master = "a master notebook, the book's tasks and sets, as 3.1,5,6.2, or a project, as P1"
    results = "the --out of prlib grade"

    init = commands.add_parser("init", help="lay out the book in a folder, overwriting nothing")
    init.add_argument("folder", type=Path, metavar="DIR")

    hand_out = commands.add_parser("release", help="write all that students get of a master")
    add = hand_out.add_argument
    add("master", metavar="MASTER", help=master)
    add("--out", type=Path, required=True, metavar="DIR", help="a folder, or a notebook's name")
    add("--force", action="store_true", help="replace what is there")
    for_links = "the address of the book's website, for links to the homework there"
    add("--site", type=_site, metavar="URL", help=for_links)
    _add_to_master(hand_out)

    grade = commands.add_parser(
        "grade",
        help="grade a class's notebooks against a master",
        epilog="DIR keeps the work and the options that it was given, so give only what is new.",
    )
    add = grade.add_argument
    add("master", metavar="MASTER", help=master)
    add("submissions", type=Path, nargs="*", metavar="SUBMISSION", help="notebook, folder or zip")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for flag, kind, usual, unit, meaning in (
        ("--timeout", float, defaults.CELL_SECONDS, "SECONDS", "limit for a cell"),
        ("--total-timeout", float, defaults.TOTAL_SECONDS, "SECONDS", "limit for a notebook"),
        ("--memory", int, defaults.MEGABYTES, "MB", "limit for a notebook"),
        ("--jobs", int, min(cores, 8), "N", "notebooks at a time"),
    ):
        add(flag, type=_above_zero(kind), metavar=unit, help=f"{meaning} ({usual})")
    add("--seed", type=int, help="for the checks' random inputs (the one in DIR, or a new one)")
    _add_gradebook(grade)
    add("--update", action="store_true", help="a name that DIR has is that student's again")
    share = "give a task with several values its right share"
    add("--partial", action=argparse.BooleanOptionalAction, help=share)
    add("--same", action="store_true", help="MASTER is DIR's assignment, however it has changed")
    add("--unconfined", action="store_true", help="let students' code reach all your files")
    _add_to_master(grade)
    grade.set_defaults(jobs=min(cores, 8))

    export = commands.add_parser("export", help="rebuild the grades and feedback from marks.csv")
    export.add_argument("out", type=Path, metavar="DIR", help=results)
    _add_gradebook(export)

    mark = commands.add_parser("mark", help="mark written answers in your browser")
    mark.add_argument("folder", type=Path, metavar="DIR", help=results)
    only_print = "only print the page's address"
    mark.add_argument("--no-browser", dest="open_browser", action="store_false", help=only_print)

    quiz = commands.add_parser("quiz", help="write tasks that need no programming as a quiz bank")
    add = quiz.add_argument
    add("tasks", metavar="TASKS", help="tasks and whole sets, as 3.1,5,6.2")
    each = "versions of each task that takes other numbers (20)"
    add("--variants", type=_above_zero(int), default=20, metavar="N", help=each)
    add("--out", type=Path, required=True, metavar="BANK", help=".xml for Moodle, .zip for Canvas")
    add("--force", action="store_true", help="replace what is there")

    add_report_options(commands.add_parser("report", help="evaluate a file of predictions"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status.

    That is 0 when done, 1 if a --require is not met, 2 for bad input and 130 if it was interrupted.
    """
    options = vars(_parser().parse_args(arguments))
    try:
        if (command := options.pop("command")) in ("grade", "export", "mark"):
            require("grade", f"prlib {command}")
        return resolve_name(_COMMANDS[command])(**options) or 0
    except (InputError, ModuleNotFoundError, OSError) as error:
        print(f"prlib: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("prlib: interrupted. What was finished is kept.", file=sys.stderr)
        return 130
