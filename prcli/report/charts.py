"""The report's three charts, as SVG. They need no plotting library."""

from collections.abc import Mapping
from html import escape

import numpy as np

from prlib._inputs import Array
from prlib.metrics import calibration_bins, sweep

Line = tuple[Array, Array]


def charts(actual: Array, outputs: Mapping[str, Array], weights: Array | None) -> str:
    """For one positive class, with a line for each model."""
    roc, pr, reliability = {}, {}, {}
    for name, scores in outputs.items():
        counts = sweep(actual, scores, sample_weight=weights).counts
        roc[name] = counts.fpr, counts.recall
        pr[name] = counts.recall.repeat(2)[1:-1], counts.precision[1:].repeat(2)  # in steps
        if scores.min() >= 0 and scores.max() <= 1:
            reliability[name] = _reliability(actual, scores, weights)
    prevalence = float(counts.prevalence[0])
    shown = [
        _chart("ROC curve", "false positive rate", "recall", roc, (0, 1), "chance"),
        _chart("Precision–recall curve", "recall", "precision", pr, (prevalence,) * 2, "chance"),
    ]
    if reliability:
        shown.append(_reliability_chart(reliability, "mean probability", "share that is positive"))
    return "".join(shown)


def class_chart(is_right: Array, confidence: Array, weights: Array | None) -> str:
    line = _reliability(is_right, confidence, weights)
    return _reliability_chart(
        {"": line}, "probability of the predicted class", "share that is right"
    )


def _reliability(actual: Array, p: Array, weights: Array | None) -> Line:
    """Bins of equal numbers of rows, so that no dot rests on a handful."""
    shares = np.linspace(0, 1, min(max(len(p) // 50, 2), 10) + 1)[1:-1]
    edges = np.unique([0, *np.quantile(p, shares), 1])
    bins = calibration_bins(actual, p, bins=edges, sample_weight=weights)
    return bins.mean_probability, bins.observed


def _reliability_chart(lines: Mapping[str, Line], across: str, up: str) -> str:
    highest = max(np.nanmax(line) for line in lines.values())
    top = next((top for top in (0.02, 0.1, 0.2, 0.4) if highest <= top), 1)
    lines = {name: (x / top, y / top) for name, (x, y) in lines.items()}
    return _chart("Reliability diagram", across, up, lines, (0, 1), "calibrated", True, top)


def _points(x: Array, y: Array) -> list[str]:
    """In the chart's units, and only where the line moves by enough to be seen."""
    points = np.column_stack([40 + 200 * x, 210 - 200 * y])
    points = (points[np.isfinite(points).all(axis=1)] * 2).round() / 2
    moves = np.diff(points, axis=0, prepend=-1).any(axis=1)
    return [f"{across:g},{down:g}" for across, down in points[moves].tolist()]


def _chart(
    title: str,
    across: str,
    up: str,
    lines: Mapping[str, Line],
    guide: tuple[float, ...],
    meaning: str,
    dots: bool = False,
    top: float = 1,
) -> str:
    """The lines run from 0 to 1, which both axes label as 0 to `top`."""
    parts = ['<path class="axes" d="M40 10V210H240"/>']
    for share in (0, 0.5, 1):
        tick = f"{top * share:g}"
        parts.append(f'<text x="{40 + 200 * share}" y="225" text-anchor="middle">{tick}</text>')
        parts.append(f'<text x="37" y="{214 - 200 * share}" text-anchor="end">{tick}</text>')
    parts.append(f'<text x="140" y="243" text-anchor="middle">{across}</text>')
    parts.append(
        f'<text transform="translate(11 110) rotate(-90)" text-anchor="middle">{up}</text>'
    )
    parts.append(
        f'<path class="guide" d="M40 {210 - 200 * guide[0]:g}L240 {210 - 200 * guide[1]:g}"/>'
    )
    key = ""
    for number, (name, line) in enumerate(lines.items()):
        points = _points(*line)
        parts.append(f'<polyline class="line line{number}" points="{" ".join(points)}"/>')
        if dots:
            marks = "".join(f"M{point}h0" for point in points)
            parts.append(f'<path class="line dots line{number}" d="{marks}"/>')
        if len(lines) > 1:
            key += f'<span><i class="line{number}"></i>{escape(name)}</span> '
    return (
        f'<figure><figcaption><b>{title}</b></figcaption><svg viewBox="0 0 250 250" role="img" '
        f'aria-label="{title}: {up} against {across}">{"".join(parts)}</svg>'
        f'<small>{key}<span><i class="guide"></i>{meaning}</span></small></figure>'
    )
