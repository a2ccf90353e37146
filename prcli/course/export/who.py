"""`who.csv`, the instructor's other file: proposals of whose work is whose, and the answers."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from prcli.course.collect.lms_names import attachment_of
from prcli.course.collect.roster import Match, Roster
from prcli.course.export.table import Row, Spellings, Table
from prcli.course.results import Person, Results, Submission
from prcli.files.cells import as_text, folded

HEADER = ["submission", "student", "confirmed", "why"]

_DRAFT = "it is a draft"
_ANSWERS = {"yes": True, "y": True, "x": True, "no": False, "n": False, "": None}


class WhoFile:
    def __init__(self, path: Path, results: Results) -> None:
        """Reads the file if there is one. Any fault in it raises, with its row."""
        self._path, self._results = path, results
        self._book = results.gradebook or results.settings.roster
        self._people, self._given = Roster(self._book), Roster(results.settings.roster)
        self._table = Table(path, HEADER, trimmed=True)
        self._rows: dict[str, Row] = {}
        self._stated: dict[str, Match] = {}
        self._read()
        from_canvas = (own for own in results.submissions.values() if own.origin.lms == "canvas")
        self._unconfirmed = [own for own in from_canvas if not self._people.confirms(own.origin)]
        self.matches = self._without_rivals(
            {n: self._match(s) for n, s in results.submissions.items()}
        )

    def _read(self) -> None:
        sheet = self._table.sheet
        names = Spellings(self._results.submissions, sheet.encoding)
        for row in self._table.rows:
            if not (row["submission"] or row["confirmed"]):
                continue  # empty, or only a note
            name, answer = names.find(row["submission"]), folded(row["confirmed"])
            line, text = row.line, row["student"].removeprefix("'")
            group, people = self._people.group(text), self._people.named(text)
            if name is None or name in self._rows:
                raise sheet.fault(line, f"{row['submission']!r} is no submission, or has two rows")
            if answer not in _ANSWERS:
                raise sheet.fault(
                    line, f"write yes or no under confirmed, not {row['confirmed']!r}"
                )
            if _ANSWERS[answer] and not group and len(people) != 1:
                raise sheet.fault(line, f"{text!r} is not the id, login or name of one student")
            self._rows[name] = row
            if answer:
                yes = Match(tuple(group or people))
                self._stated[name] = yes if _ANSWERS[answer] else Match(is_refused=True)

    def needs_judgement(self, name: str) -> bool:
        return name in self._stated or (name in self.matches and bool(self.matches[name].why))

    def forget_a_no(self, name: str) -> None:
        """It was said of other work, or of a draft."""
        if self._stated.get(name, Match()).is_refused:
            del self._stated[name]
            row = self._rows[name]
            row["confirmed"] = ""
            if row["student"] == _proposal(self._match(self._results.submissions[name])):
                row["student"] = ""  # it was ours, and may not fit the new work

    def _match(self, own: Submission) -> Match:
        if self._book is None:
            return Match(variants=(self._results.settings.variant,))
        match = self._people.match(own.student, own.origin)
        given = [p for p in self._given.people if p.variant == own.work.variant]
        if not match.people and len(given) == 1 and (person := self._people.same_as(given[0])):
            match = Match((person,), "it has the numbers that this student was given")
        asked = self._rows[own.student]["why"] if own.student in self._rows else ""
        draft = self._as_a_draft(match.people)
        if _DRAFT in asked and not (draft and draft in asked):
            self._rows[own.student]["why"] = ""  # so that a later no is not taken for the draft's
            self.forget_a_no(own.student)
        why = "; ".join(filter(None, [match.why, draft, self._as_a_group(own)]))
        match = self._stated.get(own.student, replace(match, why=why))
        if self._results.settings.roster is None:
            return replace(match, variants=(self._results.settings.variant,))
        listed = filter(None, map(self._given.same_as, match.people))
        return replace(match, variants=tuple(person.variant for person in listed))

    def _as_a_draft(self, people: tuple[Person, ...]) -> str:
        book = self._results.gradebook
        if not (people and book and book.lms == "moodle" and not book.has_status):
            return f"Moodle says that {_DRAFT}" if {p.draft for p in people} == {True} else ""
        # The status is among the last cells before the grade. They come first, to sort by.
        cells = filter(None, reversed(book.rows[people[0].row][1 : book.column]))
        return f"say no if {_DRAFT}. Moodle has: {', '.join(cells)}"

    def _as_a_group(self, own: Submission) -> str:
        """Canvas gives a group's work the group's name, and the id of whoever handed it in."""
        alike = [other for other in self._unconfirmed if other.origin.name == own.origin.name]
        if own not in alike or len(alike) < 2:
            return ""
        *earlier, last = (s.student for s in sorted(alike, key=lambda s: attachment_of(s.origin)))
        return f"if this is a group, {last} is its latest work: say no to {', '.join(earlier)}"

    def _without_rivals(self, matches: dict[str, Match]) -> dict[str, Match]:
        """Of two submissions for one student, neither counts until the other has its no."""
        claims = Counter(person.row for match in matches.values() for person in match.people)
        for name, match in matches.items():
            if any(claims[person.row] > 1 for person in match.people):
                matches[name] = replace(match, why="two are this student's: say no to the other")
        return matches

    def save(self) -> None:
        """With a row for all that awaits an answer. The file is not touched if it has them."""
        for name, match in self.matches.items():
            if match.why and name not in self._rows:
                self._rows[name] = self._table.add(submission=as_text(name))
        for name, row in list(self._rows.items()):
            match = self.matches[name]
            if match.why:
                row["why"] = match.why
                if not row["student"]:
                    row["student"] = _proposal(match)
            elif not _is_typed_in(row, match):
                self._table.rows.remove(self._rows.pop(name))
        if self._rows or self._path.exists():
            self._table.save()


def _proposal(match: Match) -> str:
    if not match.people:
        return ""
    return as_text(match.people[0].group if match.people[1:] else match.people[0].label)


def _is_typed_in(row: Row, match: Match) -> bool:
    """Has it an answer, a note, or a student that we would not have proposed?"""
    is_ours = row["student"] in ("", _proposal(match))
    return not is_ours or row.has_text_besides(["submission", "student", "why"])
