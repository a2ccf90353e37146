"""Explorers of what rarity and small samples do to a metric."""

import numpy as np

from prlib._inputs import as_number, as_whole
from prlib._show.table import number
from prlib.metrics import Counts, wilson_interval

from ._page import Explorer, bar, count_slots, dot, line, render

_DRAWS = 40
_CIRCLE, _SQUARE = "m0 .3a.3.3 0 0 1 .6 0a.3.3 0 0 1-.6 0", "h.6v.6h-.6z"
_SHAPES = {"tp": _CIRCLE, "fn": _CIRCLE, "fp": _SQUARE, "tn": _SQUARE}


def _percent(value: float, name: str) -> int:
    return round(100 * as_number(value, name, 0.01, 0.99))


def prevalence(
    *, sensitivity: float = 0.9, specificity: float = 0.9, prevalence: float = 0.5
) -> Explorer:
    """A thousand people as dots. Each rate runs from 0.01 to 0.99, in steps of 0.01."""
    found, cleared = _percent(sensitivity, "sensitivity"), _percent(specificity, "specificity")
    ill = _percent(prevalence, "prevalence")
    well = 100 - ill
    # Among 10,000 people every count is whole, so this precision is exact.
    exact = Counts(
        tp=ill * found, fp=well * (100 - cleared), fn=ill * (100 - found), tn=well * cleared
    )
    tp, tn = (exact.tp + 5) // 10, (exact.tn + 5) // 10
    shown = Counts(tp=tp, fp=10 * well - tn, fn=10 * ill - tp, tn=tn)

    values = count_slots(shown) | {
        "prevalence": f"{ill / 100:.2f}",
        "sensitivity": f"{found / 100:.2f}",
        "specificity": f"{cleared / 100:.2f}",
        "precision": number(exact.precision),
        "precision_bar": bar(exact.precision),
    }
    start = 0
    for name, shape in _SHAPES.items():
        people = range(start, start + getattr(shown, name))
        start = people.stop
        values[f"{name}_marks"] = "".join(f"M{i // 20} {i % 20}{shape}" for i in people)
    return render("prevalence", "Make the positives rarer", values, _SHAPES)


def sample_size(*, recall: float = 0.7, positives: int = 40, seed: int = 0) -> Explorer:
    """Draw 40 test sets of 5 to 500 `positives`, and see which intervals hold the true `recall`."""
    truth, size = _percent(recall, "recall") / 100, as_whole(positives, "positives", 5, 500)
    found = np.random.default_rng(seed).binomial(size, truth, _DRAWS).tolist()
    intervals = [wilson_interval(hits, size) for hits in found]
    paths = dict.fromkeys(["covering", "missing", "estimates"], "")
    for row, interval in enumerate(intervals):
        y = 1 - (row + 0.5) / _DRAWS
        covers = interval.low <= truth <= interval.high
        paths["covering" if covers else "missing"] += line([interval.low, interval.high], [y, y])
        paths["estimates"] += dot(interval.estimate, y)
    covered = paths["covering"].count("M")
    values = {
        **paths,
        "recall": f"{truth:.2f}",
        "positives": size,
        "truth": line([truth, truth], [0, 1]),
        "covered": f"{covered} of {_DRAWS}",
        "tally": f"{covered} of {_DRAWS}",
        "width": number(float(np.mean([i.high - i.low for i in intervals]))),
        "found": " ".join(map(str, found)),
    }
    return render("sample_size", "Draw forty test sets", values, {"found": found})
