"""The notebook that can be trusted: the student's code, with the master's checks put into it."""

import re
from collections import Counter

from prcli.course.dependencies import set_anew
from prcli.course.markdown import without_links
from prcli.course.master.checks import TrustedCheck
from prcli.course.master.markers import check_id
from prcli.course.master.read import Master, code_of, titles_in
from prcli.course.notebook import Cell
from prcli.course.run.steps import CheckRun, Splitter, Step
from prcli.course.source import defined


def plan(cells: list[Cell], checks: list[TrustedCheck]) -> list[Step]:
    """Each check stands where the student had it, and again further down for a second chance.

    The second chance is at the end, or before the next task if that task reuses the answer's name.
    """
    splitter = Splitter(checks, _check_ids(cells))
    parts = {
        i: list(splitter.steps(i, cell)) for i, cell in enumerate(cells) if cell.kind == "code"
    }
    present = {s.trusted.id for steps in parts.values() for s in steps if isinstance(s, CheckRun)}
    texts = Counter(_texts(cells))
    steps: list[Step] = []
    for index, cell in enumerate(cells):
        steps += parts.get(index, [])
        if cell.kind == "markdown" and texts[text := without_links(cell.source)] == 1:
            ending = [t for t in checks if t.next_text and without_links(t.next_text) == text]
            steps += [CheckRun(t) for t in ending if t.reused or t.id not in present]
    placed = {step.trusted.id for step in steps if isinstance(step, CheckRun)}
    last = [t for t in checks if not t.reused or t.id not in placed]
    return steps + [CheckRun(t, adrift=t.id not in placed and _is_reused(t, cells)) for t in last]


def _is_reused(trusted: TrustedCheck, cells: list[Cell]) -> bool:
    """Does the master, or the student, give one of its answers' names a second meaning?"""
    setters = Counter(name for source in code_of(cells) for name in set_anew(source))
    return trusted.reused or any(setters[name] > 1 for name in trusted.answers)


def _texts(cells: list[Cell]) -> list[str]:
    return [without_links(cell.source) for cell in cells if cell.kind == "markdown"]


def _check_ids(cells: list[Cell]) -> set[str]:
    """The checks that a notebook names, in a `# check` line or in nbgrader's metadata."""
    lines = (line for source in code_of(cells) for line in source.split("\n"))
    named = {check_id(line) for line in lines if line.startswith("#")}
    return {name for name in named | {cell.label for cell in cells} if name}


def other_title(cells: list[Cell], master: Master) -> str:
    """The title of a handout that has checks but other text, as last week's may have our ids."""
    titles, ours = titles_in(cells), titles_in(master.blank)
    if not (titles and ours and _check_ids(cells)):
        return ""
    if re.search(rf"{re.escape(ours[0].strip())}(?!\w)", "\n".join(titles)):  # a name may be added
        return ""
    texts, asked = "\n".join(_texts(cells)), _texts(master.blank)
    return "" if 2 * sum(text in texts for text in asked) >= len(asked) else titles[0]


def replaced_tasks(cells: list[Cell], master: Master, checks: list[TrustedCheck]) -> list[str]:
    """The checks of which a notebook has no trace, if it has others, or another title."""
    code = [source.strip() for source in code_of(cells)]
    ids, names = set(map(check_id, code)), set(defined(*code))
    titles = titles_in(cells)
    is_retitled = titles and titles_in(master.blank) and master.title not in titles
    if not (is_retitled or ids - {None, *(check.id for check in master.checks)}):
        return []
    return [own.id for own in checks if own.id not in ids and not own.answers & names]


def is_another_set(cells: list[Cell], master: Master, checks: list[TrustedCheck]) -> bool:
    """True if the notebook has none of this set's checks, and shows little sign of its answers."""
    labels, ours = {cell.label for cell in cells} - {""}, {c.label for c in master.cells} - {""}
    if labels and ours:
        return not labels & ours
    code = [source.strip() for source in code_of(cells)]
    if any(t.released in code and "\n" in t.released for t in checks):
        return False
    if not checks:
        texts, asked = "\n".join(_texts(cells)), _texts(master.blank)
        return any(asked) and not any(text and text in texts for text in asked)
    names = set(defined(*code))
    answered = sum(bool(trusted.answers & names) for trusted in checks)
    ids = {check_id(source) for source in code} - {None}
    if ids - {check.id for check in master.checks}:
        return 2 * answered <= len(checks)
    all_hidden = {trusted.id for trusted in checks if "\n" not in trusted.released}
    return answered == 0 and not ids & all_hidden
