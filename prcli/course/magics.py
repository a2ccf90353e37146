"""IPython's own reading of `%magic`, `!shell` and `help?`, with every line left in its place."""

from IPython.core.inputtransformer2 import TransformerManager


class InPlace(TransformerManager):
    """IPython joins a magic's continued lines. Here its call spans as many lines as it did."""

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        changed, new = super().do_one_token_transform(lines)
        if joined := len(lines) - len(new):
            at = next(number for number, line in enumerate(new) if line != lines[number])
            new[at : at + 1] = [new[at].removesuffix(")\n") + "\n", *["\n"] * (joined - 1), ")\n"]
        return changed, new


def as_python(source: str) -> str:
    """Nothing else is tidied, so the first line of `%%time` is a call and the rest is code."""
    manager = InPlace()
    manager.cleanup_transforms = manager.line_transforms = []
    return str(manager.transform_cell(source))
