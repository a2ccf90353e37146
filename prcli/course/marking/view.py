"""One answer as HTML, with all that is needed to mark it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice

from prcli.course.export import prose
from prcli.course.export.marks import is_the_same
from prcli.course.marking.desk import Answer, Desk, fingerprint
from prcli.course.marking.names import Names
from prcli.course.marking.rubric import model_answer, rubric_of
from prcli.errors import InputError
from prcli.pages import render

_MOST_COMMENTS = 30


def answer_view(desk: Desk, key: str, step: str, *, with_names: bool) -> str:
    """The answer that `step` leads to from `key`: "next", "previous", "unmarked" or none."""
    answers = desk.answers()
    if not answers:
        raise InputError("The results no longer have any written answers.")
    answer = _chosen(answers, key, step)
    names = Names(desk.results)
    hide: Callable[[str], str] = (
        str if with_names else partial(names.hidden_in, student=answer.student)
    )
    alike = [other for other in answers if other.task.id == answer.task.id]
    rubric, ticked = rubric_of(answer.task), answer.typed.ticked
    is_ticked = [any(is_the_same(line, item.line) for line in ticked) for item in rubric]
    return render(
        "marking_answer.html",
        answer=answer,
        alike=alike,
        firsts=list({other.task.id: other for other in reversed(answers)}.values())[::-1],
        is_last=answer is answers[-1],
        is_first=answer is answers[0],
        with_names=with_names,
        hide=hide,
        text=prose.answer(answer.found, hide),
        model=model_answer(answer.task),
        rubric=list(zip(rubric, is_ticked)),
        dropped=[line for line in ticked if not any(is_the_same(line, i.line) for i in rubric)],
        seen=fingerprint(answer.typed),
        comments=_comments(alike, names),
        progress=progress_view(desk, answers),
    )


def progress_view(desk: Desk, answers: list[Answer]) -> str:
    return render(
        "marking_progress.html",
        marked=sum(answer.is_marked for answer in answers),
        total=len(answers),
        needs_export=desk.needs_export,
        undone=len(desk.undone(answers)),
    )


def _chosen(answers: list[Answer], key: str, step: str) -> Answer:
    place = next((i for i, answer in enumerate(answers) if answer.key == key), None)
    if place is None or step == "unmarked":
        start = 0 if place is None else place + 1
        unmarked = (own for own in answers[start:] + answers[:start] if not own.is_marked)
        return next(unmarked, answers[place or 0])
    place += {"next": 1, "previous": -1}.get(step, 0)
    return answers[min(max(place, 0), len(answers) - 1)]


def _comments(answers: list[Answer], names: Names) -> list[str]:
    """The paragraphs of the comments so far, the commonest first, but none that names someone."""
    pairs = [
        (text.strip(), answer.student)
        for answer in answers
        for text in re.split(r"\n\s*\n", answer.typed.comment)
        if text.strip()
    ]
    first_for = dict(reversed(pairs))
    common = (text for text, _ in Counter(text for text, _ in pairs).most_common())
    fit = (text for text in common if names.hidden_in(text, first_for[text]) == text)
    return list(islice(fit, _MOST_COMMENTS))
