"""What a run is allowed, and what can become of one cell."""

from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from prcli import defaults

MAX_WRITTEN = 2**30  # bytes that a notebook may put on the disk
TOO_MUCH = f"wrote more than {MAX_WRITTEN >> 30} GB"


@dataclass(frozen=True)
class Limits:
    """None where the instructor set no limit. One that was set is final."""

    cell_seconds: float | None = None
    total_seconds: float | None = None  # for one notebook
    megabytes: int | None = None
    ample_seconds: float = 3_600  # for the solution itself, and then five times what it took

    @property
    def for_cell(self) -> float:
        return self.cell_seconds or max(defaults.CELL_SECONDS, self.ample_seconds)

    @property
    def for_notebook(self) -> float:
        return self.total_seconds or max(defaults.TOTAL_SECONDS, 3 * self.ample_seconds)


@dataclass(frozen=True)
class Access:
    """What a notebook may read, besides its own folders and the system's programs."""

    is_confined: bool
    allowed: tuple[Path, ...] = ()
    modules: tuple[str, ...] = ()  # wherever they are installed


@dataclass(frozen=True)
class Conditions:
    """What every kernel of a run has in common."""

    limits: Limits
    seed: int
    access: Access
    stop: Event = field(default_factory=Event)
    session: Any = None  # pytest's, which `grader_for` opens. A kernel must not import its class


class Stopped(BaseException):
    """The whole run is being stopped. As with Ctrl-C, no handler of errors is to catch this."""


@dataclass(frozen=True)
class Failure:
    """Why a cell did not finish: an exception, or a limit or a crash that ended its kernel."""

    line: int = 0
    exception: str = ""  # its type's name, only to be shown
    message: str = ""
    verdict: dict[str, Any] = field(default_factory=dict)  # see docs/formats.md
    judged: bool = False  # a value was found wrong, and no other error came first
    blank: bool = False  # the task was not attempted
    unknown_name: str = ""
    missing_file: str | None = None  # of a FileNotFoundError; empty if the error has no name for it
    limit: str = ""  # completes a sentence that starts with "It"
    timed_out: bool = False
    is_final: bool = False  # the instructor set that limit
    doubt: str = ""  # the error, if it need not be the code's fault

    def __str__(self) -> str:
        if self.limit:
            return f"It {self.limit}." + (" Is there an endless loop?" if self.timed_out else "")
        if self.verdict:
            return str(self.verdict.get("message", self.message))
        return ": ".join(filter(None, [self.exception, self.message]))


@dataclass(frozen=True)
class Value:
    """What an expression in a check came to."""

    is_last: bool
    is_boolean: bool
    is_true: bool
    number: float | None


@dataclass
class Outcome:
    failure: Failure | None = None
    values: dict[int, Value] = field(default_factory=dict)  # by line
    data: dict[str, str] = field(default_factory=dict)  # the fingerprints of what a check reads
    asked_for_input: set[int] = field(default_factory=set)  # the lines that did
    # What its hidden tests did to the student's names:
    overwritten: dict[str, bool] = field(default_factory=dict)  # while it ran; and if with data
    mutated: set[str] = field(default_factory=set)  # for good, in place
    versions: str = ""  # of Python, and of the libraries that were in use
    seconds: float = 0
