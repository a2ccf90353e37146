"""One cell of a chapter, after the statements above it that it depends on."""

from typing import Any

from prcli.course.dependencies import to_run_first
from prlib.exercises._printed import Printed

from .notebook import MAX_PRINTED, execute, explained, new_namespace, printing_to, run_cell


def run(source: str, earlier: list[str]) -> dict[str, Any]:
    names, printed = new_namespace(), Printed(MAX_PRINTED)
    result, whose = {"state": "ran"}, "A cell above"
    try:
        with printing_to(Printed()):
            execute([statement for _, statement in to_run_first(source, earlier)], names, "<above>")
        whose = "Your code"
        with printing_to(printed):
            value = run_cell(source, names)
            if hasattr(value, "_repr_html_") and not isinstance(value, type):
                result["html"] = value._repr_html_()
            elif value is not None:
                print(repr(value))
    except BaseException as error:
        result = {"state": "wrong", "message": explained(error, whose)}
    return result | {"printed": printed.getvalue()}
