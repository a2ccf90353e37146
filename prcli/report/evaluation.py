"""From files and options to everything that a report says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from prcli.errors import InputError, Question
from prlib import Comparison
from prlib._inputs import already_checked

from . import decision
from .comparison import differences, saving
from .examples import Examples
from .options import Options
from .pairing import paired_in, parted
from .results import Result, result_of
from .roles import is_called_an_id
from .table import FileTable
from .values import class_key, classes


@dataclass(frozen=True)
class Evaluation:
    title: str
    options: Options
    examples: Examples
    results: list[Result]
    differences: dict[str, Comparison]  # the first model less the second
    savings: dict[str, tuple[str, Comparison]]  # by model, if there are costs
    requirements: Sequence[dict[str, Any]] = ()  # each as it was judged


def evaluate(
    tables: list[FileTable],
    options: Options,
    truth: FileTable | None = None,
    tune: FileTable | None = None,
) -> Evaluation:
    """`truth` has the actual classes, and `tune` the rows to choose thresholds on."""
    options.check()
    if (tune or options.tune) and not options.is_tuned:
        raise InputError(f"{options.called('tune')} needs costs, or {options.called('recall')}.")
    with already_checked():  # reading the file settles what the library would ask
        sides = _sides(tables, truth, tune, options)
        if (tune or options.tune) and not options.cluster:
            for name in sorted({*sides[0].unused} & {*sides[1].unused} - {*options.ignore}):
                if is_called_an_id(name):
                    _ask_if_shared(name, partial(_sides, tables, truth, tune), options)
        tuning, examples = (own.at_prevalence(options.prevalence) for own in sides)
        cuts = [decision.threshold_for(model, tuning, options) for model in tuning.models]
        costs = options.costs
        try:
            results = [result_of(*own, examples, options) for own in zip(examples.models, cuts)]
        except ValueError as error:
            raise InputError(f"No report can be made: {error}") from None
        gaps = differences(results[0], results[1], examples, costs) if results[1:] else {}
        savings = {own.name: saving(own, examples, costs) for own in results} if costs else {}
    title = options.title or f"Report on {' and '.join(table.name for table in tables)}"
    return Evaluation(title, options, examples, results, gaps, savings)


def _ask_if_shared(name: str, sides: Callable[[Options], object], options: Options) -> None:
    """An id that repeats on neither side may still stand on both."""
    try:
        sides(replace(options, cluster=[name]))
    except InputError as error:
        answers = {"If it only numbers the rows": [("ignore", name)]}
        raise Question(f'Is column "{name}" an id? {error}', answers) from None


def _sides(
    tables: list[FileTable], truth: FileTable | None, tune: FileTable | None, options: Options
) -> tuple[Examples, Examples]:
    """The rows that set the thresholds, and the rows to report on."""
    if tune:
        where = [text for text in options.where if _has(tune, *text.partition("=")[::2])]
        ignore = [name for name in options.ignore if name in tune.names]
        own = replace(options, where=where, ignore=ignore, group=())
        examples = paired_in(tables, truth, options)
        try:
            tuning = paired_in([tune], None, own)
        except Question as doubt:
            text = f"{tune.name} needs the same columns, the actual classes among them. {doubt}"
            raise Question(text, doubt.answers) from None
        return tuning, decision.apart(tuning, examples)
    if options.tune:
        parts = parted("tune", options.tune, tables[0], truth, options)
        examples, tuning = (paired_in(tables, truth, own) for own in parts)
        return tuning, decision.apart(tuning, examples)
    examples = paired_in(tables, truth, options)
    is_split = options.is_tuned and examples.classes is None
    return decision.halves(examples) if is_split else (examples, examples)


def _has(table: FileTable, column: str, value: str) -> bool:
    return column in table.names and class_key(value) in classes(table.column(column)).names
