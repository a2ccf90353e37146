"""Other people's programs: what is fetched is what was pinned, or the build stops."""

import json
import shutil

import pytest

from book._ext.booksite import vendor
from tests.notebooks import ROOT

LOCK = json.loads((ROOT / "package-lock.json").read_text("utf-8"))


@pytest.fixture
def book(tmp_path):
    for name in ("package.json", "package-lock.json"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def test_the_lock_has_a_hash_for_each_package_and_names_no_registry():
    packages = dict(LOCK["packages"])
    assert packages.pop("")["dependencies"].keys() == vendor.FILES.keys()
    assert all("integrity" in own and "resolved" not in own for own in packages.values())


def test_without_npm_the_build_stops_and_says_what_to_install(book, monkeypatch):
    monkeypatch.setenv("PATH", str(book))
    with pytest.raises(SystemExit, match="Install Node.js"):
        vendor.install_packages(book)


@pytest.mark.slow
def test_packages_are_fetched_once_and_another_hash_is_refused(book, needs, monkeypatch, capfd):
    needs(shutil.which("npm"), "npm is not installed")
    vendor.install_packages(book)
    assert vendor.installed(book, "pyodide").is_dir()
    assert not vendor.installed(book, "typescript").exists()
    with monkeypatch.context() as without_npm:
        without_npm.setenv("PATH", str(book))
        vendor.install_packages(book)

    lock = book / "package-lock.json"
    right = LOCK["packages"]["node_modules/codemirror"]["integrity"]
    lock.write_text(lock.read_text("utf-8").replace(right, f"sha512-{'A' * 86}=="), "utf-8")
    with pytest.raises(SystemExit, match="Could not fetch"):
        vendor.install_packages(book)
    assert "EINTEGRITY" in capfd.readouterr().err


@pytest.mark.slow
def test_a_wheel_with_another_hash_is_refused(book, monkeypatch, capfd):
    pinned = vendor.WHEELS.read_text("utf-8").rpartition(":")[0]
    monkeypatch.setattr(vendor, "WHEELS", book / "wheels.txt")
    vendor.WHEELS.write_text(f"{pinned}:{'0' * 64}", "utf-8")
    with pytest.raises(SystemExit, match="Could not fetch the wheels"):
        vendor.download_wheels(book)
    assert "0" * 64 in capfd.readouterr().err and not list(book.rglob("*.whl"))
