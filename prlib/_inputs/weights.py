"""How much each example counts, and which examples belong together."""

from typing import Any

import numpy as np

from .arrays import Array, aligned, first, is_missing, missing
from .classes import encode
from .labels import as_labels
from .scores import as_scores


def weighted(sample_weight: Any, y_true: Any, *arrays: Array) -> tuple[Any, ...]:
    """The arrays and then the weights, which may be None. A row of weight zero is dropped."""
    if sample_weight is None:
        return *arrays, None
    weights = aligned(y_true=y_true, sample_weight=sample_weight)[1]
    if weights.ndim != 1:
        raise ValueError(f"sample_weight has shape {weights.shape}. Give one weight per example.")
    weights = as_scores(weights, "sample_weight", "weights").astype(float, copy=False)
    lightest, heaviest = weights.min(), weights.max()
    if lightest < 0:
        at = first(weights < 0)
        raise ValueError(f"sample_weight has {weights[at]} at position {at}. Give 0 or more.")
    if heaviest == 0:
        raise ValueError("sample_weight is 0 everywhere. At least one example must count.")
    if not 1e-60 < heaviest < 1e60:  # a product of four counts must fit in a float
        raise ValueError(f"sample_weight goes up to {heaviest}. Divide it by its largest value.")
    if lightest == 0:
        return tuple(array[weights > 0] for array in (*arrays, weights))
    return *arrays, weights


def grouped(values: Any, y_true: Any, name: str) -> tuple[list[Any], Array]:
    """The groups' names, and each example's position among them. Some may never occur."""
    array = aligned(**{"y_true": y_true, name: values})[1]
    mend = "Give each example the name of its group; put a measurement such as age into bands."
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}. {mend}")
    if array.dtype.kind == "M" or hasattr(array[0], "left") or hasattr(array[0], "year"):
        array = array.astype(str if array.dtype.kind == "M" else object)  # dates, or pd.cut's bands
        for position, value in enumerate(array.tolist()):
            if is_missing(value) or value == "NaT":
                raise missing(name, position)
    else:
        array = as_labels(array, name, hint=mend)
    if array.dtype.kind in "iu":
        names, codes = np.unique(array, return_inverse=True)
        return names.tolist(), codes
    listed, (codes,) = encode(array)
    return listed, codes


def designed(y_true: Any, sample_weight: Any, clusters: Any, *arrays: Array) -> tuple[Any, ...]:
    """As `weighted`, and then the clusters, which may be None, numbered from 0 without gaps."""
    if clusters is None:
        return *weighted(sample_weight, y_true, *arrays), None
    codes = grouped(clusters, y_true, "clusters")[1]
    *kept, codes, weights = weighted(sample_weight, y_true, *arrays, codes)
    return *kept, weights, (np.bincount(codes) > 0).cumsum()[codes] - 1
