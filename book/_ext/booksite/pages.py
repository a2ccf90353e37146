"""Small things that every page gets."""

from typing import Any

from sphinx.application import Sphinx


def _finish(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if "body" not in context:
        return
    if context.get("page_source_suffix") == ".ipynb" and "/exercises/" not in page:
        link = context["pathto"](f"_sources/{context['sourcename']}", 1)
        offer = f'<a href="{link}" download>Download this page as a notebook</a>'
        context["body"] += f'<p class="notebook-link">{offer}</p>'


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _finish)
    app.add_js_file("page.js", loading_method="defer")
