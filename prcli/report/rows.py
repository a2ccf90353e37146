"""Questions about the rows: do they belong in one report, count once each, and stand alone?"""

import re
from collections.abc import Callable
from itertools import permutations

import numpy as np

from prcli.errors import Answers, Question, quoted
from prcli.files.cells import number
from prlib._inputs import Array

from . import values
from .columns import Columns
from .outputs import Model
from .roles import bare, has_role, is_called_an_id
from .table import Column

IsRight = Callable[[], Array]  # of each row. Most files have no column that needs it

_SPLIT = re.compile(
    r"(is|in)?(train(ing)?|test|val(idation)?|dev(elopment)?|derivation|holdout|heldout)(set)?"
    r"|isvalid|insample"
)
_FEW, _MANY = 12, 10  # different values: of a column of models, and of one of ids


def ask_about_rows(
    columns: Columns, classes: Array, is_right: IsRight, model: Model, ids: Array | None
) -> None:
    """What would change the report, if it is what it seems to be."""
    free = {name: set(columns.head[name]) for name in columns.free()}
    _ask_about_parts(columns, free, ids)
    _ask_about_amounts(columns, _is_a_tally(model, classes))
    if ids is None:
        _ask_about_ids(columns, free, classes, is_right)
        _ask_about_copies(model, classes, columns)


def _about(name: str, question: str, answers: Answers) -> Question:
    otherwise = {"If it is none of this": [("ignore", name)]}
    return Question(f'Column "{name}" {question}', answers | otherwise)


def _ask_about_parts(columns: Columns, free: dict[str, set[str]], ids: Array | None) -> None:
    few = [name for name, cells in free.items() if len(cells) <= _FEW]
    splits = [name for name in few if _tells_of_a_split(name, free[name])]
    parts = splits + columns.called("part")
    if ids is not None:
        columns.hold(few)
        parts += [name for name in few if _each_has_all(ids, columns.get(name).coded[1])]
    for name in parts:
        texts, codes = columns.get(name).coded
        if 1 < len(texts) <= len(codes) / 2:
            likeliest = sorted(texts, key=lambda t: ["test" not in bare(t), "val" not in bare(t)])
            answers = {f'For "{t}" alone': [("where", f"{name}={t}")] for t in likeliest[:5]}
            for a, b in [] if name in splits or columns.options.versus else permutations(texts[:2]):
                pair = [("where", f"{name}={a}"), ("versus", f"{name}={b}")]
                answers[f'To judge "{a}" by its gap to "{b}"'] = pair
            if name not in splits and len(columns.options.cluster) == 1:
                answers["If they are repeated tries at the same examples"] = [("ignore", name)]
                answers["If one id means a different example in each"] = [("cluster", name)]
            answers["To pool them, and show each too"] = [("group", name)]
            question = f"has {len(texts):,} values. Do their rows belong in one report?"
            raise _about(name, question, answers)


def _tells_of_a_split(name: str, cells: set[str]) -> bool:
    words = [name, *cells, *re.findall("[a-z]+", " ".join(cells), re.I)]
    return len(cells) <= 5 and any(map(_SPLIT.fullmatch, map(bare, words)))


def _each_has_all(ids: Array, codes: Array) -> bool:
    """Has nearly every id each value equally often, as when several models answer each example?"""
    if (kinds := codes.max() + 1) > _FEW:
        return False
    table = np.bincount(kinds * ids.astype(np.int64) + codes, minlength=kinds * (ids.max() + 1))
    return bool(np.mean(np.ptp(table.reshape(-1, kinds), axis=1) == 0) > 0.8)


def _is_a_tally(model: Model, classes: Array) -> bool:
    """Does each output come with several classes, and with none twice?"""
    output = np.asarray(model.decisions if model.scores is None else model.scores)[:10_000]
    return output.ndim == 1 and len({*zip(output, classes)}) == len(output) >= 1.5 * len({*output})


def _ask_about_amounts(columns: Columns, is_a_tally: bool) -> None:
    for name in [] if columns.options.weight else columns.called("weight"):
        if len(columns.get(name).coded[0]) > 1:
            answers = {"If a row stands for that many of the population": [("weight", name)]}
            raise _about(name, "may hold sampling weights.", answers)
    counts = columns.called("count") + columns.free() * is_a_tally
    for name in [] if columns.options.count else counts:
        texts = columns.get(name).coded[0]
        if all(map(values.whole, texts)) and texts != ["1"]:
            answers = {"If a row is that many examples": [("count", name)]}
            raise _about(name, "may count examples.", answers)


def _ask_about_ids(
    columns: Columns, free: dict[str, set[str]], classes: Array, is_right: IsRight
) -> None:
    ids = [name for name, own in free.items() if len(own) > 2 and all(map(_may_be_an_id, own))]
    columns.hold(ids := [*columns.called("id"), *ids])
    found = [name for name in dict.fromkeys(ids) if values.repeats(columns.get(name))]
    is_named = {name: has_role(name, "id") and any(free[name]) for name in found}
    found = [n for n in found if is_named[n] or _ties_rows(columns.get(n), [classes, is_right()])]
    if found:
        found.sort(key=lambda name: bare(name).endswith("name"))  # a number is typed one way
        answers = {
            f'If one "{own}" is one example or one person': [("cluster", own)] for own in found
        }
        answers["If it is none of this"] = [("ignore", name) for name in found]
        text = f"Values repeat in {quoted(found)}, so the rows may not be independent."
        raise Question(text, answers)


def _may_be_an_id(cell: str) -> bool:
    return len(cell) < 100 and not (number(cell) or 0) % 1


def _ties_rows(column: Column, outcomes: list[Array]) -> bool:
    """Has it many values, and either an id's ending, or rows that seldom differ in an outcome?"""
    texts, codes = column.coded
    is_blank = np.array([not text.strip() for text in texts])[codes]  # as under a merged cell
    codes = codes[np.maximum.accumulate(np.where(is_blank, 0, np.arange(len(codes))))]
    shuffled = np.random.default_rng(80_417).random(len(codes))  # no seed that made the data
    order = np.lexsort((shuffled, codes))
    is_pair = np.diff(codes[order]) == 0
    differ = np.array([np.count_nonzero(np.diff(own[order])[is_pair]) for own in outcomes])
    shares = [np.bincount(own) / len(own) for own in outcomes]
    expected = is_pair.sum() * np.array([1 - own @ own for own in shares])
    is_clear = differ < np.minimum(0.8 * expected, expected - 3 * np.sqrt(expected))
    least = 0 if bare(column.name).endswith("id") else _MANY
    has_many = len(texts) >= max(least, 1.5 * len(shares[0]))
    is_id = is_clear.any() or is_called_an_id(column.name)
    return has_many and bool(is_id or _differ_in_mistakes(column, outcomes[1]))


def _differ_in_mistakes(column: Column, is_right: Array) -> bool:
    """By far more than luck, from one value to the next. From age to age they change smoothly."""
    texts, codes = column.coded
    order = np.argsort([number(text) or 0 for text in texts], kind="stable")
    sizes, right = np.bincount(codes)[order], np.bincount(codes, is_right)[order]
    steps = np.diff(right / sizes) ** 2 / (1 / sizes[1:] + 1 / sizes[:-1])
    return bool(steps.mean() > is_right.var() * (2 + 10 / np.sqrt(len(texts))))


def _ask_about_copies(model: Model, classes: Array, columns: Columns) -> None:
    """Scores with many digits are seldom equal by chance, unless they crowd against 0 or 1."""
    if (scores := model.scores) is None or scores.ndim > 1:
        return
    is_long = (scores.round(5) != scores) & (np.abs(scores - scores.round()) > 0.001)
    kinds, times = np.unique(scores[is_long], return_counts=True)
    if (copies := times.sum() - len(kinds)) > len(scores) / 10 and np.sum(times > 1) >= 2 * _MANY:
        by_class = (np.unique(scores[is_long & (classes == own)]) for own in np.unique(classes))
        if sum(map(len, by_class)) == len(kinds):
            score = [] if model.name in columns.options.columns else [("score", model.name)]
            raise Question(
                f"{copies:,} rows have just the score and the class of another. If they were "
                "copied, as to balance the classes, delete the copies.",
                {"If such examples do come again in use": [*score, ("cluster", model.name)]},
            )
