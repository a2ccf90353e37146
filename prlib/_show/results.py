"""The view of each kind of result. `self` is the class of `prlib.metrics` that inherits it."""

from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np

from .names import METRICS, OUTCOMES
from .table import Table, Tabular, WithDetails, amount, digits_to_part, exactly, number

MAX_CLASSES_SHOWN = 30


def outcome_grid(rows: str, positive_first: bool) -> tuple[list[str], list[str], list[list[str]]]:
    """The row names, the column names and the outcome in each cell of a 2 × 2 layout."""
    if rows not in ("actual", "predicted"):
        raise ValueError(f'rows must be "actual" or "predicted", not {rows!r}.')
    columns = "predicted" if rows == "actual" else "actual"
    cells = [["TP", "FN"], ["FP", "TN"]] if rows == "actual" else [["TP", "FP"], ["FN", "TN"]]
    step = 1 if positive_first else -1
    classes = ["positive", "negative"][::step]
    return (
        [f"{rows} {name}" for name in classes],
        [f"{columns} {name}" for name in classes],
        [row[::step] for row in cells[::step]],
    )


def layout_table(counts: Any, rows: str, positive_first: bool) -> Table:
    if np.ndim(counts.tp):
        raise ValueError("These Counts hold arrays. Pick one entry first, as in counts[0].")
    row_names, column_names, grid = outcome_grid(rows, positive_first)
    cells = [[f"{name} {amount(getattr(counts, name.lower()))}" for name in row] for row in grid]
    notes = [
        f"{name} is undefined: {METRICS[name].why_undefined}"
        for name in ("precision", "recall", "specificity", "npv")
        if isnan(getattr(counts, name))
    ]
    body = [[name, *row] for name, row in zip(row_names, cells)]
    return Table(["", *column_names], body, notes, outcomes=True)


def _entries_table(title: str, names: Any, counts: Any) -> Table:
    """Counts of arrays with an entry in each row; of many, only the first and last few."""

    def row(i: int) -> list[str]:
        return [str(names[i]), *(amount(getattr(counts, name).flat[i]) for name in OUTCOMES)]

    size, header = len(names), [title, *map(str.upper, OUTCOMES)]
    if size <= 12:
        return Table(header, [row(i) for i in range(size)])
    gap = [f"({size - 10:,} more)", "", "", "", ""]
    return Table(header, [*map(row, range(5)), gap, *map(row, range(size - 5, size))])


def _class_table(counts: Any) -> Table:
    shown = ("precision", "recall", "f1")
    columns = [map(amount, getattr(counts, name)) for name in OUTCOMES]
    columns += [map(number, getattr(counts, name)) for name in shown]
    header = ["class", *map(str.upper, OUTCOMES), *(METRICS[name].name for name in shown)]
    return Table(header, list(zip(map(str, counts._details), *columns)))


def _on_one_line(count: Any) -> str:
    if np.ndim(count) == 0:
        return str(count)
    return np.array2string(count, separator=", ", threshold=12, max_line_width=10_000)


class CountsView(Tabular, WithDetails):
    """Its details, if any, are the names of the classes."""

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_on_one_line(getattr(self, name))}" for name in OUTCOMES)
        return f"Counts({fields})"

    def _table(self: Any) -> Table:
        if np.ndim(self.tp) == 0:
            return self.layout()
        if self._details:
            return _class_table(self)
        return _entries_table("entry", range(self.tp.size), self)


class OperatingPointView(Tabular):
    def _table(self: Any) -> Table:
        table = self.counts.layout()
        return replace(table, header=[f"threshold {exactly(self.threshold)}", *table.header[1:]])


class SweepView(Tabular):
    def _table(self: Any) -> Table:
        return _entries_table("threshold", self.thresholds, self.counts)


class ConfusionMatrixView(Tabular):
    def _table(self: Any) -> Table:
        most = MAX_CLASSES_SHOWN
        labels = [str(label) for label in self.labels[:most]]
        rows = [
            [label, *(amount(count) for count in row[:most])]
            for label, row in zip(labels, self.table)
        ]
        notes = []
        if len(self.labels) > most:
            notes.append(f"The first {most} of {len(self.labels):,} classes; .table has them all.")
        return Table(["actual \\ predicted", *labels], rows, notes)


class CalibrationBinsView(Tabular):
    def _table(self: Any) -> Table:
        rows = [
            [f"{low:.3g} to {high:.3g}", amount(size), number(mean), number(observed)]
            for low, high, size, mean, observed in zip(
                self.edges, self.edges[1:], self.size, self.mean_probability, self.observed
            )
        ]
        return Table(["bin", "size", "mean probability", "observed"], rows)


class IntervalView:
    def __repr__(self: Any) -> str:
        digits = digits_to_part(self.low, self.high)
        estimate, low, high = (number(x, digits) for x in (self.estimate, self.low, self.high))
        span = f"{self.level * 100:g}% interval {low} to {high}"
        return f"{estimate} ({self.note if isnan(self.low) else span})"


class ComparisonView:
    def __repr__(self: Any) -> str:
        difference = f"difference {number(self.difference, 4)}"
        if isnan(self.p_value):
            return f"{difference} ({self.note})"
        p = "p < 0.0001" if self.p_value < 0.0001 else f"p = {self.p_value:.4f}"
        if isnan(self.low):
            return f"{difference} ({self.note}), {p}"
        span = f"{self.level * 100:g}% interval {self.low:.4f} to {self.high:.4f}"
        return f"{difference} ({span}), {p}"
