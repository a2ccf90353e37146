"""One table type that prints as aligned text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from math import isnan
from typing import Any

import numpy as np

OUTCOMES = ("tp", "fp", "fn", "tn")

# Every metric that can be asked for by name, and why it may be 0/0.
WHY_UNDEFINED = {
    "prevalence": "no examples",
    "accuracy": "no examples",
    "error": "no examples",
    "precision": "no predicted positives",
    "recall": "no actual positives",
    "specificity": "no actual negatives",
    "fpr": "no actual negatives",
    "npv": "no predicted negatives",
    "f1": "no positives, actual or predicted",
    "balanced_accuracy": "only one actual class",
    "mcc": "only one actual or predicted class",
}

# Each outcome has this colour throughout the book, and always its name beside it.
OUTCOME_COLORS = {"TP": "#0072B2", "FP": "#E69F00", "FN": "#C2478F", "TN": "#8D959D"}


def number(value: float, digits: int = 3) -> str:
    return "undefined" if isnan(value) else f"{value:.{digits}f}"


def digits_to_part(low: float, high: float, digits: int = 3) -> int:
    """Enough decimals that a narrow interval does not print as a single point."""
    return next((d for d in range(digits, 10) if round(low, d) != round(high, d)), digits)


def brief(array: np.ndarray) -> str:
    """An array on one line, shortened if it is long."""
    return np.array2string(array, separator=", ", threshold=12, max_line_width=10_000)


def _tint(cell: str) -> str:
    color = OUTCOME_COLORS[cell[:2]]
    red, green, blue = (int(color[i : i + 2], 16) for i in (1, 3, 5))
    return f' style="background-color: rgba({red}, {green}, {blue}, 0.3)"'


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under a header. The first cell of a row is its name."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = field(default=())
    outcomes: bool = False  # the cells start with TP, FP, FN or TN and take its colour

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines)]
        text = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for name, *cells in lines
        ]
        return "\n".join([*text, *self.notes])

    def _repr_html_(self) -> str:
        head = "".join(
            f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in self.header
        )
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>'
            + "".join(f"<td{_tint(c) if self.outcomes else ''}>{escape(c)}</td>" for c in cells)
            + "</tr>"
            for name, *cells in self.rows
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        # The last two classes stop MathJax from reading a label such as "$5 to $9" as a formula.
        return (
            '<div class="prlib-table tex2jax_ignore mathjax_ignore">'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}</div>"
        )


class Tabular:
    """A result that prints, and shows in a notebook, as its `_table()`."""

    def _table(self) -> Table:
        raise NotImplementedError

    def __str__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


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


def entries_table(title: str, names: Any, counts: Any) -> Table:
    """Counts of arrays with an entry in each row; of many, only the first and last few."""
    size = len(names)
    shown = range(size) if size <= 12 else [*range(5), *range(size - 5, size)]
    rows = [
        [str(names[i]), *(f"{getattr(counts, name).flat[i]:,}" for name in OUTCOMES)] for i in shown
    ]
    if size > 12:
        rows.insert(5, [f"({size - 10:,} more)", "", "", "", ""])
    return Table([title, *map(str.upper, OUTCOMES)], rows)
