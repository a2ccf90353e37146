"""Give scripts, and the data that they need, to the page that is being written."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

BEFORE_MODULES = 400  # Sphinx's priority


def add(app: Sphinx, name: str) -> None:
    """A module that sets a page up. No other module imports it."""
    app.add_js_file(name, type="module")


def _add_json(app: Sphinx, value: Any, **attributes: Any) -> None:
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    app.add_js_file(None, body=text, priority=BEFORE_MODULES, **attributes)


def data(app: Sphinx, name: str, value: Any) -> None:
    """A script gets it with `pageData(name)`."""
    _add_json(app, value, type="application/json", id=f"data-{name}")


@cache
def _checksums(folder: Path) -> dict[str, int]:
    return {path.name: zlib.crc32(path.read_bytes()) for path in sorted(folder.glob("*.js"))}


def _add_import_map(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """An import's address changes with its file, so no browser mixes two builds' modules."""
    imports = {}
    for name, checksum in _checksums(Path(app.srcdir, "book", "_static")).items():
        address = "./" + context["pathto"](f"_static/{name}", 1)
        imports[address] = f"{address}?v={checksum:08x}"
    _add_json(app, {"imports": imports}, type="importmap")


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _add_import_map)
    app.add_js_file("not-loaded.js", priority=BEFORE_MODULES)
