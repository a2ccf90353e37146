"""Why a check would give an answer the wrong points, although the master's solution passes it."""

import ast
import re
from collections.abc import Iterator

from prcli.course.dependencies import needed_for
from prcli.course.master.checks import TrustedCheck
from prcli.course.master.read import code_of
from prcli.course.run.one_notebook import Runner
from prcli.course.run.outcomes import Outcome
from prcli.course.run.workspace import Workspace
from prcli.course.source import bound_by, changed_by, imported_modules, statements, used, used_by

# Functions that raise an error on a wrong value, as those of np.testing and pytest do.
_JUDGES = re.compile(r"_?(assert|check|fail|raises|warns|valid|verif)\w*|ok_|eq_|exec", re.I)


def tests_nothing(trusted: TrustedCheck, runner: Runner, solved: Outcome, files: Workspace) -> str:
    expected = runner.expected[trusted.id]
    for line, value in solved.values.items():
        is_number = value.is_last and value.number is not None and not value.is_boolean
        if value.is_boolean and not value.is_true:
            return f"line {line} is false for your solution, so it tests nothing."
        if runner.master.for_nbgrader and is_number and expected.score_line is None:
            return (
                f"it ends in the number {value.number:g}, which nbgrader takes as the score, so "
                "the master's own solution does not get full marks."
            )
    code = [node for source in code_of(runner.master.cells) for node in statements(source)]
    for place, top in enumerate(tops := statements(trusted.check.source)):
        is_caught = isinstance(top, ast.Try) and any(_judges(own, trusted) for own in top.body)
        is_tallied = any(changed_by(top) & used_by(later) for later in tops[place + 1 :])
        if is_caught and not (is_tallied or _judges(top, trusted)):
            return f"the try in line {top.lineno} catches its test's failure. Let that be raised."
        is_idle = isinstance(top, ast.FunctionDef) and not top.decorator_list
        is_idle = is_idle and not any(set(bound_by(top)) & used_by(node) for node in code)
        for node in ast.walk(top):
            if isinstance(node, ast.Assert) and (is_idle or _compares_nothing(node)):
                why = "its function is never called." if is_idle else "does it lack == or all()?"
                return f"the assert in line {node.lineno} passes a wrong value: {why}"
    nodes = [node for top in tops for node in ast.walk(top)]
    asserted = "\n".join(ast.unparse(node.test) for node in nodes if isinstance(node, ast.Assert))
    for shown in (own for node in nodes if isinstance(node, ast.stmt) for own in _printed(node)):
        if ast.unparse(shown) not in asserted and not expected.score_line:
            return f"line {shown.lineno} only prints whether it is right. Add an assert for that."
    tested = {name for top in tops if isinstance(top, ast.Assert) for name in used_by(top)}
    if expected.score_line and not runner.master.for_nbgrader and tested & used_by(tops[-1]):
        return (
            "its last value equals its points. If that is the score, give it a name of its own, "
            "and end with that. If it is only to be shown, print it."
        )
    if expected.true_lines or expected.score_line or not trusted.check.points:
        return ""
    helpers = needed_for(used(trusted.check.source) - trusted.answers, code) - trusted.answers
    parts = tops + [n for n in code if helpers & set(bound_by(n))]
    has_own_module = imported_modules(map(ast.unparse, parts)) - files.libraries
    if has_own_module or any(_judges(part, trusted) for part in parts):
        return ""
    return (
        "it has no assert that can fail, and no value that is true or equals its points, so any "
        "answer that raises no error would pass. Add an assert."
    )


def _compares_nothing(node: ast.Assert) -> bool:
    """As `assert (a == 1, "why")`, `assert [a == 1 for a in b]` and `assert a, 1` do."""
    match node:
        case ast.Assert(ast.Tuple() | ast.List() | ast.GeneratorExp()):
            return True
        case ast.Assert(ast.ListComp(ast.Compare())):
            return True
        case ast.Assert(ast.Call() | ast.Name(), ast.Constant(int() | float())):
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
