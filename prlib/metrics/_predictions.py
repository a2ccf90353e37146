"""From scores to predictions, and from a model and its data to counts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import (
    Array,
    as_threshold,
    batch_labels,
    columns_of_scores,
    pairs_in,
    scores_alone,
)

from ._confusion import confusion_counts
from ._counts import Counts


def predict(y_score: ArrayLike, threshold: float | None = None) -> Array:
    """Which examples are flagged? Those with score >= threshold. (chapters 1 and 5)

    The threshold is 0.5 for probabilities; other scores need one.
    Multilabel scores, with a column for each label, keep their shape. The answer has no index.

    >>> predict([0.2, 0.5, 0.9]).tolist()
    [False, True, True]
    """
    scores = scores_alone(y_score)
    return scores >= as_threshold(threshold, scores, y_score)


def predict_class(y_scores: ArrayLike, labels: ArrayLike | None = None) -> Array:
    """Which class has the highest score in each row? The first wins a tie. (chapter 1)

    The answer is a column number, or that column's entry in `labels`.

    >>> predict_class([[0.2, 0.8], [0.5, 0.5]], labels=["cat", "dog"]).tolist()
    ['dog', 'cat']
    """
    scores, names = columns_of_scores(y_scores, labels)
    return names[scores.argmax(axis=1)]


def evaluate(
    model: Callable[[Any], Any],
    data: Any,
    *,
    threshold: float | None = None,
    keys: tuple[Any, Any] | None = None,
) -> Counts:
    """How often does each outcome happen when `model` scores `data`? (chapter 3)

    `data` yields `(x, y)` pairs, or dicts whose `keys` are such as `("features", "label")`:
    single examples or batches. `model(x)` returns one score per example, which is cut as `predict`
    cuts it; no sigmoid is applied. Labels are booleans, 0/1 or -1/1.

    >>> evaluate(lambda x: x / 10, [(9, 1), (6, 0), (2, 0)])
    Counts(tp=1, fp=1, fn=0, tn=1)
    """
    total = Counts(tp=0, fp=0, fn=0, tn=0)
    seen: set[Any] = set()
    for position, (x, y) in enumerate(pairs_in(data, keys)):
        output = model(x)
        try:
            flagged = np.atleast_1d(predict(output, threshold))
            total += confusion_counts(batch_labels(y, flagged, seen), flagged)
        except ValueError as error:
            raise ValueError(f"In the item at position {position} of data: {error}") from None
    if total.n == 0:
        raise ValueError("data is empty. If it is a generator, it may have been used up already.")
    return total
