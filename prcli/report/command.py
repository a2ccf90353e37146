"""`prlib report` on the command line."""

from pathlib import Path

from prcli.errors import InputError, say
from prcli.files.text import read_at_most
from prcli.files.writing import write_whole

from .columns import Options
from .evaluation import evaluate_table
from .table import MAX_BYTES, FileTable


def report_file(path: Path, options: Options, out: Path | None) -> None:
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if out and out.exists() and (out.is_dir() or out.suffix.lower() not in (".html", ".htm")):
        raise InputError(
            f"--out would replace {out}. Give it the name of a page, such as report.html."
        )
    table = FileTable(read_at_most(path, MAX_BYTES, "The file"))
    found = evaluate_table(table, options)
    say(str(found))
    if out:
        from .page import page

        write_whole(out, page(found, f"Report on {path.name}").encode("utf-8", "replace"))
        say(f"\nWrote {out}")
