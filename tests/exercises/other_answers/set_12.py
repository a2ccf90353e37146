ANSWERS = {
    "12.1": "overall_recall, lowest_recall = 0.75, np.float32(0.2)",
    "12.2": """
def read_predictions(lines):
    header, *rows = [line.replace(",", ".").split(";") for line in lines]
    table = np.array(rows, dtype=float)
    return table[:, header.index("label")] == 1, table[:, header.index("score")]
""",
    "12.3": """
def recall_by_group(y_true, y_pred, groups):
    return {g: y_pred[(groups == g) & (y_true == 1)].mean() for g in np.unique(groups)}
""",
    "12.4": """
large_group = np.array([0, 0, 30, 241])
small_group = (270, 0, 0, 0)
""",
    "12.5": "study_recall, study_low, child_recall = 201 / 262, 0.712, 22 / 73",
    "12.6": 'unsound_sentences = ["H", "b", "e", "d"]',
}
