"""The student's copy of a master."""

import base64
import mimetypes
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from prcli.course.master.read import Master, code_of
from prcli.course.notebook import Cell, new_cell, new_notebook
from prcli.course.source import imported_modules

INSTALL_HEADING = "**Before you start.**"

_CODE = r"(?P<code>```.*?```|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]*\$)"
_LINK = re.compile(
    _CODE + r"|(?P<image>!?)\[(?P<text>[^\]]*)\]\(<?(?P<target>[^)\s>]*)>?(?:\s+\"[^\"]*\")?\)",
    re.S,
)
_TAG = re.compile(
    _CODE + r"|<a\s[^>]*?href=[\"'](?P<target>[^\"']*)[\"'][^>]*>(?P<text>.*?)</a>", re.S | re.I
)


def student_copy(master: Master) -> dict[str, Any]:
    """It keeps no output, and no metadata that could hold an answer."""
    copy = new_notebook(master.blank)
    sheets = {check.index: check.sheet for check in master.checks if check.sheet}
    cells = []
    for index, (cell, original) in enumerate(zip(copy["cells"], master.notebook["cells"])):
        for name, data in (original.get("attachments") or {}).items():
            if f"attachment:{name}" in cell["source"]:
                cell.setdefault("attachments", {})[name] = data
        if cell["source"].strip():
            cells.append(cell)
        if index in sheets:
            cells.append(new_cell(sheets[index], f"answer-{index + 1}"))
    return {**copy, "cells": cells}


def stand_alone(master: Master, files: list[Path], wheels: dict[str, str]) -> dict[str, Any]:
    """The copy for someone who gets only it and `files`. `wheels` names a module's own file."""
    copy = student_copy(master)
    for cell in copy["cells"]:
        if cell["cell_type"] == "markdown":
            _mend_links(cell, master.path.parent, files)
    first_code = next((i for i, c in enumerate(copy["cells"]) if c["cell_type"] == "code"), 0)
    advice = Cell("markdown", _how_to_install(master, files, wheels))
    copy["cells"].insert(first_code, new_cell(advice, "install"))
    return copy


def without_links(text: str) -> str:
    """Text in a form that is the same before and after its links were mended."""
    for pattern in (_LINK, _TAG):
        text = pattern.sub(lambda found: found["code"] or found["text"], text)
    return text.strip()


def _mend_links(cell: dict[str, Any], folder: Path, files: list[Path]) -> None:
    """A picture moves into the notebook, and a link to what students will not have is undone."""

    def mended(found: re.Match[str]) -> str:
        if found["code"] or re.match(r"#|//|[a-z][\w+.-]*:", found["target"], re.I):
            return found[0]
        path = Path(unquote(urlsplit(found["target"]).path))
        kind = mimetypes.guess_type(path.name)[0] or ""
        is_picture = found.groupdict().get("image") and kind.startswith("image/")
        if is_picture and (folder / path).is_file():
            attachments = cell.setdefault("attachments", {})
            name = f"picture-{len(attachments) + 1}{path.suffix}"
            attachments[name] = {kind: base64.b64encode((folder / path).read_bytes()).decode()}
            return f"![{found['text']}](attachment:{name})"
        return found[0] if path in files else found["text"]

    for pattern in (_LINK, _TAG):
        cell["source"] = pattern.sub(mended, cell["source"])


def _how_to_install(master: Master, files: list[Path], wheels: dict[str, str]) -> str:
    modules = imported_modules(code_of(master.blank))
    modules -= {*sys.stdlib_module_names, *(Path(file.parts[0]).stem for file in files)}
    installed = packages_distributions() if modules - {"numpy", *wheels} else {}
    packages = [wheels.get(name) or installed.get(name, [name])[0] for name in sorted(modules)]
    text = f"{INSTALL_HEADING} This notebook needs Python 3.11 or later and Jupyter, or Colab."
    beside = [file.as_posix() for file in files] + [wheels[n] for n in modules & wheels.keys()]
    if beside:
        listed = ", ".join(f"`{name}`" for name in beside)
        text += f" Keep what came with it in the same folder, or upload it to Colab: {listed}."
    if packages:
        text += (
            f" If an import fails, run this in a new cell:\n\n    %pip install {' '.join(packages)}"
        )
    return text
