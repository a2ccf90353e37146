ANSWERS = {
    "9.1": "recall_se, recall_low, recall_high = 0.048, 0.546, 0.734",
    "9.2": "reading = 'C'",
    "9.3": """
def precision_interval(y_true, y_pred):
    n = y_pred.sum()
    if not n:
        return [float("nan")] * 2
    share, weight = (y_true & y_pred).sum() / n, 1.96**2 / n
    return np.sort(np.roots([1 + weight, -2 * share - weight, share**2]))
""",
    "9.4": """
def bootstrap_recalls(y_true, y_pred, resamples):
    return (y_true * y_pred)[resamples].sum(axis=1) / y_true[resamples].sum(axis=1)
""",
    "9.5": "faulty_needed, parts_needed = 307, 307 * 50",
    "9.6": "lower_end, claim_holds = 0.921, False",
}
