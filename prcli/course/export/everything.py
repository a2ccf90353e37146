"""Derive every output from the stored results and the instructor's marks."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from prcli.course import results_file
from prcli.course.collect.gradebook import handed_in, read_gradebook
from prcli.course.export.folder import Folder
from prcli.course.export.gradebook import filled
from prcli.course.export.grades import Grade, grades_csv, is_late
from prcli.course.export.marks import MarksFile
from prcli.course.export.pages import class_page, feedback_page
from prcli.course.export.projector import projector_page
from prcli.course.export.upgrade import upgrade
from prcli.course.export.upload import feedback_zip
from prcli.course.export.who import WhoFile
from prcli.course.results import Results
from prcli.errors import InputError, printable, say, some
from prcli.files.writing import file_stems

OUTGOING = ("gradebook.csv", "feedback.zip")  # removed first and written last, so never stale


def export(
    out: Path, gradebook: Path | None, column: str | None, late_penalty: float | None
) -> None:
    """`prlib export`. It runs no notebook."""
    if not out.is_dir():
        raise InputError(f"There is no folder {out}.")
    refuse_to_overwrite([gradebook] if gradebook else [], out)
    with results_file.locked(out):
        results = results_file.load(out) or upgrade(out)
        if results is None:
            raise InputError(f"{out} holds no results. Name the --out folder of prlib grade.")
        take_gradebook(results, out, gradebook, column)
        results.late_penalty = penalty_for(results, late_penalty)
        typed = MarksFile(out / "marks.csv", results), WhoFile(out / "who.csv", results)
        typed[0].stop_if_marks_are_gone()
        if gradebook or late_penalty is not None:
            results_file.save(out, results)
        write_all(Folder(out), results, *typed)


def take_gradebook(results: Results, out: Path, path: Path | None, column: str | None) -> bool:
    """Is it a fresh one? What the last one said of lateness is not forgotten."""
    if column and not path:
        raise InputError("--column names a column of the file given with --gradebook.")
    last = results.gradebook
    book = path and read_gradebook(path, column or (last.header[0][last.column] if last else None))
    if (used := book or last) and any(person.out_of is None for person in used.people):
        raise InputError(
            f"{path or f'The gradebook that {out} was given'} does not say what the assignment is "
            "out of, so scores cannot be scaled. Give --gradebook an export that has a number "
            "as Canvas's Points Possible, or as Moodle's Maximum grade."
        )
    if not book or book == last:
        return False
    changed = {number for number, _ in handed_in(last or book).items() ^ handed_in(book).items()}
    for name, match in WhoFile(out / "who.csv", results).matches.items() if last else ():
        own = results.submissions[name]
        has_changed = any(person.number in changed for person in match.people)
        is_behind = own.is_before_worksheet or (has_changed and not own.is_after_worksheet)
        was_late = own.was_late or is_late(own, match)
        results.submissions[name] = replace(
            own, was_late=was_late, is_after_worksheet=False, is_before_worksheet=is_behind
        )
    results.gradebook = book
    return True


def penalty_for(results: Results, penalty: float | None) -> float:
    book, origins = results.gradebook, [own.origin for own in results.submissions.values()]
    if penalty and not ((book and book.has_status) or any("canvas" in o.lms for o in origins)):
        raise InputError(
            "Nothing says who was late. Give Moodle's worksheet, in English, with --gradebook. Or "
            'leave out --late-penalty, and give each late student a row "late" in marks.csv.'
        )
    return results.late_penalty if penalty is None else penalty


def refuse_to_overwrite(inputs: list[Path], out: Path) -> None:
    names = ("grades.csv", "gradebook.csv", "marks.csv", "who.csv", "feedback.zip", "feedback")
    ours = [(out / name).resolve() for name in names]
    for path in inputs:
        if path.resolve() == out.resolve() or any(path.resolve().is_relative_to(o) for o in ours):
            raise InputError(f"The results would be written over {path}. Choose another --out.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out needs a folder, and {out} is a file.")


def grades_of(results: Results, marks: MarksFile, who: WhoFile) -> list[Grade]:
    names = sorted(results.submissions, key=lambda name: (name.casefold(), name))
    return [Grade(results.submissions[n], results, marks.typed[n], who.matches[n]) for n in names]


def write_all(folder: Folder, results: Results, marks: MarksFile, who: WhoFile) -> None:
    folder.remove(OUTGOING)
    grades = grades_of(results, marks, who)
    marks.save(grades)
    marks.keep_a_copy()
    who.save()
    stems = file_stems([grade.student for grade in grades])
    names = {grade.student: f"{stem}.html" for grade, stem in zip(grades, stems)}
    pages = {grade.student: feedback_page(results, grade) for grade in grades}
    files = {"grades.csv": grades_csv(results, grades)}
    files["class.html"] = class_page(results, grades, names)
    files["projector.html"] = projector_page(results, grades)
    files |= {f"feedback/{names[student]}": page for student, page in pages.items()}
    notes: list[str] = []
    if results.gradebook:
        to_import, notes = filled(results.gradebook, grades, results.sent)
        results_file.save(folder.path, results)
        files["gradebook.txt"] = printable("\n".join([*notes, ""])).encode()
        files["gradebook.csv"] = to_import
    upload, about_upload = feedback_zip(results, grades, pages)
    if upload:
        files["feedback.zip"] = upload
    folder.write(files, and_no_others=True)

    for line in [*_summary(results, grades), *notes, *about_upload]:
        say(line)
    if folder.moved:
        say(
            f"these had been edited or were not written by this version, and are now in "
            f"{folder.earlier}: {some(folder.moved)}. Changes to grades belong in marks.csv.",
            warning=True,
        )
    say(f"See {folder.path / 'grades.csv'} and {folder.path / 'class.html'}")


def _summary(results: Results, grades: list[Grade]) -> Iterator[str]:
    review = [grade for grade in grades if grade.score is None]
    yield f"{len(grades) - len(review)} graded, {len(review)} to review. Seed {results.seed}."
    yield from (f"  {grade.student}: {' '.join(grade.note.split())}" for grade in review[:10])
    if len(review) > 10:
        yield f"  and {len(review) - 10} more"
    if any(not (grade.match.why and grade.doubt) for grade in review):
        yield "Fill in their rows of marks.csv, and then run prlib export."
    if any(o.task.by_hand and o.mark and o.points is None for g in review for o in g.lines):
        yield "Written answers can also be marked in your browser, with prlib mark."
    if any(grade.outdated for grade in review):
        yield "To confirm a mark for what has changed, empty the answer cell of its row."
    if unsure := [grade.student for grade in grades if grade.match.why]:
        yield f"Answer yes or no in who.csv for {some(unsure)}, and then run prlib export."
    if noted := sum(grade.score is not None and bool(grade.note) for grade in grades):
        yield f"Graded with a note: {noted}."
