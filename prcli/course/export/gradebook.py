"""The file to import into the gradebook, and what to know before importing it."""

import html
from collections import defaultdict
from collections.abc import Mapping

from prcli.course.collect.roster import Match
from prcli.course.export.grades import Grade
from prcli.course.results import Gradebook, Person, points
from prcli.files.cells import amount, as_text, cell, put
from prcli.files.writing import csv_bytes

_OURS = "Your marks:"  # where our part of a comment starts


def filled(
    book: Gradebook, grades: list[Grade], matches: Mapping[str, Match]
) -> tuple[bytes, list[str]]:
    rows = [list(row) for row in book.rows]
    notes: dict[str, list[str]] = defaultdict(list)
    written, claimed = set(), set()
    for grade in grades:
        match = matches[grade.student]
        named = f"{grade.student} ({match.how})" if match.how else grade.student
        if not match.people:
            notes["Submissions that matched no single row"].append(named)
        elif match.how:
            notes["Matches to confirm"].append(named)
        for person in match.people:
            claimed.add(person.row)
            if _fill(book, rows[person.row], person, grade, notes):
                written.add(person.row)
    notes["Rows that matched no submission"] = [p.name for p in book.people if p.row not in claimed]
    lines = [f"{title}: {'; '.join(names)}" for title, names in notes.items() if names]
    if notes["Submissions that matched no single row"]:
        lines.append(
            "One of those submissions may be a later version of work that has a row. Keep each "
            "student's last file, give it their name, and grade again."
        )
    if book.lms == "canvas":  # it would take a blank for a grade to delete
        rows = [row for place, row in enumerate(rows) if place in written]
    elif not book.has_status:
        lines.append(
            "Look for late work, drafts and locked rows yourself: no English Status column."
        )
    return csv_bytes(book.header + rows, book.delimiter, book.encoding), lines


def _fill(
    book: Gradebook, row: list[str], person: Person, grade: Grade, notes: dict[str, list[str]]
) -> bool:
    old, score = cell(row, book.column), grade.score
    if person.draft:
        notes["Drafts, which the student has not submitted"].append(person.name)
    if person.locked or old.upper() == "EX":
        why = "locked" if person.locked else "excused"
        notes[f"Left as they were, because they are {why}"].append(person.name)
        return False
    if score is None:
        notes["Left as they were, for review"].append(grade.student)
        return False
    if not person.out_of:
        notes["Not scaled, because the gradebook gives no maximum"].append(grade.student)
    elif grade.max_score and person.out_of != grade.max_score:
        score = round(score * person.out_of / grade.max_score, 2)
        title = f"Scores were scaled from {points(grade.max_score)} points to the gradebook's"
        notes[title] = sorted({*notes[title], points(person.out_of)})
    if old not in ("", "-") and amount(old) != score:
        notes["Earlier grades that were replaced"].append(f"{person.name} (was {old})")
    put(row, book.column, points(score).replace(".", book.decimal_mark))
    if book.comments is not None:
        earlier = cell(row, book.comments).partition(_OURS)[0].strip()
        put(row, book.comments, f"{earlier} {_comment(grade)}".strip())
    return True


def _comment(grade: Grade) -> str:
    """Moodle shows a comment as HTML."""
    texts = [f"{_OURS} {points(grade.score)} of {points(grade.max_score)}."]
    texts += filter(None, [grade.lateness, *grade.comments])
    for line in grade.lines:
        if line.comment or line.points != line.task.points:
            texts.append(" ".join(filter(None, [f"{line.heading}.", line.message, line.comment])))
    return as_text(
        "<br>".join(html.escape(text, quote=False) for text in texts).replace("\n", "<br>")
    )
