"""The page on which readers evaluate a file of their own."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from prlib.data import load

from . import browser_python, scripts

PAGE = "book/appendix/your_data"

# For each topic of a report's warnings, the section that explains it.
EXPLANATIONS = {
    "baseline": "04_skewed_data.html#the-model-against-the-baseline",
    "direction": "06_roc_curves.html#auc-can-be-below-a-half",
    "few": "09_uncertainty.html#how-many-positives-you-need",
    "calibration": "11_calibration.html#the-reliability-diagram",
    "answers": "15_wrong_labels.html#answers-that-are-no-class",
    "groups": "16_fairness.html#an-interval-for-a-gap",
    "zeros": "17_ranked_lists.html#log-loss-for-many-classes",
}


def _sample() -> str:
    data = load("default")
    rows = zip(data.y_true.tolist(), data.lda.tolist())
    return "label,score\n" + "".join(f"{label},{score}\n" for label, score in rows)


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == PAGE:
        links = {topic: f"../chapters/{place}" for topic, place in EXPLANATIONS.items()}
        scripts.data(app, "explanations", links)
        browser_python.add_to_page(app, "your-data.js")


def _write(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    (static / "sample.csv").write_text(_sample(), "utf-8")


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", _write)
    app.connect("html-page-context", _add_scripts)
