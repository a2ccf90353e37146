"""Run the command as an instructor would."""

import csv
import subprocess
import sys

from tests.grader.classroom import save

COMMAND = [sys.executable, "-m", "prlib.cli"]


def prlib(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=280, **options)


def table(folder):
    with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def graded(master, *arguments, out):
    done = prlib("grade", master, *arguments, "--out", out)
    assert done.returncode == 0 and "RuntimeWarning" not in done.stderr, done.stderr
    return table(out)


def scores(rows):
    return {name: float(row["score"]) if row["score"] else None for name, row in rows.items()}


def class_of(folder, master, students, *arguments):
    """Grade each student's cells. `master` is its cells, or the number of a set of the book."""
    for name, cells in students.items():
        save(folder / "in" / f"{name}.ipynb", cells)
    if isinstance(master, list):
        master = save(folder / "set" / "master.ipynb", master)
    return graded(master, folder / "in", *arguments, out=folder / "out")
