"""The lesson's code, in the order to read it. Each function first hands its input to `_inputs`.

_counts, _confusion, _classification   the four outcomes and their metrics
_averages                              many classes
_predictions, _ranking, _curves        thresholds, AUC and average precision
_calibration                           probabilities
_intervals, _auc_intervals             intervals from counts, and for AUC
_comparisons, _bootstrap               two models, and any metric
_sample, _spread, _spread_of_*         how a default interval is made
"""

from ._auc_intervals import auc_interval
from ._bootstrap import compare, interval
from ._calibration import CalibrationBins, brier_score, calibration_bins, log_loss
from ._classification import accuracy, f1, precision, recall, top_k_accuracy
from ._comparisons import Comparison, compare_auc, mcnemar
from ._confusion import ConfusionMatrix, confusion_counts, confusion_matrix
from ._counts import Counts
from ._curves import OperatingPoint, Sweep, average_precision, roc_auc, sweep
from ._intervals import Interval, bootstrap_interval, wilson_interval
from ._predictions import evaluate, predict, predict_class

__all__ = [
    "CalibrationBins",
    "Comparison",
    "ConfusionMatrix",
    "Counts",
    "Interval",
    "OperatingPoint",
    "Sweep",
    "accuracy",
    "auc_interval",
    "average_precision",
    "bootstrap_interval",
    "brier_score",
    "calibration_bins",
    "compare",
    "compare_auc",
    "confusion_counts",
    "confusion_matrix",
    "evaluate",
    "f1",
    "interval",
    "log_loss",
    "mcnemar",
    "precision",
    "predict",
    "predict_class",
    "recall",
    "roc_auc",
    "sweep",
    "top_k_accuracy",
    "wilson_interval",
]
