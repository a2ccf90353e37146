"""The files beside a master: those that its code needs, and those that students may have."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from prcli.course.markdown import links
from prcli.course.master.markers import HIDDEN, replace_blocks
from prcli.course.master.read import Master, code_of
from prcli.course.source import imported_modules, line_magic, statements

_FILE_NAME = re.compile(r"[\w./%-]+\.\w+")  # as a sentence may mention one


def _named_in(sources: Iterable[str], folder: Path) -> set[Path]:
    """What the code imports or names in quotes, as far as each path exists in `folder`."""
    sources = list(sources)
    code = "\n".join(sources)
    texts = {text for _, text in re.findall(r"""(["'])([^"'\n]{1,200})\1""", code)}
    texts |= {script for source in sources for script in _scripts_run_by(source)}
    modules = imported_modules(sources) - {"prlib"}
    texts |= modules | {f"{name}.py" for name in modules}
    return {found for text in texts if (found := _existing(text, folder)).parts}


def _scripts_run_by(source: str) -> Iterator[str]:
    nodes = (node for statement in statements(source) for node in ast.walk(statement))
    for name, rest in map(line_magic, nodes):
        if name == "run":
            yield next((word for word in rest.split() if not word.startswith("-")), "")


def _existing(text: str, folder: Path) -> Path:
    found = Path()
    for part in Path(text.replace("\\", "/")).parts:
        inside = folder / found
        if not inside.is_dir() or part not in (path.name for path in inside.iterdir()):
            break
        found /= part
    return Path() if found.suffix == ".ipynb" else found


def _files_in(paths: Iterable[Path], folder: Path) -> set[Path]:
    inside = (found for path in paths for found in [folder / path, *(folder / path).rglob("*")])
    files = (found.relative_to(folder) for found in inside if found.is_file())
    return {file for file in files if "__pycache__" not in file.parts}


def companions(master: Master) -> list[Path]:
    """The files to put beside each notebook that is graded."""
    folder = master.path.parent
    tops = {Path(path.parts[0]) for path in _named_in(code_of(master.cells), folder)}
    return sorted(_files_in(tops, folder))


def for_students(master: Master) -> tuple[list[Path], list[Path]]:
    """The files that the student's copy names, and those that only the solution does.

    What only a hidden test names is in neither, even if it lies in a folder that students get.
    """
    folder = master.path.parent

    def without_hidden_tests(source: str) -> str:
        return replace_blocks(source, lambda kind, indent, lines: [] if kind == HIDDEN else lines)

    texts = [cell.source for cell in master.blank if cell.kind == "markdown"]
    names = {unquote(word) for text in texts for word in _FILE_NAME.findall(text)}
    names |= {str(link.path) for text in texts for link in links(text) if link.path}
    mentioned = {_existing(name, folder) for name in names}
    shown = _named_in(code_of(master.blank), folder)
    shown |= {path for path in mentioned if (folder / path).is_file()}
    solved = _named_in(map(without_hidden_tests, code_of(master.cells)), folder) - shown
    hidden = _named_in(code_of(master.cells), folder) - shown - solved
    secret = _files_in(hidden, folder) - shown - solved
    needed = _files_in(shown, folder) - secret - solved
    return sorted(needed), sorted(_files_in(solved, folder) - secret - needed)
