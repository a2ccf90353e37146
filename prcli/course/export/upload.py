"""`feedback.zip`: everyone's feedback, named so that the LMS hands it to the right student."""

import re
from collections.abc import Iterator, Mapping

from prcli.course.collect.roster import Roster
from prcli.course.export.grades import Grade
from prcli.course.export.prose import is_the_same_in_jupyter
from prcli.course.notebook import Cell, dumps, new_notebook
from prcli.course.results import Results, points
from prcli.files.writing import zipped


def feedback_zip(
    results: Results, grades: list[Grade], pages: Mapping[str, bytes]
) -> tuple[bytes | None, list[str]]:
    """The file, if any work came from an LMS, and who is left out of it."""
    files: dict[str, bytes] = {}
    left_out, roster = [], Roster(results.gradebook)
    is_moodle = any(grade.submission.origin.lms == "moodle" for grade in grades)
    for grade in grades:
        origin, match, page = grade.submission.origin, grade.match, pages[grade.student]
        if grade.score is None or match.is_refused or (match.why and match.people):
            continue
        # Both systems go by the id in the download's own names, which may be a group's.
        is_group = any(person in match.people for person in roster.group(origin.name))
        is_own = is_group or roster.numbered(origin) in (None, *match.people)
        if is_own and is_moodle and origin.number:
            files[f"x_{origin.number}_assignsubmission_file/feedback.html"] = page
        elif is_own and not is_moodle and (data := _for_canvas(results, grade, page)):
            files[origin.file] = data
        else:
            left_out.append(grade.student)
    notes = [f"Not in feedback.zip, so send their pages yourself: {'; '.join(left_out)}"]
    return (zipped(files), notes if left_out else []) if files else (None, [])


def _for_canvas(results: Results, grade: Grade, page: bytes) -> bytes | None:
    """Canvas shows the file under the name that the student gave, so it must be of that kind."""
    origin = grade.submission.origin
    name = origin.file.lower() if origin.lms else ""
    if name.endswith(".ipynb"):
        return dumps(new_notebook(list(_cells(results, grade)))).encode()
    return zipped({"feedback.html": page}) if name.endswith(".zip") else None


def _cells(results: Results, grade: Grade) -> Iterator[Cell]:
    def section(heading: str, *texts: str) -> Cell:
        return Cell("markdown", "\n\n".join([heading, *map(_verbatim, filter(None, texts))]))

    def remarks(*comments: str) -> Iterator[Cell]:
        for text in filter(None, comments):
            is_kept = is_the_same_in_jupyter(text)
            yield Cell("markdown", text.replace("\n", "  \n") if is_kept else _verbatim(text))

    score = f"**{points(grade.score)} of {points(grade.max_score)} points.** {grade.lateness}"
    yield section(f"# Feedback: {results.title}\n\n{score}")
    yield from remarks(*grade.comments)
    for line in grade.lines:
        answer = line.mark.answer if line.task.by_hand and line.mark else ""
        yield section(f"## {line.heading}", answer, line.message)
        yield from remarks(line.typed.comment)
    if grade.work.problems:
        yield section("## Cells of yours that did not finish", *grade.work.problems)
    if grade.work.note:
        yield section("## Note", grade.work.note)


def _verbatim(text: str) -> str:
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}text\n{text}\n{fence}"
