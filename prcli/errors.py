"""What a command tells the person who runs it."""

import sys
from collections.abc import Iterable, Sequence


class InputError(ValueError):
    """Something that the user can mend. The message names the cause."""


Answers = dict[str, list[tuple[str, str]]]  # when each applies, and the options that it sets


class Question(InputError):
    """Input that can be read in several ways. The likeliest answer comes first."""

    def __init__(self, text: str, answers: Answers) -> None:
        super().__init__(text)
        self.answers = answers


def which(question: str, option: str, names: Sequence[str]) -> Question:
    return Question(question, {f'If it is "{name}"': [(option, name)] for name in names})


def printable(text: str) -> str:
    """A file's name in a message must not steer the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def say(line: str, *, warning: bool = False) -> None:
    stream, text = sys.stderr if warning else sys.stdout, printable(line)
    encoding = stream.encoding or "utf-8"
    text = text.encode(encoding, "replace").decode(encoding)
    print(f"Warning: {text}" if warning else text, file=stream)


def some(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    shown = separator.join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def quoted(names: Iterable[str], most: int = 6) -> str:
    return some(list(map(repr, names)), most)
