"""The options of `prlib report`."""

import argparse
from pathlib import Path
from typing import Any

from prcli.errors import InputError

from .options import typed_number


class _Once(argparse.Action):
    def __call__(self, parser: Any, found: Any, value: Any, option: str | None = None) -> None:
        if getattr(found, self.dest) is not None:
            parser.error(f"{option} is given twice, and takes one value")
        setattr(found, self.dest, value)


def _number(text: str) -> float:
    try:
        return typed_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_report_options(command: argparse.ArgumentParser) -> None:
    kinds = "CSV, Excel, Parquet or JSON Lines, perhaps gzipped; or one for each of two models"
    command.add_argument("paths", type=Path, nargs="+", metavar="FILE", help=kinds)
    group: Any

    def one(flag: str, value: str, meaning: str, kind: Any = str) -> None:
        group.add_argument(flag, action=_Once, type=kind, metavar=value, help=meaning)

    def many(flag: str, value: str, meaning: str, **more: Any) -> None:
        group.add_argument(flag, action="append", default=[], metavar=value, help=meaning, **more)

    group = command.add_argument_group("what the columns are, where their names do not say")
    one("--label", "COLUMN", "the actual class")
    many("--score", "COLUMN", "scores or predicted classes; give two to compare")
    one("--prediction", "COLUMN", "the model's own decisions, beside its scores")
    one("--confidence", "COLUMN", "the confidence in the predicted class")
    one("--positive", "CLASS", "the class to find, unless it is 1 or TRUE")
    one("--scores-for", "CLASS", "the class that a high score stands for")
    one("--right", "VALUE", "the scores only mark answers as right, with this value, or wrong")
    many("--as", "SPELLING=CLASS", "what an answer means; =none is always wrong", dest="spelling")
    many("--ignore", "COLUMN", "it is not what its name suggests")

    group = command.add_argument_group("what the rows are")
    one("--truth", "FILE", "a second file with the actual classes, joined on the id", Path)
    one("--sheet", "NAME", "the workbook's sheet")
    many("--where", "COLUMN=VALUE", "read only these rows")
    many("--group", "COLUMN", "report on each of its values too")
    one("--versus", "COLUMN=VALUE", "these rows are a second model's, on the same examples")
    many("--cluster", "COLUMN", "the same for rows that belong together, as a patient's id is")
    one("--weight", "COLUMN", "how many of the population a row stands for")
    one("--count", "COLUMN", "how many examples a row is")
    one("--prevalence", "P", "the share of positives in use, if the file has another", _number)

    group = command.add_argument_group("where to cut the scores")
    one("--threshold", "T", "flag scores from here up (0.5 for probabilities)", _number)
    one("--fp-cost", "X", "the cost of a false alarm, to choose the cheapest threshold", _number)
    one("--fn-cost", "Y", "the cost of a miss", _number)
    one("--recall", "R", "choose a threshold with this recall, at 95%% confidence", _number)
    one("--tune", "FILE", "choose it on this file, or on rows COLUMN=VALUE (a random half)")

    group = command.add_argument_group("what to do with the result")
    one("--title", "TEXT", "of the report")
    many("--require", "RULE", 'as "recall>=0.8" or "accuracy gap>=-0.02"; exit with 1 if not shown')
    many("--out", "REPORT", "also write a page (.html) or data (.json)", type=Path, dest="outs")
