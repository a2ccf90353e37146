"""The file to import into the gradebook, and what to know before importing it."""

import html
from collections import defaultdict

from prcli.course.collect.gradebook import needed_by_moodle
from prcli.course.export.grades import Grade
from prcli.course.results import Gradebook, Person, points
from prcli.files.cells import amount, cell, put, without_formula
from prcli.files.writing import csv_bytes

_OURS = "Your marks:"  # where our part of a comment starts
# The newest Moodle passes over a grade of 0. It keeps five decimals, so it stores this one as 0.
_ZERO_FOR_MOODLE = "0.000001"
_ORDER_IN_MOODLE = (
    "Upload gradebook.csv first, and feedback.zip after it: Moodle skips a row that has changed "
    "since the worksheet was downloaded. So a second upload needs a fresh worksheet, given to "
    "--gradebook. Ticking “Allow updating records…” instead would undo what was changed in Moodle."
)
_IF_IMPORTED = (
    "An import may undo grades that were changed in the gradebook since you downloaded its export. "
    "If any were, first run prlib export with a fresh --gradebook."
)
_TWICE_IN_CANVAS = (
    "Late penalties are taken off already. If the course has a late policy in Canvas, it would "
    "take its own off too: then run prlib export with --late-penalty 0 before you import."
)


def filled(
    book: Gradebook, grades: list[Grade], sent: dict[str, list[float]]
) -> tuple[bytes, list[str]]:
    """It has only the rows that change, so an import undoes nothing in the others."""
    rows = [list(row) for row in book.rows]
    notes: dict[str, list[str]] = defaultdict(list)
    written, is_repeated = set(), False
    for grade in grades:
        if grade.match.why:
            notes["Left out until you answer in who.csv"].append(grade.student)
        for person in grade.match.counts_for:
            if _fill(book, rows[person.row], person, grade, notes):
                values = (amount(cell(own[person.row], book.column)) for own in (book.rows, rows))
                *seen, new = (round(value, 2) for value in values if value is not None)
                # What was sent before the grade that the gradebook shows has been superseded.
                past = sent.get(person.number, [])
                is_repeated |= past[-1:] not in ([], seen)
                later = past[past.index(seen[0]) :] if seen and seen[0] in past else seen or past
                sent[person.number] = list(dict.fromkeys([*later, new]))
                if rows[person.row] != book.rows[person.row] or sent[person.number] != [new]:
                    written.add(person.row)
                else:
                    notes["Left out, because the gradebook has them"].append(person.label)
    claimed = {person.row for grade in grades for person in grade.match.people}
    notes["Rows that matched no submission"] = [p.name for p in book.people if p.row not in claimed]
    lines = [f"{title}: {'; '.join(dict.fromkeys(own))}" for title, own in notes.items() if own]
    lines += [_IF_IMPORTED] * is_repeated
    header, rows = book.header, [rows[place] for place in sorted(written)]
    if book.lms == "moodle":
        kept = needed_by_moodle(book)
        header = [[cell(header[0], i) for i in kept]]
        rows = [[cell(row, i) for i in kept] for row in rows]
        lines.append(_ORDER_IN_MOODLE)
    elif any(grade.lateness for grade in grades):
        lines.insert(0, _TWICE_IN_CANVAS)
    rows = [[text if text == "-" else without_formula(text) for text in row] for row in rows]
    return csv_bytes(header + rows, book.delimiter, book.encoding), lines


def _fill(
    book: Gradebook, row: list[str], person: Person, grade: Grade, notes: dict[str, list[str]]
) -> bool:
    old, score = cell(row, book.column), grade.score
    if person.locked or old.upper() == "EX":
        why = "locked" if person.locked else "excused"
        notes[f"Left as they were, because they are {why}"].append(person.name)
        return False
    if score is None:
        notes["Left as they were, for review"].append(grade.student)
        return False
    if (score := grade.scaled(score, person)) != grade.score:
        title = f"Scores were scaled from {points(grade.max_score)} points to the gradebook's"
        notes[title] = sorted({*notes[title], points(person.out_of)})
    if person.row in grade.edited:
        title = "Left as the gradebook has them; to replace one, empty its cell in the export"
        notes[title] += [f"{person.label}, {old} and not {points(score)}"] * (amount(old) != score)
        return False
    if old not in ("", "-") and amount(old) != score:
        notes["Earlier grades that were replaced"].append(
            f"{person.label}, {old} to {points(score)}"
        )
    text = _ZERO_FOR_MOODLE if book.lms == "moodle" and not score else points(score)
    if amount(old) != score or text == _ZERO_FOR_MOODLE:
        put(row, book.column, text.replace(".", book.decimal_mark))
    if book.comments is not None:
        earlier = cell(row, book.comments).partition(_OURS)[0].strip().removesuffix("<br>")
        put(row, book.comments, "<br>".join(filter(None, [earlier, _comment(grade)])))
    return True


def _comment(grade: Grade) -> str:
    """Moodle shows a comment as HTML."""
    texts = [f"{_OURS} {points(grade.score)} of {points(grade.max_score)}."]
    texts += filter(None, [grade.lateness, *grade.comments])
    for line in grade.lines:
        if (comment := line.typed.comment) or line.points != line.task.points:
            texts.append(" ".join(filter(None, [f"{line.heading}.", line.message, comment])))
    return "<br>".join(html.escape(text, quote=False) for text in texts).replace("\n", "<br>")
