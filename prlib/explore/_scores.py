"""Explorers of the threshold. However many scores there are, the page gets only counts."""

from decimal import ROUND_FLOOR, Context
from math import ceil, floor, log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, as_number, scored
from prlib._show.names import OUTCOMES
from prlib.metrics import Sweep, sweep

from ._page import Explorer, at, count_slots, dot, line, render

_METRICS = ("accuracy", "precision", "recall", "specificity", "f1")


def _even_grid(scores: Array, also: float | None) -> Array:
    """About a hundred round thresholds, from flagging everything to flagging nothing."""
    low, high = float(scores.min()), float(scores.max())
    if also is not None:
        low, high = min(low, also), max(high, also)
    if low >= 0 and 0.5 <= high <= 1:
        low, high = 0, max(high, 0.999)
    span = max(high - low, abs(high) * 1e-9) or 1
    unit = 10.0 ** floor(log10(span / 100))
    step = next(unit * k for k in (1, 2, 5, 10, 20) if span / (unit * k) <= 125)
    steps = range(floor(low / step), floor(high / step + 1e-3) + 2)
    grid = [float(f"{i * step:.14g}") for i in steps]
    return np.unique(grid if also is None else [*grid, also])


def _axis(
    actual: Array, scores: Array, also: float | None = None
) -> tuple[Array, Array, dict[str, str]]:
    """The thresholds, where each lies across the chart, and the labels under it."""
    grid, found = _even_grid(scores, also), np.unique(scores[actual])
    across, name = (grid - grid[0]) / (grid[-1] - grid[0]), "score (bars on a log scale)"
    if np.histogram(found.astype(float), grid)[0].max() > max(len(found) / 5, 10):
        shares = np.linspace(0, 1, 51)
        cuts = np.unique([np.quantile(own.astype(float), shares) for own in (found, scores)])
        for digits in range(2, 17):
            if len(stops := {float(f"{cut:.{digits}g}") for cut in cuts}) > 0.8 * len(cuts):
                break
        grid = np.unique([grid[0], *stops, grid[-1], *([] if also is None else [also])])
        across, name = np.linspace(0, 1, len(grid)), "score, stretched where crowded (log bars)"
    return grid, across, {"low": f"{grid[0]:.6g}", "high": f"{grid[-1]:.6g}", "axis": name}


def _histograms(actual: Array, places: Array, weights: Array | None) -> dict[str, str]:
    """Bars for positives, pointing up, and for negatives, pointing down, on one log scale."""
    rows = np.ones(len(places)) if weights is None else weights / weights[weights > 0].min()
    sizes = [np.histogram(places, 50, (0, 1), weights=rows * side)[0] for side in (actual, ~actual)]
    heights = np.log1p(sizes) / np.log1p(np.max(sizes)) * [[-44], [44]]
    return {
        name: "".join(f"M{2 * i} 50v{h:.1f}h1.8V50z" for i, h in enumerate(bars) if h)
        for name, bars in zip(("positives", "negatives"), heights)
    }


def threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float = 0.5,
    positive: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> Explorer:
    """Drag the threshold across the scores; the counts, the metrics and both curves follow."""
    actual, scores = scored(y_true, y_score, positive)
    start = as_number(threshold, "threshold", -np.inf, np.inf)
    grid, across, ticks = _axis(actual, scores, start)
    counts = sweep(actual, scores, thresholds=grid, sample_weight=sample_weight).counts
    weights = None if sample_weight is None else np.asarray(sample_weight, float).ravel()
    index = int(np.searchsorted(grid, start))
    now = counts[index]

    # The curves pass through every stop of the slider, and through enough points between.
    between = np.sort(scores)[:: ceil(len(scores) / 300)].astype(float)
    stops = np.unique([*grid, *between])[::-1]
    curve = sweep(actual, scores, thresholds=stops, sample_weight=sample_weight).counts
    names = [f"{value:.12g}" for value in grid]
    values = {
        **count_slots(now, _METRICS),
        **ticks,
        "threshold": names[index],
        "index": index,
        "last": len(grid) - 1,
        "x": at(across[index]),
        "handle": dot(across[index], 0.5),
        **_histograms(actual, np.interp(scores.astype(float), grid, across), weights),
        "roc": line(curve.fpr, curve.recall),
        "pr": line(curve.recall, curve.precision),
        "chance": line([0, 1], [now.prevalence] * 2),
        "roc_dot": dot(now.fpr, now.recall),
        "pr_dot": dot(now.recall, now.precision),
    }
    model = {"names": names, "across": across.tolist(), **_columns(counts)}
    return render("threshold", "Move the threshold", values, model)


def _columns(counts: Any) -> dict[str, list[int]]:
    return {name: getattr(counts, name).tolist() for name in OUTCOMES}


def _corners(result: Sweep) -> Array:
    """The rows on the ROC curve's convex hull: whatever the costs, the cheapest is one of them."""
    fp, tp = result.counts.fp, result.counts.tp
    right, up = np.diff(fp), np.diff(tp)
    bends = np.flatnonzero(up[:-1] * right[1:] > up[1:] * right[:-1]) + 1
    rows = [0, *bends.tolist(), len(fp) - 1]
    hull: list[tuple[int, int, int]] = []
    for row, x, y in zip(rows, fp[rows].tolist(), tp[rows].tolist()):
        while len(hull) > 1:
            (_, x0, y0), (_, x1, y1) = hull[-2:]
            if (y1 - y0) * (x - x1) > (y - y1) * (x1 - x0):
                break
            hull.pop()
        hull.append((row, x, y))
    return np.array([row for row, _, _ in hull])


def _threshold_name(every: Sweep, row: int) -> str:
    """In few digits, and rounded down by so little that it flags the same examples."""
    value = every.thresholds[row]
    if value == np.inf:
        return "flag nothing"
    below = every.thresholds[row + 1] if row + 1 < len(every.thresholds) else -np.inf
    shorter = (Context(digits, ROUND_FLOOR).create_decimal(str(value)) for digits in range(4, 18))
    fits = (short for short in shorter if type(value)(float(short)) > below)
    return str(float(next(fits, value))).removesuffix(".0")


def _round_prices(prices: list[float]) -> list[float]:
    """Few enough that a finger can reach each, and including those given."""
    powers = range(floor(log10(min(prices))) - 1, floor(log10(max(prices))) + 2)
    stops = {round(k * 10.0**power, 2) for power in powers for k in (1, 2, 3, 4, 5, 7)}
    return sorted(stop for stop in {*stops, *prices} if 0.01 <= stop <= 1e9)


def _amount(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def costs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    fp_cost: float = 10,
    fn_cost: float = 50,
    positive: Label | None = None,
) -> Explorer:
    """Set the price of each error, in whole units or hundredths, and watch the best threshold."""
    prices = [
        as_number(cost, name, 0.01, 1e9)
        for name, cost in [("fp_cost", fp_cost), ("fn_cost", fn_cost)]
    ]
    fp_cost, fn_cost = (round(price, 2) for price in prices)
    grid, across, ticks = _axis(*scored(y_true, y_score, positive))
    counts = sweep(y_true, y_score, positive=positive, thresholds=grid).counts
    every = sweep(y_true, y_score, positive=positive)
    best = every.cheapest(fp_cost=fp_cost, fn_cost=fn_cost)
    rows, stops = _corners(every), _round_prices([fp_cost, fn_cost])

    alarms, misses = fp_cost * counts.fp, fn_cost * counts.fn
    least = fp_cost * best.counts.fp + fn_cost * best.counts.fn
    top = 1.25 * min(alarms[0], misses[-1]) or 1  # a little above the cheaper baseline
    x = np.interp(float(best.threshold), grid, across)
    values = {
        **count_slots(best.counts),
        **ticks,
        "fp_cost": f"{fp_cost:.12g}",
        "fn_cost": f"{fn_cost:.12g}",
        "fp_text": f"{fp_cost:.12g}",
        "fn_text": f"{fn_cost:.12g}",
        "fp_stop": stops.index(fp_cost),
        "fn_stop": stops.index(fn_cost),
        "last": len(stops) - 1,
        "threshold": _threshold_name(every, int(np.argmax(every.thresholds == best.threshold))),
        "cost": _amount(least),
        "alarms": line(across, alarms / top),
        "misses": line(across, misses / top),
        "total": line(across, (alarms + misses) / top),
        "x": at(x),
        "best": dot(x, least / top),
    }
    corners = {
        "names": [_threshold_name(every, row) for row in rows],
        "across": np.interp(every.thresholds[rows].astype(float), grid, across).tolist(),
        **_columns(every.counts[rows]),
    }
    model = {
        "grid": {"across": across.tolist(), **_columns(counts)},
        "corners": corners,
        "stops": stops,
    }
    return render("costs", "Put a price on each error", values, model)
