"""What the website needs beyond Jupyter Book."""

from typing import Any

from sphinx.application import Sphinx

from . import browser_python, pages, tasks, vendor


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (vendor, browser_python, tasks, pages):
        part.connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
