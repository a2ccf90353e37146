"""Whose file is it?"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from ._files import File

_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)")
_CANVAS = re.compile(r"([^_]*)_(?:(?:LATE|late)_)?(\d+)_(?:(\d+)_.+|(?:text|link)\.html)")

Folder = tuple[str, ...]


@dataclass(frozen=True)
class Student:
    name: str
    lms_id: str | None  # "canvas:123" or "moodle:123"
    files: list[File]


def students_of(files: list[File]) -> list[Student]:
    """The files grouped by student, in order of name. No two students have the same name."""
    names: dict[str, str] = {}
    by_lms: dict[str, list[File]] = defaultdict(list)
    plain = []
    lookalikes = _canvas_lookalikes(files)
    for file in files:
        if (found := _from_lms(file)) and found[1] not in lookalikes:
            names.setdefault(found[1], found[0])
            by_lms[found[1]].append(file)
        else:
            plain.append(file)
    by_name: dict[str, list[File]] = defaultdict(list)
    for file, name in zip(plain, _plain_names(plain)):
        by_name[name].append(file)

    taken = Counter([*names.values(), *by_name])
    students = [Student(name, None, own) for name, own in by_name.items()]
    for lms_id, own in by_lms.items():
        name, number = names[lms_id], lms_id.partition(":")[2]
        students.append(
            Student(
                name if name and taken[name] == 1 else f"{name} ({number})".strip(), lms_id, own
            )
        )
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))


def _from_lms(file: File) -> tuple[str, str] | None:
    for part in file.parts:
        if found := _MOODLE.match(part):
            return found[1], f"moodle:{found[2]}"
    found = _CANVAS.fullmatch(file.name)
    # A date, as in "ana_2026_10_05.ipynb", has this shape too.
    if found and not re.match(r"[^_]*_(19|20)\d\d_(0\d|1[0-2])_[0-3]\d(\D|$)", file.name):
        return found[1], f"canvas:{found[2]}"
    return None


def _canvas_lookalikes(files: list[File]) -> set[str]:
    """Ids read from names such as hw_1_2_ana and hw_1_2_ben, which Canvas cannot have made.

    It gives each user one name, and each attachment its own number.
    """
    names, uploads = defaultdict(set), defaultdict(set)
    for file in files:
        if found := _CANVAS.fullmatch(file.name):
            names[found[2]].add(found[1])
            uploads[found[2], found[3]].add(file.name)
    users = [user for user, seen in names.items() if len(seen) > 1]
    users += [user for (user, number), seen in uploads.items() if number and len(seen) > 1]
    return {f"canvas:{user}" for user in users}


def _stem(file: File) -> str:
    return re.sub(r"(?i)\.ipynb$", "", PurePosixPath(file.name).stem)  # also of "ana.ipynb.txt"


def _plain_names(files: list[File]) -> list[str]:
    """The file's stem; or, where files share a name, the folder that tells them apart."""
    folders: dict[str, set[Folder]] = defaultdict(set)
    notebooks: Counter[Folder] = Counter()
    for file in {file.parts for file in files}:
        if file[-1].lower().endswith(".ipynb"):
            folders[file[-1]].add(file[:-1])
            notebooks.update(file[:depth] for depth in range(len(file)))
    shared = {name: paths for name, paths in folders.items() if len(paths) > 1}
    homes = {home for paths in shared.values() for home in _homes(paths) if home}
    homes -= {home[:depth] for home in homes for depth in range(len(home))}
    # Where some students have a folder each, so do those beside them, whatever their file's name.
    classes = {home[:-1] for home in homes}

    def name(file: File) -> str:
        # A second notebook under its own name might be another student's, so it keeps that name.
        follows = file.name in shared or file.name not in folders
        for depth in range(len(file.parts) - 1, 0, -1):
            folder = file.parts[:depth]
            if (folder in homes and follows) or (folder[:-1] in classes and notebooks[folder] <= 1):
                return folder[-1]
        return _stem(file)

    return [name(file) for file in files]


def _homes(folders: set[Folder]) -> set[Folder]:
    """The folders less the end that they share, such as the "work" of ana/work and ben/work."""
    while all(folders) and len({folder[-1] for folder in folders}) == 1:
        folders = {folder[:-1] for folder in folders}
    return folders
