"""Group the files by student."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace

from prcli.course.collect.files import File, members_of
from prcli.course.collect.lms_names import attachment_of, origins_of
from prcli.course.collect.plain_names import Earlier, Knows, plain_names, stem_of
from prcli.course.collect.roster import Roster
from prcli.course.results import Origin
from prcli.errors import InputError


@dataclass(frozen=True)
class Student:
    name: str
    origin: Origin
    files: list[File]


def students_of(
    files: list[File], roster: Roster, before: Earlier, stack: ExitStack
) -> list[Student]:
    """In order of name. No two students have the same name."""

    def knows(name: str) -> bool:
        return name in before or roster.knows(name)

    files = list(_with_classes_opened(files, roster, knows, stack))
    origins = origins_of(files, roster)
    by_name, by_id = defaultdict(list), defaultdict(list)
    for file, name in plain_names([f for f in files if f not in origins], knows, before).items():
        by_name[name].append(file)
    for file, origin in origins.items():
        by_id[_identity(origin)].append(file)

    students = [_unnumbered(name, own) for name, own in by_name.items()]
    earlier = {_identity(origin): name for name, origin in before.items() if origin.lms}
    taken = Counter([*by_name, *(name for _, name, _ in by_id.keys() - earlier.keys())])
    taken.update(earlier.values())
    by_number = {(lms, number): name for (lms, _, number), name in earlier.items()}
    for identity, own in by_id.items():
        lms, name, number = identity
        if (lms, number) in by_number and roster.confirms(origins[own[0]]):  # a name may change
            earlier.setdefault(identity, by_number[lms, number])
        if identity in earlier and earlier[identity] not in by_name:
            name = earlier[identity]
        elif name in ("", "Participant") or taken[name] > 1:
            name = f"{name} ({number})".strip()
        latest_first = sorted(own, key=lambda file: -attachment_of(origins[file]))
        main = min(latest_first, key=lambda file: (file.suffix != ".ipynb", file.suffix != ".zip"))
        origin = replace(origins[main], late=any(origins[file].late for file in own))
        students.append(Student(name, origin, own))
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))


def _unnumbered(name: str, files: list[File]) -> Student:
    main = min(files, key=lambda file: file.suffix != ".ipynb")
    folders = list(main.parts[max(main.root - 1, 0) : -1])
    return Student(name, Origin(main.name * (main.suffix == ".ipynb"), folders=folders), files)


def _identity(origin: Origin) -> tuple[str, str, str]:
    """Moodle numbers its groups and its participants alike, so a number alone is no identity."""
    return origin.lms, origin.name, origin.number


def _with_classes_opened(
    files: list[File], roster: Roster, knows: Knows, stack: ExitStack, depth: int = 3
) -> Iterator[File]:
    """A zip that holds several students gives way to its files. A student's own stays whole."""
    named = origins_of(files, roster)
    is_alone = sum(file.suffix in (".ipynb", ".zip") for file in files) == 1
    for file in files:
        is_a_student = file in named or knows(stem_of(file))
        may_be_a_class = file.suffix == ".zip" and depth and not is_a_student
        with ExitStack() as own:
            members = _members_if_whole(file, own) if may_be_a_class else []
            if is_a_class := bool(members) and _are_a_class(members, roster, knows, is_alone):
                stack.enter_context(own.pop_all())
        if is_a_class:
            yield from _with_classes_opened(members, roster, knows, stack, depth - 1)
        else:
            yield file


def _members_if_whole(file: File, stack: ExitStack) -> list[File]:
    """A damaged zip is left to be reported as its student's."""
    try:
        return members_of(replace(file, root=len(file.parts)), stack)
    except InputError:
        return []


def _are_a_class(members: list[File], roster: Roster, knows: Knows, is_alone: bool) -> bool:
    works = [member for member in members if member.suffix in (".ipynb", ".zip")]
    by_lms = {_identity(origin) for origin in origins_of(works, roster).values()}
    names = {name for work in works for name in (*work.parts[work.root : -1], stem_of(work))}
    holds_several = len(works) > 1 or any(work.suffix == ".zip" for work in works)
    return len(by_lms) > 1 or sum(map(knows, names)) > 1 or (is_alone and holds_several)
