"""Check one answer as the grader would, among the reader's other answers as they now stand."""

import ast
from contextlib import suppress
from typing import Any

from prcli.course.dependencies import to_run_first
from prcli.course.source import statements
from prlib.exercises._printed import Printed
from prlib.exercises._verdicts import NotRight

from .notebook import MAX_PRINTED, advice, explained, line_of, new_namespace, printing_to, run_cell

Answers = dict[str, str]  # by task


def run(setup: str, answer: str, check: str, earlier: Answers, later: Answers) -> dict[str, Any]:
    """`uses` in the result has the other answers that the verdict rests on."""
    names = new_namespace()
    run_cell(setup, names, "<set-up>")
    trusted, printed = names["check"], Printed(MAX_PRINTED)

    def run_others(others: Answers) -> Answers:
        used = _used(f"{answer}\n{check}", others, setup)
        for code in used.values():
            with suppress(BaseException), printing_to(Printed()):
                run_cell(code, names, "<another answer>")
        return used

    uses, stop = run_others(earlier), None
    try:
        with printing_to(printed):
            if (value := run_cell(answer, names)) is not None:
                print(value)
    except BaseException as error:
        stop = explained(error)
    result = _verdict(check, {**names, "check": trusted})
    if result["state"] != "right" and (below := run_others(later)):  # the grader's second chance
        again = _verdict(check, {**names, "check": trusted})
        if again["state"] == "right":
            result, uses = again, uses | below
    if stop and result["state"] == "right":
        result["message"] += f" But: {stop}"
    elif stop:
        result = {"state": "wrong", "message": stop}
    return result | {"printed": printed.getvalue() + result.get("printed", ""), "uses": uses}


def _used(source: str, others: Answers, setup: str) -> Answers:
    given = {ast.dump(statement) for statement in statements(setup)}
    found = to_run_first(source, list(others.values()))
    places = {place for place, statement in found if ast.dump(statement) not in given}
    return {task: code for place, (task, code) in enumerate(others.items()) if place in places}


def _verdict(check: str, names: dict[str, Any]) -> dict[str, Any]:
    printed = Printed(MAX_PRINTED)
    try:
        with printing_to(printed):
            exec(check, names)
    except NotRight as error:
        result, cause = error.verdict, error.quoted
        if cause and (line := line_of(cause)):
            result["message"] += f"\nThat error came from line {line}.{advice(cause)}"
        if "section" in result:
            result["link"] = f"../chapters/{result['page']}.html#{result['anchor']}"
        return result | {"printed": printed.getvalue()}
    except BaseException as error:
        return {"state": "wrong", "message": explained(error)}
    before, _, praise = printed.getvalue().rstrip().rpartition("\n")
    return {"state": "right", "message": praise, "printed": before}
