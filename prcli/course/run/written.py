"""Find what a student wrote for each question that a person marks.

A question's cells run from the check before it to its own. The student's cells are lined up with
those of the handout, and whatever is new among them is the answer. Where the line-up is unsure,
an answer shows too much, never too little.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from textwrap import dedent

from prcli.course.markdown import without_links
from prcli.course.master.handout import INSTALL_HEADING
from prcli.course.master.markers import blocks
from prcli.course.master.read import WRITE_HERE, Check, Master
from prcli.course.notebook import Cell
from prcli.course.results import GAP, CheckResult, GradedTask
from prcli.course.source import every_node, is_magic, parsed, statements

MAX_ANSWER = 20_000  # characters; a spreadsheet's cell holds 32,767
_MAX_PICTURES, _MAX_PICTURE_BYTES = 4, 2**20
_PROMPTS = {WRITE_HERE, "YOUR ANSWER HERE", "# YOUR CODE HERE", "raise NotImplementedError()"}
_WORTH = re.compile(r"(?<=`\*\*) \([\d.]+ points?\)")
_DRAWS = re.compile(r"\b(plt|sns|px|ax|plot)\.\w+\(|\.(plot|hist)\b")


def _cells_of(check: Check, master: Master) -> range:
    earlier = [other.index for other in master.checks if other.index < check.index]
    return range(max(earlier, default=-1) + 1, check.index + 1)


def task_of(check: Check, master: Master) -> GradedTask:
    if not check.by_hand:
        return GradedTask(check.id, check.points, messages=list(_messages(check)))
    pairs = [(master.cells[index], master.blank[index]) for index in _cells_of(check, master)]
    asked = [blank.source.replace(WRITE_HERE, "") for _, blank in pairs if blank.kind == "markdown"]
    solved = [text for cell, _ in pairs for text in _solved_in(cell)]
    question, solution = ("\n\n".join(texts).strip() for texts in (asked, solved))
    return GradedTask(check.id, check.points, True, question, solution)


def _solved_in(cell: Cell) -> Iterator[str]:
    """Its solutions and mark schemes, as Markdown."""
    for block in (block for block in blocks(cell.source) if block.kind):
        text = dedent("\n".join(block.lines)).strip("\n")
        if cell.kind == "code":
            text = f"````\n{text}\n````" if statements(text) else re.sub(r"(?m)^#+ ?", "", text)
        yield text


def _messages(check: Check) -> Iterator[str]:
    for node in every_node(check.source):
        if isinstance(node, ast.Assert) and node.lineno < (check.hidden_from or inf):
            words = _wording(node.msg).strip()
            yield from [words] * bool(words.strip(f"{GAP} "))


def _wording(node: ast.expr | None) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_wording, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _wording(node.left) + _wording(node.right)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else GAP


def written_marks(cells: list[Cell], master: Master) -> dict[str, CheckResult]:
    found: dict[str, list[Cell]] = {check.id: [] for check in master.checks if check.by_hand}
    if not found:
        return {}
    handout = [
        (cell, check.id)
        for check in master.checks
        for cell in [*(master.blank[index] for index in _cells_of(check, master)), check.sheet]
        if cell and cell.source.strip()
    ]
    handout += [(cell, "") for cell in master.blank[master.checks[-1].index + 1 :]]
    cells = [cell for cell in cells if not cell.source.startswith(INSTALL_HEADING)]
    places = _line_up(cells, [cell for cell, _ in handout])
    strays: list[Cell] = []
    for position, cell in enumerate(cells):
        owners = {owner for _, owner in handout[_span(places, position)]}
        if _is_prose(cell) and places[position] is None and not owners & found.keys():
            strays.append(Cell(cell.kind, _new_in(cell, [other for other, _ in handout])))
        for owner in owners & found.keys():
            given = [other for other, whose in handout if whose == owner]
            if (place := places[position]) is not None:
                given = [handout[place][0]]  # an answer may repeat a line of the question
            found[owner] += _answer_in(cell, given)
    heading = Cell("raw", "[Under no question:]" if any(cell.source for cell in strays) else "")
    return {name: _mark([*parts, heading, *strays]) for name, parts in found.items()}


def _answer_in(cell: Cell, given: list[Cell]) -> list[Cell]:
    """The cell cut down to the student's part, and what it printed. Our own words are raw."""
    if new := _new_in(cell, given):
        return [replace(cell, source=new), Cell("raw", _shown_by(cell))]
    if chosen := _chosen_from(cell, given):
        return [replace(cell, kind="raw", source=chosen)]
    return [replace(cell, source="")] if cell.kind == "code" else []  # for its pictures


def _is_prose(cell: Cell) -> bool:
    """Some write their answer in a code cell: as comments, in quotes, or just as it is."""
    code = parsed(cell.source) if cell.kind == "code" else None
    values = (getattr(node, "value", node) for node in code or [])
    return all(_is_a_sentence(value) for value in values)


def _is_a_sentence(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and not is_magic(node):  # as in print("…") and Markdown("…")
        return any(map(_is_a_sentence, node.args))
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return sum(str(part.value).count(" ") for part in parts if isinstance(part, ast.Constant)) > 2


def _shown_by(cell: Cell) -> str:
    printed = cell.saved.printed.strip()
    return f"[It printed:]\n{printed[:2_000]}" if printed not in cell.source else ""


def _plain(text: str) -> str:
    """Without what may differ between two releases: links, and what a question is worth."""
    return _WORTH.sub("", without_links(text))


def _keys(cell: Cell) -> list[str]:
    """What a cell can be known by, the surest first."""
    text = _plain(cell.source)
    first_line = text.partition("\n")[0]
    keys = [f"label {cell.label}"] if cell.label else []
    if text and first_line not in _PROMPTS:
        keys += [text, f"first line {first_line}", *re.findall(r"(?m)^def \w+", cell.source)]
    return keys


def _line_up(cells: list[Cell], handout: list[Cell]) -> list[int | None]:
    """For each of the student's cells, its place in the handout if that is beyond doubt."""
    uses = Counter(key for cell in handout for key in _keys(cell))
    place = {key: i for i, cell in enumerate(handout) for key in _keys(cell) if uses[key] == 1}
    return [next((place[key] for key in _keys(cell) if key in place), None) for cell in cells]


def _span(places: list[int | None], position: int) -> slice:
    """The handout's cells that one of the student's may stand for, or have been added after."""
    if (own := places[position]) is not None:
        return slice(own, own + 1)
    before = next((p for p in reversed(places[:position]) if p is not None), 0)
    after = next((p for p in places[position:] if p is not None and p > before), None)
    return slice(before, after)


def _new_in(cell: Cell, given: list[Cell]) -> str:
    """Of text, the lines that are the student's; of code, all of it if any line is."""
    old = {_plain(line) for other in given for line in other.source.split("\n")} | _PROMPTS
    lines = cell.source.replace(WRITE_HERE, "").split("\n")
    new = [line for line in lines if not line.strip() or _plain(line) not in old]
    if cell.kind == "code" and any(map(str.strip, new)):
        return cell.source.strip()
    return "\n".join(new).strip()


def _chosen_from(cell: Cell, given: list[Cell]) -> str:
    """An answer may consist of deleting all options but one, or of copying one."""
    text = _plain(cell.source.replace(WRITE_HERE, ""))
    as_given = (_plain(other.source.replace(WRITE_HERE, "")) for other in given)
    is_changed = cell.kind == "markdown" and text not in {*as_given, *_PROMPTS, ""}
    return f"[Of the question's own lines, this is left:]\n{cell.source.strip()}" * is_changed


def _mark(parts: list[Cell]) -> CheckResult:
    saved = [picture for part in parts for picture in part.saved.pictures]
    pictures = [picture for picture in saved if len(picture) <= _MAX_PICTURE_BYTES][:_MAX_PICTURES]
    texts, prose, start = [], [], 0
    for part in (part for part in parts if part.source):
        texts.append(part.source)
        if part.kind == "markdown" and start < MAX_ANSWER:
            prose.append((start, min(start + len(part.source), MAX_ANSWER)))
        start += len(part.source) + len("\n\n")
    if left_out := len(saved) - len(pictures):
        texts.append(f"[Pictures that are not shown here: {left_out}. See the notebook.]")
    elif not pictures and any(map(_DRAWS.search, texts)):
        texts.append("[It seems to draw, but no PNG or JPEG was saved. Open the notebook.]")
    return CheckResult(answer=shortened("\n\n".join(texts)), pictures=pictures, prose=prose)


def shortened(text: str) -> str:
    if len(text) <= MAX_ANSWER:
        return text
    return f"{text[:MAX_ANSWER]}\n[{len(text) - MAX_ANSWER:,} more characters are in the notebook]"
