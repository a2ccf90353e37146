ANSWERS = {
    "6.1": "point_fpr, point_tpr = 0.333, np.float32(0.75)",
    "6.2": "auc_meaning = 'C'",
    "6.3": """
def auc_of_grades(positives, negatives):
    fpr = np.append(0, negatives[::-1].cumsum()) / negatives.sum()
    tpr = np.append(0, positives[::-1].cumsum()) / positives.sum()
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2).round(3)
""",
    "6.4": """
def roc_curve(y_true, y_score):
    flagged = y_score >= np.append(np.inf, np.unique(y_score)[::-1])[:, None]
    return np.column_stack([flagged[:, y_true == label].mean(axis=1) for label in (0, 1)])
""",
    "6.5": """
shared_true = np.arange(8) < 4
score_a = np.array([5, 5, 5, 5, 5, 2, 2, 2])
score_b = np.array([9, 3, 3, 3, 3, 3, 3, 3])
""",
    "6.6": "ward_auc, ward_recall = 0.672, 134 / 524",
}
