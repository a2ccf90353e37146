"""The report as one page that needs no other file."""

import warnings
from collections.abc import Mapping
from html import escape
from importlib.resources import files

from prlib._show.names import METRICS
from prlib._show.report import heading, tables
from prlib.metrics import predict_class

from .charts import charts, class_chart
from .evaluation import Evaluation


def page(found: Evaluation, title: str) -> str:
    style = "".join((files(__package__) / n).read_text("utf-8") for n in ("page.css", "report.css"))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="generator" content="prlib report"><title>{escape(title)}</title>\n'
        f"<style>\n{style}</style></head><body><main>\n<h1>{escape(title)}</h1>\n"
        f"{sections(found, {})}\n</main></body></html>\n"
    )


def sections(found: Evaluation, links: Mapping[str, str]) -> str:
    """`links` has, for the topic of a warning, the address of its explanation."""
    is_pair = len(found.reports) > 1
    parts = [f"<p>{escape(' '.join(found.choices))}</p>"]
    items = [_item("", text, links) for text in found.warnings]
    for name, result in found.reports.items():
        prefix = f"{name}: " if is_pair else ""
        items += [_item(prefix, text, links) for text in result._details.advice]
    if items:
        parts.append(f'<h2>Read this first</h2><ul class="warnings">{"".join(items)}</ul>')
    if found.comparison:
        parts.append(f"<h2>{escape(' minus '.join(found.reports))}</h2>")
        parts.append(
            "<p>Where an interval includes 0, this data does not settle which is better.</p>"
        )
        parts.append(found.comparison._repr_html_())
    for name, result in found.reports.items():
        parts.append(
            f"<h2>{escape(name) if is_pair else 'Results'}</h2><p>{escape(heading(result))}.</p>"
        )
        parts += [
            f"<h3>{caption}</h3>{table._repr_html_()}" for caption, table in tables(result).items()
        ]
    if drawn := _charts(found):
        parts.append(f'<h2>Curves</h2><div class="charts">{drawn}</div>')
    shown = dict.fromkeys(key for result in found.reports.values() for key in result.metrics)
    terms = "".join(
        f"<dt>{METRICS[key].name}</dt><dd>{METRICS[key].question}</dd>" for key in shown
    )
    parts.append(
        f"<h2>What each metric asks</h2><dl>{terms}</dl><p>A 95% interval holds the values that "
        "are compatible with this test set. It allows for chance in which examples were drawn, "
        "and not for wrong labels or for data unlike this.</p>"
    )
    body = "\n".join(parts).replace(
        '<div class="prlib-table', '<div tabindex="0" class="prlib-table'
    )
    return f'<div class="prlib-report">\n{body}\n</div>'


def _item(prefix: str, text: str, links: Mapping[str, str]) -> str:
    address = links.get(getattr(text, "topic", ""))
    link = f' <a href="{escape(address)}" target="_blank">Read why.</a>' if address else ""
    return f"<li>{escape(prefix + text)}{link}</li>"


def _charts(found: Evaluation) -> str:
    with warnings.catch_warnings(action="ignore"):  # the reports have given them
        if found.labels is None:
            return charts(found.actual, found.outputs, found.weights)
        result, scores = next(zip(found.reports.values(), found.outputs.values()))
        if "log_loss" not in result.metrics:
            return ""
        is_right = predict_class(scores, found.labels) == found.actual
        return class_chart(is_right, scores.max(axis=1).clip(0, 1), found.weights)
