ANSWERS = {
    "7.1": "search_at_5, search_ap = np.float32(0.4), 0.556",
    "7.2": "ap_reason = 'B'",
    "7.3": """
def precision_at(y_true, y_score, k):
    worth = [y_true[y_score == score].mean() for score in sorted(y_score, reverse=True)]
    return sum(worth[:k]) / k
""",
    "7.4": """
def average_precision(y_true, y_score):
    return np.mean([y_true[y_score >= t].mean() for t in y_score[y_true == 1]])
""",
    "7.5": """
rare_true = np.arange(41) == 36
rare_score = np.arange(41)
""",
    "7.6": "clinic_ap, clinic_chance = 0.6687, 0.0117",
}
