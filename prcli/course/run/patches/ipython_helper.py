"""Inside a kernel: what a trusted check calls, and what tells the grader how a cell went."""

import doctest
import json
import os
import sys
import time
import unittest
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any

from prcli.course.run.diagnosis import (
    describe_error,
    describe_value,
    fingerprint,
    state_of,
    versions_in,
)

_ABSENT = object()


class Helper:
    def __init__(self, shell: Any, pipe: Any) -> None:
        self._shell, self._pipe, self._pid = shell, pipe, os.getpid()
        self._line = self._guard_from = 0
        self._to_guard: list[str] = []
        self._borrowed: dict[str, Any] = {}
        self._guarded: dict[str, str] = {}
        self._left_by_checks: dict[str, Any] = {}
        self._observed: dict[int, bool] = {}
        run_code = shell.run_code

        def run_statement(code: Any, *arguments: Any, **options: Any) -> Any:
            self._line = next((line for _, _, line in code.co_lines() if line), 0)
            self.tell("reached", self._line)
            if self._to_guard and self._line >= self._guard_from:
                self._guard()
            return run_code(code, *arguments, **options)

        shell.run_code = run_statement
        shell.showtraceback = shell.showsyntaxerror = shell.show_usage_error = self._report
        shell.events.register("post_run_cell", self._finish_cell)
        self._count_as_test(unittest.TestCase, lambda result: result.wasSuccessful())
        self._count_as_test(doctest.DocTestRunner, lambda result: not result.failed)

    def _count_as_test(self, runner: Any, has_passed: Callable[[Any], bool]) -> None:
        """These report a failure and raise nothing."""
        run = runner.run

        def run_and_observe(*arguments: Any, **options: Any) -> Any:
            if (result := run(*arguments, **options)) is not None:
                self.observe(self._line, False, has_passed(result))
            return result

        runner.run = run_and_observe

    def note_what_is_opened(self) -> None:
        """The grader goes by each file's time of last access, which not every disk keeps."""
        folder = os.getcwd()

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in ("open", "sqlite3.connect"):
                with suppress(OSError, TypeError, ValueError):
                    if (path := os.path.abspath(arguments[0])).startswith(folder):
                        os.utime(path, (time.time(), os.path.getmtime(path)))

        sys.addaudithook(hook)

    def tell(self, kind: str, *values: Any) -> None:
        if os.getpid() == self._pid:  # and not a worker that a cell has forked
            self._pipe.send_bytes(json.dumps([kind, *values], default=str).encode())

    def tell_of_input(self) -> None:
        self.tell("asked_for_input", [self._line])

    def _report(self, *arguments: Any, **options: Any) -> None:
        kind, error, _ = sys.exc_info()
        if error is not None:
            self.tell("error", describe_error(error, self._shell.user_ns))
            self._shell._showtraceback(kind, "", [])

    def prepare(
        self,
        borrow: list[str],
        clear: list[str],
        inherit: list[str],
        restore: list[str],
        watch: list[str],
        guard: list[str],
        guard_from: int,
    ) -> None:
        """Set up a check's names. What it `borrow`s gets its old value back when the cell ends."""
        names = self._shell.user_ns
        sys.path_importer_cache.pop(os.path.abspath(sys.path[0]), None)  # hidden files have come
        self.tell("versions", versions_in(names))
        self.tell("data", {n: fingerprint(names[n]) if n in names else "absent" for n in watch})
        self._to_guard, self._guard_from = guard, guard_from
        self._borrowed = {name: names.get(name, _ABSENT) for name in borrow}
        for name in [*clear, *inherit]:
            names.pop(name, None)
        names.update({n: self._left_by_checks[n] for n in inherit if n in self._left_by_checks})
        for source in restore:
            exec(source, names)

    def _guard(self) -> None:
        """As the hidden tests begin. What the visible ones change, they change for students too."""
        names, guard, self._to_guard = self._shell.user_ns, self._to_guard, []
        functions = [names[name] for name in guard if isinstance(names.get(name), FunctionType)]
        reached = {*guard, *(name for own in functions for name in own.__code__.co_names)}
        self._guarded = {n: state_of(names[n]) for n in reached & names.keys() - {*self._borrowed}}

    def observe(self, line: int, is_last: bool, value: Any) -> None:
        """In a loop, the first value that is not true is the one that counts."""
        described = describe_value(value)
        is_false = not described["is_true"] and value is not None
        if line not in self._observed or (self._observed[line] and is_false):
            self._observed[line] = described["is_true"]
            self.tell("value", line, {"is_last": is_last, **described})

    def _finish_cell(self, result: Any) -> None:
        names = self._shell.user_ns
        self._observed, self._to_guard = {}, []
        while self._borrowed:
            name, before = self._borrowed.popitem()
            left = names.pop(name, _ABSENT)
            if left is not _ABSENT and left is not before:
                self._left_by_checks[name] = left
            if before is not _ABSENT and left is not before:
                self.tell("overwritten", {name: left is not _ABSENT and bool(fingerprint(left))})
            if before is not _ABSENT:
                names[name] = before
        while self._guarded:
            name, before = self._guarded.popitem()
            if before and state_of(names.get(name)) != before:
                self.tell("mutated", [name])
