"""A master notebook: its checks, and what the student sees of each cell."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import dedent
from typing import Any

from prcli.course.markdown import titles
from prcli.course.master import markers, other_tools
from prcli.course.master.markers import HIDDEN, SCHEME, Block, Header
from prcli.course.master.other_tools import Role
from prcli.course.notebook import (
    MAX_NOTEBOOK_BYTES,
    Cell,
    cells_of,
    describe,
    nbgrader_fields,
    parse,
)
from prcli.course.source import defined, parsed, used
from prcli.errors import InputError
from prcli.files.text import read_at_most

COLUMNS = ("student", "score", "max_score", "status")  # of grades.csv, before the checks
WRITE_HERE = "*Replace this line with your answer.*"


@dataclass(frozen=True)
class Check:
    id: str
    points: float
    index: int  # of its cell in the master
    source: str
    by_hand: bool
    hidden_from: int | None  # the line of `source` where hidden tests first start
    sheet: Cell | None  # a cell to write in, which the student's copy has after this one


@dataclass(frozen=True)
class Master:
    path: Path
    notebook: dict[str, Any]
    cells: list[Cell]
    blank: list[Cell]  # the student's version of each cell, empty where nothing is left
    checks: list[Check]
    locked: dict[str, Cell]  # by label, the cells that count as the master has them
    for_nbgrader: bool

    @property
    def automatic(self) -> list[Check]:
        return [check for check in self.checks if not check.by_hand]

    def outside_checks(self, cells: list[Cell]) -> list[Cell]:
        """Its `cells` or its `blank` ones, with an empty cell in place of each automatic check."""
        tests = {check.index for check in self.automatic}
        return [Cell("raw", "") if index in tests else cell for index, cell in enumerate(cells)]

    @property
    def title(self) -> str:
        return next(iter(titles_in(self.blank)), self.path.stem)

    @property
    def id(self) -> list[str]:
        """Hashes of its title, its solved tasks, its checks, and its tasks as students get them."""
        tasks = list(map(_untitled, self.outside_checks(self.cells)))
        asked = list(map(_untitled, self.outside_checks(self.blank)))
        asked += [Cell("raw", check.id) for check in self.checks]
        checks = [self.cells[check.index] for check in self.automatic] or tasks
        return [version_of(part) for part in ([Cell("raw", self.title)], tasks, checks, asked)]

    def where(self, index: int) -> str:
        return f"{self.path.name}, {describe(self.cells, index)}"


def _untitled(cell: Cell) -> Cell:
    return replace(cell, source=re.sub(r"\A\s*# (?!check ).*", "", cell.source))


def code_of(cells: list[Cell]) -> list[str]:
    return [cell.source for cell in cells if cell.kind == "code"]


def titles_in(cells: list[Cell]) -> list[str]:
    return [title for cell in cells if cell.kind == "markdown" for title in titles(cell.source)]


def version_of(cells: list[Cell]) -> str:
    sources = [cell.source.strip() for cell in cells if cell.source.strip()]
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:8]


def read_master(path: Path) -> Master:
    if path.is_dir():
        path = _only_notebook_in(path)
    data = read_at_most(path, MAX_NOTEBOOK_BYTES, "The master")
    try:
        notebook = parse(data)
    except InputError as error:
        raise InputError(f"The master {path} {error}.") from None
    return master_from(notebook, path)


def _only_notebook_in(folder: Path) -> Path:
    notebooks = sorted(folder.glob("*.ipynb"))
    if len(notebooks) != 1:
        raise InputError(
            f"A master is one notebook, and {folder} has {len(notebooks)}. Run the command once "
            f"for each, with its own --out: {', '.join(map(str, notebooks))}"
        )
    return notebooks[0]


def master_from(notebook: dict[str, Any], path: Path) -> Master:
    original = cells_of(notebook)
    fields = [nbgrader_fields(stored) for stored in notebook["cells"]]
    for_nbgrader = other_tools.is_for_nbgrader(original, fields)
    own_markers = other_tools.own_markers(path) if for_nbgrader else {}
    cells, roles, blank = [], [], []
    checks: list[Check] = []
    try:
        for index, cell in enumerate(original):
            other_tools.refuse_unsupported(cell)
            if for_nbgrader:
                cell, role = other_tools.from_nbgrader(cell, fields[index], own_markers)
            else:
                bare = markers.without_cell_magic(cell.source)
                cell = Cell(cell.kind, bare if markers.check_id(bare) else cell.source)
                markers.refuse_stray_headers(cell.kind, cell.source)
                role = Role(markers.header_of(cell.kind, cell.source))
            cells.append(cell)
            roles.append(role)
        for index, (cell, role) in enumerate(zip(cells, roles)):
            later = (c.source for c, r in zip(cells[index + 1 :], roles[index + 1 :]) if r.header)
            shown, sheet = _student_cell(cell, role, used(next(later, ""))), None
            if role.header and role.header.by_hand and not role.is_answer:
                shown, sheet = _with_sheet(shown, role.header, for_nbgrader)
            blank.append(shown)
            if role.header:
                checks.append(_check(role.header, cell, index, sheet, checks))
    except InputError as error:
        raise InputError(f"{path}, {describe(original, index)}: {error}.") from None
    if not checks:
        raise InputError(f'{path} has no checks. Start a code cell with "# check 1".')
    locked = {cell.label: cell for cell, role in zip(blank, roles) if role.locked and cell.label}
    return Master(path, notebook, cells, blank, checks, locked, for_nbgrader)


def _student_cell(cell: Cell, role: Role, asked: set[str]) -> Cell:
    """`asked` has the names that the next check uses. They become blanks, so that it still runs."""
    is_test = role.header is not None and not role.header.by_hand

    def blank(block: Block) -> list[str]:
        kind, indent = block.kind, block.indent
        if not kind:
            return block.lines
        if kind == SCHEME:
            return []
        if cell.kind != "code":
            return [WRITE_HERE] if role.is_answer else []
        if kind == HIDDEN and not is_test:
            raise InputError(
                'hidden tests belong in a check cell, whose first line is "# check ID"'
            )
        if kind == HIDDEN:
            return [f"{indent}pass"] if indent else []
        if is_test:
            raise InputError("a check cell cannot hold a solution; move it to a cell of its own")
        if indent:
            return [f"{indent}raise NotImplementedError  # replace this line with your code"]
        solution = dedent("\n".join(block.lines))
        if role.header and not role.is_answer and not parsed(solution):
            return []  # a model answer, in words
        names = [name for name in defined(solution) if name in asked]
        return [f"{name} = ...  # your answer" for name in names] or ["# your code here"]

    lines = (line for block in markers.blocks(cell.source) for line in blank(block))
    return replace(cell, source="\n".join(lines).strip("\n"))


def _with_sheet(cell: Cell, header: Header, for_nbgrader: bool) -> tuple[Cell, Cell]:
    """What is left of a check that is marked by hand, and the cell to write the answer in."""
    rest = cell.source if for_nbgrader else cell.source.lstrip().partition("\n")[2].strip("\n")
    if cell.kind == "code" and all(line[:1] in "#" for line in rest.split("\n")):
        cell = Cell("markdown", re.sub(r"(?m)^#+ ?", "", rest))
    else:
        cell = replace(cell, source=rest)
    worth = "1 point" if header.points == 1 else f"{header.points:g} points"
    return cell, Cell("markdown", f"**Your answer to `{header.id}`** ({worth})\n\n{WRITE_HERE}")


def _check(
    header: Header, cell: Cell, index: int, sheet: Cell | None, earlier: list[Check]
) -> Check:
    if header.id in (check.id for check in earlier):
        raise InputError(f"the id {header.id} is already taken by another check")
    if header.id in (*COLUMNS, "note"):
        raise InputError(f"the id {header.id} is the name of a column of grades.csv")
    source = cell.source.strip()
    visible, *rest = markers.blocks(source)
    hidden_from = len(visible.lines) + 1 if rest else None
    return Check(header.id, header.points, index, source, header.by_hand, hidden_from, sheet)
