"""`prlib init`: lay out the book in a reader's folder, and say what to do there."""

from pathlib import Path

from prcli.book import bundle
from prlib._extras import require


def init(folder: Path) -> None:
    written, kept = bundle.lay_out(folder)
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
