"""The notebook that can be trusted: the student's code, with the master's checks put into it.

Only the source of the student's cells is used, so their outputs, tags and kernel count for nothing.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ._master import Check, Master, check_id
from ._names import bound_by, defined, statements, used
from ._notebook import Cell


@dataclass(frozen=True)
class StudentCell:
    index: int
    source: str


@dataclass(frozen=True)
class TrustedCheck:
    check: Check
    preamble: str  # the master's imports and helpers that it uses, which the student may have lost
    answers: frozenset[str]  # the names that it reads from the student's work
    reused: bool  # a later task gives one of those names another meaning
    released: str  # its source as the student got it
    next_text: str | None  # the text cell that follows it, to place it by if its cell is gone


Step = StudentCell | TrustedCheck


def trusted_checks(master: Master) -> list[TrustedCheck]:
    check_cells = {check.index for check in master.checks}
    code = {
        index: cell.source
        for index, cell in enumerate(master.cells)
        if cell.kind == "code" and index not in check_cells
    }
    given, everywhere = _given(master, code), _imports(code.values())
    trusted = []
    for check in master.checks:
        needed = used(check.source)
        released = master.blank[check.index].source.strip()
        # What only a hidden test needs, a student cannot know to import or to leave alone.
        unseen = needed - used(released)
        restored = {name: source for name, source in everywhere.items() if name in unseen}
        restored |= {name: source for name, source in given.items() if name in needed}
        in_master = {name for source in code.values() for name in defined(source)}
        answers = needed - restored.keys() - (vars(builtins).keys() - in_master)
        answers -= set(defined(check.source)) - in_master
        later = {name for i, source in code.items() if i > check.index for name in defined(source)}
        texts = (c.source.strip() for c in master.blank[check.index :] if c.kind == "markdown")
        borrowed = {*restored, *defined(check.source)} - set(defined(released))
        unshadowed = (unseen & vars(builtins).keys()) - in_master
        preamble = f"get_ipython().borrow({sorted(borrowed | unshadowed)}, {sorted(unshadowed)})\n"
        preamble += "".join(f"{source}\n" for source in restored.values())
        next_text = next(filter(None, texts), None)
        trusted.append(
            TrustedCheck(
                check, preamble, frozenset(answers), bool(answers & later), released, next_text
            )
        )
    return trusted


def _given(master: Master, code: dict[int, str]) -> dict[str, str]:
    """By name, the source of each import and helper function that the master hands out."""
    everything = [node for source in code.values() for node in statements(source)]
    imports = (ast.Import, ast.ImportFrom)
    bindings = Counter(
        n for node in everything if not isinstance(node, imports) for n in bound_by(node)
    )
    given = {}
    for index, source in code.items():
        blank = master.blank[index].source
        for node in statements(blank):
            for name in bound_by(node):
                helper = isinstance(node, ast.FunctionDef) and blank.strip() == source.strip()
                if (isinstance(node, imports) and not bindings[name]) or (
                    helper and bindings[name] == 1
                ):
                    given[name] = _only(name, node)
    return given


def _imports(sources: Iterable[str]) -> dict[str, str]:
    nodes = (node for source in sources for node in statements(source))
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    return {name: _only(name, node) for node in imports for name in bound_by(node)}


def opening(master: Master) -> str:
    """The imports that the class was given. They run first, in case a student's set-up fails."""
    given = _imports(cell.source for cell in master.blank if cell.kind == "code")
    plain = (line for line in given.values() if "__future__" not in line)
    return "".join(f"try: {line}\nexcept Exception: pass\n" for line in plain)


def _only(name: str, node: ast.stmt) -> str:
    """A statement's source; of an import, just the part that binds `name`."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        aliases = [alias for alias in node.names if bound_by(alias) == [name]]
        node = type(node)(**{**vars(node), "names": aliases})
    return ast.unparse(node)


def imported_modules(master: Master) -> set[str]:
    modules: set[str] = set()
    for cell in master.cells:
        for node in statements(cell.source) if cell.kind == "code" else []:
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
    return modules


def plan(cells: list[Cell], checks: list[TrustedCheck]) -> list[Step]:
    """Each check stands where the student had it, and again further down for a second chance.

    The second chance is at the end, or before the next task if that task reuses the answer's name.
    """
    by_id = {trusted.check.id: trusted for trusted in checks}
    texts = Counter(cell.source.strip() for cell in cells if cell.kind == "markdown")
    present = {check_id(cell.source) for cell in cells if cell.kind == "code"}
    steps: list[Step] = []
    for index, cell in enumerate(cells):
        source = cell.source.strip()
        if cell.kind == "markdown" and texts[source] == 1:
            steps += [
                t
                for t in checks
                if t.next_text == source and (t.reused or t.check.id not in present)
            ]
        elif cell.kind == "code" and source:
            trusted = by_id.get(check_id(source) or "")
            if trusted is None:
                steps.append(StudentCell(index, cell.source))
            elif added := _added_to(trusted, source):
                steps += [StudentCell(index, added), trusted]
            else:
                steps.append(trusted)
    placed = {step.check.id for step in steps if isinstance(step, TrustedCheck)}
    return steps + [t for t in checks if not t.reused or t.check.id not in placed]


def _added_to(trusted: TrustedCheck, source: str) -> str:
    """What the student wrote into a check's cell, which may be their answer."""
    known = {ast.dump(n) for s in (trusted.released, trusted.check.source) for n in statements(s)}
    return "\n".join(ast.unparse(n) for n in statements(source) if ast.dump(n) not in known)


def is_adrift(trusted: TrustedCheck, cells: list[Cell]) -> bool:
    """True if its answer's name is reused, and nothing shows where this task ends."""
    texts = [cell.source.strip() for cell in cells if cell.kind == "markdown"]
    ids = [check_id(cell.source) for cell in cells if cell.kind == "code"]
    return (
        trusted.reused and trusted.check.id not in ids and texts.count(trusted.next_text or "") != 1
    )


def worth_retrying(
    trusted: TrustedCheck, before: list[str], since: list[str], *, was_stopped: bool
) -> bool:
    """Could the cells run since a check failed have changed its result?"""
    new = {name for source in since for name in defined(source)}
    if was_stopped:  # another hang would be slow, so only a new answer earns a second run
        return bool(new & trusted.answers)
    touched = new.union(*map(used, since))
    return bool(touched & trusted.answers or any(new & used(source) for source in before))


def is_another_set(cells: list[Cell], checks: list[TrustedCheck]) -> bool:
    """True if the notebook has none of this set's checks, and shows little sign of its answers."""
    code = [cell.source.strip() for cell in cells if cell.kind == "code"]
    if any(t.released in code and "\n" in t.released for t in checks):
        return False
    names = {name for source in code for name in defined(source)}
    answered = sum(bool(trusted.answers & names) for trusted in checks)
    ids = {check_id(source) for source in code} - {None}
    if ids - {trusted.check.id for trusted in checks}:
        return 2 * answered <= len(checks)
    return answered == 0 and not ids.intersection(
        t.check.id for t in checks if "\n" not in t.released
    )
