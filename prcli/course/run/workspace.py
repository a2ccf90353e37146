"""The files that a notebook finds beside it: the master's, and then the student's own."""

import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from prcli.course.collect.files import File
from prcli.course.master.companions import companions
from prcli.course.master.read import Master, code_of
from prcli.course.source import imported_modules
from prcli.errors import some

MAX_OWN_BYTES, MAX_OWN_FILES = 500 * 2**20, 2_000


@dataclass(frozen=True)
class Workspace:
    source: Path
    given: list[Path]
    libraries: frozenset[str]  # modules that no student's file may stand in for
    own: dict[Path, File] = field(default_factory=dict)
    doubt: str = ""
    note: str = ""

    @classmethod
    def of(cls, master: Master) -> "Workspace":
        given = companions(master)
        modules = imported_modules(code_of(master.cells))
        modules -= {Path(file.parts[0]).stem for file in given}
        return cls(master.path.parent, given, frozenset({*modules, *sys.stdlib_module_names}))

    def with_own(self, files: dict[Path, File]) -> "Workspace":
        changed = [str(p) for p in self.given if p in files and not self._is_copy(p, files[p])]
        doubt = f"it came with a changed {some(changed)}, and ran with yours" if changed else ""
        given = set(self.given)
        own = {p: file for p, file in files.items() if p not in given and not self._shadows(p)}
        if len(own) <= MAX_OWN_FILES and sum(f.size for f in own.values()) <= MAX_OWN_BYTES:
            return replace(self, own=own, doubt=doubt)
        limit = f"{MAX_OWN_FILES:,} files or {MAX_OWN_BYTES >> 20} MB"
        return replace(self, doubt=doubt, note=f"its other files were not used: more than {limit}")

    def _shadows(self, path: Path) -> bool:
        return path.suffix == ".py" and Path(path.parts[0]).stem in self.libraries

    def _is_copy(self, path: Path, file: File) -> bool:
        """Line ends, and a last newline, are an editor's doing."""
        original = (self.source / path).read_bytes()
        with suppress(Exception):  # each kind of damage to a zip has an exception of its own
            return file.read(2 * len(original) + 10).splitlines() == original.splitlines()
        return False

    def furnish(self, folder: Path) -> None:
        for path in self.given:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.source / path, folder / path)
        for path, file in self.own.items():
            target = folder / path
            # What cannot be copied is missed by whatever needs it, which sends that to review.
            with suppress(Exception):
                if target.resolve().is_relative_to(folder.resolve()):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with file.open() as source, target.open("xb") as copy:
                        shutil.copyfileobj(source, copy)
