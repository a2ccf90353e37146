ANSWERS = {
    "2.1": "smoke_tp, smoke_fp, smoke_fn, smoke_tn = np.array([2.0, 3.0, 1.0, 4.0])",
    "2.2": "bank_tp, bank_fn, bank_fp, _ = np.array([[31, 12], [47, 910]]).ravel()",
    "2.3": """
def outcomes(y_true, y_pred, positive):
    pairs = [(y == positive, p == positive) for y, p in zip(y_true, y_pred)]
    return [pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0), (0, 0)]]
""",
    "2.4": """
def book_matrix(y_true, y_pred):
    return np.bincount(2 * y_true + y_pred, minlength=4)[::-1].reshape(2, 2)
""",
    "2.5": """
shared_true = np.arange(10) < 2
pred_a = np.zeros(10)
pred_b = np.ones(10, dtype=int)
""",
    "2.6": "extra_found, extra_alarms = 3, 19",
}
