"""What new work, a mended master or another option does to the results that a folder has."""

import hashlib
from dataclasses import replace
from pathlib import Path

from prcli.course.collect.intake import as_kept, take_in, with_a_row_of_its_own
from prcli.course.collect.lms_names import attachment_of
from prcli.course.collect.plain_names import nobodys_among
from prcli.course.collect.students import Student
from prcli.course.export.grades import TOTAL
from prcli.course.export.marks import MarksFile
from prcli.course.export.who import WhoFile
from prcli.course.results import WAITING, Results, Submission, Work, points
from prcli.course.run.workspace import Workspace
from prcli.errors import InputError, say, some


def set_basis(results: Results, earlier: Results, files: Workspace) -> None:
    options = replace(results.settings, roster=None)
    digest = hashlib.sha256(repr((results.version, results.seed, options)).encode())
    for path in sorted(files.given | files.hidden):
        digest.update((files.source / path).read_bytes())
    results.basis = digest.hexdigest()[:12]
    # Earlier versions stored no basis, and version 1.0 not even the master's version.
    is_same = earlier.version in ("", results.version) and earlier.seed == results.seed
    for name, own in results.submissions.items() if is_same and not earlier.basis else ():
        results.submissions[name] = replace(own, basis=results.basis)


def ask_about_namesakes(students: list[Student], results: Results) -> None:
    """Among mostly new students, or if it is nobody's, a name from another folder proves little."""
    earlier = {name: own.origin for name, own in results.submissions.items()}
    known, is_nobodys = [own for own in students if own.name in earlier], nobodys_among(earlier)
    is_another_class = 2 * len(known) < len(students) and len(known) < len(earlier)
    for own in [] if results.gradebook or results.settings.roster else known:
        has_moved = own.origin.folders != earlier[own.name].folders
        if has_moved and (is_another_class or is_nobodys(own.name)):
            raise InputError(
                f'The results have a "{own.name}" already, from another folder. If this is a '
                "resubmission, add --update. If it is another student's, rename it."
            )


def to_grade(
    students: list[Student], results: Results, out: Path, *, has_fresh_gradebook: bool
) -> list[Student]:
    """The new work, and all that was graded by another master, options or student's numbers."""
    due, older, replaced, book = {}, [], [], results.gradebook
    who = WhoFile(out / "who.csv", results)
    for student in students:
        if not student.origin.lms and who.needs_judgement(student.name):
            student = with_a_row_of_its_own(student, results.submissions)
        before = results.submissions.get(student.name)
        if (own := take_in(student, before, out / "work")) is None:
            older.append(student.name)
            continue
        is_new = before is None or before.kept[-1:] not in ([], own.kept[-1:])
        if is_new:
            who.forget_a_no(student.name)
            replaced += [student.name] if before else []
        if is_new and book and book.has_status and not has_fresh_gradebook:
            own = replace(own, is_after_worksheet=True)
        results.submissions[student.name], due[student.name] = own, student
    who.save()
    if older:
        say(f"Passed over, because the folder has their later work: {some(older, 20)}")
    if replaced:
        say(f"Taken as resubmissions, in place of their earlier work: {some(replaced, 20)}")
    for name, match in WhoFile(out / "who.csv", results).matches.items():
        own = results.submissions[name]
        is_stale = own.basis != results.basis or own.work.variant not in (None, *match.variants)
        if is_stale and name not in due and (kept := as_kept(own, out / "work")):
            due[name] = kept
    return list(due.values())


def graded(own: Submission, work: Work, before: Submission, basis: str) -> Submission:
    old, own = own.work, replace(own, work=work, basis=basis)
    has_same_files = before.kept[-1:] == own.kept[-1:] and before.basis != WAITING
    if has_same_files or old.version == work.version or (old.marks and not old.version):
        return own  # the last: version 1.0 did not record which work it had graded

    def answers(own: Work) -> set[tuple[str, ...]]:
        return {(check, mark.answer, *mark.pictures) for check, mark in own.marks.items()}

    revised = {TOTAL, *own.revised, *(check for check, *_ in answers(old) ^ answers(work))}
    is_later = attachment_of(own.origin) > attachment_of(before.origin) > 0
    is_suspect = (work.score or 0) < (old.score or 0) and not (is_later and work.score)
    return replace(own, revised=sorted(revised), outscored=old.score if is_suspect else None)


def question_marks(marks: MarksFile, earlier: Results, results: Results) -> None:
    """A mark was typed beside what the checks then said, and what they were worth."""
    worth = [{TOTAL: r.max_score} | {t.id: t.points for t in r.tasks} for r in (earlier, results)]
    for name in earlier.submissions.keys() & marks.typed.keys():
        works = [own.submissions[name].work for own in (earlier, results)]
        old, new = ({TOTAL: w.score} | {c: m.points for c, m in w.marks.items()} for w in works)
        for check, typed in marks.typed[name].items():
            # A total that includes written answers can equal the checks' only by chance.
            is_apart = check == TOTAL and any(task.by_hand for task in results.tasks)
            agreeing = (old.get(check),) if is_apart else (old.get(check), typed.points)
            if (was := worth[0].get(check)) not in (None, worth[1].get(check)):
                marks.question(name, check, f"It was out of {points(was)}.")
            elif not typed.is_outdated and new.get(check) not in agreeing:
                now = points(new.get(check) or 0)
                marks.question(name, check, f"Apart from any marks, the checks now give {now}.")
    marks.save()
