"""A chart as HTML and SVG, for a slider and for the page that `prlib report` writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._show.names import OUTCOME_COLORS

from ._page import escape

Series = Mapping[str, tuple[ArrayLike, ArrayLike]]

_LOOKS = ("first", "second dashed", "third dotted")


@dataclass(frozen=True)
class Chart:
    """A panel of `slider`. Each series maps its name to its x and its y values.

    A NaN breaks a line or an area into pieces. Series called "TP", "FP", "FN" or "TN" take
    that outcome's colour, and series of one name share a colour. `guides` are faint lines.
    """

    x: str
    y: str
    lines: Series = field(default_factory=dict)
    dots: Series = field(default_factory=dict)
    areas: Series = field(default_factory=dict)
    guides: Series = field(default_factory=dict)
    xlim: tuple[float, float] = (0, 1)
    ylim: tuple[float, float] = (0, 1)

    def _series(self) -> Iterator[tuple[str, str, Any]]:
        for kind in ("areas", "guides", "lines", "dots"):
            yield from ((kind, name, points) for name, points in getattr(self, kind).items())


def paths(chart: Chart) -> list[str]:
    """The shape of each series."""
    return [_path(chart, kind, *points) for kind, _, points in chart._series()]


def _path(chart: Chart, kind: str, x: ArrayLike, y: ArrayLike) -> str:
    """On a grid of 400 by 400, without the points that would not move the line."""
    (left, right), (bottom, top) = chart.xlim, chart.ylim
    x, y = np.broadcast_arrays(np.atleast_1d(x).astype(float), np.atleast_1d(y).astype(float))
    points = np.column_stack([(x - left) / (right - left), (top - y) / (top - bottom)])
    points = (400 * points + 1e-6).round()  # the nudge keeps an exact half from rounding by luck
    is_whole = np.isfinite(points).all(axis=1)
    if kind == "dots":
        # A square of no length at all would be left out of a PDF.
        return "".join(f"M{a:.0f} {b:.0f}h.1" for a, b in points[is_whole] + 0.0)
    path = ""
    for rows in np.split(np.arange(len(points)), np.flatnonzero(~is_whole)):
        piece = points[rows[is_whole[rows]]].astype(int)
        if len(piece) > 150:  # a long curve needs a point only every few units
            moves = np.diff(piece // 4, axis=0, prepend=-1).any(axis=1)
            piece = np.vstack([piece[moves], piece[-1]])
        if len(piece):
            steps = " ".join(f"{a} {b}" for a, b in np.diff(piece, axis=0) if a or b) or "0 0"
            path += f"M{piece[0, 0]} {piece[0, 1]}l{steps}".replace(" -", "-")
    return path


def panel(title: str, chart: Chart, shapes: Sequence[str]) -> str:
    """`shapes` are its `paths`, or slots for them. It is styled by explorer.css."""
    looks, unused = {name: name.lower() for name in OUTCOME_COLORS}, cycle(_LOOKS)
    drawn, legend = "", {}
    for shape, (kind, name, (x, _)) in zip(shapes, chart._series()):
        if kind != "guides" and name not in looks:
            looks[name] = next(unused)
            if np.isnan(np.asarray(x, float)).sum() > 1:  # dashes would hide where its pieces end
                looks[name] = looks[name].split()[0]
        look = "guide" if kind == "guides" else f"{kind} {looks[name]}"
        drawn += f'<path class="{look}" d="{shape}"/>'
        if name.strip() and (name not in legend or kind == "lines"):
            legend[name] = f'<span><i class="{look}"></i>{escape(name)}</span>'
    (left, right), (bottom, top) = chart.xlim, chart.ylim
    ticks = "".join(f"<span>{y:,g}</span>" for y in (top, (top + bottom) / 2, bottom))
    axis = "".join(
        f"<span>{text}</span>" for text in (f"{left:,g}", escape(chart.x), f"{right:,g}")
    )
    described = escape(f"{title}: {chart.y} against {chart.x}")
    return (
        f'<div class="panel"><b>{escape(title)}</b><small>↑ {escape(chart.y)}</small>'
        f'<div class="frame"><div class="ticks" style="display:none">{ticks}</div>'
        '<div class="chart plot"><svg viewBox="0 0 400 400" preserveAspectRatio="none" '
        f'role="img" aria-label="{described}">{drawn}</svg></div>'
        f'<div class="axis" style="display:none">{axis}</div></div>'
        f'<div class="key" style="display:none">{"".join(legend.values())}</div></div>'
    )
