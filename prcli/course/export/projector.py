"""The class's commonest mistakes, for the class to see. It has only the instructor's own words."""

from fnmatch import fnmatchcase
from glob import escape
from textwrap import shorten, wrap

from prcli.course.export.grades import Grade, Line
from prcli.course.export.mistakes import commonest
from prcli.course.results import GAP, Results
from prcli.pages import render

# Below these, a count would tell of one person.
_SMALLEST_CLASS, _FEWEST = 5, 2
# What one screen holds. A mistake takes two lines at least, and one more around it.
_LINES, _LETTERS = 15, 56
_WITHHELD = "The check's message may quote an answer, so it is not shown."


def projector_page(results: Results, grades: list[Grade]) -> bytes:
    students = sum(bool(grade.work.marks) for grade in grades)
    lines = (line for grade in grades for line in grade.lines)
    mistakes = [(line.task.id, *mistake) for line in lines if (mistake := _mistake(line))]
    unsafe = {(task, words) for task, words, is_safe in mistakes if not is_safe}
    counts = commonest((task, words) for task, words, is_safe in mistakes if is_safe)
    counts += [((own[0], _WITHHELD), mistakes.count((*own, False))) for own in sorted(unsafe)]
    counts.sort(key=lambda counted: -counted[1])
    shown, room = [], _LINES
    for (task, words), count in counts if students >= _SMALLEST_CLASS else ():
        words = _shortened(words)
        room -= max(2, len(wrap(words, _LETTERS))) + 1
        if count < _FEWEST or room < 0:
            break
        shown.append((task, words, count))
    return render(
        "projector.html",
        title=results.title,
        students=students,
        smallest=_SMALLEST_CLASS,
        mistakes=shown,
    ).encode()


def _mistake(line: Line) -> tuple[str, bool] | None:
    """With whether the words are the master's. An error's message may quote the student."""
    mark = line.mark
    if not (mark and mark.mistake) or line.points in (None, line.task.points):
        return None
    if not mark.tells_the_error:
        return mark.mistake, True
    for words in sorted(line.task.messages, key=lambda words: (GAP in words, -len(words))):
        if fnmatchcase(mark.mistake, escape(words).replace(GAP, "*")):
            return words, True
    return mark.mistake, False


def _shortened(words: str) -> str:
    """To five lines, at the end of a sentence if there is one."""
    short = shorten(words, 5 * _LETTERS, placeholder=f" {GAP}")
    sentences = short.rpartition(". ")[0]
    return f"{sentences}." if sentences and short != " ".join(words.split()) else short
