"""The feedback page for each student, and the page for the class."""

from collections import Counter, defaultdict
from math import ceil
from statistics import mean, median

from prcli.course.export import prose
from prcli.course.export.grades import LATE, TOTAL, Grade
from prcli.course.export.mistakes import commonest
from prcli.course.results import Results, points
from prcli.pages import TEMPLATES, render

TEMPLATES.filters.update(points=points, prose=prose.prose, answer=prose.answer)


def feedback_page(results: Results, grade: Grade) -> bytes:
    return render("feedback.html", results=results, grade=grade).encode()


def class_page(results: Results, grades: list[Grade], pages: dict[str, str]) -> bytes:
    scores = [grade.score for grade in grades if grade.score is not None]
    width = max(1, ceil(results.max_score / 12))
    bins = Counter(int(score // width) for score in scores)
    suffix = "" if width == 1 and all(score == int(score) for score in scores) else "+"
    passes, to_read = {}, []
    mistakes: list[tuple[str, str]] = []
    for place, task in enumerate(results.tasks):
        lines = [(grade, grade.lines[place]) for grade in grades]
        if marked := [line.points for _, line in lines if line.points is not None]:
            passes[task.id] = marked.count(task.points), len(marked)
        marks = [(grade, line, line.mark) for grade, line in lines if line.mark]
        mistakes.extend((task.id, mark.mistake) for _, _, mark in marks if mark.mistake)
        if answers := [(grade, line) for grade, line, mark in marks if task.by_hand or mark.doubt]:
            to_read.append((task, answers))
    return render(
        "class.html",
        results=results,
        grades=grades,
        pages=pages,
        attention=_attention(grades),
        scores=scores,
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        histogram=[
            (f"{i * width}{suffix}", bins[i]) for i in range(int(results.max_score // width) + 1)
        ],
        tallest=max(bins.values(), default=1),
        passes=passes,
        mistakes=commonest(mistakes)[:10],
        to_read=to_read,
    ).encode()


def _attention(grades: list[Grade]) -> dict[str, list[Grade]]:
    """By what is the matter, the students that it concerns."""
    found = defaultdict(list)
    for grade in grades:
        if TOTAL in grade.awaiting:
            found["Work that needs a total from you"].append(grade)
        if grade.match.why:
            found["Work to confirm in who.csv"].append(grade)
        if LATE in grade.awaiting:
            found["Work that may have been late"].append(grade)
        if grade.outdated:
            found["Work that changed after you marked it"].append(grade)
        for line in grade.lines:
            name, mark = line.task.id, line.mark
            if name in grade.awaiting:
                what = "to mark by hand" if line.task.by_hand else "in doubt"
                found[f"Task {name}, {what}"].append(grade)
            elif mark and line.typed.points is None and (mark.limit or mark.remark):
                what = "lost to a limit or a crash" if mark.limit else "graded with a note"
                found[f"Task {name}, {what}"].append(grade)
    return dict(sorted(found.items()))
