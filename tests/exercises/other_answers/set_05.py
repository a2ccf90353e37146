ANSWERS = {
    "5.1": "tutor_precision, tutor_recall = 0.6, np.float32(0.75)",
    "5.2": """
def threshold_for_recall(y_true, y_score, required):
    positives = np.sort(y_score[y_true == 1])
    return positives[-int(np.ceil(required * len(positives)))]
""",
    "5.3": """
def cheapest_threshold(y_true, y_score, fp_cost, fn_cost):
    thresholds = np.append(y_score, float("inf"))
    flagged = y_score >= thresholds[:, None]
    costs = np.where(y_true == 1, fn_cost * ~flagged, fp_cost * flagged).sum(axis=1)
    return thresholds[costs == costs.min()].max()
""",
    "5.4": """
bought_true = np.array([True, False, False])
bought_score = (0.5, 0.5, 0.5)
""",
    "5.5": "tuning_advice = '(B)'",
    "5.6": "letter_threshold, letter_cost = 0.058, 5075",
}
