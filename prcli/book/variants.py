"""The book's sets with other numbers, in the form that the grader takes."""

import json
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

from prcli.book import bundle
from prcli.book.notebooks import master_notebook
from prcli.course.collect.class_list import read_class_list
from prcli.course.master.read import Master, master_from, read_master, version_of
from prcli.course.variants import Variants
from prcli.errors import InputError
from prlib.exercises._check import fault_in, find
from prlib.exercises._records import read_set

_drawing = RLock()  # trying an answer redirects output, which two threads cannot do at once


def variants_of(master: Master, variant: int, roster: Path | None) -> Variants | None:
    """None for a master that is not one of the book's."""
    number = _set_of(master)
    if number is None:
        if variant or roster:
            raise InputError("--variant and --roster work on the book's sets. Give a set's number.")
        return None
    tasks = read_set(bundle.task_files()[number])

    @cache
    def master_for(own: int) -> Master:
        with _drawing:
            return master_from(master_notebook(tasks, own), master.path) if own else master

    def is_right(task_id: str, given: Any, own: int) -> bool:
        with _drawing:
            return fault_in(tuple(json.loads(given)), find(task_id, own).key, "") is None

    class_list = read_class_list(roster, f"{number} {variant}") if roster else None
    return Variants(master_for, is_right, variant, class_list)


def _set_of(master: Master) -> int | None:
    chapter = master.checks[0].id.partition(".")[0]
    path = bundle.masters().get(int(chapter)) if chapter.isdecimal() else None
    is_same = path and version_of(read_master(path).cells) == version_of(master.cells)
    return int(chapter) if is_same else None
