"""A live figure from any function of one value. Every state is computed here, in advance."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlib._show.names import OUTCOME_COLORS
from prlib.metrics import Comparison, Counts, Interval

from ._page import Explorer, asset, bar, count_slots, escape, render, slot
from ._table import written

Series = Mapping[str, tuple[ArrayLike, ArrayLike]]

_MAX_VALUES = 201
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


def slider(
    title: str,
    name: str,
    values: Sequence[Any],
    show: Callable[[Any], Mapping[str, Any]],
    *,
    start: Any = None,
) -> Explorer:
    """Move `name` through up to 201 `values`, and see what `show(value)` gives for each.

    It returns a dict, with the same names every time. A number, text or an Interval is written
    out; Counts become a matrix; a dict of shares becomes bars; and a `Chart` is drawn.
    """
    values = list(values)
    if not 2 <= len(values) <= _MAX_VALUES:
        raise ValueError(f"values has length {len(values)}, and needs 2 to {_MAX_VALUES}.")
    if start is not None and start not in values:
        raise ValueError(f"start={start!r} is not one of the values.")
    index = 0 if start is None else values.index(start)
    shown = [show(value) for value in values]
    frames = [dict(_slots(value, own)) for value, own in zip(values, shown)]
    if any(_names(own) != _names(shown[0]) for own in shown):
        raise ValueError(
            "show must give the same names, series and axes, in one order, for every value."
        )
    changing = {key: [frame[key] for frame in frames] for key in frames[0]}
    model = {key: own for key, own in changing.items() if len(set(own)) > 1}

    panels, readouts = "", ""
    for place, (label, thing) in enumerate(shown[0].items()):
        if isinstance(thing, Chart):
            panels += _chart(f"s{place}", label, thing)
        elif isinstance(thing, Mapping):
            panels += _bars(f"s{place}", label, thing)
        elif isinstance(thing, Counts):
            matrix = asset("matrix.html").replace("{{", f"{{{{s{place}")
            panels += f"<div><small>{escape(label)}</small>{matrix}</div>"
        else:
            readouts += f"<div><dt>{escape(label)}</dt><dd>{slot(f's{place}')}</dd></div>"
    readouts = f'<dl aria-live="polite">{readouts}</dl>' if readouts else ""
    parts = {"name": escape(name), "panels": panels + readouts}
    first = frames[index] | {"index": index, "last": len(values) - 1}
    return render("slider", title, first, model, parts)


def _names(thing: Any) -> Any:
    """Only the first state's are written out, and its axes too."""
    if isinstance(thing, Chart):
        return thing.x, thing.y, thing.xlim, thing.ylim, [own[:2] for own in thing._series()]
    if isinstance(thing, Mapping):
        return [(name, _names(own)) for name, own in thing.items()]
    return isinstance(thing, Counts)


def _slots(value: Any, shown: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield "value", f"{value:.6g}" if isinstance(value, float) else written(value)
    for place, thing in enumerate(shown.values()):
        if isinstance(thing, Chart):
            for i, (kind, _, points) in enumerate(thing._series()):
                yield f"s{place}_{i}", _path(thing, kind, *points)
        elif isinstance(thing, Mapping):
            for i, share in enumerate(thing.values()):
                yield from ((f"s{place}_{i}", written(share)), (f"s{place}_{i}_bar", bar(share)))
        elif isinstance(thing, Counts):
            yield from ((f"s{place}{key}", text) for key, text in count_slots(thing).items())
        else:
            note = thing.note if isinstance(thing, Interval | Comparison) else ""
            yield f"s{place}", written(thing) + (f": {note}" if note else "")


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


def _chart(key: str, title: str, chart: Chart) -> str:
    looks, unused = {name: name.lower() for name in OUTCOME_COLORS}, cycle(_LOOKS)
    paths, legend = "", {}
    for i, (kind, name, (x, _)) in enumerate(chart._series()):
        if kind != "guides" and name not in looks:
            looks[name] = next(unused)
            if np.isnan(np.asarray(x, float)).sum() > 1:  # dashes would hide where its pieces end
                looks[name] = looks[name].split()[0]
        look = "guide" if kind == "guides" else f"{kind} {looks[name]}"
        paths += f'<path class="{look}" d="{slot(f"{key}_{i}")}"/>'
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
        f'role="img" aria-label="{described}">{paths}</svg></div>'
        f'<div class="axis" style="display:none">{axis}</div></div>'
        f'<div class="key" style="display:none">{"".join(legend.values())}</div></div>'
    )


def _bars(key: str, title: str, shares: Mapping[str, float]) -> str:
    rows = "".join(
        f"<dl><div><dt>{escape(name)}</dt><dd>{slot(f'{key}_{i}')}</dd></div></dl>"
        f'<div class="track"><i class="bar" style="{slot(f"{key}_{i}_bar")}"></i></div>'
        for i, name in enumerate(shares)
    )
    return f'<div class="panel shares"><b>{escape(title)}</b>{rows}</div>'
