"""The landing page's live figure and its lists of chapters."""

import json
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from prlib import explore
from prlib.data import load

from . import scripts


def _list_item(chapter: Path) -> str:
    opening = "".join(json.loads(chapter.read_text("utf-8"))["cells"][0]["source"])
    number, _, title = opening.partition("\n")[0].removeprefix("# ").partition(" ")
    return f"{number} [{title}](chapters/{chapter.name})"


class Chapters(SphinxDirective):
    """`{chapters} 1 8` lists the first eight, and `{chapters} 9` the rest."""

    required_arguments = 1
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        chapters = sorted(Path(self.env.srcdir).glob("book/chapters/*.ipynb"))
        first, last, *_ = (*map(int, self.arguments), len(chapters))
        lines = [_list_item(chapter) for chapter in chapters[first - 1 : last]]
        holder = nodes.Element()
        self.state.nested_parse(StringList(lines), 0, holder)
        return holder.children


class LiveFigure(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        data = load("default")
        return [nodes.raw("", explore.threshold(data.y_true, data.lda).markup, format="html")]


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == app.config.root_doc:
        app.add_css_file("home.css", priority=900)
        scripts.add(app, "home.js")


def connect(app: Sphinx) -> None:
    app.add_directive("chapters", Chapters)
    app.add_directive("live-figure", LiveFigure)
    app.connect("html-page-context", _add_scripts)
