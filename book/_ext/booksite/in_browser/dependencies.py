"""Which earlier statements does some code depend on?"""

import ast
import dis
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from prcli.course.source import ANYTHING, bound_by, changed_by, statements

_ALWAYS_BIND = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def _inner_globals(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            yield from (s.argval for s in steps if s.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
            yield from _inner_globals(inner)


@lru_cache(maxsize=2_000)
def _reads(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The globals that it reads as it runs, and those that its functions read when called."""
    try:
        code = compile(ast.Module([statement], []), "", "exec")
    except SyntaxError:
        return set(), set()
    now, own = set(), set()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in own:
            now.add(step.argval)
    return now, set(_inner_globals(code))


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    """So that `from prlib import explore, plot` can give the one without the other."""
    if not isinstance(statement, ast.ImportFrom):
        return [statement]
    parts = (ast.ImportFrom(statement.module, [name], statement.level) for name in statement.names)
    return [ast.copy_location(part, statement) for part in parts]


def _makes_a_generator(statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Assign) else None
    return isinstance(value, ast.Call) and ast.unparse(value.func).endswith("default_rng")


def needed(source: str, earlier: list[str]) -> list[tuple[int, ast.stmt]]:
    """The statements to run first, in order, each with the place of its cell in `earlier`."""
    code = [
        (place, part)
        for place, cell in enumerate([*earlier, source])
        for statement in statements(cell)
        for part in _one_name_each(statement)
    ]
    on_call: dict[str, set[str]] = defaultdict(set)  # what a name's functions will read
    generators = set()  # of random numbers: to read one is to change it
    for _, statement in code:
        now, later = _reads(statement)
        for name in bound_by(statement):
            on_call[name] |= later.union(*(on_call[other] for other in now))
            if _makes_a_generator(statement):
                generators.add(name)

    kept, wanted = [], {ANYTHING}
    for place, statement in reversed(code):
        reads = set().union(*_reads(statement))
        while more := set().union(*(on_call[name] for name in reads)) - reads:
            reads |= more
        if place == len(earlier) or wanted & (changed_by(statement) | (reads & generators)):
            kept.append((place, statement))
            if isinstance(statement, _ALWAYS_BIND):
                wanted -= set(bound_by(statement)) - {ANYTHING}
            wanted |= reads
    return [(place, statement) for place, statement in reversed(kept) if place < len(earlier)]
