ANSWERS = {
    "10.1": "lead, lead_p_value = 46 / 50 - 41 / 50, 0.125",
    "10.2": "meaning = ['b']",
    "10.3": """
def recall_p_value(y_true, pred_a, pred_b):
    gaps = (pred_a - pred_b)[y_true == 1]
    n, seen = int(np.abs(gaps).sum()), abs(gaps.sum())
    return sum(comb(n, i) for i in range(n + 1) if abs(2 * i - n) >= seen) / 2**n
""",
    "10.4": """
def paired_gains(y_true, pred_a, pred_b, resamples):
    gain = (pred_a == y_true).astype(int) - (pred_b == y_true)
    return gain[resamples].mean(axis=1)
""",
    "10.5": "both_right, only_a_right, only_b_right, both_wrong = np.array([5e3, 20, 60, 4920])",
    "10.6": "men_gain, men_p_value, survives = 0.073, 0.03, False",
}
