"""The files beside a master, and which of them the student's copy names."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from prcli.course.collect.files import is_clutter, is_no_work
from prcli.course.markdown import links, without_links
from prcli.course.master.read import Master, code_of
from prcli.course.source import imported_modules

_MAX_FILES, _MAX_BYTES = 2_000, 100 * 2**20  # of what the master does not name


def beside(master: Master, leave_out: Collection[Path]) -> set[Path]:
    """All that its code might open. It may lie among much else, so there is a limit."""
    folder, text = master.path.parent, "\n".join(cell.source for cell in master.cells)
    skipped = {os.path.realpath(path) for path in leave_out}
    found: set[Path] = set()
    room = _MAX_BYTES
    for entry in sorted(folder.iterdir()):
        with suppress(OSError):
            if _is_named(entry.name, text):
                found.update(_files_in(entry, skipped))
            elif not is_clutter(entry.name):
                files = list(islice(_files_in(entry, skipped), _MAX_FILES + 1))
                size = sum(max(file.stat().st_size, _MAX_BYTES // _MAX_FILES) for file in files)
                if size <= room:
                    found.update(files)
                    room -= size
    return {file.relative_to(folder) for file in found}


def _files_in(path: Path, skipped: set[str], depth: int = 20) -> Iterator[Path]:
    if os.path.realpath(path) in skipped or not os.access(path, os.R_OK):
        return
    if path.is_file() and path.suffix != ".ipynb":
        yield path
    elif path.is_dir() and depth and not is_no_work(names := os.listdir(path)):
        for name in (name for name in names if not is_clutter(name)):
            yield from _files_in(path / name, skipped, depth - 1)


def _is_named(name: str, text: str) -> bool:
    """A name without a suffix may be any word, so it counts only in quotes or before a slash."""
    word = re.escape(name)
    pattern = (
        rf"(?<![\w.-]){word}(?![\w-]|\.\w)" if "." in name else rf"\b{word}/|['\"`/]{word}['\"`]"
    )
    return name in text and bool(re.search(pattern, text))


def linked(master: Master) -> set[Path]:
    found = (link for c in master.blank if c.kind == "markdown" for link in links(c.source))
    return {link.path for link in found if link.path and not link.is_picture}


def _shown_text(master: Master) -> str:
    """Without the names of pictures, which move into the copy."""
    texts = [cell.source for cell in master.blank if cell.kind == "markdown"]
    modules = [f"{name}.py {name}/" for name in imported_modules(code_of(master.blank))]
    quoted = [f"'{path.as_posix()}'" for path in linked(master)]
    return "\n".join([*map(without_links, texts), *quoted, *code_of(master.blank), *modules])


def named(files: Collection[Path], master: Master) -> set[Path]:
    """Those whose name, and whose every folder's name, students see."""
    text = _shown_text(master)
    return {file for file in files if all(_is_named(part, text) for part in file.parts)}


def in_named_folder(files: Collection[Path], master: Master, *, as_a_whole: bool) -> set[Path]:
    """`as_a_whole` asks for `images/` or `images/*.png`, and not just some path that starts so."""
    text = _shown_text(master)
    tops = {file.parts[0] for file in files if file.parent.parts}
    tops = {top for top in tops if _is_named(top, text)}
    tops = {top for top in tops if not as_a_whole or re.search(rf"{re.escape(top)}/(?!\w)", text)}
    return {file for file in files if file.parts[0] in tops}
