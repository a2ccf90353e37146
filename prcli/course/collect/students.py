"""Group the files by student."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace

from prcli.course.collect.files import File, members_of
from prcli.course.collect.lms_names import origins_of
from prcli.course.collect.plain_names import plain_names, stem_of
from prcli.course.collect.roster import Roster
from prcli.course.results import Origin
from prcli.errors import InputError


@dataclass(frozen=True)
class Student:
    name: str
    origin: Origin
    files: list[File]
    doubt: str = ""  # about whose work it is


def students_of(files: list[File], roster: Roster, stack: ExitStack) -> list[Student]:
    """In order of name. No two students have the same name."""
    files = list(_with_classes_opened(files, roster, stack))
    origins = origins_of(files, roster)
    by_name, by_id = defaultdict(list), defaultdict(list)
    for file, name in plain_names([f for f in files if f not in origins], roster).items():
        by_name[name].append(file)
    for file, origin in origins.items():
        by_id[_identity(origin)].append(file)

    students = [_unnumbered(name, own, roster) for name, own in by_name.items()]
    earlier = {_identity(origin): name for name, origin in roster.earlier.items() if origin.lms}
    taken = Counter([*by_name, *(name for _, name, _ in by_id.keys() - earlier.keys())])
    taken.update(earlier.values())
    for identity, own in by_id.items():
        _, name, number = identity
        if identity in earlier and earlier[identity] not in by_name:
            name = earlier[identity]
        elif name in ("", "Participant") or taken[name] > 1:
            name = f"{name} ({number})".strip()
        main = min(own, key=lambda file: (file.suffix != ".ipynb", file.suffix != ".zip"))
        origin = replace(origins[main], late=any(origins[file].late for file in own))
        students.append(Student(name, origin, own))
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))


def _unnumbered(name: str, files: list[File], roster: Roster) -> Student:
    notebook = next((file.name for file in files if file.suffix == ".ipynb"), "")
    return Student(name, Origin(notebook), files, _doubt(files, roster))


def _doubt(files: list[File], roster: Roster) -> str:
    for file in (file for file in files if file.suffix in (".ipynb", ".zip")):
        for folder in file.parts[max(file.root - 1, 0) : -1]:
            if roster.tells_apart(stem_of(file), folder):
                return (
                    f"{file.name} lies in a folder that is called after another student, {folder}"
                )
    return ""


def _identity(origin: Origin) -> tuple[str, str, str]:
    """Moodle numbers its groups and its participants alike, so a number alone is no identity."""
    return origin.lms, origin.name, origin.number


def _with_classes_opened(
    files: list[File], roster: Roster, stack: ExitStack, depth: int = 3
) -> Iterator[File]:
    """A zip that holds several students gives way to its files. A student's own stays whole."""
    named = origins_of(files, roster)
    is_alone = sum(file.suffix in (".ipynb", ".zip") for file in files) == 1
    for file in files:
        is_a_student = file in named or roster.knows(stem_of(file))
        if (
            file.suffix == ".zip"
            and depth
            and not is_a_student
            and _is_class(file, roster, is_alone)
        ):
            inside = members_of(replace(file, root=len(file.parts)), stack)
            yield from _with_classes_opened(inside, roster, stack, depth - 1)
        else:
            yield file


def _is_class(file: File, roster: Roster, is_alone: bool) -> bool:
    with ExitStack() as stack:
        try:
            members = members_of(file, stack)
        except InputError:
            return False
    works = [member for member in members if member.suffix in (".ipynb", ".zip")]
    by_lms = {_identity(origin) for origin in origins_of(works, roster).values()}
    names = {name for work in works for name in (*work.parts[len(file.parts) : -1], stem_of(work))}
    holds_several = len(works) > 1 or any(work.suffix == ".zip" for work in works)
    return len(by_lms) > 1 or sum(map(roster.knows, names)) > 1 or (is_alone and holds_several)
