"""What a cell's code defines, changes and uses, found without running it."""

import ast
import builtins
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from threading import Lock

ANYTHING = "*"  # stands for the names that `import *` or `%run` may set
SHELL = "get_ipython"  # a magic is a call of one of the methods of what this returns

_PYTHON_CELL_MAGICS = ("%%time", "%%capture")
_UNREADABLE = SyntaxError, ValueError, IndexError, RuntimeError, MemoryError
_parsing = Lock()  # Python's parser and its warnings filter are not made for several threads


@lru_cache(maxsize=2_000)
def parsed(source: str) -> list[ast.stmt] | None:
    """The cell's top-level statements, or None if it is not Python. A magic becomes a call."""
    first_word = "".join(source.split(None, 1)[:1])
    if first_word.startswith("%%") and first_word not in _PYTHON_CELL_MAGICS:
        return None
    with _parsing, warnings.catch_warnings(action="ignore"):
        with suppress(*_UNREADABLE):
            return ast.parse(source).body
        if {"%", "!", "?"} & set(source):
            from prcli.course.magics import as_python  # IPython is slow to load

            with suppress(*_UNREADABLE):
                return ast.parse(as_python(source)).body
    return None


def is_magic(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name(name)))):
            return name == SHELL
    return False


def line_magic(node: ast.AST) -> tuple[str, str]:
    """The name and the rest of a line such as `%run a.py`. Both are empty for any other code."""
    match node:
        case ast.Call(
            ast.Attribute(attr="run_line_magic"), [ast.Constant(str(name)), ast.Constant(str(rest))]
        ):
            return name, rest
    return "", ""


def statements(*sources: str) -> list[ast.stmt]:
    return [node for source in sources for node in parsed(source) or []]


def every_node(*sources: str) -> list[ast.AST]:
    return [node for statement in statements(*sources) for node in ast.walk(statement)]


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def from_line(source: str, line: int) -> list[ast.stmt]:
    """The statement that holds a line, and those after it."""
    return [node for node in statements(source) if last_line(node) >= line]


def before_line(source: str, line: int) -> str:
    """The statements that had finished when a line was reached."""
    rest = from_line(source, line)
    if not rest or source.startswith("%%"):
        return ""
    return "\n".join(source.split("\n")[: first_line(rest[0]) - 1])


def after_line(source: str, line: int) -> str:
    """The statements on the lines below the one that holds a line, each still in its place."""
    rest = from_line(source, line)
    below = [node for node in rest if first_line(node) > last_line(rest[0])]
    if not below or source.startswith("%%"):
        return ""
    start = first_line(below[0]) - 1
    return "#\n" * start + "\n".join(source.split("\n")[start:])


def _at_top_level(node: ast.AST) -> Iterable[ast.AST]:
    """A statement's parts in order, without the insides of functions, classes or comprehensions."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        scopes = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda
        if not isinstance(node, scopes | ast.comprehension):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def bound_by(statement: ast.AST) -> list[str]:
    """The global names that a statement assigns, defines or imports, in order."""
    names = []
    for node in _at_top_level(statement):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return names


@lru_cache(maxsize=2_000)
def changed_by(statement: ast.stmt) -> frozenset[str]:
    """What it binds, and what it may change in place, as `a[0] = 1` and `a.sort()` do."""
    names = set(bound_by(statement))
    for node in _at_top_level(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= _root(node)
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            if isinstance(call.func, ast.Attribute):
                names |= _root(call.func)
            is_exec = isinstance(call.func, ast.Name) and call.func.id == "exec"
            if is_exec or line_magic(call)[0] in ("run", "load", "time", "store"):
                names.add(ANYTHING)
    return frozenset(names)


def handed_to_call(statement: ast.stmt) -> frozenset[str]:
    """What a statement such as `train(model)` or `log = model.fit()` may change."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name)) as call) if not hasattr(builtins, name):
            return used_by(call) - {name}
        case ast.Assign(value=ast.Call(ast.Attribute() as method)):
            return frozenset(_root(method))
    return frozenset()


def set_anywhere(node: ast.AST) -> set[str]:
    """Inside its functions and comprehensions too."""
    inside = list(ast.walk(node))
    stored = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in inside if isinstance(n, ast.arg)}


@lru_cache(maxsize=2_000)
def read_when_called(statement: ast.stmt) -> frozenset[str]:
    """The global names that the functions in a statement look up."""
    functions = (n for n in ast.walk(statement) if isinstance(n, ast.FunctionDef | ast.Lambda))
    return frozenset(name for own in functions for name in used_by(own) - set_anywhere(own))


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


@lru_cache(maxsize=2_000)
def used_by(statement: ast.AST) -> frozenset[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Load))


def defined(*sources: str) -> list[str]:
    return list(dict.fromkeys(name for node in statements(*sources) for name in bound_by(node)))


def used(*sources: str) -> set[str]:
    return {name for node in statements(*sources) for name in used_by(node)}


def is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def imported_modules(sources: Iterable[str]) -> set[str]:
    """Of `os.path`, only `os`."""
    modules: set[str] = set()
    for node in every_node(*sources):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
    return {name.partition(".")[0] for name in modules}
