"""The marker lines of a master: `# check ID`, and the blocks that students do not get."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prcli.errors import InputError

SOLUTION, HIDDEN, SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"

# Generous on purpose: a marker that went unseen would hand a solution to the class.
MARKER = re.compile(
    r"\s*#+\s*(BEGIN|END)[\s_-]*(SOLUTIONS?|HIDDEN[\s_-]*TESTS?|MARK[\s_-]*SCHEME)\b[\s#:]*", re.I
)
_NEAR_MARKER = re.compile(
    r"(#|<!--|==)\W*(BEGIN|END|START)[\s_-]+(SOLUTION|HIDDEN[\s_-]*(TEST|$)|MARK SCHEME)"
    r"|(?-i:#\s*(SOLUTION|HIDDEN TESTS?)\s*$)",
    re.I,
)
UNKNOWN_BLOCK = re.compile(r"(?im)^\W*BEGIN[ _-]+(\w.*\w)\W*$(?s:.*)^\W*END[ _-]+\1\W*$")
_CHECK = re.compile(r"#\s*check\s+([^\s()]+?):?\s*(?:\((.*)\))?\s*", re.I)
_NEAR_CHECK = re.compile(r"#\s*check\s+(\S*\d|.*\d\s*(point|pt)|.*by[ -]hand\W*$)", re.I)
_STRAY_CHECK = re.compile(r"\W*check\s+\S+\s*\(.*(\d\s*(point|pt)|by[ -]hand).*\)\W*", re.I)
_NUMBERED_CHECK = re.compile(r"#+\s*check\s+q?\d[\w.]*:?\s*", re.I)
_POINTS = re.compile(r"\s*(\d+(?:[.,]\d+)?)\s*(?:points?|pts?)\s*", re.I)
_BY_HAND = re.compile(r"[,;]?\s*(?:marked )?by[ -]hand\s*[,;]?", re.I)
SAFE_HINT = re.compile(r"\s*#+\s*SAFE[\s_-]*HINT\s*:\s*(.+)", re.I)


@dataclass(frozen=True)
class Header:
    id: str
    points: float
    by_hand: bool


@dataclass(frozen=True)
class Block:
    kind: str  # SOLUTION, HIDDEN or SCHEME; empty for the lines outside any markers
    lines: list[str]
    marker: str = ""  # the line above it

    @property
    def indent(self) -> str:
        first = next(filter(str.strip, self.lines), self.marker)
        return first.removesuffix(first.lstrip())


def check_id(source: str) -> str | None:
    """The id in a first line such as `# check 3.2 (2 points)`."""
    header = _CHECK.fullmatch(source.lstrip().partition("\n")[0])
    return header[1] if header else None


def header_of(kind: str, source: str) -> Header | None:
    """A text cell is a check only if it says "by hand": otherwise its line is a heading."""
    line = source.lstrip().partition("\n")[0]
    if kind != "code" and not (kind == "markdown" and re.search(r"\(.*by[ -]hand", line, re.I)):
        return None
    found = _CHECK.fullmatch(line)
    if found is None:
        if _NEAR_CHECK.match(line):
            raise InputError(
                'a check starts "# check ID (2 points)", with a one-word ID and no more'
            )
        return None
    text, by_hand = _BY_HAND.subn("", "1 point" if found[2] is None else found[2])
    points = _POINTS.fullmatch("1 point" if by_hand and not text.strip() else text)
    if points is None:
        raise InputError(
            f'"({found[2]})" should give the points, as in "(2 points)" or "(3 points, by hand)"'
        )
    return Header(found[1], float(points[1].replace(",", ".")), bool(by_hand))


def refuse_stray_headers(kind: str, source: str) -> None:
    """Lines that look like a check's first, and are not: lower down, or as `## check 2`."""
    lines = source.lstrip().split("\n")
    patterns = [_STRAY_CHECK, _NUMBERED_CHECK] if kind == "code" else [_STRAY_CHECK]
    others = lines[1:] if header_of(kind, source) else lines
    if source.lstrip().startswith("%%") and check_id("\n".join(lines[1:])):
        raise InputError("a check cannot be a cell magic")
    for line in (line for line in others if any(own.fullmatch(line) for own in patterns)):
        raise InputError(
            f'"{line.strip()}" would count for nothing. A check needs a cell of its own that '
            'starts "# check", with one #, and a text cell needs "by hand"'
        )


def without_cell_magic(source: str) -> str:
    """`%%capture` and `%%time` change only what a check shows, and would hide its failure."""
    return re.sub(r"\A(\s*#.*\n)?\s*%%(capture|time)\b.*\n", r"\1", source)


def blocks(source: str) -> Iterator[Block]:
    """The source, cut at its marker lines. The first block and the last are unmarked."""
    block = Block("", [])
    for line in source.split("\n"):
        if found := MARKER.fullmatch(line):
            kind = {"S": SOLUTION, "H": HIDDEN, "M": SCHEME}[found[2][0].upper()]
            begins = found[1].upper() == "BEGIN"
            if block.kind and (begins or kind != block.kind):
                break
            if not (block.kind or begins):
                raise InputError(f"### END {kind} has no ### BEGIN {kind} before it")
            yield block
            block = Block(kind if begins else "", [], line)
        elif _NEAR_MARKER.search(line):
            raise InputError(
                f"{line.strip()!r} is nearly a marker; "
                "write one such as ### BEGIN SOLUTION, alone on its line"
            )
        else:
            block.lines.append(line)
    if block.kind:
        raise InputError(f"### BEGIN {block.kind} is not closed by ### END {block.kind}")
    yield block


def without_markers(source: str) -> str:
    return "\n".join(line for block in blocks(source) for line in block.lines).strip("\n")
