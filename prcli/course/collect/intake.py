"""Keep a copy of each student's work in the results folder, so that it can be graded again."""

import hashlib
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import count
from os.path import commonprefix
from pathlib import Path

from prcli.course.collect.files import on_disk
from prcli.course.collect.lms_names import attachment_of
from prcli.course.collect.students import Student
from prcli.course.results import WAITING, Submission, Work
from prcli.files.writing import file_stems, write_whole

MAX_KEPT = 600 * 2**20  # bytes of one student's files


def take_in(student: Student, before: Submission | None, folder: Path) -> Submission | None:
    """What stands until it has been graded. None if it is older than the work that is there."""
    digest, data = _packed(student)
    name = f"{file_stems([student.name])[0]}-{digest}.zip"
    before = before or Submission(student.name, student.origin, Work())
    uploads = attachment_of(student.origin), attachment_of(before.origin)
    if all(uploads) and uploads[0] != uploads[1]:
        is_older = uploads[0] < uploads[1]
    else:
        is_older = name in before.kept[:-1] and before.outscored is None
    if is_older:
        return None
    if not (folder / name).exists():
        write_whole(folder / name, data)
    return replace(
        before,
        origin=student.origin if student.origin.lms or not before.origin.lms else before.origin,
        kept=[*(other for other in before.kept if other != name), name],
        basis=WAITING,
        is_before_worksheet=before.is_before_worksheet and before.kept[-1:] == [name],
        was_late=before.was_late or before.origin.late,
    )


def with_a_row_of_its_own(student: Student, rows: Mapping[str, Submission]) -> Student:
    """A name such as homework is nobody's, so other files under it replace nothing."""
    ending = f"-{_packed(student)[0]}.zip"
    for name in (f"{student.name} #{n}" if n > 1 else student.name for n in count(1)):
        if name not in rows or not rows[name].kept or rows[name].kept[-1].endswith(ending):
            break
    return replace(student, name=name)


def _packed(student: Student) -> tuple[str, bytes]:
    """A hash of the files' contents, wherever they lay, and a zip of them."""
    shared = len(commonprefix([file.parts[:-1] for file in student.files]))
    stored, hashes, room = BytesIO(), [], MAX_KEPT
    with zipfile.ZipFile(stored, "w") as archive:
        for file in sorted(student.files, key=lambda file: (file.suffix != ".ipynb", file.size)):
            if file.name and (room := room - file.size) >= 0:
                data = b""
                with suppress(Exception):  # each kind of damage to a zip has its own exception
                    data = file.read(file.size)
                archive.writestr(zipfile.ZipInfo("/".join(file.parts[shared:])), data)
                hashes.append(hashlib.sha256(data).digest())
    digest = hashlib.sha256(b"".join(sorted(hashes))).hexdigest()[:10]
    return digest, stored.getvalue()


def as_kept(submission: Submission, folder: Path) -> Student | None:
    """None if the folder has no copy, as when an earlier version graded it."""
    if not (submission.kept and (path := folder / submission.kept[-1]).is_file()):
        return None
    return Student(submission.student, submission.origin, [on_disk(path, 0)])
