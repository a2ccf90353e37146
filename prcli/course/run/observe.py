"""Run a master's solution to see which of the files beside it are whose."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from prcli.course.master.companions import beside, in_named_folder, named
from prcli.course.master.read import Master, code_of
from prcli.course.run.one_notebook import Run, Runner
from prcli.course.run.workspace import Workspace
from prcli.course.source import imported_modules
from prcli.errors import InputError, some


def observe(runner: Runner, leave_out: Collection[Path]) -> tuple[Run, Run]:
    """Its run with only the files that it needs or the copy names, and its run with them all."""
    master = runner.master
    files = frozenset(beside(master, leave_out))
    libraries = imported_modules(code_of(master.cells)) - {Path(f.parts[0]).stem for f in files}
    everything = Workspace(master.path.parent, files, libraries=frozenset(libraries))
    whole = visible = runner.run(master.cells, everything, notes_files=bool(files))
    if not files or not whole.passes:
        return whole, whole
    if whole.opened and any(check.hidden_from for check in master.automatic):
        bare = _without_hidden_tests(master)
        visible = runner.like(bare).run(bare.cells, everything, notes_files=True)
    hidden = frozenset(whole.opened - visible.opened)
    told = named(files, master)
    if unclear := sorted(map(str, hidden & told)):
        raise InputError(
            f"Only a hidden test opens {some(unclear)}, but the student's copy names it. If "
            "students are to have it, open it in a cell that they get. If not, take its name out."
        )
    given = frozenset(visible.read | told - visible.changed)
    spare = frozenset(in_named_folder(files, master, as_a_whole=False) - hidden - visible.changed)
    # What the solution changes is its own output, unless it cannot run without it. And it may
    # list a folder's files without opening them.
    for own in dict.fromkeys([given, given | visible.changed, given | spare]):
        solution = runner.run(master.cells, replace(everything, given=own, hidden=hidden))
        if solution.passes and len(solution.failures) <= len(whole.failures):
            break
    return solution, whole


def _without_hidden_tests(master: Master) -> Master:
    tests = {check.index: master.blank[check.index] for check in master.automatic}
    checks = [replace(c, source=tests[c.index].source, hidden_from=None) for c in master.automatic]
    cells = [tests.get(index, cell) for index, cell in enumerate(master.cells)]
    return replace(master, cells=cells, checks=checks)
