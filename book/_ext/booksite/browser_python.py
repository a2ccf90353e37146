"""What a page needs to run Python: Pyodide, numpy, and the zips of the book's own code."""

from pathlib import Path

from sphinx.application import Sphinx

from . import scripts, vendor
from .archives import archives


def add_to_page(app: Sphinx, script: str) -> None:
    """Addresses are relative to `_static`. Nothing at any of them loads until it is needed."""
    root = Path(app.srcdir)
    wheels = vendor.wheels(root)
    numpy = wheels["numpy"]
    pyodide = [vendor.installed(root, "pyodide") / name for name in vendor.FILES["pyodide"]]
    settings = {
        "pyodide": vendor.location(root, "pyodide"),
        "numpy": f"vendor/{numpy.name}",
        "also": {"own_data": f"vendor/{wheels['python-calamine'].name}"},  # by job
        "bytes": sum(path.stat().st_size for path in (numpy, *pyodide) if path.suffix != ".mjs"),
    }
    scripts.data(app, "python", settings)
    scripts.data(app, "editor", vendor.addresses(root, "codemirror"))
    scripts.data(app, "mathjax", app.config.mathjax_path)
    app.add_css_file("code.css", priority=900)
    scripts.add(app, script)


def _write_zips(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        for name, data in archives(Path(app.srcdir)).items():
            Path(app.outdir, "_static", name).write_bytes(data)


def connect(app: Sphinx) -> None:
    app.connect("build-finished", _write_zips)
