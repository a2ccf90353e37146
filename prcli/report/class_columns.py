"""A column of scores for each class, such as p_cat and p_dog."""

from contextlib import suppress

import numpy as np

from prcli.errors import InputError, quoted
from prcli.files.cells import folded
from prlib._inputs import Array, sum_to_one
from prlib._inputs.class_scores import MAX_ROUNDING, classes_in

from . import columns, values
from .columns import Options
from .table import FileTable


def class_columns(table: FileTable, options: Options, actual: values.Classes) -> dict[str, str]:
    """Each class's column, or none. A class that the model knows need not occur in the file."""
    titles = {folded(name): name for name in options.score or options.free_columns(table)}
    found = {key: titles[title] for title, key in classes_in(list(titles), actual.names).items()}
    own = {actual.names[key]: name for key, name in found.items() if key in actual.names}
    others = {key: name for key, name in found.items() if key not in actual.names}
    if len(own) < 2:
        return {}
    table.hold(own.values())
    if _are_answers(table, own, actual):
        return {}
    score = options.called("score")
    if options.score:
        if len(titles) > 2 and (odd := [n for n in options.score if n not in found.values()]):
            raise InputError(f'{score} "{odd[0]}" is not named as the other classes\' columns are.')
        return own | others
    scores = _numeric(table, own)
    if len(scores) < len(own):
        return own  # reading them will name the fault
    if all(np.isin(column, (0, 1)).all() for column in scores.values()):
        return {}  # such as label_cat and label_dog, which may be the answers themselves
    total, extra = sum(scores.values()), _numeric(table, others)
    fitting = {key: more for key, more in extra.items() if _has_room(total, more)}
    for added in ({}, fitting):
        if sum_to_one(np.column_stack([*scores.values(), *added.values()])).all():
            return _in_order(own | {key: others[key] for key in added}, table)
    if columns.has_plain_output(table, options):
        return {}  # x1 and x2 beside a column called score are inputs
    if len(own) == 2 or extra:
        mend = f"Give {score} once for every class of the model."
        if len(own) == 2:
            mend = f"Name one with {score}. For logits, add a column with their difference."
        raise InputError(
            f"The columns {quoted(own.values())} do not add up to 1, so it is not plain what "
            f"to use. {mend} The file has: {table.choices}."
        )
    return _in_order(own, table)


def _are_answers(table: FileTable, own: dict[str, str], actual: values.Classes) -> bool:
    """As model1, model2 and model3 may be, beside the classes 1 to 3. Votes have a fixed sum."""
    cells = {cell for name in own.values() for cell in table.column(name).cells[:2000]}
    keys = set(map(values.class_key, cells))
    if keys <= {"0", "1"} or not keys <= actual.names.keys():
        return False
    numbers = _numeric(table, own)
    return not numbers or bool(np.ptp(sum(numbers.values())))


def _numeric(table: FileTable, names: dict[str, str]) -> dict[str, Array]:
    table.hold(names.values())
    found = {}
    for key, name in names.items():
        with suppress(InputError):
            found[key] = values.numbers(table.column(name))
    return found


def _has_room(total: Array | int, more: Array) -> bool:
    return bool(more.min() >= 0 and np.max(total + more) <= 1 + MAX_ROUNDING)


def _in_order(names: dict[str, str], table: FileTable) -> dict[str, str]:
    return dict(sorted(names.items(), key=lambda pair: table.names.index(pair[1])))
