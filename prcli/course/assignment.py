"""A master, with what the grader cannot know of it: its other numbers, and its packages."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prcli.course.master.read import Master, code_of
from prcli.course.run.outcomes import Access
from prcli.course.source import imported_modules
from prcli.errors import InputError

Wheel = Callable[[], tuple[str, bytes]]  # makes the file's name and contents


@dataclass(frozen=True)
class Numbers:
    name: str  # of the tasks; it never changes
    master_for: Callable[[int], Master]
    is_right: Callable[[str, Any, int], bool]  # a check's id, a verdict's `given`, and a variant
    link: Callable[[str, int], str]  # to a variant, from the address of the website


@dataclass(frozen=True)
class Assignment:
    master: Master
    numbers: Numbers | None = None
    wheels: Mapping[str, Wheel] = field(default_factory=dict)  # of modules that no index has
    readable: tuple[Path, ...] = ()  # what those need beyond their own folders

    @property
    def id(self) -> list[str]:
        return [self.numbers.name] * 3 if self.numbers else self.master.id

    def variant(self, number: int, roster: object) -> Master:
        if self.numbers is None and (number or roster):
            raise InputError("--variant and --roster work on the book's tasks, such as 3.1,5.")
        return self.numbers.master_for(number) if self.numbers else self.master

    def salt(self, variant: int) -> str:
        return f"{self.numbers and self.numbers.name} {variant}"

    def access(self, allow: list[Path], *, is_confined: bool) -> Access:
        folder = self.master.path.resolve().parent
        for path in allow:
            if not path.exists():
                raise InputError(f"--allow {path}: there is no such file or folder.")
            if folder.is_relative_to(path.resolve()):
                raise InputError(f"--allow {path} would let students read the master.")
        modules = imported_modules(code_of(self.master.cells)) - sys.stdlib_module_names
        modules -= {"__main__", *(path.stem for path in folder.iterdir())}
        allowed = (*self.readable, *(path.absolute() for path in allow))
        return Access(is_confined, allowed, ("prcli", *self.wheels, *modules))
