"""By how much does a model differ from another, or from doing nothing?"""

from typing import Any

import numpy as np

import prlib
from prlib import Comparison
from prlib._inputs import Array
from prlib.metrics._comparisons import comparison_of
from prlib.metrics._intervals import named_interval

from .examples import Examples
from .results import OF_SCORES, Result, cost_spreads, idle_costs

_MACRO = {"macro_recall": prlib.recall, "macro_f1": prlib.f1}
_LEFT_OUT = ("flag_rate", "lr_positive", "lr_negative")


def differences(
    a: Result, b: Result, examples: Examples, costs: tuple[float, float] | None
) -> dict[str, Comparison]:
    """In the metrics that both have."""
    actual, design, pair = examples.actual, examples.design, (a.decisions, b.decisions)

    def compared(name: str) -> Comparison:
        options: dict[str, Any] = {**design}
        if name == "cost" and costs:
            return _in_cost(examples, *pair, costs)
        if name in OF_SCORES:
            assert a.scores is not None and b.scores is not None
            return prlib.compare(getattr(prlib, name), actual, a.scores, b.scores, **options)
        if name in _MACRO:
            return prlib.compare(_MACRO[name], actual, *pair, average="macro", **options)
        if name == "accuracy" and not design:
            return prlib.mcnemar(actual, *pair)
        return prlib.compare(name, actual, *pair, **options)

    return {
        name: compared(name) for name in a.metrics if name in b.metrics and name not in _LEFT_OUT
    }


def saving(
    result: Result, examples: Examples, costs: tuple[float, float]
) -> tuple[str, Comparison]:
    """Over flagging "nothing" or "everything", whichever is cheaper."""
    of_none, of_all = idle_costs(result.report.counts, costs)
    idle = np.full(len(examples.actual), of_all < of_none)
    return "everything" if idle[0] else "nothing", _in_cost(examples, idle, result.decisions, costs)


def _in_cost(examples: Examples, a: Array, b: Array, costs: tuple[float, float]) -> Comparison:
    first, second = cost_spreads(examples, [a, b], costs)
    gap = first.minus(second)
    return comparison_of(named_interval("cost", gap), gap.p_value())
