"""Make .venv and install requirements.txt into it, with uv if that is there.

This file keeps to old syntax, so that an old Python can run it far enough to say that it is old.
"""

import os
import shutil
import subprocess
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> None:
    if tuple(sys.version_info) < (3, 11):
        sys.exit(
            "The book needs Python 3.11 or later, and this is Python "
            + sys.version.split()[0]
            + ". Install a newer one and name it, as in: make book PYTHON=python3.12"
        )
    uv = shutil.which("uv")
    if uv:
        create = [uv, "venv", "--quiet", "--seed", "--python", sys.executable, VENV]
        install = [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON]
    else:
        create = [sys.executable, "-m", "venv", VENV]
        install = [PYTHON, "-m", "pip", "install", "--quiet"]
    print("Setting up .venv; the first time, this can take a few minutes.", flush=True)
    if not os.path.exists(PYTHON) and subprocess.call(create):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    sys.exit(subprocess.call([*install, "-r", "requirements.txt"], cwd=ROOT))


if __name__ == "__main__":
    main()
