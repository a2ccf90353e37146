"""What the page can ask for. Each action takes JSON and returns JSON."""

import re
from functools import partial
from typing import Any

from prcli.course.export.grades import Typed
from prcli.course.marking.desk import AnswerChanged, Desk, Unreadable, fingerprint
from prcli.course.marking.names import Names
from prcli.course.marking.view import answer_view, progress_view
from prcli.course.results import points
from prcli.errors import InputError, say
from prcli.files.cells import amount
from prcli.pages import render

Json = dict[str, Any]
ACTIONS = ("show", "save", "settle", "export", "progress")

_MAX_COMMENT = 20_000  # characters; a spreadsheet's cell holds 32,767
_IN_THE_TERMINAL = (
    "marks.csv or another file in the folder has a fault, or is in use. The terminal says what to "
    "mend; this page does not, because that may give away a name."
)


def act(desk: Desk, action: str, asked: Json) -> Json:
    """A reply that has a `fault` says why it was not done."""
    try:
        return _do(desk, action, asked)
    except AnswerChanged as error:
        return {"fault": str(error), "isFinal": True}
    except (Unreadable, OSError) as error:
        say(str(error), warning=True)
        return {"fault": str(error) if asked["names"] else _IN_THE_TERMINAL}
    except InputError as error:
        return {"fault": str(error)}


def _do(desk: Desk, action: str, asked: Json) -> Json:
    reply = {}
    match action:
        case "show":
            html = answer_view(desk, asked["key"], asked["step"], with_names=asked["names"])
            return {"html": html}
        case "save":
            reply = _save(desk, asked)
        case "settle":
            desk.settle(put_back=asked["putBack"])
        case "export" if desk.undone(desk.answers()):
            reply = {"fault": "First say whether to put your marks back."}
        case "export":
            desk.export()
    return reply | {"progress": progress_view(desk, desk.answers())}


def _save(desk: Desk, asked: Json) -> Json:
    """`version` and `seen` are the fingerprints of the answer and the row that were shown."""
    answer = desk.answer(asked["key"], asked["version"])
    names = Names(desk.results)
    written, most = asked["points"].strip(), answer.task.points
    value = amount(written)
    if written and (value is None or value > most + 1e-9):
        raise InputError(f"The points must be a number from 0 to {points(most)}.")
    comment = re.sub(r"\r\n?", "\n", asked["comment"]).strip()
    if len(comment) > _MAX_COMMENT:
        raise InputError(f"A comment can have {_MAX_COMMENT:,} characters at most.")
    if not asked["names"]:
        comment = names.put_back(comment, answer.typed.comment, answer.student)
    typed = Typed(value, comment, ticked=tuple(asked["ticked"]))
    if answer.typed != typed and fingerprint(answer.typed) != asked["seen"]:
        rows = {"In marks.csv": answer.typed, "Here": typed}
        hide = str if asked["names"] else partial(names.hidden_in, student=answer.student)
        return {
            "fault": "This mark was changed in marks.csv meanwhile. Which one counts?",
            "both": render("marking_both.html", rows=rows, hide=hide),
            "seen": fingerprint(answer.typed),
        }
    saved = desk.save(answer, typed)
    return {"seen": fingerprint(saved.typed), "isMarked": saved.is_marked}
