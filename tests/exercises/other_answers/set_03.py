ANSWERS = {
    "3.1": "weld_precision, weld_recall, weld_specificity, weld_f1 = 0.75, 0.6, 0.933, 0.667",
    "3.2": """
def precision(y_true, y_pred):
    return (y_true & y_pred).sum() / y_pred.sum()
""",
    "3.3": """
def f_beta(tp, fp, fn, beta):
    p, r = tp / (tp + fp), tp / (tp + fn)
    return round((1 + beta**2) * p * r / (beta**2 * p + r), 3)
""",
    "3.4": "explanation = 'C.'",
    "3.5": """
def overall_recall(model, batches, threshold):
    inputs, labels = (np.concatenate(part) for part in zip(*batches))
    return np.mean(model(inputs[labels == 1]) >= threshold)
""",
    "3.6": "clinic_beta, clinic_threshold, clinic_f = 2.0, np.float32(0.2), 0.964",
}
