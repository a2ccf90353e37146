"""Read a set or a project from its Markdown file. `docs/maintaining.md` describes the form."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType
from typing import Any

from . import _key
from ._key import Key
from ._variants import Dice, is_sound

_REQUIRED = ("Hint", "Solution", "Another answer", "Key")
_PARTS = ("Numbers", "Vary", *_REQUIRED, "Working", "Quiz")
_WRITTEN = ("Rubric", "Model answer")
_RUBRIC_LINE = re.compile(r"- (\d+) points?: (.+)")
_CODE = re.compile(r"^```python\n(.*?)\n```$", re.S | re.M)
_SLOT = re.compile(r"\{\{(.+?)\}\}")


@dataclass(frozen=True)
class Task:
    """A record with its numbers filled in."""

    id: str
    title: str
    statement: str
    hint: str
    solution: str  # with its markers
    explanation: str
    other_answer: str
    key: Key
    variant: int = 0  # 0 has the numbers that the book prints
    numbers: dict[str, Any] = field(default_factory=dict)  # those that were drawn
    quiz: str | None = None  # how to ask it without Python, if it can be asked so

    @property
    def check(self) -> str:
        arguments = [*self.key.names, *([f"variant={self.variant}"] if self.variant else [])]
        return f'# check {self.id}\ncheck("{self.id}", {", ".join(arguments)})'


@dataclass(frozen=True)
class Question:
    """What a project asks for in words, and a person marks."""

    id: str
    title: str
    statement: str
    rubric: str  # a list, each of whose lines starts "- 2 points: "
    points: int
    model_answer: str


@dataclass(frozen=True)
class Section:
    """What stands under one heading."""

    path: Path
    line: int  # of the heading
    level: int
    heading: str
    text: str

    def fault(self, what: str) -> ValueError:
        return ValueError(f'{self.path.name}, line {self.line} ("{self.heading}"): {what}.')

    def _block(self) -> re.Match[str]:
        found = _CODE.search(self.text)
        if found is None:
            raise self.fault("it needs a ```python block")
        return found

    @property
    def code(self) -> str:
        return self._block()[1]

    @property
    def prose(self) -> str:
        """The text without its first block of code."""
        start, end = self._block().span()
        return (self.text[:start] + self.text[end:]).strip()

    @property
    def code_in_place(self) -> str:
        """The code after enough empty lines that an error names the right line of the file."""
        above = self.line + self.text.count("\n", 0, self._block().start(1))
        return "\n" * above + self.code

    def run(self, names: dict[str, Any]) -> Any:
        """Run the code among `names`. As in a notebook, a last expression is its value."""
        statements, value = self._compiled
        exec(statements, names)
        return eval(value, names)

    @cached_property
    def _compiled(self) -> tuple[CodeType, CodeType]:
        module = ast.parse(self.code_in_place, self.path)
        last, value = module.body[-1], ast.parse("None", mode="eval")
        if isinstance(last, ast.Expr):
            module.body.pop()
            value = ast.Expression(last.value)
        return compile(module, self.path, "exec", optimize=0), compile(value, self.path, "eval")


@dataclass(frozen=True)
class Record:
    """A section and the parts under it: one task, or the head of the set."""

    top: Section
    parts: dict[str, Section]

    def filled(self, names: dict[str, Any], text: str) -> str:
        def value_of(slot: re.Match[str]) -> str:
            try:
                return _written(eval(slot[1], names))
            except (NameError, AttributeError, SyntaxError, TypeError) as error:
                raise self.top.fault(f"{slot[0]} cannot be computed ({error})") from None

        return _SLOT.sub(value_of, text).strip()


class TaskSet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._public: dict[str, list[Any]] = {}
        self.is_project = path.name.startswith("p")
        self.head, *records = _records(path, self.is_project)
        self.records: dict[str, Record] = {}
        self.written: dict[str, Record] = {}
        for number, record in enumerate(records, 1):
            expected = f"{path.name[:2].lstrip('0').upper()}.{number}"
            if not record.top.heading.startswith(f"{expected} "):
                raise record.top.fault(f'the next task is headed "## {expected} Its title"')
            is_written = bool(self.written or record.parts.keys() & _WRITTEN)  # these come last
            required = _WRITTEN if is_written else _REQUIRED
            if missing := [name for name in required if name not in record.parts]:
                raise record.top.fault(f'it has no "### {missing[0]}"')
            (self.written if is_written else self.records)[expected] = record

    @property
    def introduction(self) -> str:
        return f"# {self.head.top.heading}\n\n{self.head.top.prose}"

    @property
    def setup(self) -> str:
        return self.head.top.code

    @cached_property
    def _shared(self) -> dict[str, Any]:
        names: dict[str, Any] = {name: getattr(_key, name) for name in _key.__all__}
        names["__name__"] = f"{__package__}.key"
        if self.is_project:  # its keys use the data and the functions that the reader is given
            self.head.top.run(names)
        if "Key" in self.head.parts:
            self.head.parts["Key"].run(names)
        return names

    @cached_property
    def tasks(self) -> list[Task]:
        return [self.task(task_id) for task_id in self.records]

    @cached_property
    def questions(self) -> list[Question]:
        return [self._question(own, record) for own, record in self.written.items()]

    def _question(self, question_id: str, record: Record) -> Question:
        names = dict(self._shared)
        if "Numbers" in record.parts:
            record.parts["Numbers"].run(names)
        filled = partial(record.filled, names)
        rubric = re.sub(r"\n +", " ", filled(record.parts["Rubric"].text))
        lines = [_RUBRIC_LINE.fullmatch(line) for line in rubric.split("\n")]
        if not all(lines):
            raise record.parts["Rubric"].fault('each item must start as "- 2 points: " does')
        return Question(
            id=question_id,
            title=record.top.heading.partition(" ")[2],
            statement=filled(record.top.text),
            rubric=rubric,
            points=sum(int(line[1]) for line in lines if line),
            model_answer=filled(record.parts["Model answer"].text),
        )

    def varies(self, task_id: str) -> bool:
        return "Vary" in self.records[task_id].parts

    def variant(self, task_id: str, number: int) -> Task:
        """Draw numbers until they pass the record's asserts and make a sound task."""
        if not (number and self.varies(task_id)):
            return self.task(task_id)
        parts, usual = self.records[task_id].parts, dict(self._shared)
        parts["Numbers"].run(usual)
        own, dice = usual.keys() - self._shared.keys(), Dice(f"{task_id} {number}")
        for _ in range(5_000):
            drawn = usual | {"dice": dice}
            with suppress(AssertionError):
                parts["Vary"].run(drawn)
                numbers = {name: drawn[name] for name in sorted(own)}
                task = self.task(task_id, **numbers)
                if is_sound(task.key, self.public_answers(task_id)):
                    return replace(task, variant=number, numbers=numbers)
        raise parts["Vary"].fault("no draw gave a sound task")

    def public_answers(self, task_id: str) -> list[Any]:
        """What the solution that the book prints comes to."""
        if task_id not in self._public:
            task = self.task(task_id)
            names: dict[str, Any] = {"print": lambda *text, **options: None}
            exec(f"{self.setup}\n{task.solution}", names)
            self._public[task_id] = [names[name] for name in task.key.names]
        return self._public[task_id]

    def task(self, task_id: str, **numbers: Any) -> Task:
        """Compute a task from its own numbers, or from others that are given in their place."""
        record, names = self.records[task_id], dict(self._shared)
        parts = record.parts
        if "Numbers" in parts:
            parts["Numbers"].run(names)
        if unknown := numbers.keys() - (names.keys() - self._shared.keys()):
            raise record.top.fault(f"it has no number called {min(unknown)}")
        names.update(numbers)
        key = parts["Key"].run(names)
        if not isinstance(key, Key):
            raise parts["Key"].fault("it must end in a Function, Values, Choice or Example")
        filled = partial(record.filled, names)
        return Task(
            id=task_id,
            title=record.top.heading.partition(" ")[2],
            statement=filled(record.top.text),
            hint=filled(parts["Hint"].text),
            solution=filled(parts["Solution"].code),
            explanation=filled(parts["Solution"].prose),
            other_answer=filled(parts["Another answer"].code),
            key=key,
            quiz=filled(parts["Quiz"].text) if "Quiz" in parts else None,
        )


def _written(value: Any) -> str:
    """A slot's value as it stands in the text, where a share has up to three decimals."""
    return str(round(value, 3) if isinstance(value, float) else value)


@cache
def read_set(path: Path) -> TaskSet:
    return TaskSet(path)


def _records(path: Path, is_project: bool) -> list[Record]:
    """The head of a project has headings of its own, which start no record."""
    records: list[Record] = []
    parts = (*_PARTS, *_WRITTEN) if is_project else _PARTS
    for section in _sections(path, r"# |## P\d|### " if is_project else "#{1,3} "):
        if section.level < 3:
            records.append(Record(section, {}))
        elif section.heading not in parts:
            raise section.fault(f"a part is called one of {', '.join(parts)}")
        elif section.heading in records[-1].parts:
            raise section.fault("the task has this part already")
        else:
            records[-1].parts[section.heading] = section
    return records


def _sections(path: Path, start_of_one: str) -> Iterator[Section]:
    lines = path.read_text("utf-8").split("\n")
    starts, in_code = [], False
    for number, line in enumerate(lines):
        if line.startswith("```"):
            in_code = not in_code
        elif not in_code and re.match(start_of_one, line):
            starts.append(number)
    for start, end in zip(starts, [*starts[1:], len(lines)]):
        hashes, _, heading = lines[start].partition(" ")
        yield Section(path, start + 1, len(hashes), heading, "\n".join(lines[start + 1 : end]))
