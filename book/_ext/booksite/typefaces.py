"""Write the style sheet that names the site's two typefaces."""

from pathlib import Path

from sphinx.application import Sphinx

from . import vendor

FACE = """@font-face {{
  font-family: "{family}"; font-style: {style}; font-weight: 200 900; font-display: swap;
  src: url("{address}") format("woff2");
}}
"""


def _write(app: Sphinx) -> None:
    faces = []
    for family, package in (("Source Serif 4", vendor.SERIF), ("Source Sans 3", vendor.SANS)):
        for address in vendor.addresses(Path(app.srcdir), package):
            style = "italic" if "italic" in address else "normal"
            faces.append(FACE.format(family=family, style=style, address=address))
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    (static / "typefaces.css").write_text("".join(faces), "utf-8")


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", _write)
    app.add_css_file("typefaces.css")
