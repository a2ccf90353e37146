"""`who.csv`, the instructor's other file: proposals of whose work is whose, and the answers."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from prcli.course.collect.lms_names import attachment_of
from prcli.course.collect.roster import Match, Roster
from prcli.course.export.marks import MAX_BYTES, Spellings
from prcli.course.results import Person, Results, Submission
from prcli.files.cells import as_text, cell, folded, titles
from prcli.files.sheet import open_sheet
from prcli.files.writing import csv_bytes, write_whole

HEADER = ["submission", "student", "confirmed", "why"]

_DRAFT = "it is a draft"
_ANSWERS = {"yes": True, "y": True, "x": True, "no": False, "n": False, "": None}


class WhoFile:
    def __init__(self, path: Path, results: Results) -> None:
        """Reads the file if there is one. Any fault in it raises, with its row."""
        self._path, self._results = path, results
        self._book = results.gradebook or results.settings.roster
        self._people, self._given = Roster(self._book), Roster(results.settings.roster)
        self._header, self._delimiter = list(HEADER), ","
        self._rows: dict[str, dict[str, str]] = {}
        self._stated: dict[str, Match] = {}
        self._as_read = [self._header]
        if path.exists():
            self._read()
        from_canvas = (own for own in results.submissions.values() if own.origin.lms == "canvas")
        self._unconfirmed = [own for own in from_canvas if not self._people.confirms(own.origin)]
        self.matches = self._without_rivals(
            {n: self._match(s) for n, s in results.submissions.items()}
        )

    def _read(self) -> None:
        sheet = open_sheet(self._path, "The file", MAX_BYTES, HEADER)
        rows = [(line, row) for line, row in sheet.rows(trimmed=True) if any(titles(row))]
        top = next((i for i, (_, row) in enumerate(rows) if {*HEADER[:3]} <= {*titles(row)}), None)
        if top is None:
            raise sheet.fault(1, f"it needs the header row {','.join(HEADER)}")
        header, self._delimiter = titles(rows[top][1]), sheet.delimiter
        self._header = [*header, *(title for title in HEADER if title not in header)]
        self._as_read = [self._header]
        names = Spellings(self._results.submissions, sheet.encoding)
        for line, cells in rows[top + 1 :]:
            row = {title: cell(cells, place) for place, title in enumerate(self._header)}
            name, answer = names.find(row["submission"]), folded(row["confirmed"])
            text = row["student"].removeprefix("'")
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
            self._as_read.append(list(row.values()))
            if answer:
                yes = Match(tuple(group or people))
                self._stated[name] = yes if _ANSWERS[answer] else Match(is_refused=True)

    def needs_judgement(self, name: str) -> bool:
        return name in self._stated or (name in self.matches and bool(self.matches[name].why))

    def forget_a_no(self, name: str) -> None:
        """It was said of other work, or of a draft."""
        if self._stated.get(name, Match()).is_refused:
            del self._stated[name]
            self._rows[name]["confirmed"] = ""

    def _match(self, own: Submission) -> Match:
        if self._book is None:
            return Match(variants=(self._results.settings.variant,))
        match = self._people.match(own.student, own.origin)
        given = [p for p in self._given.people if p.variant == own.work.variant]
        if not match.people and len(given) == 1 and (person := self._people.same_as(given[0])):
            match = Match((person,), "it has the numbers that this student was given")
        asked = self._rows.get(own.student, {}).get("why", "")
        draft = self._as_a_draft(match.people)
        if _DRAFT in asked and not (draft and draft in asked):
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
            row = self._rows.setdefault(name, dict.fromkeys(self._header, ""))
            if not (match.why or row["confirmed"] or (row["student"] and not row["why"])):
                del self._rows[name]
                continue
            row["submission"] = row["submission"] or as_text(name)
            row["why"] = match.why or row["why"]
            for person in match.people[:1] if not row["student"] else ():
                row["student"] = as_text(person.group if match.people[1:] else person.label)
        if self._table() != self._as_read:
            write_whole(self._path, csv_bytes(self._table(), self._delimiter), durable=True)

    def _table(self) -> list[list[str]]:
        return [self._header, *([row[t] for t in self._header] for row in self._rows.values())]
