"""Where the bootstrap is known to fail for particular metrics of one positive class."""

from collections.abc import Iterator, Sequence

import numpy as np

from prlib._inputs import Array
from prlib._show.names import OUTCOMES

from ._auc_intervals import shakiness
from ._resampling import Sample


def weak_spot(
    metric: str, estimates: list[float], actual: Array, flagged: Sequence[Array], sample: Sample
) -> str:
    """A note, or "". There is an estimate for each model, and its flags if it has a threshold."""
    return next(filter(None, _notes(metric, estimates, actual, flagged, sample)), "")


def _notes(
    metric: str, estimates: list[float], actual: Array, flagged: Sequence[Array], sample: Sample
) -> Iterator[str]:
    if metric == "average_precision":
        yield sample.too_few_on_top(actual)
    elif metric in ("roc_auc", "brier_score"):
        if metric == "roc_auc":
            sizes = sample.size_of(actual), sample.size_of(~actual)
            yield from (shakiness(auc, *sizes) for auc in estimates)
        yield from (sample.lacks_a_heavy_row(actual, own, OUTCOMES) for own in flagged)
    else:
        yield from (sample.too_few_of_an_outcome(actual, own) for own in flagged)
        if len(flagged) == 1:
            yield _lacks_an_error(metric, actual, flagged[0])
        else:
            yield _too_few_to_compare(metric, actual, flagged, sample)


def _too_few_to_compare(
    metric: str, actual: Array, flagged: Sequence[Array], sample: Sample
) -> str:
    """The difference between two models' flags rests on the rows where they disagree."""
    models = [f for f in flagged if f.any()]  # a rule that flags nothing has no luck
    if any(sample.size_of(own & f) < 5 for own in (actual, ~actual) for f in models):
        return f"may be too narrow, because a model flags under 5 {sample.units} of a class"
    classes = {"recall": [actual], "specificity": [~actual]}.get(metric, [actual, ~actual])
    if min(sample.size_of((flagged[0] != flagged[1]) & own) for own in classes) < 10:
        return f"may be too narrow, because the models disagree on few {sample.units}"
    return ""


def _lacks_an_error(metric: str, actual: Array, flagged: Array) -> str:
    """No resample can have a miss in the smaller class, if the sample has none."""
    smaller = actual if 2 * actual.sum() <= len(actual) else ~actual
    wrong = actual != flagged
    if metric in ("accuracy", "precision", "recall", "specificity") or wrong[smaller].any():
        return ""
    if 3 * np.sum(~smaller) < np.sum(smaller) * np.sqrt(wrong.sum()):
        return ""  # one would be lost among the larger class's errors
    return "may be too narrow, because the smaller class has no errors"
