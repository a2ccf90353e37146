ANSWERS = {
    "1.1": "mail_error = np.float32(0.375); mail_accuracy = 1 - mail_error",
    "1.2": """
def accuracy(y_true, y_pred):
    return (y_true == y_pred).mean().round(3)
""",
    "1.3": """
def to_labels(y_score):
    return np.asarray(y_score) >= 0.5
""",
    "1.4": """
def best_class(y_scores):
    return tuple(row.index(max(row)) for row in y_scores)
""",
    "1.5": """
made_up_true = np.arange(40) < 4
made_up_pred = np.arange(40) < 2
""",
    "1.6": "lab_error, missed_cancers = 0.023, 9",
}
