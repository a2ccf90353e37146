"""What grading finds. These classes are the contents of `results.json`."""

from dataclasses import dataclass, field

WAITING = "waiting"  # as the basis of a submission that has been taken in, and not yet graded
GAP = "…"  # in an assert's message, for a value that is filled in


@dataclass(frozen=True)
class GradedTask:
    id: str
    points: float
    by_hand: bool = False
    question: str = ""  # for marking by hand
    solution: str = ""  # with its rubric
    messages: list[str] = field(default_factory=list)  # of its visible asserts


@dataclass(frozen=True)
class CheckResult:
    """The result of one check."""

    passed: bool = False
    points: float = 0
    share: float = 0  # of a task with several values, how much is right
    # Safe to show to the student:
    message: str = ""
    mistake: str = ""
    # For the instructor alone, since these may quote a hidden test:
    detail: str = ""  # the line that failed, and the error
    doubt: str = ""  # why a person must decide
    limit: str = ""  # the limit that cost the points
    remark: str = ""  # only in results that an earlier version stored
    answer: str = ""  # the student's text, or the code that the check depends on
    pictures: list[str] = field(default_factory=list)
    prose: list[tuple[int, int]] | None = None  # where a written answer is Markdown, if known

    @property
    def tells_the_error(self) -> bool:
        """The student is told just what was raised, and not a safe hint or a checker's verdict."""
        return self.detail.partition(": ")[2] == self.message


@dataclass(frozen=True)
class Work:
    """What became of a notebook, or of all a student's files."""

    marks: dict[str, CheckResult] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # in the student's own cells
    note: str = ""  # about the files; with no marks, why there are none
    doubt: str = ""  # why a person must decide on the whole
    version: str = ""  # a hash of the cells; empty if none were read
    variant: int | None = None  # the numbers that it was graded on, if the master has others

    @property
    def score(self) -> float | None:
        """The automatic points, whatever the doubts."""
        return round(sum(mark.points for mark in self.marks.values()), 6) if self.marks else None


@dataclass(frozen=True)
class Origin:
    """What a submission's file name says."""

    file: str = ""  # as the LMS named it; without one, the notebook's name
    lms: str = ""  # "canvas", "canvas-anonymous" or "moodle"
    name: str = ""
    number: str = ""  # a user's, a participant's or a group's
    late: bool = False
    folders: list[str] = field(default_factory=list)  # that it lay in, if no LMS named it


@dataclass(frozen=True)
class Submission:
    student: str
    origin: Origin
    work: Work
    revised: list[str] = field(default_factory=list)  # checks whose answer has ever changed
    kept: list[str] = field(default_factory=list)  # its zips in `work/`; the last one counts
    basis: str = ""  # that of the results, when it was graded
    outscored: float | None = None  # the higher score of work that it replaced, perhaps wrongly
    was_late: bool = False  # by a download or a worksheet that has since been replaced
    is_after_worksheet: bool = False  # so the worksheet cannot say whether it was late
    is_before_worksheet: bool = False  # a fresh one shows that other work has been handed in since


@dataclass(frozen=True)
class Person:
    """A row of the gradebook."""

    row: int
    number: str
    name: str
    logins: list[str] = field(default_factory=list)
    out_of: float | None = None
    group: str = ""
    late: bool = False
    draft: bool = False
    locked: bool = False
    variant: int = 0  # in a roster

    @property
    def label(self) -> str:
        mark = self.number or next(filter(None, self.logins), "")
        return f"{self.name} ({mark})" if mark else self.name


@dataclass(frozen=True)
class Gradebook:
    """An export, or a roster."""

    lms: str
    header: list[list[str]]
    rows: list[list[str]]
    people: list[Person]
    column: int
    comments: int | None = None
    delimiter: str = ","
    decimal_mark: str = "."
    encoding: str = "utf-8"
    has_status: bool = False  # it shows, in words that we can read, who was late


@dataclass(frozen=True)
class Settings:
    """The options that decide how notebooks are run. None where the instructor set none."""

    timeout: float | None = None
    total_timeout: float | None = None
    memory: int | None = None
    allow: list[str] = field(default_factory=list)
    variant: int = 0
    roster: Gradebook | None = None


@dataclass
class Results:
    master: str  # its file name
    title: str
    version: str  # a hash of its cells
    seed: int
    tasks: list[GradedTask]
    max_score: float
    submissions: dict[str, Submission] = field(default_factory=dict)
    partial: bool = False
    late_penalty: float = 0
    gradebook: Gradebook | None = None
    id: list[str] = field(default_factory=list)  # of the assignment; see `Master.id`
    settings: Settings = field(default_factory=Settings)
    basis: str = ""  # a hash of all that a notebook is graded by
    sent: dict[str, list[float]] = field(default_factory=dict)  # by id, what its grade may now be


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"
