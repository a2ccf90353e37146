"""The installed package as a wheel, to hand to people: no package index has it."""

from collections.abc import Collection
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wheel.wheelfile import WheelFile

from prcli.book import bundle
from prcli.files.writing import timeless


class _TimelessWheel(WheelFile):
    """The same contents give the same bytes. RECORD passes through here too."""

    def writestr(self, name: Any, data: Any, *_: Any) -> None:
        super().writestr(timeless(name), data)


def wheel(without: Collection[Path] = ()) -> tuple[str, bytes]:
    """The file's name and contents. It lacks the files and folders in `without`."""
    installed, home = distribution("prlib"), Path(__file__).resolve().parents[2]
    book = bundle.ROOT
    files = {f"prlib/_book/{name.as_posix()}": book / name for name in bundle.contents(book)}
    for package in ("prlib", "prcli"):
        found = bundle.files_under(home, package)
        files |= {name.as_posix(): home / name for name in found if "_book" not in name.parts}
    private = {path.resolve() for path in without}
    kept = (n for n, path in files.items() if private.isdisjoint([path, *path.parents]))
    contents = {name: files[name].read_bytes() for name in sorted(kept)}

    stem = f"prlib-{installed.version}"
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File", [])]
    for name in ["METADATA", "entry_points.txt", *licences]:
        contents[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    about = "Wheel-Version: 1.0\nGenerator: prlib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    contents[f"{stem}.dist-info/WHEEL"] = about.encode()
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{stem}-py3-none-any.whl")
        with _TimelessWheel(path, "w") as archive:
            for name, data in contents.items():
                archive.writestr(name, data)
        return path.name, path.read_bytes()
