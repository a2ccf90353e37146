"""The report as one page that needs no other file."""

from collections.abc import Mapping

from prcli.pages import render
from prlib._show.names import METRICS
from prlib.explore._chart import panel, paths
from prlib.explore._page import asset

from . import document
from .charts import charts
from .evaluation import Evaluation
from .verdict import verdict


def page(found: Evaluation) -> str:
    return render("report.html", title=found.title, sections=sections(found, {}))


def sections(found: Evaluation, links: Mapping[str, str]) -> str:
    """`links` has, for the topic of a warning, the address of its explanation."""
    shown = dict.fromkeys(name for result in found.results for name in result.metrics)
    return render(
        "report_sections.html",
        reading=document.reading(found),
        verdict=verdict(found),
        warnings=[(text, links.get(text.topic)) for text in document.advice(found)],
        numbers=document.numbers(found),
        charts=[panel(title, chart, paths(chart)) for title, chart in charts(found).items()],
        chart_style=asset("explorer.css"),
        groups=document.groups(found),
        questions={document.title_of(name): METRICS[name].question for name in shown},
    )
