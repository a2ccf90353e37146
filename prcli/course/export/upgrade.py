"""Open a folder from version 1.0, which has `grades.csv` and feedback pages but no results."""

import html
import json
import re
from pathlib import Path

from prcli.course.export.grades import TOTAL
from prcli.course.export.marks import MarksFile
from prcli.course.export.table import Table
from prcli.course.master.read import COLUMNS
from prcli.course.results import CheckResult, GradedTask, Origin, Results, Submission, Work
from prcli.course.results_file import save, seed_for
from prcli.errors import InputError
from prcli.files.cells import amount, as_text, cell, titles
from prcli.files.text import encoding_of, json_text

_TASK = re.compile(
    r"<h2>Task (.+?): <span[^>]*>(.+?)</span>, (\S+) of (\S+)</h2>\s*(?:<pre>(.*?)</pre>)?", re.S
)


class _Page:
    def __init__(self, data: bytes) -> None:
        text = data.decode(encoding_of(data) or "utf-8", "replace")
        heading = re.search(r"<h1>(.*?)</h1>\s*<p>(.*?)</p>", text, re.S)
        self.student, self.title = map(html.unescape, heading.groups() if heading else ("", ""))
        found = [list(map(html.unescape, task)) for task in _TASK.findall(text)]
        self.tasks = [GradedTask(name, float(most)) for name, _, _, most, _ in found]
        self.marks = {
            name: CheckResult(verdict == "passed", float(got), message=message)
            for name, verdict, got, _, message in found
        }
        problems = text.partition("<h2>Cells of yours")[2]
        self.problems = list(map(html.unescape, re.findall(r"<pre>(.*?)</pre>", problems, re.S)))


def upgrade(folder: Path) -> Results | None:
    """Where `grades.csv` differs from the pages it was edited, and the edit goes to `marks.csv`."""
    if not ((folder / "run.json").exists() and (folder / "grades.csv").exists()):
        return None
    if (folder / "marks.csv").exists() and (folder / ".written.json").exists():
        return None  # a later version's, whose results were moved away
    seed = seed_for(folder)
    master = str(json.loads(json_text((folder / "run.json").read_bytes())).get("master", ""))
    pages = [_Page(path.read_bytes()) for path in folder.glob("feedback/*.html")]
    by_name = {name: page for page in pages for name in (page.student, as_text(page.student))}
    table = Table(folder / "grades.csv", COLUMNS)
    header, rows = table.header, [row.cells for row in table.rows if row["student"]]
    if titles(header[: len(COLUMNS)]) != list(COLUMNS) or "note" not in table.columns:
        raise InputError(f"{folder / 'grades.csv'} no longer has the columns that prlib gave it.")
    columns = range(len(COLUMNS), table.columns["note"])
    tasks = next((page.tasks for page in pages if len(page.tasks) == len(columns)), None) or [
        GradedTask(
            header[i].lstrip("'"), max((amount(cell(row, i)) or 0 for row in rows), default=0)
        )
        for i in columns
    ]
    max_score = amount(cell(rows[0], COLUMNS.index("max_score"))) if rows else None
    title = next((page.title for page in pages if page.title), Path(master).stem)
    results = Results(master, title, "", seed, tasks, max_score or sum(t.points for t in tasks))

    edits = []
    for row in rows:
        page = by_name.get(row[0])
        student = page.student if page else row[0].removeprefix("'")
        given = {task.id: amount(cell(row, i)) for task, i in zip(tasks, columns)}
        given = {name: value for name, value in given.items() if value is not None}
        marks = {
            t.id: CheckResult(v == t.points, v) for t in tasks if (v := given.get(t.id)) is not None
        }
        marks, problems = (page.marks, page.problems) if page else (marks, [])
        work = Work(marks, problems, note=cell(row, columns.stop).removeprefix("'"))
        results.submissions[student] = Submission(student, Origin(), work)
        edits += [
            (student, n, v) for n, v in given.items() if n not in marks or v != marks[n].points
        ]
        score = amount(cell(row, COLUMNS.index("score")))
        added_up = round(sum(filter(None, given.values())), 6) if len(given) == len(tasks) else None
        if score is not None and score not in (work.score, added_up):
            edits.append((student, TOTAL, score))
    typed = MarksFile(folder / "marks.csv", results)
    for student, check, value in edits:
        if check not in typed.typed[student]:
            typed.add(student, check, value)
    typed.save()
    save(folder, results)
    return results
