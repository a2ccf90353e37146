"""The lesson's code. Start with `_counts.py`: nearly everything else ends up there."""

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
