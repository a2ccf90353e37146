"""`prlib report` on the command line."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from prcli.errors import InputError, Question, say
from prcli.files.text import read_at_most
from prcli.files.writing import write_whole

from .data import Requirement, as_data
from .document import as_text
from .evaluation import evaluate
from .options import Options
from .table import MAX_BYTES, FileTable

_MOST_ANSWERS = 12


def report_file(
    path: Path, truth: Path | None, options: Options, required: Sequence[str], outs: Sequence[Path]
) -> int:
    """Returns 1 if something that was required is not met, or else 0."""
    requirements = list(map(Requirement.parse, required))
    is_a_file = options.tune and (Path(options.tune).exists() or "=" not in options.tune)
    tune = Path(options.tune) if options.tune and is_a_file else None
    options = replace(options, tune=None) if tune else options
    for out in outs:
        _refuse_to_replace(out, [own for own in (path, truth, tune) if own])
    try:
        others = (_table(own, None) if own else None for own in (truth, tune))
        found = evaluate(path.name, _table(path, options.sheet), options, *others)
    except Question as question:
        raise InputError(_in_words(question, options)) from None
    judged = [own.judged(result) for result in found.results for own in requirements]
    say(as_text(found))
    for own in judged:
        end = (
            "there is no interval"
            if own["end"] is None
            else f"the interval reaches {own['end']:.4g}"
        )
        say(f'{"Met" if own["met"] else "NOT MET"}: {own["require"]} for "{own["model"]}"; {end}.')
    for out in outs:
        if out.suffix.lower() == ".json":
            text = json.dumps(as_data(found, judged), indent=1, allow_nan=False) + "\n"
        else:
            from .page import page

            text = page(found)
        write_whole(out, text.encode("utf-8", "replace"))
        say(f"Wrote {out}")
    return 0 if all(own["met"] for own in judged) else 1


def _table(path: Path, worksheet: str | None) -> FileTable:
    return FileTable(read_at_most(path, MAX_BYTES, "The file"), path.name, worksheet)


def _refuse_to_replace(out: Path, inputs: list[Path]) -> None:
    if not out.exists():
        return
    is_input = any(own.exists() and out.samefile(own) for own in inputs)
    if is_input or out.is_dir() or out.suffix.lower() not in (".html", ".htm", ".json"):
        raise InputError(
            f"--out would replace {out}. Give it a name such as report.html or report.json."
        )


def _in_words(question: Question, options: Options) -> str:
    def typed(option: str, value: str) -> str:
        return (
            f"{options.called(option)}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
        )

    lines = [
        f"  {when}, add: {' '.join(typed(*own) for own in settings)}"
        for when, settings in question.answers.items()
    ]
    more = [f"  and likewise for {len(lines) - _MOST_ANSWERS:,} more"] * (
        len(lines) > _MOST_ANSWERS
    )
    return "\n".join([str(question), *lines[:_MOST_ANSWERS], *more])
