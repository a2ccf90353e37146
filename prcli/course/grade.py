"""`prlib grade` from start to finish."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from prcli.course import changes, results_file
from prcli.course.assignment import Assignment
from prcli.course.collect.files import find_files
from prcli.course.collect.roster import Roster
from prcli.course.collect.students import students_of
from prcli.course.export import everything
from prcli.course.export.folder import Folder
from prcli.course.export.grades import grades_csv
from prcli.course.export.marks import MarksFile
from prcli.course.export.who import WhoFile
from prcli.course.results import Results, Submission, Work
from prcli.course.run.confine import can_confine
from prcli.course.run.outcomes import Conditions, Limits
from prcli.course.run.whole_class import grader_for
from prcli.course.settings import Options, carried_on, earlier_results
from prcli.course.signals import signals_as_ctrl_c
from prcli.course.variants import Variants
from prcli.errors import InputError, say, some

_UNCONFINED = (
    "This system cannot keep students' code from reading, changing or deleting your files; "
    "that takes Linux with Landlock."
)


def grade(assignment: Assignment, submissions: list[Path], out: Path, options: Options) -> None:
    lists = [path for path in (options.gradebook, options.roster) if path]
    everything.refuse_to_overwrite([*submissions, *lists], out)
    with results_file.locked(out), ExitStack() as stack:
        earlier = earlier_results(out, options.update)
        results = carried_on(earlier, assignment, out, options)
        settings = results.settings
        is_fresh = everything.take_gradebook(results, out, options.gradebook, options.column)
        files = find_files(submissions, [assignment.master.path, out, *lists], stack)
        before = {name: own.origin for name, own in results.submissions.items()}
        students = students_of(files, Roster(results.gradebook or settings.roster), before, stack)
        if not students and (submissions or not before):
            places = some(list(map(str, submissions or [out])))
            raise InputError(f"There are no submissions in {places}.")
        if not options.update:
            changes.ask_about_namesakes(students, results)
        new = {own.name: Submission(own.name, own.origin, Work()) for own in students}
        trial = replace(results, submissions=new | results.submissions)
        results.late_penalty = everything.penalty_for(trial, options.late_penalty)
        _typed(out, trial)[0].stop_if_marks_are_gone()  # a typo too is found before the run

        allow = list(map(Path, settings.allow))
        access = assignment.access(allow, is_confined=_must_confine(options.unconfined))
        limits = Limits(settings.timeout, settings.total_timeout, settings.memory)
        conditions = Conditions(limits, results.seed, access)
        stack.enter_context(signals_as_ctrl_c())
        master = assignment.variant(settings.variant, None)
        with grader_for(master, conditions, [*submissions, *lists, out], options.jobs) as grader:
            _put_aside(folder := Folder(out), earlier)
            changes.set_basis(results, earlier, grader.verified.workspace)
            due = changes.to_grade(students, results, out, has_fresh_gradebook=is_fresh)
            numbers, matches = assignment.numbers, WhoFile(out / "who.csv", results).matches
            variants = Variants(numbers, settings, matches) if numbers else None
            _grade_all(grader.grade(due, variants), len(due), folder, results, earlier)


def _must_confine(is_waived: bool) -> bool:
    if is_waived or can_confine():
        return not is_waived
    if sys.stdin.isatty() and input(f"{_UNCONFINED} Run it anyway? [y/N] ").lower() in ("y", "yes"):
        return False
    raise InputError(f"{_UNCONFINED} Use a container or a throwaway account, and add --unconfined.")


def _typed(out: Path, results: Results) -> tuple[MarksFile, WhoFile]:
    return MarksFile(out / "marks.csv", results), WhoFile(out / "who.csv", results)


def _put_aside(folder: Folder, earlier: Results) -> None:
    if earlier.submissions:
        folder.keep_copies(["results.json", "run.json", "grades.csv", "marks.csv", "who.csv"])
        say(f"A copy of the previous grades is in {folder.earlier}.")
        with suppress(InputError):  # so that a row typed just now records what it was typed for
            marks, who = _typed(folder.path, earlier)
            marks.save(everything.grades_of(earlier, marks, who))
            who.save()
    folder.remove(everything.OUTGOING)


def _grade_all(
    arriving: Iterator[tuple[str, Work] | None],
    students: int,
    folder: Folder,
    results: Results,
    earlier: Results,
) -> None:
    typed, is_saved, next_save = _typed(folder.path, results), False, 0.0
    bar = tqdm(total=students, desc="Grading", unit="student", ncols=79, disable=None)
    try:
        for finished in arriving:
            if finished:
                name, work = finished
                own = results.submissions[name]
                before = earlier.submissions.get(name, own)
                results.submissions[name] = changes.graded(own, work, before, results.basis)
                is_saved = False
                bar.update()
            if not is_saved and (began := time.monotonic()) >= next_save:
                results_file.save(folder.path, results)
                grades = everything.grades_of(results, *typed)
                folder.write({"grades.csv": grades_csv(results, grades)})
                # However large the class, saving takes a small share of the run.
                is_saved, next_save = True, began + 50 * (time.monotonic() - began)
    finally:
        bar.close()
        results_file.save(folder.path, results)
        changes.question_marks(MarksFile(folder.path / "marks.csv", results), earlier, results)
        everything.write_all(folder, results, *_typed(folder.path, results))
