"""What a page needs to run Python: Pyodide, numpy, and the zips of the book's own code."""

from pathlib import Path

from sphinx.application import Sphinx

from . import scripts, vendor
from .archives import archives


def add_to_page(app: Sphinx, *own_scripts: str) -> None:
    """Addresses are relative to `_static`. Nothing at any of them loads until it is needed."""
    root = Path(app.srcdir)
    local, base = (vendor.cached(root, vendor.PYODIDE), vendor.location(root, vendor.PYODIDE))
    wheel = next(local.glob("numpy-*.whl"), None)
    settings = {
        "pyodide": base,
        "numpy": wheel and base + wheel.name,
        "bytes": sum(path.stat().st_size for path in local.glob("*") if path.suffix != ".mjs"),
    }
    editor = [vendor.location(root, vendor.CODEMIRROR) + name for name in vendor.CODEMIRROR.files]
    editor = [name for name in editor if name.endswith((".js", ".css"))]
    parts = {"python": settings, "editor": editor, "mathjax": app.config.mathjax_path}
    scripts.constant(app, "ON_DEMAND", parts)
    app.add_css_file("code.css", priority=900)
    scripts.add(app, "python.js", *own_scripts)


def _write_zips(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        for name, data in archives(Path(app.srcdir)).items():
            Path(app.outdir, "_static", name).write_bytes(data)


def connect(app: Sphinx) -> None:
    app.connect("build-finished", _write_zips)
