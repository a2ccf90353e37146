"""The book's figures, in one style.

Each function draws a new figure under `title`, or draws on the `ax` that it is given. `COLORS`
has the outcomes' colours under "TP", "FP", "FN" and "TN", the greys "ink" and "muted", and "first",
"second" and "third" for models or metrics.
"""

from prlib._extras import require as _require

_require("plot", "prlib.plot")

from ._curves import pr, reliability, roc, tradeoff  # noqa: E402
from ._outcomes import dots, matrix, scores  # noqa: E402
from ._style import COLORS, figure, label, use_style  # noqa: E402
from ._values import bars, intervals  # noqa: E402

__all__ = [
    "COLORS",
    "bars",
    "dots",
    "figure",
    "intervals",
    "label",
    "matrix",
    "pr",
    "reliability",
    "roc",
    "scores",
    "tradeoff",
    "use_style",
]
