ANSWERS = {
    "8.1": "metal_fp, metal_fn, metal_tn, sorter_precision = np.int64(5), 2.0, 40, 0.68",
    "8.2": 'explanation = "C."',
    "8.3": """
def macro_recall(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))
    classes = set(y_true)
    return sum(pairs.count((k, k)) / y_true.count(k) for k in classes) / len(classes)
""",
    "8.4": """
def macro_f1(table):
    total = 0
    for k, row in enumerate(table):
        if row[k]:
            p, r = row[k] / sum(other[k] for other in table), row[k] / sum(row)
            total += 2 * p * r / (p + r)
    return total / len(table)
""",
    "8.5": """
apart_true = np.repeat([0, 1, 2], [10, 10, 480])
apart_pred = np.full(500, 2)
apart_pred[[0, 10]] = 0, 1
""",
    "8.6": "macro_threshold, micro_threshold, reported_f1 = 0.1, np.float32(0.4), 0.481",
}
