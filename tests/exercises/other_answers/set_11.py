ANSWERS = {
    "11.1": "rain_ece, rain_brier = 9 / 40, 0.293",
    "11.2": """
from math import log

def log_loss(y_true, y_prob):
    return -sum(log(p if y else 1 - p) for y, p in zip(y_true, y_prob)) / len(y_true)
""",
    "11.3": """
def ece(y_true, y_prob, bins):
    gaps, _ = np.histogram(y_prob, bins, range=(0, 1), weights=y_true - y_prob)
    return np.abs(gaps).sum() / len(y_true)
""",
    "11.4": """
ranked_true = np.arange(10) >= 5
ranked_prob = np.arange(10) / 100
""",
    "11.5": """
counts = prlib.sweep(load("default").y_true, load("default").lda, thresholds=[0.08]).counts[0]
cost_threshold, lda_bill, balanced_threshold = 0.08, 20.0 * counts.fp + 230 * counts.fn, 0.716
""",
    "11.6": 'next_step = "C."',
}
