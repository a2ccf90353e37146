"""What a page needs to run Python: Pyodide, numpy, and a zip of prlib and of `in_browser`."""

from importlib.util import find_spec
from pathlib import Path

from sphinx.application import Sphinx

from prcli.book.bundle import files_under
from prcli.files.writing import zipped
from prlib.exercises._sets import task_files

from . import scripts, vendor

# Whole packages, less the parts that cannot run there. The last three set a variant's text.
PACKAGES = ("prlib", "prcli", "markdown_it", "mdurl", "mdit_py_plugins")
LEFT_OUT = {"_book", "plot", "collect", "run", "export"}


def _files(root: Path) -> dict[str, Path]:
    homes = {"in_browser": Path(__file__).parent}
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        homes[package] = Path(spec.origin).parent.parent
    files = {f"book/tasks/{path.name}": path for path in task_files(root).values()}
    for package, home in homes.items():
        kept = (name for name in files_under(home, package) if LEFT_OUT.isdisjoint(name.parts))
        files |= {name.as_posix(): home / name for name in kept}
    return files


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


def _write_zip(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        contents = {name: path.read_bytes() for name, path in _files(Path(app.srcdir)).items()}
        Path(app.outdir, "_static", "prlib.zip").write_bytes(zipped(contents))


def connect(app: Sphinx) -> None:
    app.connect("build-finished", _write_zip)
