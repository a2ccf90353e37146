"""Explorers in which the reader edits a confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prlib._show.names import METRICS, OUTCOMES
from prlib._show.table import number
from prlib.metrics import ConfusionMatrix, Counts
from prlib.metrics._averages import class_mean, pooled

from ._page import Explorer, bar, count_slots, escape, render, slot

_MAX_COUNT = 10**9
_MAX_CLASSES = 5

_OFFERED = (
    "accuracy",
    "precision",
    "recall",
    "specificity",
    "f1",
    "fpr",
    "npv",
    "balanced_accuracy",
    "mcc",
)


def _count_input(name: str, value: int, label: str) -> str:
    if isinstance(value, float):
        raise ValueError("This figure edits whole counts, and these are sums of weights.")
    if value > _MAX_COUNT:
        raise ValueError(f"A count of {value:,} is more than an explorer takes, {_MAX_COUNT:,}.")
    return (
        f'<input type="number" name="{name}" value="{value}" min="0" max="{_MAX_COUNT}" '
        f'required inputmode="numeric" aria-label="{escape(label)}">'
    )


def counts(counts: Counts, *, metrics: Sequence[str] = _OFFERED) -> Explorer:
    """Edit the four counts, see which of them each of `metrics` uses, and switch the layout."""
    if not isinstance(counts, Counts) or np.ndim(counts.tp):
        raise ValueError("counts must be single Counts, such as confusion_counts(y_true, y_pred).")
    if not metrics or not set(metrics) <= set(_OFFERED):
        raise ValueError(f"metrics must be a list of some of {', '.join(_OFFERED)}.")
    chosen = "precision" if "precision" in metrics else metrics[0]
    values: dict[str, Any] = count_slots(counts, metrics)
    worked = formula = METRICS[chosen].formula
    parts = {}
    for name in OUTCOMES:
        worked = worked.replace(name.upper(), values[name])
        values[f"{name}_role"] = "used" if name.upper() in formula else "not used"
        parts[name] = _count_input(name, getattr(counts, name), name.upper())
    worked = f"= {worked} = {values[chosen]}"
    if values[chosen] == "undefined":
        worked += f" ({METRICS[chosen].why_undefined})"
    values |= {
        "formula": f"{METRICS[chosen].name} = {formula}",
        "worked": worked,
        "layout": "actual positive",
    }
    parts["metrics"], described = "", {}
    for metric in metrics:
        about = METRICS[metric]
        described[metric] = [about.name, about.formula, about.why_undefined]
        values[f"{metric}_pressed"] = str(metric == chosen).lower()
        pressed = slot(f"{metric}_pressed")
        parts["metrics"] += (
            f'<button type="button" value="{metric}" aria-pressed="{pressed}">'
            f"{about.name} <b>{slot(metric)}</b></button>"
        )
    model = {"chosen": chosen, "metrics": described}
    return render("counts", "Edit the four counts", values, model, parts)


def averages(matrix: ConfusionMatrix) -> Explorer:
    """Edit a matrix of up to five classes, and compare macro, weighted and micro averages."""
    if not isinstance(matrix, ConfusionMatrix) or not 2 <= len(matrix.labels) <= _MAX_CLASSES:
        raise ValueError(f"matrix must be a confusion_matrix(...) of 2 to {_MAX_CLASSES} classes.")
    labels, per_class = [str(label)[:60] for label in matrix.labels], matrix.per_class
    metrics = ("precision", "recall", "f1")
    values: dict[str, Any] = {"note": ""}
    for metric in metrics:
        each = getattr(per_class, metric)
        results = {
            **{f"class{i}": value for i, value in enumerate(each)},
            "macro": class_mean(each, per_class, by_size=False),
            "weighted": class_mean(each, per_class, by_size=True),
            "micro": getattr(pooled(per_class), metric),
        }
        for row, value in results.items():
            values |= {f"{row}_{metric}": number(value), f"{row}_{metric}_bar": bar(value)}
        if np.isnan(results["macro"]):
            values["note"] = "An average over an undefined value is undefined too."

    def results_row(key: str, name: str) -> str:
        cells = ""
        for metric in metrics:
            value, width = slot(f"{key}_{metric}"), slot(f"{key}_{metric}_bar")
            cells += f'<td><span>{value}</span><i class="bar" style="{width}"></i></td>'
        return f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>'

    def inputs_row(i: int) -> str:
        cells = (
            _count_input(f"cell{i}_{j}", count, f"actual {labels[i]}, predicted {labels[j]}")
            for j, count in enumerate(matrix.table[i])
        )
        return (
            f'<tr><th scope="row">{escape(labels[i])}</th><td>{"</td><td>".join(cells)}</td></tr>'
        )

    parts = {
        "columns": "".join(f'<th scope="col">{escape(label)}</th>' for label in labels),
        "inputs": "".join(map(inputs_row, range(len(labels)))),
        "classes": "".join(results_row(f"class{i}", label) for i, label in enumerate(labels)),
        "averages": "".join(results_row(name, name) for name in ("macro", "weighted", "micro")),
    }
    model = {"size": len(labels)}
    return render("averages", "Edit the matrix and compare the averages", values, model, parts)
