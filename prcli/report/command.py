"""`prlib report` on the command line."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from prcli.errors import InputError, Question, say
from prcli.files.text import read_at_most
from prcli.files.writing import write_whole

from .data import Requirement, as_data
from .document import as_text
from .evaluation import evaluate
from .options import Options
from .table import MAX_BYTES, FileTable

_MOST_ANSWERS = 12
_A_REPORT = re.compile(
    rb'\Z|\{\s+"format": \d+,\s+"title"|<!doc.{,300}content="prlib report"', re.S
)


def report_file(
    paths: list[Path], truth: Path | None, require: list[str], outs: list[Path], **given: Any
) -> int:
    """Returns 1 if something that was required is not met, or else 0."""
    requirements, options, tune = list(map(Requirement.parse, require)), Options(**given), None
    if options.tune and (Path(options.tune).exists() or "=" not in options.tune):
        tune, options = Path(options.tune), replace(options, tune=None)
    for out in filter(Path.exists, outs):
        _refuse_to_replace(out)
    try:
        are_namesakes = len({path.name for path in paths}) < len(paths)
        tables = [_table(p, str(p) if are_namesakes else p.name, options.sheet) for p in paths]
        others = (_table(own, own.name) if own else None for own in (truth, tune))
        found = evaluate(tables, options, *others)
    except Question as question:
        raise InputError(_in_words(question, options)) from None
    found = replace(found, requirements=[each for r in requirements for each in r.judged(found)])
    say(as_text(found))
    for out in outs:
        if out.suffix.lower() == ".json":
            text = json.dumps(as_data(found), indent=1, allow_nan=False) + "\n"
        else:
            from .page import page

            text = page(found)
        write_whole(out, text.encode("utf-8", "replace"))
        say(f"Wrote {out}")
    return 0 if all(own["met"] for own in found.requirements) else 1


def _table(path: Path, name: str, worksheet: str | None = None) -> FileTable:
    return FileTable(read_at_most(path, MAX_BYTES, "The file"), name, worksheet)


def _refuse_to_replace(out: Path) -> None:
    if not (out.is_file() and _A_REPORT.match(read_at_most(out, MAX_BYTES, "The file"))):
        raise InputError(f"--out would replace {out}, which is no report. Give another name.")


def _in_words(question: Question, options: Options) -> str:
    def typed(option: str, value: str) -> str:
        gap = "=" if value.startswith("-") else " "
        return f"{options.called(option)}{gap}{shlex.quote(value)}"

    lines = [
        f"  {when}, add: {' '.join(typed(*own) for own in settings)}"
        for when, settings in question.answers.items()
    ]
    if (more := len(lines) - _MOST_ANSWERS) > 0:
        lines[_MOST_ANSWERS:] = [f"  and likewise for {more:,} more"]
    return "\n".join([str(question), *lines])
