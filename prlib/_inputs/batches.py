"""The examples or batches that `evaluate` is given."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .arrays import Array, as_array


def pairs_in(data: Any, keys: tuple[Any, Any] | None) -> Iterator[tuple[Any, Any]]:
    return (_unpack(item, keys, position) for position, item in enumerate(_items(data)))


def batch_labels(y: Any, flagged: Array, seen: set[Any]) -> Array:
    """`seen` gathers the labels of all batches, since each alone may look like two classes."""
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
    return labels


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
