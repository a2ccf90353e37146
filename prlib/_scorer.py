"""prlib's metrics in scikit-learn's searches. Nothing here imports scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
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
    if "sample_weight" in options:
        raise ValueError("Each fold has weights of its own, so give sample_weight= to the search.")
    function_for(metric, options)
    return _Scorer(metric, positive, options)


@dataclass(frozen=True, eq=False)
class _Scorer:
    metric: Any
    positive: Label | None
    options: dict[str, Any]

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        is_named = isinstance(self.metric, str)
        asking = self._predictions if is_named or self.metric in _OF_PREDICTIONS else self._scores
        y_true, output, options = asking(estimator, X, y)
        options |= self.options | {"sample_weight": sample_weight}
        value = function_for(self.metric, options)(y_true, output, **options)
        is_a_loss = (
            METRICS[self.metric].lower_is_better if is_named else self.metric in _OF_PROBABILITIES
        )
        return float(-value if is_a_loss else value)

    def _accept_sample_weight(self) -> bool:
        """A search with several scorers asks each this."""
        return True

    def _predictions(self, estimator: Any, X: Any, y: Any) -> tuple[Any, Any, dict[str, Any]]:
        predicted, options = np.asarray(estimator.predict(X)), {}
        if self.positive is not None and self.metric is not accuracy:
            options["positive"] = self.positive
        if "average" not in self.options and np.ndim(y) == 1:  # a fold may lack one of them
            options["labels"] = estimator.classes_
        return y, 1 * predicted if predicted.dtype == bool else predicted, options

    def _scores(self, estimator: Any, X: Any, y: Any) -> tuple[Any, Any, dict[str, Any]]:
        if self.metric in _OF_PROBABILITIES or hasattr(estimator, "predict_proba"):
            scores = np.asarray(estimator.predict_proba(X))
        else:
            scores = np.asarray(estimator.decision_function(X))
            scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        classes = as_labels(as_array(estimator.classes_, "classes_"), "classes_")
        is_of_one = self.metric in (roc_auc, average_precision) and "average" not in self.options
        if self.positive is None and not is_of_one:
            return y, scores, {"labels": classes}
        column = is_positive(self.positive, classes, "the model's classes", classes).argmax()
        return as_array(y, "y") == classes[column], scores[:, column], {}
