"""`prlib mark` from start to finish."""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from prcli.course.export.marks import MarksFile
from prcli.course.marking.desk import MARKS, Desk
from prcli.course.marking.server import Server
from prcli.course.results import points
from prcli.course.signals import signals_as_ctrl_c
from prcli.errors import InputError, say


@signals_as_ctrl_c()
def mark(folder: Path, open_browser: bool) -> None:
    desk = _desk_in(folder)
    with Server(desk) as server, suppress(KeyboardInterrupt):
        say(f"Mark at {server.address}")
        say(f"Each mark is saved to {folder / MARKS}. Ctrl+C here ends, and exports the grades.")
        sys.stdout.flush()
        if open_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    server.one_at_a_time.acquire()  # a save that is under way finishes, and no other starts
    try:
        _finish(desk)
    except (InputError, OSError) as error:
        raise InputError(
            f"{error}\nThe grades and the feedback are out of date until you run: "
            f"prlib export {folder}"
        ) from None


def _desk_in(folder: Path) -> Desk:
    regrade = f"prlib grade MASTER SUBMISSIONS --out {folder}"
    if not (folder / "results.json").exists():
        if (folder / "grades.csv").exists():
            raise InputError(f"{folder} has grades, but not the answers. First run: {regrade}")
        raise InputError(f"{folder} holds no results. Name the --out folder of prlib grade.")
    desk = Desk(folder)
    if not any(task.by_hand for task in desk.results.tasks):
        raise InputError(
            f'{folder} has no written question. Start one in the master with "# check why '
            f'(3 points, by hand)", and run: {regrade}'
        )
    if not desk.answers():
        raise InputError(f"No notebook has been read for {folder}. See the notes in grades.csv.")
    MarksFile(folder / MARKS, desk.results).stop_if_marks_are_gone()
    if not ((folder / MARKS).exists() and (folder / MARKS).stat().st_size):
        desk.export()
    return desk


def _finish(desk: Desk) -> None:
    if undone := desk.undone(desk.answers()):
        rows = [
            f"\n  {answer.student}, {answer.task.id}: {points(typed.points)} {typed.comment}"
            for answer, typed in undone
        ]
        raise InputError(f"An older {MARKS} was saved over these. Type them again:{''.join(rows)}")
    desk.export()
