"""The student's copy of a master."""

import base64
import mimetypes
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any

from prcli.course import markdown
from prcli.course.master.read import Master, code_of
from prcli.course.notebook import Cell, new_cell, new_notebook
from prcli.course.source import imported_modules

INSTALL_HEADING = "**Before you start.**"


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


def _mend_links(cell: dict[str, Any], folder: Path, files: list[Path]) -> None:
    """A picture moves into the notebook, and a link to what students will not have is undone."""
    edits: markdown.Edits = {}
    for link in markdown.links(cell["source"]):
        if (path := link.path) is None:
            continue
        kind = mimetypes.guess_type(path.name)[0] or ""
        if link.is_picture and kind.startswith("image/") and (folder / path).is_file():
            attachments = cell.setdefault("attachments", {})
            name = f"picture-{len(attachments) + 1}{path.suffix}"
            attachments[name] = {kind: base64.b64encode((folder / path).read_bytes()).decode()}
            edits[link.closing] = f"](attachment:{name})"
        elif path not in files:
            edits |= link.undone
    cell["source"] = markdown.edited(cell["source"], edits)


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
