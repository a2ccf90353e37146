"""Who is in the class: the gradebook's people, and the students that were graded before."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from prcli.course.results import Gradebook, Origin, Person

_PLAIN = str.maketrans({"ø": "o", "ı": "i", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _parted(name: str) -> str:
    """ChloéRuiz becomes Chloé Ruiz."""
    pairs = pairwise(f" {name}")
    return "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in pairs)


def name_key(name: str) -> str:
    """The words of a name, in any order and without accents."""
    return " ".join(sorted(_words(name)))


def _parts_found(name: str, inside: str) -> list[bool]:
    """Is each word of a name in the other? Canvas runs words together, and drops accents."""
    letters = "".join(_words(inside))
    words = re.findall(r"[^\W\d_]{2,}|[^\W\x00-\x7f]", unicodedata.normalize("NFC", name))
    forms = [(word, word.encode("ascii", "ignore").decode()) for word in words]
    return [any(f and "".join(_words(f)) in letters for f in both) for both in forms]


def _agrees(origin: Origin, person: Person) -> bool:
    found = _parts_found(person.name, origin.name)
    if origin.lms == "canvas":
        return any(found) if origin.name else not re.search("[A-Za-z]", person.name)
    reverse = _parts_found(origin.name, person.name)
    return bool(found and all(found)) or bool(reverse and all(reverse))


@dataclass(frozen=True)
class Match:
    """The rows that a submission's grade goes to. `how` is for the instructor to confirm."""

    people: tuple[Person, ...] = ()
    how: str = ""
    perhaps: tuple[Person, ...] = ()  # if it has no row, those whose work it may be


class Roster:
    def __init__(self, book: Gradebook | None, earlier: Mapping[str, Origin]) -> None:
        self.earlier = earlier
        self._lms = book.lms if book else ""
        self._people = book.people if book else []
        self._by_number = {person.number: person for person in self._people}
        self._by_alias = _index((a, p) for p in self._people for a in [p.name, *p.logins])
        self._words = [(person, set(_words(person.name))) for person in self._people]
        self._ids = {p.row: set(map(name_key, [p.number, *p.logins])) for p in self._people}
        self._by_group = _index((person.group, person) for person in self._people)
        self._seen = {(origin.lms, origin.number) for origin in earlier.values()}

    def knows(self, name: str) -> bool:
        """Is a file or a folder called after a student?"""
        return name in self.earlier or (name_key(name) in self._by_alias and not name.isdecimal())

    def tells_apart(self, name: str, other: str) -> bool:
        """Are a file and a folder called after two different people of the gradebook?"""
        one, two = (
            {person.row for person in self._by_name(own, by_numbers=False).people}
            for own in (name, other)
        )
        return bool(one and two) and one != two

    def confirms(self, origin: Origin) -> bool:
        person = self._numbered(origin)
        return (origin.lms, origin.number) in self._seen or bool(person and _agrees(origin, person))

    def has_number(self, origin: Origin) -> bool:
        return self._numbered(origin) is not None

    def _numbered(self, origin: Origin) -> Person | None:
        return self._by_number.get(origin.number) if origin.lms == self._lms else None

    def matches(self, origins: Mapping[str, Origin]) -> dict[str, Match]:
        """For each student. A row that two submissions claim goes to neither."""
        numbered = [(o, p) for o in origins.values() if (p := self._numbered(o))]
        in_groups = 2 * sum(not _agrees(*pair) for pair in numbered) > len(numbered) > 1
        numeric = [name for name in origins if name.isdecimal() and name in self._by_alias]
        by_numbers = 2 * len(numeric) > len(origins) > 1
        names = Counter(origin.name for origin in origins.values())
        found = {}
        for student, origin in origins.items():
            if origin.lms == self._lms == "moodle":
                found[student] = self._in_moodle(origin)
            elif origin.lms == self._lms == "canvas":
                found[student] = self._in_canvas(origin, in_groups, names[origin.name] == 1)
            elif origin.lms == "canvas-anonymous":
                found[student] = Match(how="anonymous, so enter this grade in SpeedGrader")
            elif origin.lms and self._lms == "list":
                found[student] = self._in_list(origin)
            else:
                found[student] = self._by_name(student, by_numbers)
        claims = Counter(p.row for match in found.values() for p in match.people + match.perhaps)
        for student, match in found.items():
            if shared := [person.name for person in match.people if claims[person.row] > 1]:
                found[student] = Match(how=f"another submission also matches {shared[0]}")
        return found

    def _in_moodle(self, origin: Origin) -> Match:
        if members := self._by_group.get(name_key(origin.name)):
            if len({member.group for member in members}) > 1:
                members = [member for member in members if member.group == origin.name]
            return Match(tuple(members))
        person = self._numbered(origin)
        return Match((person,)) if person and _agrees(origin, person) else _refused(origin, person)

    def _in_canvas(self, origin: Origin, in_groups: bool, is_unique: bool) -> Match:
        """A group's file has the group's name, and the id of one member."""
        person = self._numbered(origin)
        if person and _agrees(origin, person):
            return Match((person,))
        may_be_group = is_unique and (in_groups or re.search(r"[\d_]", origin.name))
        if person and may_be_group and not self._is_someone(origin.name):
            return Match((person,), f"taken for the group of {person.name}")
        return _refused(origin, person)

    def _is_someone(self, name: str) -> bool:
        key, letters = name_key(name), "".join(_words(name))
        names = (_words(person.name) for person in self._people)
        return key in self._by_alias or any(key in own or letters == "".join(own) for own in names)

    def _by_name(self, student: str, by_numbers: bool) -> Match:
        people = self._by_alias.get(name_key(student), [])
        if len(people) > 1:
            return Match(how="several rows have this name", perhaps=tuple(people))
        if people and student.isdecimal():
            how = f"matched to {people[0].name} by student number, as most files are"
            return Match((people[0],), how) if by_numbers else Match(how="a number is not enough")
        return Match(tuple(people)) if people else self._by_words(student)

    def _by_words(self, student: str) -> Match:
        """As in "Copy of Li_Wei_u102": an id, or else the name with the most words there."""
        spaced = re.sub(r"\(\d+\)", " ", _parted(student))  # a browser numbers copies
        words = {*_words(student), *_words(spaced)} - set(re.findall(r"\((\d+)\)", student))
        whole = [(p, own) for p, own in self._words if len(own) > 1 and own <= words]
        most = max((len(own) for _, own in whole), default=0)
        people = [p for p, own in whole if len(own) == most]
        people += [p for p, own in self._words if most and len(own & words) > most]
        others = words.difference(*(own for _, own in whole))  # a name may be another's login
        with_id = [
            (person, own)
            for person, own in self._words
            for word in self._ids[person.row] & others
            # A number may be a year or a set's, so it counts only beside a part of the name.
            if len(word) > 2 and word not in own and (own & words or not word.isdecimal())
        ]
        if len(with_id) == 1 and (with_id[0][1] & words or not whole):
            person, own = with_id[0]
            return Match((person,), "" if own <= words else f"taken for {_in_full(person)}")
        people += [p for p, _ in with_id]
        if len(people) == 1:
            return Match((people[0],), f"taken for {_in_full(people[0])}")
        return Match(how="several rows fit this name" if people else "", perhaps=tuple(people))

    def _in_list(self, origin: Origin) -> Match:
        """A list may have the LMS's ids among its logins. Canvas runs a name's words together."""
        people = [p for p in self._people if origin.number in p.logins and _agrees(origin, p)]
        letters = "".join(_words(origin.name))
        people = people or [p for p in self._people if letters and letters in _run_together(p.name)]
        return Match((people[0],)) if len(people) == 1 else self._by_name(origin.name, False)


def _in_full(person: Person) -> str:
    return " ".join(filter(None, [person.name, *person.logins[-1:]]))


def _run_together(name: str) -> set[str]:
    """With any of its words first, and with its accents or its accented letters dropped."""
    forms = _words(name), _words(name.encode("ascii", "ignore").decode())
    return {"".join(words[i:] + words[:i]) for words in forms for i in range(len(words))}


def _refused(origin: Origin, person: Person | None) -> Match:
    return Match(how=f"the number {origin.number} belongs to {person.name}" if person else "")


def _index(pairs: Iterable[tuple[str, Person]]) -> dict[str, list[Person]]:
    index: dict[str, list[Person]] = defaultdict(list)
    for name, person in pairs:
        if (key := name_key(name)) and person not in index[key][-1:]:
            index[key].append(person)
    return dict(index)
