"""`prlib init`: lay out the book in a reader's folder, and say what to do there."""

from pathlib import Path

from prcli.book import bundle
from prlib._extras import require


def init(folder: Path) -> None:
    """It overwrites nothing."""
    written, kept = 0, []
    for name in bundle.contents(bundle.ROOT):
        data, target = (bundle.ROOT / name).read_bytes(), folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(data)
            written += 1
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != data:
                kept.append(name)
    print(f"Files written to {folder}: {written}")
    for name in kept:
        print(f"Kept your {name}, which differs from the book's.")
    print(
        "In that folder:\n"
        "  jupyter lab book                                      run the notebooks\n"
        "  pytest --nbval-lax book/exercises/01_accuracy.ipynb   check your answers\n"
        "  jupyter-book build .                                  build the website"
    )
    try:
        require("book", "Doing so")
    except ModuleNotFoundError as error:
        print(error)
