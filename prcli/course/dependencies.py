"""Which statements do some names depend on? The grader and the website both ask."""

import ast
import dis
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from types import CodeType

from prcli.course.source import (
    ANYTHING,
    bound_by,
    changed_by,
    read_when_called,
    statements,
    used_by,
)

Reads = Callable[[ast.stmt], frozenset[str]]

_ALWAYS_BIND = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def needed_for(names: Iterable[str], code: Iterable[ast.stmt], reads: Reads = used_by) -> set[str]:
    """The names, and every name that goes into making them, anywhere in the code.

    `used_by` counts a function's own names too, so the grader errs towards asking a person.
    """
    sources: dict[str, set[str]] = {}
    for node in code:
        for name in changed_by(node):
            sources.setdefault(name, set()).update(reads(node))
    needed, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += sources.get(name, ())
    return needed


def looked_up_by(names: Iterable[str], code: list[ast.stmt], reads: Reads = used_by) -> set[str]:
    """The globals that the functions behind these names read when they are called."""
    needed = needed_for(names, code, reads)
    making = (node for node in code if changed_by(node) & needed)
    return set().union(*(read_when_called(node) & reads(node) for node in making))


def to_run_first(source: str, earlier: list[str]) -> list[tuple[int, ast.stmt]]:
    """The statements that a cell needs, in order, each with the place of its cell in `earlier`.

    A value that is replaced before anything reads it is not made.
    """
    placed = [
        (place, part)
        for place, cell in enumerate([*earlier, source])
        for statement in statements(cell)
        for part in _one_name_each(statement)
    ]
    code = [statement for _, statement in placed]
    # To read a generator of random numbers is to change it.
    generators = {name for node in code if _makes_a_generator(node) for name in bound_by(node)}
    kept, wanted = [], {ANYTHING}
    for place, statement in reversed(placed):
        reads = _reads(statement) | looked_up_by(_reads(statement), code, _reads)
        if place == len(earlier) or wanted & (changed_by(statement) | (reads & generators)):
            kept.append((place, statement))
            if isinstance(statement, _ALWAYS_BIND):
                wanted -= set(bound_by(statement)) - {ANYTHING}
            wanted |= reads
    return [(place, statement) for place, statement in reversed(kept) if place < len(earlier)]


def set_anew(source: str) -> set[str]:
    """As by `k = 0` or `for k in …`, and not by `k += 1`."""
    return {name for node in statements(source) for name in set(bound_by(node)) - _reads(node)}


@lru_cache(maxsize=2_000)
def _reads(statement: ast.stmt) -> frozenset[str]:
    """The globals that it uses, less those that it has set by then, as a loop does its own."""
    try:
        return frozenset(_loaded(compile(ast.Module([statement], []), "", "exec")))
    except SyntaxError:
        return frozenset()


def _loaded(code: CodeType) -> Iterator[str]:
    own = set()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in own:
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _loaded(step.argval)


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    """So that `from prlib import explore, plot` can give the one without the other."""
    if not isinstance(statement, ast.ImportFrom):
        return [statement]
    parts = (ast.ImportFrom(statement.module, [name], statement.level) for name in statement.names)
    return [ast.copy_location(part, statement) for part in parts]


def _makes_a_generator(statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Assign) else None
    return isinstance(value, ast.Call) and ast.unparse(value.func).endswith("default_rng")
