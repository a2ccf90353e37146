"""Fill an explorer's template with its first state, and attach its style and script.

In a template, `{{key}}` is the whole text of an element or the whole value of an attribute. It is
filled here, and marked so that the script can fill it again. `{{> key}}` includes more template.
"""

import html
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from math import isnan
from typing import Any

from prlib._show.names import OUTCOME_COLORS, OUTCOMES
from prlib._show.table import amount, number
from prlib.metrics import Counts


@dataclass(frozen=True, repr=False)
class Explorer:
    title: str
    markup: str

    def __repr__(self) -> str:
        return f"<live figure: {self.title}>"

    def _repr_html_(self) -> str:
        return self.markup


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def script(name: str) -> str:
    """A figure's module and `core.js` as one plain script, without what only the linters read."""
    modules = asset("core.js") + asset(f"{name}.js")
    plain = re.sub(r"(?ms)^export |^import [^;]*;\n|^ */\*\*.*?\*/\n?", "", modules)
    return f"(() => {{\n{plain.strip()}\n}})();"


def escape(value: Any) -> str:
    """Text that is neither HTML nor template."""
    return html.escape(str(value)).replace("{", "&#123;")


def slot(key: str) -> str:
    return "{{" + key + "}}"


def render(
    name: str,
    title: str,
    values: Mapping[str, Any],
    model: Any = None,
    parts: Mapping[str, str] | None = None,
) -> Explorer:
    """`values` fill the slots, `model` is handed to the script, and `parts` are included."""
    included = {"matrix": asset("matrix.html"), **(parts or {})}
    body = re.sub(r"\{\{> (\w+)\}\}", lambda m: included[m[1]], asset(f"{name}.html"))
    body = re.sub(
        r'([\w-]+)="\{\{(\w+)\}\}"',
        lambda m: f'{m[1]}="{escape(values[m[2]])}" data-bind-{m[1]}="{m[2]}"',
        body,
    )
    body = re.sub(
        r">\{\{(\w+)\}\}<", lambda m: f' data-bind="{m[1]}">{escape(values[m[1]])}<', body
    )
    colors = ";".join(f"--{outcome.lower()}:{color}" for outcome, color in OUTCOME_COLORS.items())
    data = escape(json.dumps(model, separators=(",", ":"), allow_nan=False))
    return Explorer(
        title,
        f'<div class="prlib-explorer tex2jax_ignore mathjax_ignore" data-explorer="{name}" '
        f'data-model="{data}" style="{colors}">\n'
        f"<style>\n{asset('explorer.css')}</style>\n"
        f"<fieldset disabled><legend>{escape(title)}</legend>\n{body}</fieldset>\n"
        '<p class="untrusted"><b>Run the notebook up to here to bring this to life.</b></p>\n'
        f"<script>\n{script(name)}\n</script>\n</div>",
    )


def count_slots(counts: Counts, metrics: Iterable[str] = ()) -> dict[str, str]:
    slots = {name: amount(getattr(counts, name)) for name in OUTCOMES}
    return slots | {name: number(getattr(counts, name)) for name in metrics}


def at(share: float) -> str:
    """A share of a chart's width or height, in its units."""
    return f"{100 * share:.2f}"


def line(xs: Iterable[float], ys: Iterable[float]) -> str:
    """An SVG path through points of the unit square, without those that are undefined."""
    points = [f"{at(x)} {at(1 - y)}" for x, y in zip(xs, ys) if not isnan(x + y)]
    return "M" + "L".join(points) if points else ""


def dot(x: float, y: float) -> str:
    return line([x, x], [y, y])


def bar(share: float) -> str:
    return f"width:{at(share if share > 0 else 0)}%"
