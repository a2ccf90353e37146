"""Which column is what? A role comes from an option or from a name, and never from being left."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from prcli.errors import Answers, Question
from prcli.files.cells import folded

from . import values
from .options import Options
from .table import Column, named

# The API reference prints this table. Case, punctuation and a plural s make no difference.
NAMES = {
    "label": "label y y_test true truth ground_truth gt actual gold target class outcome obs "
    "observed reference expected",
    "score": "score p prob proba probability risk logit confidence",
    "prediction": "pred predicted prediction hat",
    "mark": "acc accuracy correct right match em pass passed",
    "weight": "weight w wt wgt pweight ipw",
    "count": "count freq frequency n",
    "part": "split set subset partition model classifier method algorithm run seed epoch prompt "
    "template repeat filter",
    "id": "id sample example item doc document question case patient person subject user customer "
    "participant student cluster task_id problem mrn",
}
_AROUND = {  # what may stand before such a name, and after it
    "label": ("y", "label|class"),
    "score": ("y|pred|predicted|model|ypred", "score"),
    "prediction": ("y|model", "label|class"),
    "weight": (".*(?=weight|wg?t)", ""),
    "part": ("", "name|id"),
    "id": ("", "id|no|number|name"),
}


def bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", folded(name))


@cache
def _pattern(role: str) -> re.Pattern[str]:
    before, after = _AROUND.get(role, ("", ""))
    return re.compile(f"({before})?({'|'.join(map(bare, NAMES[role].split()))})s?({after})?")


def has_role(name: str, role: str) -> bool:
    return bool(_pattern(role).fullmatch(bare(name)))


def is_called_an_id(name: str) -> bool:
    return has_role(name, "id") or bare(name).endswith(("id", "no", "number"))


def is_called_a_mark(name: str) -> bool:
    return any(has_role(part, "mark") for part in (name, *re.split(r"[\W_]", name)))


@dataclass
class Columns:
    """The file's columns, and which have been given a role so far."""

    names: Sequence[str]
    get: Callable[[str], Column]
    hold: Callable[[Sequence[str]], None]
    head: Mapping[str, list[str]]  # each one's first cells
    used: set[str] = field(default_factory=set)

    def take(self, name: str) -> Column:
        self.used.add(own := named(name, self.names))
        return self.get(own)

    def free(self, options: Options) -> list[str]:
        given = {named(name, self.names) for name in (*given_columns(options), *options.ignore)}
        return [name for name in self.names if name and name not in given | self.used]

    def called(self, role: str, options: Options) -> list[str]:
        return [name for name in self.free(options) if has_role(name, role)]


def given_columns(options: Options) -> list[str]:
    conditions = options.pairs(
        "where", [*options.where, *filter(None, [options.tune])], "COLUMN=VALUE"
    )
    single = options.label, options.prediction, options.confidence, options.weight, options.count
    names = [*single, *options.cluster, *options.score, *options.group]
    return [*filter(None, names), *(name for name, _ in conditions)]


def which(question: str, option: str, names: Sequence[str]) -> Question:
    return Question(question, {f'If it is "{name}"': [(option, name)] for name in names})


def label_column(columns: Columns, options: Options) -> Column:
    found = [options.label] if options.label else columns.called("label", options)
    if len(found) != 1:
        kinds = {name: len(set(columns.head[name])) for name in found or columns.free(options)}
        likeliest = sorted(kinds, key=lambda name: (kinds[name] < 2, kinds[name]))
        marks: Answers = {
            f'If there is none, and 1 in "{name}" marks a right answer': [
                *[("score", name)] * (name not in options.score),
                ("right", "1"),
            ]
            for name in filter(is_called_a_mark, columns.names)
            if set(map(values.class_key, columns.head[name])) <= {"0", "1", ""}
        }
        question = which("Which column holds the actual class?", "label", likeliest)
        raise Question(str(question), marks | question.answers)
    return columns.take(found[0])
