"""A column of scores for each class, such as p_cat and p_dog."""

import re

import numpy as np

from prcli.errors import Answers, Question, quoted
from prcli.files.cells import folded, number
from prlib._inputs import Array, sum_to_one
from prlib._inputs.class_scores import classes_in

from . import values
from .actual import Actual
from .columns import Columns
from .roles import bare, has_role


def class_of(name: str, actual: Actual) -> str | None:
    """The class in a name such as p1, prob_class_spam or .pred_cat."""
    longest_first = sorted(actual.classes.names.items(), key=lambda pair: -len(pair[1]))
    for spell in (folded, bare):
        for key, text in longest_first:
            for own in filter(spell(name).endswith, filter(None, {spell(key), spell(text)})):
                before = re.sub("(class|label|of)$", "", bare(spell(name).removesuffix(own)))
                if has_role(before, "score") or before == "pred":
                    return key
    return None


def class_columns(columns: Columns, actual: Actual) -> dict[str, str]:
    """By a class's key, its column; or none. A class that the model knows need not occur."""
    known = actual.classes.names
    listed = [columns.get(name).name for name in columns.options.score]
    names = listed or [name for name in columns.free() if _may_be_of_a_class(name, columns)]
    found: dict[str, str] = {}
    for spell in (str, bare):
        titles = {spell(name): name for name in names}
        keys = {spell(text): key for key, text in known.items()}
        if not found and len(keys) == len(known) > 1 and "" not in keys:
            found = {keys.get(k, k): titles[t] for t, k in classes_in(list(titles), keys).items()}
    own = [name for key, name in found.items() if key in known]
    are_named = bool(own) and all(class_of(name, actual) is not None for name in own[:3])
    if listed:  # two that are not two halves of one answer are two models
        is_one = len(listed) > 2 or (are_named and (_add_up(own, columns) or _are_logits(own)))
        return found if len(found) == len(listed) and is_one else {}
    is_bare = any(bare(name) == bare(known.get(key, "")) for key, name in found.items())
    if is_bare or all(map(values.whole, known)):  # then no other word is the name of a class
        found = {key: name for key, name in found.items() if key in known or values.whole(key)}
    if is_bare and (columns.called("score") or columns.called("prediction")):
        return found if _add_up(list(found.values()), columns) else {}
    return found if is_bare or are_named else {}


def _may_be_of_a_class(name: str, columns: Columns) -> bool:
    has_numbers = any(number(cell) is not None for cell in columns.head[name][:5])
    return has_numbers and not has_role(name, "prediction")


def _add_up(names: list[str], columns: Columns) -> bool:
    """In the first rows, to 1."""
    rows = zip(*(columns.head[name][:20] for name in names))
    return all(abs(sum(number(cell) or 0 for cell in row) - 1) < 0.05 for row in rows)


def _are_logits(names: list[str]) -> bool:
    return all("logit" in bare(name) for name in names)


def possible_sets(names: list[str], actual: Actual) -> Answers:
    """Columns that differ only in the class with which they end, whatever they begin with."""
    first, *_ = classes = list(actual.classes.names.values())
    starts = [name.removesuffix(first) for name in names if name.endswith(first)]
    sets = ([start + own for own in classes] for start in starts if len(classes) > 2)
    return {
        f'If "{own[0]}" to "{own[-1]}" are the classes\' scores': [("score", name) for name in own]
        for own in sets
        if set(own) <= set(names)
    }


def probabilities_in(columns: Columns, by_class: dict[str, str], actual: Actual) -> Array:
    """Scores that the reader lists are taken as such."""
    columns.hold(names := list(by_class.values()))
    scores = np.column_stack([values.numbers(columns.take(name)) for name in names])
    columns.reading.append(f"Each class has a column of scores: {quoted(names, 8)}.")
    if scores.min() >= 0 and sum_to_one(scores).all():
        return scores
    if _are_logits(names):
        columns.reading[-1] += " They went through a softmax."
        return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)))
    if columns.options.score:
        columns.reading[-1] += " They do not add up to 1."
        return scores
    strangers = [name for key, name in by_class.items() if key not in actual.classes.names]
    answers: Answers = {f'If "{n}" is no class\'s score': [("ignore", n)] for n in strangers}
    if len(names) == 2:
        answers |= {f'To judge "{name}" alone': [("score", name)] for name in names[::-1]}
    when = "If each is a class's own score" if names[2:] else "If they are two models"
    answers[when] = [("score", name) for name in names]
    text = f"The columns {quoted(names, 12)} do not add up to 1 in each row."
    raise Question(text + " If they are logits, call them so, as in logit_cat.", answers)
