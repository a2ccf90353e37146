"""Why a check would give an answer the wrong points, although the master's solution passes it."""

import ast
import re
from collections.abc import Iterator

from prcli.course.dependencies import needed_for
from prcli.course.master.checks import TrustedCheck
from prcli.course.master.read import code_of
from prcli.course.run.one_notebook import Runner
from prcli.course.run.workspace import Workspace
from prcli.course.source import (
    bound_by,
    changed_by,
    every_node,
    imported_modules,
    statements,
    used,
    used_by,
)

# Functions that raise an error on a wrong value, as those of np.testing and pytest do.
_JUDGES = re.compile(r"_?(assert|check|fail|raises|warns|valid|verif)\w*|ok_|eq_|exec", re.I)


def faults(trusted: TrustedCheck, runner: Runner, files: Workspace) -> Iterator[str]:
    expected, tops = runner.expected[trusted.id], statements(trusted.check.source)
    code = statements(*code_of(runner.master.cells))
    tested = {name for top in tops if isinstance(top, ast.Assert) for name in used_by(top)}
    yield from _tests_that_cannot_fail(trusted, code)
    if not expected.score_line:
        yield from _tests_that_only_print(trusted)
        if trusted.check.points and not (expected.true_lines or _may_raise(trusted, code, files)):
            yield (
                "it has no assert that can fail, and no value that is true or equals its points, "
                "so any answer that raises no error would pass. Add an assert."
            )
    elif tested and not runner.master.for_nbgrader and _may_only_show(trusted, tested):
        yield (
            "its last value equals its points. If that is the score, call it score, and end "
            "with that. If it is only to be shown, print it."
        )


def _may_only_show(trusted: TrustedCheck, tested: set[str]) -> bool:
    """Beside an assert, only a name says that the last value is the score, and not just shown."""
    last = used_by(statements(trusted.check.source)[-1])
    return bool(tested & last) or last not in ({"score"}, {"points"})


def _tests_that_cannot_fail(trusted: TrustedCheck, code: list[ast.stmt]) -> Iterator[str]:
    for place, top in enumerate(tops := statements(trusted.check.source)):
        is_caught = isinstance(top, ast.Try) and any(_judges(own, trusted) for own in top.body)
        is_tallied = any(changed_by(top) & used_by(later) for later in tops[place + 1 :])
        if is_caught and not (is_tallied or _judges(top, trusted)):
            yield f"the try in line {top.lineno} catches its test's failure. Let that be raised."
        is_idle = isinstance(top, ast.FunctionDef) and not top.decorator_list
        is_idle = is_idle and not any(set(bound_by(top)) & used_by(node) for node in code)
        for node in ast.walk(top):
            if isinstance(node, ast.Assert) and (is_idle or _compares_nothing(node)):
                why = "its function is never called." if is_idle else "does it lack == or all()?"
                yield f"the assert in line {node.lineno} passes a wrong value: {why}"


def _tests_that_only_print(trusted: TrustedCheck) -> Iterator[str]:
    nodes = every_node(trusted.check.source)
    asserted = "\n".join(ast.unparse(node.test) for node in nodes if isinstance(node, ast.Assert))
    for shown in (own for node in nodes if isinstance(node, ast.stmt) for own in _printed(node)):
        if ast.unparse(shown) not in asserted:
            yield f"line {shown.lineno} only prints whether it is right. Add an assert for that."


def _may_raise(trusted: TrustedCheck, code: list[ast.stmt], files: Workspace) -> bool:
    """By itself, in the master's helpers, or in a module of the instructor's own."""
    helpers = needed_for(used(trusted.check.source) - trusted.answers, code) - trusted.answers
    parts = statements(trusted.check.source) + [n for n in code if helpers & set(bound_by(n))]
    has_own_module = imported_modules(map(ast.unparse, parts)) - files.libraries
    return bool(has_own_module) or any(_judges(part, trusted) for part in parts)


def _compares_nothing(node: ast.Assert) -> bool:
    """As `assert (a == 1, "why")`, `assert [a == 1 for a in b]` and `assert a, 1` do."""
    match node.test, node.msg:
        case ast.Tuple() | ast.List() | ast.GeneratorExp() | ast.ListComp(ast.Compare()), _:
            return True
        case ast.Call() | ast.Name(), ast.Constant(int() | float()):
            return True
    return False


def _judges(node: ast.AST, trusted: TrustedCheck) -> bool:
    """Does anything in it raise on a wrong value, with nothing around it to catch that?"""
    parts = list(ast.iter_child_nodes(node))
    for handler in node.handlers if isinstance(node, ast.Try) else ():
        if not handler.type or re.search(r"AssertionError|Exception", ast.unparse(handler.type)):
            parts = [part for part in parts if part not in getattr(node, "body", [])]
    name = ast.unparse(node.func) if isinstance(node, ast.Call) else getattr(node, "name", "") or ""
    is_called_one = name not in trusted.answers and _JUDGES.fullmatch(name.rpartition(".")[2])
    is_a_test = bool(is_called_one) or isinstance(node, ast.Assert | ast.Raise)
    return is_a_test or any(_judges(part, trusted) for part in parts)


def _printed(node: ast.AST) -> Iterator[ast.expr]:
    """The comparisons whose outcome it prints."""
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), parts)) | ast.JoinedStr(parts):
            yield from (own for part in parts for own in _printed(part))
        case ast.FormattedValue(part) | ast.IfExp(part):
            yield from _printed(part)
        case ast.If(
            part, [ast.Expr(ast.Call(ast.Name("print")))], [ast.Expr(ast.Call(ast.Name("print")))]
        ):
            yield from _printed(part)
        case ast.Compare() | ast.Call(ast.Attribute(attr="isclose" | "allclose" | "array_equal")):
            yield node
