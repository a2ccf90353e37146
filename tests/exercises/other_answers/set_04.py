ANSWERS = {
    "4.1": "no_accuracy, yes_precision, yes_f1 = 0.92, 0.08, 0.148",
    "4.2": """
def balanced_accuracy(tp, fp, fn, tn):
    return np.mean(np.array([tp, tn]) / np.array([tp + fn, tn + fp]))
""",
    "4.3": """
def npv_at(prevalence, recall, specificity):
    odds = prevalence / (1 - prevalence) * (1 - recall) / specificity
    return round(1 / (1 + odds), 3)
""",
    "4.4": "fraud_explanation = 'C.'",
    "4.5": """
fooled_true = np.arange(11) > 0
fooled_pred = np.arange(11) < 10
""",
    "4.6": "bank_balanced, bank_mcc, second_precision = 0.846, 0.45, 0.113",
}
