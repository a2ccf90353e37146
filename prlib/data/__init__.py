"""Small data sets: actual labels, with models' scores or with inputs to fit a model to."""

import csv
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

__all__ = ["Dataset", "load"]

_NAMES = (
    *("cancer", "default", "hospital", "health", "digits", "visits", "ratings"),
    *("reviews", "replies", "runs", "flights", "bank", "covid"),
)


class Dataset:
    """Columns of equal length, as numpy arrays: `data.y_true` or `data["y_true"]`.

    `data[rows]`, with a boolean mask, positions or a slice, is a Dataset of those rows.
    `print(data)` shows the first five.
    `labels` names the columns of the two-dimensional arrays, if there are any.
    """

    def __init__(self, name: str, columns: dict[str, Any], labels: list[Any]) -> None:
        self._name, self._columns, self.labels = name, columns, labels

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.lower() not in self._columns:
            raise AttributeError(f"There is no column {name!r} in {self!r}.")
        return self._columns[name.lower()]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return getattr(self, key)
        rows = {name: column[key] for name, column in self._columns.items()}
        return Dataset(self._name, rows, self.labels)

    def __len__(self) -> int:
        return int(np.size(self.y_true))

    def __dir__(self) -> list[str]:
        return [*self._columns, "labels"]

    def __repr__(self) -> str:
        return f"{self._name}: {len(self):,} rows of {', '.join(self._columns)}"

    def __str__(self) -> str:
        """With the first values of each column."""
        heads = {name: np.atleast_1d(own)[:5].tolist() for name, own in self._columns.items()}
        return "\n".join(
            [f"{self!r}".partition(" of ")[0], *(f"  {n}: {own}" for n, own in heads.items())]
        )


def load(name: str) -> Dataset:
    """Read one of the book's data sets, such as "cancer" or "hospital".

    The appendix "The data" lists them, describes the columns and credits the sources.

    >>> load("cancer")
    cancer: 569 rows of y_true, weak, strong
    """
    if name not in _NAMES:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(_NAMES)}.")
    columns, labels = _read(name)
    return Dataset(name, {key: column.copy() for key, column in columns.items()}, list(labels))


@cache
def _read(name: str) -> tuple[dict[str, Any], list[Any]]:
    """Columns headed `weak:0`, `weak:1` and so on become one two-dimensional array, `weak`."""
    header, *rows = csv.reader((files(__name__) / f"{name}.csv").read_text("utf-8").splitlines())
    groups: dict[str, dict[str, Any]] = {}
    for heading, cells in zip(header, zip(*rows)):
        key, _, label = heading.partition(":")
        groups.setdefault(key, {})[label] = _typed(cells)
    columns = {
        key: group[""] if "" in group else np.column_stack(list(group.values()))
        for key, group in groups.items()
    }
    labels = next((tuple(group) for group in groups.values() if "" not in group), ())
    return columns, _typed(labels).tolist()


def _typed(cells: tuple[str, ...]) -> Any:
    for kind, dtype in ((int, np.int64), (float, np.float64)):
        try:
            return np.array([kind(cell) for cell in cells], dtype)
        except ValueError:
            continue
    return np.array(cells)
