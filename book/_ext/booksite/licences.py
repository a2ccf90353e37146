"""Put the licence of each package that the site hands out in `_static/licences`.

`book/_static/licences` has copies only for what is installed without one.
"""

import sys
import zipfile
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

from . import vendor

DISTRIBUTIONS = (
    # In the zips for Pyodide.
    "prlib",
    "chardet",
    "ipython",
    "jinja2",
    "markupsafe",
    "markdown-it-py",
    "mdit-py-plugins",
    "mdurl",
    # Each adds scripts or style sheets to the pages.
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-togglebutton",
    "myst-nb",
    "pygments",
    "accessible-pygments",
)


def _is_licence(name: str) -> bool:
    return "LICENSE" in Path(name).name or "COPYING" in Path(name).name


def _of_distribution(name: str) -> list[tuple[str, bytes]]:
    files = distribution(name).files or []
    return [(str(file), file.read_binary()) for file in files if _is_licence(file.name)]


def _of_wheel(path: Path) -> list[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as wheel:
        return [(name, wheel.read(name)) for name in wheel.namelist() if _is_licence(name)]


def _of_folder(folder: Path) -> list[tuple[str, bytes]]:
    return [(path.name, path.read_bytes()) for path in folder.iterdir() if _is_licence(path.name)]


def _joined(files: Iterable[tuple[str, bytes]]) -> str:
    """Each text once, under the name of its file, and the package's own before its parts'."""
    names: dict[bytes, str] = {}
    for name, text in sorted(files, key=lambda file: (".dist-info/" not in file[0], file[0])):
        names.setdefault(text, name)
    return "\n".join(f"==== {name} ====\n\n{text.decode()}" for text, name in names.items())


def _write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    root = Path(app.srcdir)
    found = {name: _of_distribution(name) for name in DISTRIBUTIONS}
    found |= {name: _of_wheel(path) for name, path in vendor.wheels(root).items()}
    for package in vendor.FILES.keys() - {"pyodide"}:  # its package has none
        found[Path(package).name] = _of_folder(vendor.installed(root, package))
    for name, files in found.items():
        if not files:
            sys.exit(f"{name} was installed without its licence, so do not publish this website.")
        # With a byte-order mark, since a server may not say that a text is UTF-8.
        Path(app.outdir, "_static", "licences", f"{name}.txt").write_text(
            _joined(files), "utf-8-sig"
        )


def connect(app: Sphinx) -> None:
    app.connect("build-finished", _write)
