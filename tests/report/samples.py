"""Small predictions, and a way to save them."""

import csv
import io

import numpy as np

RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=120)
A, B = ((0.25 * Y + 0.7 * RNG.random(120)).round(2) for _ in range(2))
SITE, PERSON, WEIGHT = (
    np.where(RNG.random(120) < 0.5, "Köln", "Nord"),
    np.arange(120) // 3,
    9 - 8 * Y,
)


def saved(columns, delimiter=",", encoding="utf-8", end="\n", above=()):
    text = io.StringIO()
    rows = [*above, list(columns), *zip(*columns.values())]
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue().encode(encoding)


CLEAN = {"label": Y, "score": A, "site": SITE}


def numbers_of(model):
    """What the command's JSON has in common with `Report.to_dict`."""
    shared = ("recall", "precision", "roc_auc", "macro_f1", "log_loss")
    return model["counts"], {name: model["metrics"].get(name) for name in shared}
