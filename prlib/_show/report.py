"""The view of a Report, as text and as HTML."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from math import isnan
from textwrap import fill
from typing import Any

from .names import name_of
from .table import Table, WithDetails, amount, digits_to_part, exactly, number


class Advice(str):
    """A warning that knows its topic, so that a page can link to the explanation."""

    topic: str

    def __new__(cls, text: str, topic: str = "") -> "Advice":
        advice = super().__new__(cls, text)
        advice.topic = topic
        return advice


@dataclass(frozen=True)
class Row:
    """Of the table of groups or of classes. A value is an Interval or a number."""

    examples: int
    positives: int | None
    values: dict[str, Any]


class ReportView(WithDetails):
    def __repr__(self: Any) -> str:
        warnings = "\n".join(fill(f"Warning: {text}", 72) for text in self.warnings)
        return "\n\n".join([heading(self), *map(repr, tables(self).values()), warnings]).rstrip()

    def _repr_html_(self: Any) -> str:
        shown = "".join(table._repr_html_() for table in tables(self).values())
        warnings = "".join(f"<p><b>Warning:</b> {escape(text)}</p>" for text in self.warnings)
        return (
            '<div class="prlib-report tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(heading(self))}</b></p>{shown}{warnings}</div>"
        )


def heading(report: Any) -> str:
    counts, details = report.counts, report._details
    sample = details.sample if details else None
    text = f"{amount(sample.rows if sample else counts.n)} examples"
    if sample and sample.clusters is not None:
        text += f" in {sample.clusters.max() + 1:,} clusters"
    is_weighted = sample and sample.weights is not None
    if report.labels is not None:
        return f"{text}, {len(report.labels):,} classes{', weighted' if is_weighted else ''}"
    positives = details.positives if details else counts.tp + counts.fn
    share = f"{100 * counts.prevalence:.3g}%{' by weight' if is_weighted else ''}"
    return (
        f"{text}, {positives:,} positive ({share}), flagged at score >= {exactly(report.threshold)}"
    )


def tables(report: Any) -> dict[str, Table]:
    """By the title that a page gives them."""
    if report.labels is None:
        found = {"Outcomes": replace(report.counts.layout(), notes=()), "Metrics": _metrics(report)}
    else:
        found = {"Metrics": _metrics(report)}
        if details := report._details:
            found["Classes"] = _rows("class", details.classes)
            found["Confusion matrix"] = details.matrix._table()
    if report.groups:
        found["Groups"] = _rows("group", report._group_rows())
    return found


def _metrics(report: Any) -> Table:
    rows = [
        [name_of(key), number(value.estimate), span(value), number(report.baseline[key])]
        for key, value in report.metrics.items()
    ]
    rival = "always-yes" if report.baseline.get("recall") == 1 else "always-no"
    header = ["metric", "model", "95% interval", rival if report.labels is None else "baseline"]
    notes = list(notes_on(report.metrics))
    if "brier_score" in report.metrics and report.labels is None:
        notes.append("The Brier score's baseline gives everyone the prevalence; lower is better.")
    return Table(header, rows, notes)


def notes_on(results: dict[str, Any]) -> Iterator[str]:
    """Each note once, after the metrics that it is about."""
    for note in dict.fromkeys(result.note for result in results.values() if result.note):
        names = [name_of(key) for key, result in results.items() if result.note == note]
        yield f"{', '.join(names)}: {note}"


def _rows(title: str, rows: dict[Any, Row]) -> Table:
    body = []
    for name, row in rows.items():
        sizes = [f"{size:,}" for size in (row.examples, row.positives) if size is not None]
        body.append([str(name), *sizes, *map(_with_span, row.values.values())])
    return Table([title, *["examples", "positives"][: len(sizes)], *map(name_of, row.values)], body)


def span(interval: Any, digits: int = 3) -> str:
    if isnan(interval.low):
        return "none"
    digits = digits_to_part(interval.low, interval.high, digits)
    return f"{interval.low:.{digits}f} to {interval.high:.{digits}f}"


def _with_span(value: Any) -> str:
    if isinstance(value, float):
        return number(value)
    if isnan(value.estimate):
        return "undefined"
    return f"{value.estimate:.2f} ({span(value, 2)})"
