"""prlib's metrics in scikit-learn's searches. Nothing here imports scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from prlib._inputs import Label, as_array, as_labels, is_positive
from prlib._show.names import METRICS
from prlib.metrics import (
    accuracy,
    average_precision,
    brier_score,
    f1,
    log_loss,
    precision,
    recall,
    roc_auc,
    top_k_accuracy,
)
from prlib.metrics._known_metrics import function_for

_OF_PREDICTIONS = (accuracy, precision, recall, f1)
_OF_SCORES = (roc_auc, average_precision, top_k_accuracy)
_OF_PROBABILITIES = (brier_score, log_loss)


def scorer(
    metric: Callable[..., float] | str, *, positive: Label | None = None, **options: Any
) -> Callable[..., float]:
    """A function of `(estimator, X, y)`, for the `scoring=` of scikit-learn (chapter 13).

    `metric` is one of prlib's, or a property of Counts such as "mcc". It gets the model's
    predictions, or the scores of the `positive` class, as it needs. A search takes the highest
    value for the best, so the sign of a loss, "error" or "fpr" is reversed.

    >>> class Model:
    ...     classes_ = ["fraud", "ok"]
    ...     def predict_proba(self, X):
    ...         return [[x, 1 - x] for x in X]
    >>> scorer(roc_auc, positive="fraud")(Model(), [0.9, 0.2], ["fraud", "ok"])
    1.0
    """
    if callable(metric) and metric not in (*_OF_PREDICTIONS, *_OF_SCORES, *_OF_PROBABILITIES):
        raise ValueError(
            "scorer cannot tell whether this metric takes predictions or scores. Give one of "
            "prlib's, or write a function of (estimator, X, y) and pass that as scoring=."
        )
    function_for(metric)
    return partial(_score, metric, positive, options)


def _score(
    metric: Any,
    positive: Label | None,
    options: dict[str, Any],
    estimator: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
) -> float:
    options = {**options, "sample_weight": sample_weight}
    if isinstance(metric, str) or metric in _OF_PREDICTIONS:
        output = estimator.predict(X)
        if positive is not None and metric is not accuracy:
            options["positive"] = positive
        if "average" not in options and np.ndim(y) == 1:  # a fold may lack one of them
            options.setdefault("labels", estimator.classes_)
    else:
        output, named = _scores(metric, positive, options, estimator, X)
        options |= named
    value = function_for(metric)(y, output, **options)
    is_a_loss = (
        METRICS[metric].lower_is_better if isinstance(metric, str) else metric in _OF_PROBABILITIES
    )
    return float(-value if is_a_loss else value)


def _scores(
    metric: Any, positive: Label | None, options: dict[str, Any], estimator: Any, X: Any
) -> tuple[Any, dict[str, Any]]:
    """The model's scores, and the option that says whose they are."""
    if metric in _OF_PROBABILITIES or hasattr(estimator, "predict_proba"):
        scores = np.asarray(estimator.predict_proba(X))
    else:
        scores = np.asarray(estimator.decision_function(X))
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    classes = as_labels(as_array(estimator.classes_, "classes_"), "classes_")
    if positive is None and (metric not in (roc_auc, average_precision) or options.get("average")):
        return scores, {"labels": classes}
    is_chosen = is_positive(positive, classes, "the model's classes", classes)
    return scores[:, is_chosen.argmax()], {"positive": classes[is_chosen.argmax()]}
