"""Inside a kernel: describe an error or a value in a few words that can be sent to the grader."""

import errno
import hashlib
import pickle
import platform
import re
import sys
import traceback
from dis import opname
from numbers import Real
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from prcli.course.run.outcomes import TOO_MUCH

_MAX_MESSAGE = 2_000

# These mean that the code is wrong, on any machine. Every other error is in doubt.
_IN_THE_CODE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    NameError,
    NotImplementedError,
    RecursionError,
    StopIteration,
    SyntaxError,
    TypeError,
    ValueError,
)


def describe_error(error: BaseException, names: dict[str, Any]) -> dict[str, Any]:
    """The fields of a Failure. It has no traceback, which would quote hidden tests."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_globals is names]
    verdict = getattr(error, "verdict", None)
    verdict = verdict if isinstance(verdict, dict) else {}
    strange = next((link for link in chain if not _is_in_the_code(link, names)), None)
    stop = error.__cause__ if verdict else error
    return {
        "exception": type(error).__name__,
        "message": _message(error),
        "line": lines[0] if lines else getattr(error, "lineno", None) or 0,
        "verdict": verdict,
        "doubt": f"{type(strange).__name__}: {_message(strange)}" if strange else "",
        "judged": stop is None or isinstance(stop, AssertionError),
        "blank": verdict.get("state") == "blank" if verdict else _is_blank(error, names),
        "unknown_name": error.name or "" if isinstance(error, NameError) else "",
        "missing_file": error.filename or "" if isinstance(error, FileNotFoundError) else None,
        "limit": _limit(error),
    }


def _limit(error: BaseException) -> str:
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return TOO_MUCH
    return "ran out of memory" if isinstance(error, MemoryError) else ""


def versions_in(names: dict[str, Any]) -> str:
    modules = [vars(value) for value in names.values() if isinstance(value, ModuleType)]
    found = {f"{own['__name__']} {own['__version__']}" for own in modules if "__version__" in own}
    return ", ".join([f"Python {platform.python_version()}", *sorted(found)])


def _is_blank(error: BaseException, names: dict[str, Any]) -> bool:
    """Did it meet what a handout has in place of an answer: a bare raise, or a name for `...`?"""
    if isinstance(error, NotImplementedError):
        return not error.args
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    values = (
        frame.f_locals.get(name, names.get(name))
        for frame in frames
        if frame.f_globals is names
        for name in (*frame.f_code.co_names, *frame.f_code.co_varnames)
    )
    return isinstance(error, TypeError | AttributeError) and any(value is ... for value in values)


def _message(error: BaseException) -> str:
    text = str(error.msg if isinstance(error, SyntaxError) else error)
    return text[:_MAX_MESSAGE].encode("utf-8", "replace").decode()


def _is_in_the_code(error: BaseException, names: dict[str, Any]) -> bool:
    if isinstance(error, OSError | ImportError | UnicodeError):
        return False
    if isinstance(error, AttributeError):
        return not _is_a_library(error)
    if (pytest := sys.modules.get("pytest")) and isinstance(error, pytest.fail.Exception):
        return True  # as when pytest.raises sees no error
    return isinstance(error, _IN_THE_CODE) or _is_deliberate(error, names)


def _is_a_library(error: AttributeError) -> bool:
    """Another version of a library may have the name, as numpy once had `trapz`."""
    return isinstance(error.obj, ModuleType)


def _is_deliberate(error: BaseException, names: dict[str, Any]) -> bool:
    """Did a `raise` in the notebook itself make it?"""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if trace is None or trace.tb_frame.f_globals is not names:
        return False
    return opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"


def describe_value(value: Any) -> dict[str, Any]:
    """The fields of a Value. Several truth values are true if all of them are."""
    value = True if isinstance(value, re.Match) else value
    value = value == 0 if type(value).__name__ == "ExitCode" else value  # from pytest.main
    value = value.to_numpy() if hasattr(value, "columns") and hasattr(value, "to_numpy") else value
    value = value.tolist() if hasattr(value, "tolist") and np.size(value) < 10**7 else value
    items = _flat(value)
    is_boolean = bool(items) and all(isinstance(item, bool | np.bool_) for item in items)
    try:
        is_true = all(items) if is_boolean else bool(value)
    except (TypeError, ValueError):
        is_true = False
    number = float(value) if isinstance(value, Real) else None
    return {"is_boolean": is_boolean, "is_true": is_true, "number": number}


def _flat(value: Any, depth: int = 4) -> list[Any]:
    if isinstance(value, list | tuple) and depth:
        return [item for part in value for item in _flat(part, depth - 1)]
    return [value]


def fingerprint(value: Any) -> str:
    """A hash that is the same for the same data. Empty for a function, a module and the like."""
    if callable(value):
        return ""
    digest = hashlib.sha256()
    pickler = pickle.Pickler(SimpleNamespace(write=digest.update), protocol=4)
    pickler.fast = True  # or it would depend on which equal parts are the same object
    try:
        pickler.dump(value)
    except Exception:
        return ""
    return digest.hexdigest()


def state_of(value: Any) -> str:
    """Of a model, only its own data: a search tree inside it counts the queries that it answers."""
    if callable(value) or not (hasattr(type(value), "fit") and hasattr(value, "__dict__")):
        return fingerprint(value)
    parts = vars(value).values()
    return fingerprint([p if type(p).__module__ in ("builtins", "numpy") else id(p) for p in parts])
