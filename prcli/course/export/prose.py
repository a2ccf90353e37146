"""Markdown as HTML that runs nothing and fetches nothing. Tags and links stay as typed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, cycle, pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar

from prcli.course.export.formulas import formula
from prcli.course.results import CheckResult

_AROUND = {"math_inline": "$", "math_inline_double": "$$", "math_block": "$$", "amsmath": ""}
_BLOCK = math_block_dollar(allow_labels=False, allow_blank_lines=False)
_TIMES = re.compile(r"(?<=[A-Za-z\d)\]])\*{1,2}(?=[A-Za-z\d(])")
_TIGHT, _SPACED = (math_inline_dollar(spaces, False, True) for spaces in (False, True))


@lru_cache(maxsize=4_000)
def prose(text: str, *, breaks: bool = False) -> Markup:
    """`breaks` keeps the ends of lines, as someone who types a comment expects."""
    parser = _parser(breaks)
    tokens = parser.parse(text)
    kept = " ".join(f"{token.content} {token.info}" for token in tokens)
    if _words(text) - _words(kept):  # as when a row has more cells than its table
        return as_typed(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def as_typed(text: str) -> Markup:
    return Markup("<pre>{}</pre>").format(text)


def answer(mark: CheckResult, edit: Callable[[str], str] = str) -> Markup:
    """Its text cells as prose, and the rest as typed. `edit` changes the text of each part."""
    edges = [0, *chain.from_iterable(mark.prose or []), len(mark.answer)]
    texts = [mark.answer[start:stop].strip("\n") for start, stop in pairwise(edges)]
    in_turn: list[Callable[[str], Markup]] = [as_typed, prose]
    parts = zip(cycle(in_turn), texts)
    return Markup("\n").join(show(edit(text)) for show, text in parts if text.strip())


def is_the_same_in_jupyter(text: str) -> bool:
    """Jupyter would act on a tag, a link, a price or a product, which we show as text."""
    inner = (child for token in _parser(False).parse(text) for child in token.children or [])
    texts = (token.content for token in inner if token.type == "text")
    return not any(re.search(r"\$|<\S|\][(:]", own) or _TIMES.search(own) for own in texts)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", text))


def _parser(breaks: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks}).use(amsmath_plugin)
    parser.enable(["table", "strikethrough"]).disable(["link", "image", "autolink", "reference"])
    parser.disable("lheading")  # which would take a formula's line of "=" for an underline
    parser.inline.ruler.before("escape", "math_inline", _dollars)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.block.ruler.before("fence", "math_block", _block)
    for kind in _AROUND:
        parser.add_render_rule(kind, _formula)
    return parser


def _dollars(state: StateInline, silent: bool) -> bool:
    """`$x$` and `$ x $` are formulas, and `$5 or $10` is not."""
    is_spaced = state.src.startswith(("$ ", "$$"), state.pos)
    return (_SPACED if is_spaced else _TIGHT)(state, silent)


def _times(state: StateInline, silent: bool) -> bool:
    """As emphasis, 2*3*4 would read 234."""
    if not (found := _TIMES.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += "" if silent else found[0]
    state.pos = found.end()
    return True


def _block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A formula over several lines, in which one that starts with "+" is no list."""
    is_open = state.src.count("$$", state.bMarks[first], state.eMarks[first]) == 1
    return is_open and _BLOCK(state, first, end, silent)


def _formula(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    tex, around = tokens[place].content, _AROUND[tokens[place].type]
    typed = Markup("<code>{}</code>").format(f"{around}{tex}{around}")
    return str(formula(tex, is_block=around != "$") or typed)
