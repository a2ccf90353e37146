"""Give each term of the glossary an address, and let the search find it first."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from . import scripts

PAGE = "book/appendix/glossary"


def _anchor(term: nodes.Node) -> str:
    return nodes.make_id(f"term {term.astext().split('(')[0]}")


def _add_anchors(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == PAGE:
        firsts: dict[str, str] = {}
        for term in doctree.findall(nodes.term):
            term["ids"].append(_anchor(term))
            firsts.setdefault(term.astext()[0].upper(), _anchor(term))
        links = "".join(f'<a href="#{firsts[letter]}">{letter}</a>' for letter in sorted(firsts))
        terms = next(doctree.findall(nodes.definition_list))
        letters = nodes.raw("", f'<p class="letters on-screen">{links}</p>', format="html")
        terms.parent.insert(terms.parent.index(terms), letters)


def _entry(term: nodes.term) -> dict[str, Any]:
    """What is in italics in a definition is another name for the term, or a false friend."""
    others = [words.astext() for words in term.parent.findall(nodes.emphasis)]
    names = [name.strip() for name in re.split(r"[,()]", term.astext()) if name.strip()]
    return {"title": term.astext(), "anchor": _anchor(term), "names": names, "others": others}


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == "search":
        terms = app.env.get_doctree(PAGE).findall(nodes.term)
        scripts.data(app, "glossary", {"page": PAGE, "entries": list(map(_entry, terms))})
        scripts.add(app, "search.js")


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", _add_anchors)
    app.connect("html-page-context", _add_scripts)
