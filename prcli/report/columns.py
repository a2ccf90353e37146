"""Which column is what? A guess is made only where it is plain, and is always reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prcli.errors import InputError, quoted
from prcli.files.cells import folded
from prlib._show.report import Advice

from .table import FileTable
from .values import Classes, class_key

_LABEL = (
    r"y|(y|true|actual|gold) ?(true|label|class)?|label|target|truth|ground truth|class|outcome"
)
_SCORE = r"(y |pred |predicted |model )?(score|p|prob|proba|probability|risk)"
_PREDICTED = r"(y ?)?(pred|predicted|prediction|hat)( label| class)?"
_WEIGHT = r"(sample |sampling )?weight|w|wt"
_COUNT = r"counts?|freq|frequency|n"
_STACKED = r"(model|classifier|method|algorithm)( name)?|run|seed|epoch|split"
_CLUSTER = r"(patient|person|subject|user|customer|participant|cluster|student)( ?id)?|id"


@dataclass(frozen=True)
class Options:
    label: str | None = None
    score: Sequence[str] = ()
    positive: str | None = None
    threshold: float | None = None
    group: str | None = None
    cluster: str | None = None
    weight: str | None = None

    def called(self, option: str) -> str:
        """What a message calls one of these."""
        return f"--{option}"

    @property
    def columns(self) -> list[str]:
        return list(filter(None, [self.label, *self.score, self.group, self.cluster, self.weight]))

    def free_columns(self, table: FileTable) -> list[str]:
        taken = set(map(folded, self.columns))
        return [name for name in table.names if name and folded(name) not in taken]


def _called(pattern: str, names: list[str]) -> list[str]:
    return [n for n in names if re.fullmatch(pattern, re.sub(r"[\W_]+", " ", folded(n)).strip())]


def likely_columns(table: FileTable, options: Options) -> list[str]:
    """Those that were named, and those whose own names may give them a role."""
    free = options.free_columns(table)
    roles = "|".join([_LABEL, _SCORE, _PREDICTED, _COUNT, _STACKED, _CLUSTER])
    return [*options.columns, *_called(roles, free)]


def label_column(table: FileTable, options: Options) -> str:
    found = [options.label] if options.label else _called(_LABEL, options.free_columns(table))
    if len(found) != 1:
        raise InputError(
            f"Say which column holds the actual class, with {options.called('label')}. "
            f"It has: {table.choices}."
        )
    return found[0]


def has_plain_output(table: FileTable, options: Options) -> bool:
    return bool(_called(f"{_SCORE}|{_PREDICTED}", options.free_columns(table)))


def score_columns(table: FileTable, options: Options) -> list[str]:
    free = options.free_columns(table)
    found = list(options.score) or _called(_SCORE, free) or _called(_PREDICTED, free)
    if (
        not options.score
        and not found
        and len(free) == 1
        and not _called(f"{_CLUSTER}|{_WEIGHT}", free)
    ):
        found = free
    if not options.score and len(found) != 1:
        raise InputError(
            f"Say which column holds the scores, with {options.called('score')}. It has: "
            f"{table.choices}. If each class has a column, name them after the actual classes, as "
            "p_cat and p_dog are."
        )
    if len(found) > 2:
        raise InputError(
            f"Give one {options.called('score')}, or two to compare. For a score for each class, "
            "the columns' names must hold the classes' names, as p_cat and p_dog do."
        )
    return found


def positive_class(actual: Classes, options: Options, column: str) -> str:
    wanted = options.positive
    if wanted is None and (actual.names.keys() <= {"0", "1"} or actual.names.keys() <= {"-1", "1"}):
        return "1"
    if wanted is not None and class_key(wanted) in actual.names:
        return actual.names[class_key(wanted)]
    raise InputError(
        f"Say which class is the positive one, with {options.called('positive')}. "
        f'Column "{column}" has: {quoted(actual.in_order, 20)}.'
    )


def _may_be_counts(cells: list[str]) -> bool:
    """Unlike a measurement, or the row's own number."""
    are_whole = all(cell.strip().isdecimal() for cell in set(cells))
    return are_whole and [cell.strip() for cell in cells[:3]] not in (list("012"), list("123"))


def overlooked(table: FileTable, options: Options, rows: int) -> Iterator[Advice]:
    """Columns that were not used, and that would change the report if they are what they seem."""
    free, weight = options.free_columns(table), options.called("weight")
    for name in [] if options.cluster else _called(_CLUSTER, free):
        if len(set(table.column(name).cells)) < 0.9 * rows:
            yield Advice(
                f'Values of "{name}" repeat. If such rows belong together, these intervals are too '
                f"narrow: give it as {options.called('cluster')}.",
                "clusters",
            )
    for name in [] if options.weight else _called(_WEIGHT, free):
        yield Advice(f'If "{name}" holds sampling weights, give it as {weight}.', "weights")
    for name in _called(_COUNT, [*free, options.weight or ""]):
        if not _may_be_counts(table.column(name).cells):
            continue
        yield Advice(
            f'If "{name}" counts examples, write each row that many times. Even with {weight}, a '
            "row is one example to the intervals.",
            "weights",
        )
    for name in _called(_STACKED, free):
        if 1 < (count := len(set(table.column(name).cells))) <= rows / 2:
            yield Advice(
                f'This pools the {count:,} values of "{name}". Give each a file, or use '
                f"{options.called('group')}.",
                "groups",
            )
