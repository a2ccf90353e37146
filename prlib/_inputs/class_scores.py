"""Scores with a column for each class."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from .ambiguities import refuse_another_order, refuse_odd_labels, spelling_of
from .arrays import Array, aligned, as_array, first, some
from .classes import Label, encode
from .labels import as_labels, indicators, label_list, one_column
from .scores import as_probabilities, as_scores, one_score_each

MAX_ROUNDING = 0.051  # how far from 1 a row of rounded probabilities may add up to


def has_columns(values: Any) -> bool:
    """Without the cost of making an array of a long list."""
    if isinstance(values, list | tuple):
        return len(values) > 0 and np.ndim(values[0]) == 1 and len(values[0]) > 1
    shape: Any = getattr(values, "shape", ())
    return len(shape) == 2 and shape[1] > 1


def class_scores(
    y_true: Any, y_scores: Any, labels: Any, name: str, *, multilabel: bool = False
) -> tuple[list[Any], Array, Array]:
    """Each column's class; for each example and column, is that its class; and the scores."""
    actual, scores = aligned(**{"y_true": y_true, name: y_scores})
    if scores.ndim != 2:
        raise ValueError(f"{name} has one score per example, and this needs a column per class.")
    scores, width, titles = as_scores(scores, name), scores.shape[1], _titles(y_scores)
    if multilabel and actual.ndim == 2:
        classes = list(range(width)) if labels is None else label_list(labels).tolist()
        if actual.shape != scores.shape or len(classes) != width:
            raise ValueError(
                f"y_true has shape {actual.shape} and {name} has shape {scores.shape}. Multilabel "
                "data needs one column per label, the same in both and in labels=."
            )
        return classes, indicators(actual, "y_true"), scores

    found, (codes,) = encode(as_labels(one_column(actual, "y_true"), "y_true"))
    present = [label for label, size in zip(found, np.bincount(codes)) if size]
    refuse_odd_labels(present, labels)
    if labels is None:
        classes = _column_classes(present, titles, scores, name)
    else:
        classes = column_labels(labels, y_scores, name).tolist()
    if len(classes) != width:
        source = "y_true has" if labels is None else "labels lists"
        raise ValueError(
            f"{name} has {width} columns, but {source} {len(classes)} classes: {some(classes)}. "
            "Name each column's class with labels=, such as model.classes_."
        )
    column = {label: k for k, label in enumerate(classes)}
    if unlisted := [label for label in present if label not in column]:
        raise ValueError(f"y_true has {some(unlisted)}, which labels leaves out. Add a column.")
    own_column = np.array([column.get(label, -1) for label in found])[codes]
    if labels is None and not titles:
        refuse_another_order(classes, own_column, scores.argmax(axis=1), name)
    return classes, own_column[:, None] == np.arange(width), scores


def classes_in(titles: Sequence[str], classes: Collection[str]) -> dict[str, str]:
    """For titles such as p_cat and p_dog, the class in each, if just one pattern has every class.

    Other titles of that pattern are included. A pattern that is only the class fits any title.
    """
    first, known = re.escape(next(iter(classes))), set(titles)
    around = {(t[: at.start()], t[at.end() :]) for t in titles for at in re.finditer(first, t)}
    whole = [(a, b) for a, b in around if all(a + name + b in known for name in classes)]
    if len(whole) != 1:
        return {}
    pattern = re.compile("(.+)".join(map(re.escape, whole[0])))
    return {title: found[1] for title in titles if (found := pattern.fullmatch(title))}


def _loosely(name: Any) -> str:
    """The same for "Very low" and very_low, and for True and 1."""
    text = re.sub(r"_|(?<=[^\W\d])-(?=[^\W\d])", " ", spelling_of(str(name)))
    return re.sub(r"\btrue\b", "1", re.sub(r"\bfalse\b", "0", text))


def _named_after(classes: list[Any], titles: list[Any]) -> list[Any] | None:
    """Each column's class, if the titles tell. One that is not among `classes` keeps its title."""
    for spell in (str, _loosely):
        by_text, texts = {spell(name): name for name in classes}, list(map(spell, titles))
        if len(by_text) == len(classes) and (found := classes_in(texts, by_text)):
            return [by_text.get(found.get(text, ""), title) for text, title in zip(texts, titles)]
    return None


def _titles(table: Any) -> list[Any]:
    titles = list(getattr(table, "columns", []))
    return [] if titles == list(range(len(titles))) else titles  # pandas numbers them unasked


def column_labels(labels: Any, table: Any, name: str) -> Array:
    """The classes that the caller gives for a table's columns, if its titles do not deny them."""
    listed, titles = label_list(labels), _titles(table)
    named = _named_after(listed.tolist(), titles)
    if named and len(named) == len(listed) and named != listed.tolist():
        raise ValueError(
            f"{name} has its columns in another order than the classes: {some(titles)}. Move them."
        )
    return listed


def _column_classes(present: list[Any], titles: list[Any], scores: Array, name: str) -> list[Any]:
    """A table whose columns are named after the classes says which is which."""
    if found := _named_after(present, titles):
        # A further column is a class that never occurs, unless it is something like p_max.
        return found if len(found) == len(present) or sum_to_one(scores).all() else present
    if len(titles) == len(present) and isinstance(present[0], str):
        raise ValueError(
            f"The columns of {name}, {some(titles)}, are not named after the classes. Say which is "
            f"which, in their order, as in labels=[{some(present)}]."
        )
    return present


def sum_to_one(scores: Array) -> Array:
    """For each row. It may have been rounded to two decimals."""
    gaps: Array = np.abs(scores.sum(axis=1, dtype=float) - 1)
    return gaps <= min(0.0051 * scores.shape[1], MAX_ROUNDING)


def probabilities(
    y_true: Any, y_prob: Any, positive: Label | None, labels: Any = None, *, by_class: bool = True
) -> tuple[Array, Array]:
    """What happened, and the probability given to it: for one class, or with a column for each."""
    if labels is not None and positive is not None:
        raise ValueError("positive= picks one class and labels= lists all. Give only one.")
    if not (by_class and positive is None and (labels is not None or has_columns(y_prob))):
        actual, scores = one_score_each(y_true, y_prob, positive, "y_prob")
        return actual, as_probabilities(scores, "a sigmoid: 1 / (1 + np.exp(-logits))")
    _, actual, scores = class_scores(y_true, y_prob, labels, "y_prob")
    scores = as_probabilities(scores, "a softmax to each row")
    if not (whole := sum_to_one(scores)).all():
        at = first(~whole)
        raise ValueError(
            f"y_prob's row at position {at} sums to {scores[at].sum():.4g}. The probabilities of "
            "all classes sum to 1: give every class a column."
        )
    return actual, scores


def columns_of_scores(y_scores: Any, labels: Any) -> tuple[Array, Array]:
    """A table of scores without `y_true`, and its columns' classes, or else their numbers."""
    scores = as_array(y_scores, "y_scores")
    if scores.ndim != 2 or scores.shape[1] < 2:
        raise ValueError(
            f"y_scores has shape {scores.shape}, but it needs a row per example and a column per "
            "class. For a single score per example, use prlib.predict."
        )
    numbers, titles = list(range(scores.shape[1])), _titles(y_scores)
    if labels is None and _named_after([number + 1 for number in numbers], titles):
        raise ValueError(f"y_scores numbers its columns from 1: {some(titles)}. Give labels=.")
    names = column_labels(numbers if labels is None else labels, y_scores, "y_scores")
    if len(names) != scores.shape[1]:
        raise ValueError(
            f"labels has length {len(names)} and y_scores has {scores.shape[1]} columns. "
            "Give one label per column, in the same order."
        )
    return as_scores(scores, "y_scores"), names
