"""The report as one page that needs no other file."""

from collections.abc import Mapping

from prcli.pages import render
from prlib._show.names import METRICS
from prlib._show.report import heading, tables
from prlib.explore._chart import panel, paths
from prlib.explore._page import asset

from .charts import charts
from .evaluation import Evaluation


def page(found: Evaluation, title: str) -> str:
    return render("report.html", title=title, sections=sections(found, {}))


def sections(found: Evaluation, links: Mapping[str, str]) -> str:
    """`links` has, for the topic of a warning, the address of its explanation."""
    reports = found.reports.items()
    warnings = [("", text) for text in found.warnings]
    warnings += [(name, text) for name, result in reports for text in result._details.advice]
    return render(
        "report_sections.html",
        found=found,
        warnings=[(name, text, links.get(getattr(text, "topic", ""))) for name, text in warnings],
        results=[(name, heading(result), tables(result)) for name, result in reports],
        charts=[panel(title, chart, paths(chart)) for title, chart in charts(found).items()],
        chart_style=asset("explorer.css"),
        metrics={key: METRICS[key] for _, result in reports for key in result.metrics}.values(),
    )
