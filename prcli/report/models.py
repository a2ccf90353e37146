"""From a table to the actual classes, and what each model said."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from prcli.errors import InputError, quoted
from prcli.files.cells import number
from prlib._inputs import Array, sum_to_one
from prlib._show.report import Advice

from . import columns, values
from .class_columns import class_columns
from .columns import Options
from .table import Column, FileTable


@dataclass
class Models:
    actual: Array  # booleans, if there is a positive class
    outputs: dict[str, Array]  # by model
    columns: list[str]  # where the outputs came from
    choices: list[str]  # what was taken for what
    labels: list[str] | None = None
    warnings: list[str] = field(default_factory=list)


def read_models(table: FileTable, options: Options) -> Models:
    label = table.column(options.label or "")
    actual = values.classes(label)
    if len(actual.names) > 1000:
        raise InputError(
            f'"{label.name}" has over 1,000 values. '
            f"Name the classes with {options.called('label')}."
        )
    by_class = class_columns(table, options, actual)
    if len(by_class) > 2 and options.positive is None:
        found = _of_every_class(table, actual, by_class)
    else:
        if by_class and not options.score:
            positive = columns.positive_class(actual, options, label.name)
            options = replace(options, score=[by_class[positive]])
        chosen = [table.column(name) for name in columns.score_columns(table, options)]
        if len({label.name, *(column.name for column in chosen)}) <= len(chosen):
            raise InputError("The same column is given twice.")
        found = _of_columns(actual, chosen, options, label.name, len(by_class) > 2)
    found.choices.insert(0, f'The actual class is in column "{label.name}".')
    found.warnings += values.merged(label)
    return found


def _of_columns(
    actual: values.Classes, chosen: list[Column], options: Options, label: str, are_scores: bool
) -> Models:
    """Beside numbered classes, whole numbers may be votes. Then --threshold decides."""
    if are_scores or not all(_holds_classes(column, actual) for column in chosen):
        return _of_one_class(actual, chosen, options, label)
    threshold = options.called("threshold")
    are_numbers = all(number(name) is not None for name in actual.names)
    if are_numbers and None not in (options.positive, options.threshold):
        found = _of_one_class(actual, chosen, options, label)
        found.warnings.append(f"These scores may be predicted classes. If so, drop {threshold}.")
        return found
    found = _of_predicted_classes(actual, chosen)
    if options.positive is not None:
        columns.positive_class(actual, options, label)
        mend = f" If these are scores, add {threshold}." if are_numbers else ""
        found.warnings.append(f"{options.called('positive')} was not used.{mend}")
    return found


def _of_every_class(table: FileTable, actual: values.Classes, by_class: dict[str, str]) -> Models:
    names = list(by_class.values())
    matrix = np.column_stack([values.numbers(table.column(name)) for name in names])
    choice = f"Each class has a column of scores: {quoted(names, 12)}."
    found = Models(actual.labels, {"scores": matrix}, names, [choice], list(by_class))
    if matrix.min() < 0 or not sum_to_one(matrix).all():
        found.warnings.append(
            "These scores do not add up to 1 in each row, so they are not judged as probabilities."
        )
    return found


def _of_predicted_classes(actual: values.Classes, chosen: list[Column]) -> Models:
    predicted = {c.name: values.classes(c, actual, only_blank_is_missing=True) for c in chosen}
    choice = f"The predicted class is in {_listed(chosen)}, so every class gets a row."
    labels = dict.fromkeys(name for own in (actual, *predicted.values()) for name in own.in_order)
    outputs = {name: own.labels for name, own in predicted.items()}
    warnings = [text for column in chosen for text in values.merged(column)]
    return Models(actual.labels, outputs, list(outputs), [choice], list(labels), warnings)


def _of_one_class(
    actual: values.Classes, chosen: list[Column], options: Options, label: str
) -> Models:
    for column in chosen:
        first = set(column.cells[:100])
        if all(cell.strip()[:1].isalpha() for cell in first):
            raise InputError(
                f'Column "{column.name}" has {quoted(sorted(first))}, which are neither scores nor '
                f"the actual classes, {quoted(actual.in_order)}. Write the classes alike in both."
            )
    outputs = {column.name: values.numbers(column) for column in chosen}
    positive = columns.positive_class(actual, options, label)
    choice = f'The scores are in {_listed(chosen)}, and the positive class is "{positive}".'
    found = Models(actual.labels == positive, outputs, list(outputs), [choice])
    if len(negatives := [name for name in actual.in_order if name != positive]) > 1:
        found.warnings.append(f"All of these count as negative: {quoted(negatives, 20)}.")
    found.warnings += _about_the_threshold(outputs, options)
    return found


def _about_the_threshold(outputs: dict[str, Array], options: Options) -> Iterator[Advice]:
    threshold, option = options.threshold, options.called("threshold")
    for name, scores in outputs.items():
        low, high = scores.min(), scores.max()
        said = f'The scores in "{name}" run from {low:.4g} to {high:.4g}, so '
        if threshold is None and (low < 0 or high > 1):
            yield Advice(f"{said}0.5 may be a poor {option} for them.", "threshold")
        elif not low < (used := 0.5 if threshold is None else threshold) <= high:
            flagged = "nothing" if used > high else "everything"
            said += f"a {option} of {used:g} flags {flagged}."
            if 0.5 <= low < high <= 1 and used <= low:
                said += " If they are the confidence in the predicted class, this report is wrong."
            yield Advice(said, "threshold")


def _listed(chosen: list[Column]) -> str:
    names = " and ".join(f'"{column.name}"' for column in chosen)
    return f"column{'s' if len(chosen) > 1 else ''} {names}"


def _holds_classes(column: Column, actual: values.Classes) -> bool:
    """Words need mostly be classes, since a model may give other answers. Numbers nearly all."""
    keys = [values.class_key(cell) for cell in column.cells[:: max(len(column.cells) // 2000, 1)]]
    strays = [key for key in keys if key not in actual.names]
    numbers = [value for value in map(number, strays) if value is not None]
    if not numbers:
        return len(strays) < 0.8 * len(keys)
    # Beside two classes, one odd number such as -1 marks no answer. Several are a rating.
    is_a_mark = len(set(strays)) == 1 and strays[0] != "2" and actual.names.keys() <= set(keys)
    are_whole = all(value.is_integer() for value in numbers)
    return are_whole and (len(actual.names) > 2 or is_a_mark) and len(strays) < 0.2 * len(keys)
