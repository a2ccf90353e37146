"""The names that Canvas and Moodle give to what they hand out.

Canvas   NAME[_LATE]_USER_ATTACHMENT_ORIGINAL, or [LATE_]anon_ID_ATTACHMENT_ORIGINAL
Moodle   NAME_NUMBER_assignsubmission_file/ORIGINAL, with `_` for `/` if folders are off
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from prcli.course.collect.files import File
from prcli.course.collect.roster import Roster
from prcli.course.results import Origin

_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]{5})_(?:(\d+)_(.+)|(?:text|link)\.html)")
_AFTER_NAME = re.compile(
    r"(?=_(?:(LATE|late)_)?([1-9]\d*)_(?:([1-9]\d*)_(.+)|(?:text|link)\.html$))"
)
_DATE = re.compile(r"(19|20)\d\d_1[0-2]_[0-3]\d(\D|$)")  # ana_2026_10_05 has Canvas's shape too


@dataclass(frozen=True)
class _Upload:
    origin: Origin
    attachment: str
    original: str

    @property
    def title(self) -> str | None:
        """Of a notebook, without the number that Canvas adds to a second upload."""
        found = re.fullmatch(r"(.*?)(-\d+)?\.ipynb", self.original, re.I)
        return found[1] if found else None


def origins_of(files: list[File], roster: Roster) -> dict[File, Origin]:
    """For the files whose name, or whose folder's name, an LMS has made."""
    origins, uploads = {}, {}
    for file in files:
        if origin := _from_moodle(file):
            origins[file] = origin
        elif upload := _from_canvas(file, roster):
            uploads[file] = upload
    unlikely = _lookalikes(set(uploads.values()), roster)
    return origins | {f: u.origin for f, u in uploads.items() if u.origin.number not in unlikely}


def original_name(name: str, origin: Origin) -> str:
    """What the student called a file."""
    if origin.lms == "moodle" and (found := _MOODLE.fullmatch(name)):
        return found[3] or name
    own = (u.original for u in _readings(name) if u.origin.number == origin.number)
    return next(own, "") or name


def _from_moodle(file: File) -> Origin | None:
    found = next(filter(None, map(_MOODLE.fullmatch, file.parts)), None)
    return Origin(found[0], "moodle", found[1], found[2]) if found else None


def _from_canvas(file: File, roster: Roster) -> _Upload | None:
    """A name may hold numbers too. Then the roster decides, or else the longer ids win."""

    def likelihood(upload: _Upload) -> tuple[bool, bool, int]:
        origin = upload.origin
        digits = min(len(origin.number), len(upload.attachment or origin.number))
        return roster.confirms(origin), roster.has_number(origin), digits

    return max(_readings(file.name), key=likelihood, default=None)


def _readings(name: str) -> list[_Upload]:
    if found := _ANONYMOUS.fullmatch(name):
        origin = Origin(name, "canvas-anonymous", f"anon_{found[2]}", found[2], bool(found[1]))
        return [_Upload(origin, found[3] or "", found[4] or "")]
    readings: dict[int, _Upload] = {}  # by where the user's id starts
    for found in _AFTER_NAME.finditer(name):
        if not _DATE.match(name, found.start(2)):
            origin = Origin(name, "canvas", name[: found.start()], found[2], bool(found[1]))
            readings.setdefault(found.start(2), _Upload(origin, found[3] or "", found[4] or ""))
    return list(readings.values())


def _lookalikes(uploads: set[_Upload], roster: Roster) -> set[str]:
    """The ids in names such as hw_3_1001_ana and hw_3_1002_ben, which are not Canvas's."""
    by_user, by_name, by_title = defaultdict(list), defaultdict(list), defaultdict(set)
    for upload in uploads:
        by_user[upload.origin.number].append(upload)
        by_name[upload.origin.name].append(upload)
        by_title[upload.title].add(upload.origin.name)
    shares_titles = any(title and len(names) > 1 for title, names in by_title.items())
    is_a_download = shares_titles or len(by_name) >= 4
    unlikely = set()
    for user, own in by_user.items():
        origin = own[0].origin
        attachments = [upload.attachment for upload in own if upload.attachment]
        titles = {upload.title for upload in by_name[origin.name]} - {None}
        is_impossible = len({upload.origin.name for upload in own}) > 1
        is_impossible |= len(set(attachments)) < len(attachments)
        is_unproven = len(titles) > 1 and not (is_a_download or roster.confirms(origin))
        if origin.lms == "canvas" and (is_impossible or is_unproven):
            unlikely.add(user)
    if unlikely and not shares_titles:  # then the rest are named in the same way
        unlikely |= {user for user, own in by_user.items() if not roster.confirms(own[0].origin)}
    return unlikely
