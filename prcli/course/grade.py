"""`prlib grade` from start to finish."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import current_thread, main_thread

from tqdm import tqdm

from prcli.course import results_file
from prcli.course.collect.files import find_files
from prcli.course.collect.gradebook import read_gradebook
from prcli.course.collect.roster import Roster
from prcli.course.collect.students import Student, students_of
from prcli.course.export.everything import (
    grades_of,
    matches_of,
    refuse_to_overwrite,
    who_was_late,
    write_all,
)
from prcli.course.export.folder import Folder
from prcli.course.export.grades import TOTAL, grades_csv
from prcli.course.export.marks import MarksFile
from prcli.course.export.upgrade import upgrade
from prcli.course.master.read import Master, version_of
from prcli.course.results import Results, Submission, Work
from prcli.course.run.outcomes import Conditions, Limits
from prcli.course.run.whole_class import Grader, with_grader
from prcli.course.run.written import task_of
from prcli.course.variants import Variants
from prcli.errors import InputError, say, some


@dataclass(frozen=True)
class Options:
    limits: Limits
    jobs: int
    seed: int | None
    gradebook: Path | None
    column: str | None
    update: bool
    partial: bool
    late_penalty: float | None
    roster: Path | None


def grade(
    master: Master, submissions: list[Path], out: Path, options: Options, variants: Variants | None
) -> None:
    books = [path for path in (options.gradebook, options.roster) if path]
    if options.column and not options.gradebook:
        say("--column names a column of the file given with --gradebook.", warning=True)
    refuse_to_overwrite([*submissions, *books], out)
    with results_file.locked(out), ExitStack() as stack:
        earlier = _earlier_results(out, options.update)
        results = _new_results(master, earlier, out, options)
        before = earlier.submissions if earlier and _is_the_same_set(earlier, results) else {}
        class_list = variants.class_list.book if variants and variants.class_list else None
        roster = Roster(
            results.gradebook or class_list, {name: own.origin for name, own in before.items()}
        )
        students = students_of(
            find_files(submissions, [master.path, out, *books], stack), roster, stack
        )
        if not students:
            raise InputError(f"There are no submissions in {', '.join(map(str, submissions))}.")
        results.submissions = dict(before) if options.update else {}
        for student in students:
            results.submissions[student.name] = _waiting(student, before.get(student.name))
        if earlier:
            _refuse_to_strand_marks(out, earlier, results)
        MarksFile(out / "marks.csv", results)  # a typo is found now, and not after the run

        def run(grader: Grader) -> None:
            for warning in grader.warnings:
                say(warning, warning=True)
            folder = Folder(out)
            if earlier:
                _put_aside(folder, earlier, results, students, options.update)
            _grade_all(grader.grade(students, variants), len(students), folder, results, before)
            if earlier and before and not options.update:
                for warning in _undone(earlier, results):
                    say(warning, warning=True)

        stack.enter_context(_signals_as_ctrl_c())
        with_grader(master, Conditions(options.limits, results.seed), options.jobs, run)


def _earlier_results(out: Path, update: bool) -> Results | None:
    if earlier := results_file.load(out):
        return earlier
    if not update:
        with suppress(InputError):  # what cannot be read is put aside all the same
            return upgrade(out)
        return None
    if earlier := upgrade(out):
        return earlier
    raise InputError(f"--update adds to the results in {out}, and there are none.")


def _new_results(master: Master, earlier: Results | None, out: Path, options: Options) -> Results:
    tasks = [task_of(check, master) for check in master.checks]
    results = Results(
        master=master.path.name,
        title=master.title,
        version=version_of(master.cells),
        seed=results_file.seed_for(out) if options.seed is None else options.seed,
        tasks=tasks,
        max_score=round(sum(task.points for task in tasks), 6),
        partial=options.partial,
        late_penalty=options.late_penalty or 0,
    )
    if options.gradebook:
        results.gradebook = read_gradebook(options.gradebook, options.column)
    elif earlier and _is_the_same_set(earlier, results):
        results.gradebook = earlier.gradebook
    if earlier and options.update:
        if earlier.version not in ("", results.version) or earlier.seed != results.seed:
            raise InputError(
                f"The others in {out} were graded with another master, --variant or seed. Give "
                "the same, or grade the whole class again without --update. marks.csv is kept."
            )
        if [task.id for task in earlier.tasks] != [task.id for task in tasks]:
            raise InputError(f"The others in {out} were graded with other checks.")
        results.partial |= earlier.partial
        if options.late_penalty is None:
            results.late_penalty = earlier.late_penalty
    return results


def _is_the_same_set(earlier: Results, results: Results) -> bool:
    """Every week's master may have one file name, which is all that version 1.0 stored."""
    if not earlier.version and earlier.master == results.master:
        return True
    return earlier.title == results.title or earlier.version == results.version


def _waiting(student: Student, before: Submission | None) -> Submission:
    """What is stored until the student's turn has come."""
    if before is None:
        work = Work(note="not graded, because the run was interrupted")
        return Submission(student.name, student.origin, work)
    work = replace(before.work, doubt="it was not graded again, because the run was interrupted")
    return replace(
        before, origin=student.origin if student.origin.lms else before.origin, work=work
    )


def _refuse_to_strand_marks(out: Path, earlier: Results, results: Results) -> None:
    known = replace(earlier, submissions=results.submissions | earlier.submissions)
    known.tasks = [*earlier.tasks, *results.tasks]
    known.max_score = max(earlier.max_score, results.max_score)
    marked = MarksFile(out / "marks.csv", known).typed.keys()
    if marked and not _is_the_same_set(earlier, results):
        raise InputError(
            f'{out} has your marks for "{earlier.title}" ({earlier.master}). Choose another --out, '
            "or if this is the same assignment, give it that title again."
        )
    if missing := sorted(marked - results.submissions.keys()):
        raise InputError(
            f"{out / 'marks.csv'} has marks for {some(missing)}, whose work was not given. "
            "To keep everyone and grade only these submissions, add --update."
        )


def _put_aside(
    folder: Folder, earlier: Results, results: Results, students: list[Student], update: bool
) -> None:
    folder.keep_copies(["results.json", "run.json", "grades.csv", "marks.csv"])
    say(f"A copy of the previous grades is in {folder.earlier}.")
    marks_or_book = bool(earlier.gradebook)
    with suppress(InputError):  # so that a row typed just now records what it was typed for
        marks = MarksFile(folder.path / "marks.csv", earlier)
        marks_or_book |= bool(marks.typed)
        marks.save(grades_of(earlier, marks, matches_of(earlier)))
    if update:
        names = [student.name for student in students]
        for title, is_known in (("Graded again", True), ("New", False)):
            if listed := [name for name in names if (name in earlier.submissions) == is_known]:
                say(f"{title}: {some(listed, 20)}")
    elif gone := sorted(earlier.submissions.keys() - results.submissions.keys()):
        say(f"no longer in the grades: {some(gone)}. --update keeps everyone.", warning=True)
    is_kept = marks_or_book and _is_the_same_set(earlier, results)
    if is_kept and earlier.version not in ("", results.version):
        say(
            "the master has changed, and your marks and gradebook were kept for it. If it is "
            "another assignment, grade it into another --out.",
            warning=True,
        )
    worth = {task.id: task.points for task in earlier.tasks}
    if is_kept and (
        other := [t.id for t in results.tasks if worth.get(t.id, t.points) != t.points]
    ):
        say(f"the points for {some(other)} have changed, and marks are not scaled.", warning=True)
    if earlier.partial > results.partial:
        say("the previous run had --partial, and this one lacks it.", warning=True)
    if earlier.late_penalty not in (0, results.late_penalty):
        say(
            f"--late-penalty was {earlier.late_penalty:g}, and is now {results.late_penalty:g} for "
            "all who were late. One student's penalty belongs in marks.csv.",
            warning=True,
        )


def _grade_all(
    arriving: Iterator[tuple[Student, Work] | None],
    students: int,
    folder: Folder,
    results: Results,
    before: dict[str, Submission],
) -> None:
    marks, matches = MarksFile(folder.path / "marks.csv", results), matches_of(results)
    is_saved, next_save = False, 0.0
    bar = tqdm(total=students, desc="Grading", unit="student", ncols=79, disable=None)
    try:
        for finished in arriving:
            if finished:
                name, work = finished[0].name, finished[1]
                revised = _revised(before[name], work) if name in before else []
                results.submissions[name] = replace(
                    results.submissions[name], work=work, revised=revised
                )
                is_saved = False
                bar.update()
            if not is_saved and (began := time.monotonic()) >= next_save:
                results_file.save(folder.path, results)
                folder.write(
                    {"grades.csv": grades_csv(results, grades_of(results, marks, matches))}
                )
                # However large the class, saving takes a small share of the run.
                is_saved, next_save = True, began + 50 * (time.monotonic() - began)
    finally:
        bar.close()
        results_file.save(folder.path, results)
        write_all(folder, results, MarksFile(folder.path / "marks.csv", results))


def _undone(earlier: Results, results: Results) -> Iterator[str]:
    """Grading the first download again would take back what an update had brought."""
    both = [name for name in results.submissions if name in earlier.submissions]
    versions = {n: [own.submissions[n].work.version for own in (earlier, results)] for n in both}
    if swapped := [name for name, (old, new) in versions.items() if old and old != new]:
        yield (
            f"other work than last time was graded for {some(swapped, 20)}. "
            "If it is the older work, give the newer again with --update."
        )
    was_late, is_late = (who_was_late(own, matches_of(own)) for own in (earlier, results))
    if excused := [name for name in both if name in was_late - is_late]:
        yield f"no longer late: {some(excused, 20)}. Is the download or the worksheet an old one?"


def _revised(before: Submission, work: Work) -> list[str]:
    def answers(own: Work) -> dict[str, object]:
        marks = {check: (mark.answer, mark.pictures) for check, mark in own.marks.items()}
        return {TOTAL: own.version, **marks}

    old, new = answers(before.work), answers(work)
    is_comparable = before.work.version or not before.work.marks  # not if version 1.0 graded it
    changed = [check for check in old | new if is_comparable and old.get(check) != new.get(check)]
    return sorted({*before.revised, *changed})


@contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    """So that `kill`, or closing the terminal, also keeps the grades and ends the kernels."""
    names = ("SIGTERM", "SIGHUP") if current_thread() is main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.getsignal(number) for number in numbers}
    for number, handler in before.items():
        if handler is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
