"""What each outcome and each metric is called, wherever it is shown."""

from dataclasses import dataclass
from math import inf

OUTCOMES = ("tp", "fp", "fn", "tn")

# Each outcome has this colour throughout the book, and always its name beside it.
OUTCOME_COLORS = {"TP": "#0072B2", "FP": "#E69F00", "FN": "#C2478F", "TN": "#8D959D"}


@dataclass(frozen=True)
class About:
    name: str
    question: str
    why_undefined: str = "no examples"
    formula: str = ""  # as a live figure prints it
    lower_is_better: bool = False
    limits: tuple[float, float] = (0, 1)  # the least and the most that it can be


ONE_CLASS = "only one actual class"

# The properties of Counts that can be asked for by name.
OF_COUNTS = {
    "prevalence": About("prevalence", "What share of the examples is actually positive?"),
    "accuracy": About(
        "accuracy",
        "What share of the predictions is right?",
        formula="(TP + TN) / (TP + FP + FN + TN)",
    ),
    "error": About("error", "What share of the predictions is wrong?", lower_is_better=True),
    "precision": About(
        "precision",
        "Of the examples flagged, what share is positive?",
        "no predicted positives",
        "TP / (TP + FP)",
    ),
    "recall": About(
        "recall",
        "Of the actual positives, what share is flagged?",
        "no actual positives",
        "TP / (TP + FN)",
    ),
    "specificity": About(
        "specificity",
        "Of the actual negatives, what share is left alone?",
        "no actual negatives",
        "TN / (TN + FP)",
    ),
    "fpr": About(
        "false positive rate",
        "Of the actual negatives, what share is flagged?",
        "no actual negatives",
        "FP / (FP + TN)",
        lower_is_better=True,
    ),
    "npv": About(
        "negative predictive value",
        "Of the examples left alone, what share is negative?",
        "no predicted negatives",
        "TN / (TN + FN)",
    ),
    "f1": About(
        "F1",
        "Are precision and recall both high?",
        "no positives, actual or predicted",
        "2 × TP / (2 × TP + FP + FN)",
    ),
    "balanced_accuracy": About(
        "balanced accuracy",
        "What would accuracy be with classes of equal size?",
        ONE_CLASS,
        "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    ),
    "mcc": About(
        "MCC",
        "How strongly do the predictions correlate with the labels, from -1 to 1?",
        "only one actual or predicted class",
        "(TP × TN − FP × FN) / √((TP + FP) (TP + FN) (TN + FP) (TN + FN))",
        limits=(-1, 1),
    ),
    "kappa": About(
        "kappa",
        "How much of the way from chance agreement to full agreement is covered?",
        "only one class, actual or predicted",
        limits=(-1, 1),
    ),
}

METRICS = {
    **OF_COUNTS,
    "roc_auc": About(
        "AUC", "How likely is a random positive to outscore a random negative?", ONE_CLASS
    ),
    "average_precision": About(
        "average precision",
        "How precise is the model, on average, at the point where it finds a positive?",
        "no actual positives",
    ),
    "brier_score": About(
        "Brier score",
        "How far are the probabilities from what happened? Lower is better.",
        lower_is_better=True,
        limits=(0, 2),
    ),
    "log_loss": About(
        "log loss",
        "How surprised is the model by what happened? Lower is better.",
        lower_is_better=True,
        limits=(0, inf),
    ),
    "flag_rate": About("flag rate", "What share of the examples is flagged?"),
    "lr_positive": About(
        "likelihood ratio +",
        "By what factor does a flag change the odds?",
        "nothing is flagged, or one class is absent",
        limits=(0, inf),
    ),
    "lr_negative": About(
        "likelihood ratio -",
        "By what factor does no flag change the odds?",
        "everything is flagged, or one class is absent",
        limits=(0, inf),
        lower_is_better=True,
    ),
    "cost": About(
        "cost per 100",
        "What do the mistakes in 100 examples cost?",
        lower_is_better=True,
        limits=(0, inf),
    ),
    "macro_recall": About(
        "macro recall", "What share of a class is found, on average over the classes?"
    ),
    "macro_f1": About(
        "macro-F1", "Are precision and recall both high, on average over the classes?"
    ),
    "macro_auc": About(
        "macro AUC",
        "How well does each class's score set it apart from the rest, on average?",
        ONE_CLASS,
    ),
}


def name_of(metric: str) -> str:
    return METRICS[metric].name if metric in METRICS else metric
