"""From scores to predictions, and from a model and its data to counts."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, as_array, as_scores, as_threshold, column_labels

from ._confusion import confusion_counts
from ._counts import Counts


def predict(y_score: ArrayLike, threshold: float = 0.5) -> Array:
    """Which examples are flagged? Those with score >= threshold. (chapters 1 and 5)

    Multilabel scores, with a column for each label, keep their shape.

    >>> predict([0.2, 0.5, 0.9]).tolist()
    [False, True, True]
    """
    scores = as_scores(as_array(y_score, "y_score"), "y_score")
    if scores.shape[1:] == (1,):
        scores = scores[:, 0]
    if scores.shape[1:] == (2,) and np.allclose(scores.sum(axis=1, dtype=float), 1):
        raise ValueError(
            "y_score has two columns that sum to 1, as predict_proba returns. "
            "Pass the positive class's column, y_score[:, 1]."
        )
    return scores >= as_threshold(threshold, scores, y_score)


def predict_class(y_scores: ArrayLike, labels: ArrayLike | None = None) -> Array:
    """Which class has the highest score in each row? The first wins a tie. (chapter 1)

    The answer is a column number, or that column's entry in `labels`.

    >>> predict_class([[0.2, 0.8], [0.5, 0.5]], labels=["cat", "dog"]).tolist()
    ['dog', 'cat']
    """
    scores = as_array(y_scores, "y_scores")
    if scores.ndim != 2 or scores.shape[1] < 2:
        raise ValueError(
            f"y_scores has shape {scores.shape}, but it needs a row per example and a column per "
            "class. For a single score per example, use prlib.predict."
        )
    winners = as_scores(scores, "y_scores").argmax(axis=1)
    if labels is None:
        return winners
    names = column_labels(labels, y_scores, "y_scores")
    if len(names) != scores.shape[1]:
        raise ValueError(
            f"labels has length {len(names)} and y_scores has {scores.shape[1]} columns. "
            "Give one label per column, in the same order."
        )
    return names[winners]


def evaluate(
    model: Callable[[Any], Any],
    data: Any,
    *,
    threshold: float = 0.5,
    keys: tuple[Any, Any] | None = None,
) -> Counts:
    """How often does each outcome happen when `model` scores `data`? (chapter 3)

    `data` yields `(x, y)` pairs, or dicts whose `keys` are such as `("features", "label")`:
    single examples or batches. `model(x)` returns one score per example, which is compared with
    `threshold` as it is; no sigmoid is applied. Labels are booleans, 0/1 or -1/1.

    >>> evaluate(lambda x: x / 10, [(9, 1), (6, 0), (2, 0)])
    Counts(tp=1, fp=1, fn=0, tn=1)
    """
    total = Counts(tp=0, fp=0, fn=0, tn=0)
    seen: set[Any] = set()
    for position, item in enumerate(_items(data)):
        x, y = _unpack(item, keys, position)
        output = model(x)
        try:
            flagged = np.atleast_1d(predict(output, threshold))
            labels = np.atleast_1d(as_array(y, "y_true"))
            if flagged.size != labels.size:
                raise ValueError(
                    f"the model's output has shape {flagged.shape} for {labels.size} label(s). "
                    "Return one score per example, such as output[..., 1] of two columns."
                )
            seen.update(labels.ravel().tolist())
            if not (seen <= {0, 1} or seen <= {-1, 1}):
                found = sorted(seen, key=str)[:8]
                raise ValueError(f"the labels must be booleans, 0/1 or -1/1, not {found}.")
            total += confusion_counts(labels, flagged)
        except ValueError as error:
            raise ValueError(f"In the item at position {position} of data: {error}") from None
    if total.n == 0:
        raise ValueError("data is empty. If it is a generator, it may have been used up already.")
    return total


def _items(data: Any) -> Iterator[Any]:
    if hasattr(data, "__iter__"):
        return iter(data)
    if hasattr(data, "__len__") and hasattr(data, "__getitem__"):
        return (data[i] for i in range(len(data)))  # a PyTorch Dataset need not raise IndexError
    raise ValueError(f"data must yield examples or batches; a {type(data).__name__} does not.")


def _unpack(item: Any, keys: tuple[Any, Any] | None, position: int) -> tuple[Any, Any]:
    where = f"The item at position {position} of data"
    if isinstance(item, Mapping):
        if keys is None or len(keys) != 2 or not all(key in item for key in keys):
            raise ValueError(
                f"{where} is a dict with keys {list(item)}, and keys={keys!r}. "
                'Name the input and the label, as in keys=("features", "label").'
            )
        return item[keys[0]], item[keys[1]]
    if keys is not None:
        raise ValueError(f"{where} is not a dict. Leave out keys= for (x, y) pairs.")
    if not isinstance(item, tuple | list) or len(item) != 2:
        raise ValueError(f"{where} is not an (x, y) pair. For two arrays, pass zip(X, y).")
    return item[0], item[1]
