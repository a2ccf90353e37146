"""A master's checks, made to stand on their own inside someone else's notebook."""

import ast
import builtins
import re
from collections import Counter
from dataclasses import dataclass
from types import ModuleType

from prcli.course.dependencies import needed_for
from prcli.course.master.markers import SAFE_HINT
from prcli.course.master.read import Check, Master, code_of
from prcli.course.notebook import Cell
from prcli.course.source import (
    bound_by,
    defined,
    every_node,
    from_line,
    is_import,
    is_magic,
    last_line,
    statements,
    used,
    used_by,
)

_BUILTINS = set(vars(builtins))
_OF_EVERY_MODULE = set(vars(ModuleType("")))  # such as __name__, of which a notebook has its own
_ASKS = re.compile(r"is\w*|all|allclose|any|\w*equals?|(full)?match|(starts|ends)with")
HELPER = "get_ipython().grader"  # see run/patches/ipython_helper.py


@dataclass(frozen=True)
class TrustedCheck:
    check: Check
    code: str  # what is run: the check's own lines, in their places, with calls to the helper
    answers: frozenset[str]  # the names that it reads from the student's work
    inherited: frozenset[str]  # the names that it reads from earlier checks
    helpers: frozenset[str]  # the imports and functions that were handed out, and are restored
    reused: bool  # a later task gives one of its answers' names another meaning
    released: str  # its source as the student got it
    next_text: str | None  # the text cell that follows it, to place it by if its cell is gone

    @property
    def id(self) -> str:
        return self.check.id

    def is_hidden(self, line: int) -> bool:
        hidden_from = self.check.hidden_from
        return hidden_from is not None and not 0 < line < hidden_from

    def hint_for(self, line: int) -> str:
        """The safe hint that stands above the statement that holds a line."""
        ends = [0, *map(last_line, statements(self.check.source))]
        above = self.check.source.split("\n")[max(end for end in ends if end < line) : line]
        return " ".join(hint[1].strip() for hint in map(SAFE_HINT.fullmatch, above) if hint)


def trusted_checks(master: Master) -> list[TrustedCheck]:
    return [_trusted(master, check) for check in master.automatic]


def _trusted(master: Master, check: Check) -> TrustedCheck:
    solved, handout = master.outside_checks(master.cells), master.outside_checks(master.blank)
    code, given = code_of(solved), _given(solved, handout)
    in_master, handed_out = set(defined(*code)), set(defined(*code_of(handout)))
    released = master.blank[check.index].source.strip()
    inherited = _set_by_earlier_checks(master, check) - given_imports(master).keys()
    needed = _read_by(check, master, inherited)
    inherited &= needed

    # What only a hidden test needs, a student cannot know to import or to leave alone.
    unseen = needed - used(released) - inherited
    restored = {name: source for name, source in _imports(code).items() if name in unseen}
    restored |= {name: source for name, source in given.items() if name in needed - inherited}
    unshadowed = (unseen & _BUILTINS) - in_master - _OF_EVERY_MODULE
    own = set(defined(check.source))
    answers = needed - restored.keys() - inherited - ((_BUILTINS | own) - in_master)
    hidden = from_line(check.source, check.hidden_from) if check.hidden_from else []

    settings = {
        "borrow": sorted(({*restored, *own, *inherited} - set(defined(released))) | unshadowed),
        "clear": sorted(unshadowed),
        "inherit": sorted(inherited),
        "restore": list(restored.values()),
        "watch": sorted(answers & handed_out),
        "guard": sorted(answers & set().union(*map(used_by, hidden))),
        "guard_from": hidden[0].lineno if hidden else 0,
    }
    # The call of `prepare` takes the header's line.
    body = _with_observers(check.source, hidden, answers).partition("\n")[2]
    texts = (c.source.strip() for c in master.blank[check.index :] if c.kind == "markdown")
    return TrustedCheck(
        check,
        code=f"{HELPER}.prepare(**{settings!r})\n{body}",
        answers=frozenset(answers),
        inherited=frozenset(inherited),
        helpers=frozenset(given),
        reused=not answers.isdisjoint(defined(*code_of(solved[check.index :]))),
        released=released,
        next_text=next(filter(None, texts), None),
    )


def _set_by_earlier_checks(master: Master, check: Check) -> set[str]:
    """The names that a hidden test was the last to set."""
    tests = {other.index for other in master.automatic}
    names: set[str] = set()
    for index, cell in enumerate(master.cells[: check.index]):
        if cell.kind == "code" and index in tests:
            names = (names | set(defined(cell.source))) - set(defined(master.blank[index].source))
        elif cell.kind == "code":
            names -= set(defined(cell.source))
    return names


def _read_by(check: Check, master: Master, inherited: set[str]) -> set[str]:
    """The names that the check uses, and those that an earlier check's functions use for it."""
    earlier = statements(*(other.source for other in master.automatic if other.index < check.index))
    functions = (node for node in earlier if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return needed_for(used(check.source), (node for node in functions if node.name in inherited))


def _given(solved: list[Cell], handout: list[Cell]) -> dict[str, str]:
    """By name, the source of each import and helper function that the master hands out."""
    others = (node for node in statements(*code_of(solved)) if not is_import(node))
    bindings = Counter(name for node in others for name in bound_by(node))
    given = {}
    for cell, blank in zip(solved, handout):
        is_whole = blank.source.strip() == cell.source.strip()
        for node in statements(blank.source) if cell.kind == "code" else []:
            is_helper = is_whole and isinstance(node, ast.FunctionDef)
            for name in bound_by(node):
                if (is_import(node) and not bindings[name]) or (is_helper and bindings[name] == 1):
                    given[name] = _only(name, node)
    return given


def _imports(sources: list[str]) -> dict[str, str]:
    imports = filter(is_import, statements(*sources))
    return {name: _only(name, node) for node in imports for name in bound_by(node)}


def given_imports(master: Master) -> dict[str, str]:
    """The imports that the class was given. They run first, in case a student's set-up fails."""
    given = _imports(code_of(master.blank))
    return {name: line for name, line in given.items() if "__future__" not in line}


def _only(name: str, node: ast.stmt) -> str:
    """A statement's source; of an import, just the part that binds `name`."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        aliases = [alias for alias in node.names if bound_by(alias) == [name]]
        node = type(node)(**{**vars(node), "names": aliases})
    return ast.unparse(node)


def _may_be_a_test(node: ast.expr, answers: set[str]) -> bool:
    """Written with an operator, a function such as np.isclose, or one of the master's own."""
    if isinstance(node, ast.Call):
        is_a_helper = isinstance(node.func, ast.Name) and node.func.id not in answers
        return is_a_helper or bool(_ASKS.fullmatch(ast.unparse(node.func).rpartition(".")[2]))
    return isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp)


def _with_observers(source: str, hidden: list[ast.stmt], answers: set[str]) -> str:
    """The source, with each value that may be a test handed to the helper.

    Those are the last value, the last before the hidden tests, and any comparison on its own.
    """
    top = statements(source)
    lasts = top[-1:] + top[: len(top) - len(hidden)][-1:]
    values = (n for n in every_node(source) if isinstance(n, ast.Expr) and not is_magic(n.value))
    chosen = [node for node in values if node in lasts or _may_be_a_test(node.value, answers)]
    lines = [line.encode() for line in source.split("\n")]  # columns count bytes
    for node in sorted(chosen, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last, end = node.lineno - 1, last_line(node) - 1, node.end_col_offset
        call = f"{HELPER}.observe({node.lineno}, {node is top[-1]}, (".encode()
        lines[last] = lines[last][:end] + b"))" + lines[last][end:]
        lines[first] = lines[first][: node.col_offset] + call + lines[first][node.col_offset :]
    return b"\n".join(lines).decode()
