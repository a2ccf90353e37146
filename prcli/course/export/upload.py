"""`feedback.zip`: everyone's feedback, named so that the LMS hands it to the right student."""

import re
from collections.abc import Iterator, Mapping

from prcli.course.collect.roster import Match
from prcli.course.export.grades import Grade
from prcli.course.notebook import Cell, dumps, new_notebook
from prcli.course.results import Results, points
from prcli.files.writing import zipped


def feedback_zip(
    results: Results, grades: list[Grade], matches: Mapping[str, Match], pages: Mapping[str, bytes]
) -> tuple[bytes | None, list[str]]:
    """The file, if any work came from an LMS, and who is left out of it."""
    files: dict[str, bytes] = {}
    left_out = []
    is_moodle = any(grade.submission.origin.lms == "moodle" for grade in grades)
    has_worksheet = results.gradebook is not None and results.gradebook.lms == "moodle"
    for grade in grades:
        origin, page = grade.submission.origin, pages[grade.student]
        if grade.score is None:
            continue
        if is_moodle:
            numbers = [origin.number] if origin.lms == "moodle" else []
            if has_worksheet:
                numbers = [person.number for person in matches[grade.student].people]
            own = {f"x_{n}_assignsubmission_file/feedback.html": page for n in numbers}
        else:
            own = dict(_for_canvas(results, grade, page))
        files |= own
        if not own:
            left_out.append(grade.student)
    if not files:
        return None, []
    notes = [f"Not in feedback.zip, so send their pages yourself: {'; '.join(left_out)}"]
    notes = notes if left_out else []
    if is_moodle and not has_worksheet:
        notes.append(
            "If this is a group assignment, give --gradebook before you upload feedback.zip: "
            "without the worksheet, a group's number is taken for a participant's."
        )
    return zipped(files), notes


def _for_canvas(results: Results, grade: Grade, page: bytes) -> Iterator[tuple[str, bytes]]:
    """Canvas shows the file under the name that the student gave, so it must be of that kind."""
    origin = grade.submission.origin
    name = origin.file if origin.lms else ""
    if name.lower().endswith(".ipynb"):
        yield name, dumps(new_notebook(list(_cells(results, grade)))).encode()
    elif name.lower().endswith(".zip"):
        yield name, zipped({"feedback.html": page})


def _cells(results: Results, grade: Grade) -> Iterator[Cell]:
    def section(heading: str, *texts: str) -> Cell:
        return Cell("markdown", "\n\n".join([heading, *map(_verbatim, filter(None, texts))]))

    score = f"**{points(grade.score)} of {points(grade.max_score)} points.** {grade.lateness}"
    yield section(f"# Feedback: {results.title}\n\n{score}", *grade.comments)
    for line in grade.lines:
        yield section(f"## {line.heading}", line.message, line.comment)
    if grade.work.problems:
        yield section("## Cells of yours that did not finish", *grade.work.problems)


def _verbatim(text: str) -> str:
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}text\n{text}\n{fence}"
