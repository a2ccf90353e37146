"""Whose file is it, when no LMS has named it? Students are told apart by file or by folder."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from prcli.course.collect.files import File, Parts
from prcli.course.results import Origin

Knows = Callable[[str], bool]  # whether a file or a folder is called after a student
Earlier = Mapping[str, Origin]  # the students who were graded before

_HANDED_IN_ALONE = (".ipynb", ".zip", ".pdf", ".html", ".docx", ".txt")
_NO_NAME = re.compile(
    r"(copy of )?(untitled|homework|hw|assignment|exercise|lab|notebook|submission|solution|handout"
    r"|late|week|section)s?[\W\d_]*",
    re.I,
)


def stem_of(file: File) -> str:
    return re.sub(r"(?i)\.ipynb$", "", PurePosixPath(file.name).stem)  # also of "ana.ipynb.txt"


def _folders(path: Parts) -> list[Parts]:
    """The folders that a path lies in, outermost first."""
    return [path[:depth] for depth in range(1, len(path))]


def plain_names(files: list[File], knows: Knows, earlier: Earlier) -> dict[File, str]:
    """An empty folder that is nobody's own is left out."""
    notebooks = {file.parts for file in files if file.suffix == ".ipynb"}
    homes = _known_folders(files, knows, earlier) or _folders_of_copies(notebooks)
    is_nobodys = nobodys_among(earlier)
    beside = {home[:-1] for home in homes}
    above = {outer for home in homes for outer in _folders(home)}
    held = Counter(folder for path in notebooks for folder in _folders(path))
    holder = {folder: path for path in notebooks for folder in _folders(path)}

    def owner_of(file: File) -> Parts:
        """A path that ends in the student's name."""
        folders = _folders(file.parts)
        for folder in folders:  # one beside the students' folders is a student's too
            is_beside = folder[:-1] in beside and folder not in above and len(folder) >= file.root
            if folder in homes or (is_beside and not knows(stem_of(file))):
                return folder
        if file.suffix not in _HANDED_IN_ALONE and not knows(stem_of(file)):
            for folder in folders[file.root :]:  # data or a module goes with the only notebook
                if held[folder] == 1:
                    return owner_of(File(holder[folder], root=file.root))
        if not file.name:
            return file.parts[:-1] if len(folders) == file.root + 1 else ()
        if is_nobodys(stem_of(file)):  # as in cy/Untitled.ipynb
            for folder in folders[file.root :]:
                if held[folder] == 1 and not _NO_NAME.fullmatch(folder[-1]):
                    return folder
        return (*file.parts[:-1], stem_of(file))

    owners = {file: owner for file in files if (owner := owner_of(file))}
    names = _shortest_names(set(owners.values()), earlier)
    return {file: names[owner] for file, owner in owners.items()}


def _known_folders(files: list[File], knows: Knows, earlier: Earlier) -> set[Parts]:
    """Folders that are called after a student, and hold nothing that is called after another."""
    inside: dict[Parts, set[str]] = {}
    for file in files:
        path = (*file.parts[:-1], stem_of(file))
        for folder in _folders(path)[max(file.root - 1, 0) :]:
            inside.setdefault(folder, set()).add(path[len(folder)])
    return {
        folder
        for folder, names in inside.items()
        if (knows(folder[-1]) or "/".join(folder[-2:]) in earlier)
        and not any(knows(name) and name != folder[-1] for name in names)
    }


def _folders_of_copies(notebooks: set[Parts]) -> set[Parts]:
    """The folders that tell apart notebooks of one name, as in ana/hw.ipynb and ben/hw.ipynb."""
    copies = Counter(path[-1] for path in notebooks)
    inside = Counter((folder, path[-1]) for path in notebooks for folder in _folders(path))
    homes, with_others = set(), set()
    for path in notebooks:
        name = path[-1]
        home = next((f for f in _folders(path) if inside[f, name] == 1), path[:-1])
        if copies[name] == 1:
            with_others.update(_folders(path))
        elif inside[home, name] < copies[name]:
            homes.add(home)
    are_sections = 2 * len(homes & with_others) >= len(homes)  # with a few namesakes in them
    return set() if are_sections else homes


def nobodys_among(earlier: Earlier) -> Knows:
    """Is it a name such as homework, or that of a notebook of someone called after their folder?"""
    stems = {name: PurePosixPath(own.file).stem for name, own in earlier.items() if not own.lms}
    usual = {stem for name, stem in stems.items() if stem not in ("", PurePosixPath(name).name)}
    return lambda name: name in usual or bool(_NO_NAME.fullmatch(name))


def _shortest_names(owners: set[Parts], earlier: Earlier) -> dict[Parts, str]:
    """Namesakes get as many of their folders as tell them apart. An earlier name is kept."""
    endings = Counter(owner[start:] for owner in owners for start in range(len(owner)))
    folders = Counter(folder for owner in owners for folder in _folders(owner))
    names = {}
    for owner in owners:
        unique = [owner[start:] for start in range(len(owner)) if endings[owner[start:]] == 1]
        before = [ending for ending in unique if "/".join(ending) in earlier]
        shared = sum(folders[folder] == len(owners) for folder in _folders(owner))
        name = before[0] if before else min([owner[shared:], *unique], key=len)
        names[owner] = "/".join(name)
    return names
