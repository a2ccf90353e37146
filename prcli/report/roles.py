"""Which column is what? A role comes from an option or from a name, and never from being left."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations

import numpy as np

from prcli.errors import Answers, Question, quoted
from prcli.files.cells import folded, number
from prlib._inputs import Array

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
    "weight": "weight w wt wgt sample_weight sampling_weight survey_weight pweight ipw",
    "count": "count freq frequency n",
    "part": "split set subset partition model classifier method algorithm run seed epoch prompt "
    "template repeat filter is_train is_test",
    "id": "id sample example item doc document question case patient person subject user customer "
    "participant student cluster task_id problem mrn",
}
_AROUND = {  # what may stand before such a name, and after it
    "label": ("y", "label|class"),
    "score": ("y|pred|predicted|model|ypred", "score"),
    "prediction": ("y|model", "label|class"),
    "weight": ("final|samp|design", ""),
    "part": ("", "name|id"),
    "id": ("", "id|no|number|name"),
}
_SPLIT = re.compile(r"(train(ing)?|test|validation|dev(elopment)?|derivation|holdout)(set)?|val")
_MOST_COLUMNS = 20  # that are searched for ids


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
    single = options.label, options.prediction, options.confidence, options.cluster
    names = [*single, options.weight, options.count, *options.score, *options.group]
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


def ask_about_the_rest(columns: Columns, classes: Array, options: Options) -> None:
    """Unused columns that would change the report, if they are what they seem to be."""

    def ask(name: str, question: str, answers: Answers) -> Question:
        return Question(
            f'Column "{name}" {question}', answers | {"If it is none of this": [("ignore", name)]}
        )

    free = {name: set(columns.head[name]) for name in columns.free(options)}
    few = {name: map(bare, cells) for name, cells in free.items() if len(cells) <= 5}
    splits = [name for name, cells in few.items() if any(map(_SPLIT.fullmatch, cells))]
    for name in [*splits, *columns.called("part", options)]:
        texts, codes = columns.get(name).coded
        if 1 < len(texts) <= len(codes) / 2:
            likeliest = sorted(
                texts, key=lambda t: [word not in t.lower() for word in ("test", "val")]
            )[:5]
            answers: Answers = {
                f'For "{text}" alone': [("where", f"{name}={text}")] for text in likeliest
            }
            for a, b in [] if name in splits or options.versus else permutations(texts[:2]):
                pair = [("where", f"{name}={a}"), ("versus", f"{name}={b}")]
                answers[f'To judge "{a}" by its gap to "{b}"'] = pair
            answers["To pool them, and show each too"] = [("group", name)]
            raise ask(
                name, f"has {len(texts):,} values. Do their rows belong in one report?", answers
            )
    for name in [] if options.weight else columns.called("weight", options):
        if len(columns.get(name).coded[0]) > 1:
            answers = {"If a row stands for that many of the population": [("weight", name)]}
            raise ask(name, "may hold sampling weights.", answers)
    for name in [] if options.count else columns.called("count", options):
        texts = columns.get(name).coded[0]
        if all(map(values.whole, texts)) and texts != ["1"]:
            answers = {"If a row is that many examples": [("count", name)]}
            raise ask(name, "may count examples.", answers)
    ids = [
        name for name, cells in free.items() if len(cells) > 2 and all(map(_may_be_an_id, cells))
    ]
    ids = [] if options.cluster else [*columns.called("id", options), *ids[:_MOST_COLUMNS]]
    columns.hold(ids)
    found = [name for name in dict.fromkeys(ids) if values.repeats(columns.get(name))]
    is_named = {name: has_role(name, "id") and any(free[name]) for name in found}
    if found := [own for own in found if is_named[own] or _ties_rows(columns.get(own), classes)]:
        found.sort(key=lambda name: bare(name).endswith("name"))  # a number is typed one way
        answers = {
            f'If one "{own}" is one example or one person': [("cluster", own)] for own in found
        }
        answers["If it is none of this"] = [("ignore", name) for name in found]
        text = f"Values repeat in {quoted(found)}, so the rows may not be independent."
        raise Question(text, answers)


def _may_be_an_id(cell: str) -> bool:
    return len(cell) < 100 and not (number(cell) or 0) % 1


def _ties_rows(column: Column, classes: Array) -> bool:
    """Has it many values, and either an id's ending, or rows that seldom differ in class?"""
    texts, codes = column.coded
    is_blank = np.array([not text.strip() for text in texts])[codes]  # as under a merged cell
    codes = codes[np.maximum.accumulate(np.where(is_blank, 0, np.arange(len(codes))))]
    shares = np.bincount(classes) / len(classes)
    shuffled = np.random.default_rng(80_417).random(len(codes))  # no seed that made the data
    order = np.lexsort((shuffled, codes))
    is_pair = np.diff(codes[order]) == 0
    differ = np.count_nonzero(np.diff(1 * classes[order])[is_pair])
    expected = is_pair.sum() * (1 - shares @ shares)
    is_clear = differ < min(0.8 * expected, expected - 3 * np.sqrt(expected))
    return bool(is_clear or is_called_an_id(column.name)) and len(texts) >= max(
        20, 1.5 * len(shares)
    )
