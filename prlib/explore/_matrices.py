"""Explorers in which the reader edits a confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prlib.metrics import ConfusionMatrix, Counts
from prlib.metrics._averages import pooled
from prlib.metrics._display import OUTCOMES, WHY_UNDEFINED, number

from ._page import Explorer, bar, count_slots, escape, metric_name, render

_MAX_COUNT = 10**9
_MAX_CLASSES = 5

_FORMULAS = {
    "accuracy": "(TP + TN) / (TP + FP + FN + TN)",
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "f1": "2 × TP / (2 × TP + FP + FN)",
    "fpr": "FP / (FP + TN)",
    "npv": "TN / (TN + FN)",
    "balanced_accuracy": "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    "mcc": "(TP × TN − FP × FN) / √((TP + FP) (TP + FN) (TN + FP) (TN + FN))",
}


def _count_input(name: str, value: int, label: str) -> str:
    if value > _MAX_COUNT:
        raise ValueError(f"A count of {value:,} is more than an explorer takes, {_MAX_COUNT:,}.")
    return (
        f'<input type="number" name="{name}" value="{value}" min="0" max="{_MAX_COUNT}" '
        f'required inputmode="numeric" aria-label="{escape(label)}">'
    )


def counts(counts: Counts, *, metrics: Sequence[str] = tuple(_FORMULAS)) -> Explorer:
    """Edit the four counts, see which of them each of `metrics` uses, and switch the layout."""
    if not isinstance(counts, Counts) or np.ndim(counts.tp):
        raise ValueError("counts must be single Counts, such as confusion_counts(y_true, y_pred).")
    if not metrics or not set(metrics) <= _FORMULAS.keys():
        raise ValueError(f"metrics must be a list of some of {', '.join(_FORMULAS)}.")
    chosen = "precision" if "precision" in metrics else metrics[0]
    values: dict[str, Any] = count_slots(counts, metrics)
    worked = formula = _FORMULAS[chosen]
    parts = {}
    for name in OUTCOMES:
        worked = worked.replace(name.upper(), values[name])
        values[f"{name}_role"] = "used" if name.upper() in formula else "not used"
        parts[name] = _count_input(name, getattr(counts, name), name.upper())
    for metric in metrics:
        values[f"{metric}_pressed"] = str(metric == chosen).lower()
    why = f" ({WHY_UNDEFINED[chosen]})" * (values[chosen] == "undefined")
    values |= {
        "formula": f"{metric_name(chosen)} = {formula}",
        "worked": f"= {worked} = {values[chosen]}{why}",
        "layout": "actual positive",
    }
    parts["metrics"] = "".join(
        f'<button type="button" value="{metric}" aria-pressed="{{{{{metric}_pressed}}}}">'
        f"{metric_name(metric)} <b>{{{{{metric}}}}}</b></button>"
        for metric in metrics
    )
    model = {
        "chosen": chosen,
        "metrics": {m: [metric_name(m), _FORMULAS[m], WHY_UNDEFINED[m]] for m in metrics},
    }
    return render("counts", "Edit the four counts", values, model, parts)


def averages(matrix: ConfusionMatrix) -> Explorer:
    """Edit a matrix of up to five classes, and compare macro, weighted and micro averages."""
    if not isinstance(matrix, ConfusionMatrix) or not 2 <= len(matrix.labels) <= _MAX_CLASSES:
        raise ValueError(f"matrix must be a confusion_matrix(...) of 2 to {_MAX_CLASSES} classes.")
    labels, per_class = [str(label)[:60] for label in matrix.labels], matrix.per_class
    support = per_class.tp + per_class.fn
    metrics = ("precision", "recall", "f1")
    values: dict[str, Any] = {"note": ""}
    for metric in metrics:
        each = getattr(per_class, metric)
        kept = ~np.isnan(each)
        weights = support[kept] if support[kept].any() else None
        results = {
            **{f"class{i}": value for i, value in enumerate(each)},
            "macro": each[kept].mean() if kept.any() else np.nan,
            "weighted": np.average(each[kept], weights=weights) if kept.any() else np.nan,
            "micro": getattr(pooled(per_class), metric),
        }
        for row, value in results.items():
            values |= {f"{row}_{metric}": number(value), f"{row}_{metric}_bar": bar(value)}
        if not kept.all():
            values["note"] = "An undefined class is left out of the macro and weighted averages."

    def results_row(key: str, name: str) -> str:
        cells = "".join(
            f"<td><span>{{{{{key}_{m}}}}}</span>"
            f'<i class="bar" style="{{{{{key}_{m}_bar}}}}"></i></td>'
            for m in metrics
        )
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
