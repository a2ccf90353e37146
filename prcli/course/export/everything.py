"""Derive every output from the stored results and the instructor's marks."""

from collections.abc import Iterator
from pathlib import Path

from prcli.course import results_file
from prcli.course.collect.gradebook import read_gradebook
from prcli.course.collect.roster import Match, Roster
from prcli.course.export.folder import Folder
from prcli.course.export.gradebook import filled
from prcli.course.export.grades import Grade, grades_csv
from prcli.course.export.marks import MarksFile
from prcli.course.export.pages import class_page, feedback_page
from prcli.course.export.upgrade import upgrade
from prcli.course.export.upload import feedback_zip
from prcli.course.results import Results
from prcli.errors import InputError, say, some
from prcli.files.writing import file_stems


def export(path: Path, gradebook: Path | None, column: str | None) -> None:
    """`prlib export`. It runs no notebook."""
    if not path.is_dir():
        raise InputError(f"There is no folder {path}.")
    if column and not gradebook:
        raise InputError("--column names a column of the file given with --gradebook.")
    refuse_to_overwrite([gradebook] if gradebook else [], path)
    with results_file.locked(path):
        results = results_file.load(path) or upgrade(path)
        if results is None:
            raise InputError(f"{path} holds no results. Name the --out folder of prlib grade.")
        marks = MarksFile(path / "marks.csv", results)
        if gradebook:
            results.gradebook = read_gradebook(gradebook, column)
            results_file.save(path, results)
        write_all(Folder(path), results, marks)


def refuse_to_overwrite(inputs: list[Path], out: Path) -> None:
    names = ("grades.csv", "gradebook.csv", "marks.csv", "feedback.zip", "feedback")
    ours = [(out / name).resolve() for name in names]
    for path in inputs:
        if path.resolve() == out.resolve() or any(path.resolve().is_relative_to(o) for o in ours):
            raise InputError(f"The results would be written over {path}. Choose another --out.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out needs a folder, and {out} is a file.")


def matches_of(results: Results) -> dict[str, Match]:
    origins = {student: own.origin for student, own in results.submissions.items()}
    return Roster(results.gradebook, {}).matches(origins)


def who_was_late(results: Results, matches: dict[str, Match]) -> set[str]:
    """Canvas says so in a file's name, and Moodle in the worksheet."""
    in_book = {name for name, own in matches.items() if {p.late for p in own.people} == {True}}
    return in_book | {name for name, own in results.submissions.items() if own.origin.late}


def grades_of(results: Results, marks: MarksFile, matches: dict[str, Match]) -> list[Grade]:
    late = who_was_late(results, matches)
    names = sorted(results.submissions, key=lambda name: (name.casefold(), name))
    return [Grade(results.submissions[n], results, marks.typed[n], n in late) for n in names]


def write_all(folder: Folder, results: Results, marks: MarksFile) -> None:
    matches = matches_of(results)
    grades = grades_of(results, marks, matches)
    marks.save(grades)
    stems = file_stems([grade.student for grade in grades])
    names = {grade.student: f"{stem}.html" for grade, stem in zip(grades, stems)}
    pages = {grade.student: feedback_page(results, grade) for grade in grades}
    files = {"grades.csv": grades_csv(results, grades)}
    files["class.html"] = class_page(results, grades, names)
    files |= {f"feedback/{names[student]}": page for student, page in pages.items()}
    notes: list[str] = []
    if results.gradebook:
        files["gradebook.csv"], notes = filled(results.gradebook, grades, matches)
        files["gradebook.txt"] = "\n".join([*notes, ""]).encode()
    upload, about_upload = feedback_zip(results, grades, matches, pages)
    if upload:
        files["feedback.zip"] = upload
    folder.write(files, and_no_others=True)

    for line in [*_summary(results, grades), *notes, *about_upload]:
        say(line)
    for line in _warnings(folder, results, grades):
        say(line, warning=True)
    say(f"See {folder.path / 'grades.csv'} and {folder.path / 'class.html'}")


def _summary(results: Results, grades: list[Grade]) -> Iterator[str]:
    review = [grade for grade in grades if grade.score is None]
    yield f"{len(grades) - len(review)} graded, {len(review)} to review. Seed {results.seed}."
    yield from (f"  {grade.student}: {' '.join(grade.note.split())}" for grade in review[:10])
    if len(review) > 10:
        yield f"  and {len(review) - 10} more"
    if review:
        yield "Give those their points in marks.csv, and then run prlib export."
    if noted := sum(grade.score is not None and bool(grade.note) for grade in grades):
        yield f"Graded with a note: {noted}."


def _warnings(folder: Folder, results: Results, grades: list[Grade]) -> Iterator[str]:
    if changed := [grade.student for grade in grades if grade.outdated]:
        yield f"work changed after you marked it, and your mark was kept: {some(changed)}."
    if folder.moved:
        yield (
            f"these had been edited or were not written by this version, and are now in "
            f"{folder.earlier}: {some(folder.moved)}. Changes to grades belong in marks.csv."
        )
    book = results.gradebook
    from_canvas = any(own.origin.lms.startswith("canvas") for own in results.submissions.values())
    if results.late_penalty and not (from_canvas or (book and book.has_status)):
        yield (
            "nothing says who was late. Give Moodle's worksheet with --gradebook, or add a row "
            'to marks.csv with the check "late" and the percentage to take off.'
        )
