"""How far could the ROC AUC be from its true value? (chapter 9)"""

from collections.abc import Callable
from math import isnan, nan, sqrt

from numpy.typing import ArrayLike

from prlib._inputs import Array, Label, scored
from prlib._show.names import ONE_CLASS

from ._intervals import Interval, z_value
from ._ranking import ranked_classes

TOO_FEW = "an interval needs two or more examples of each class"
_SCATTERED = "may be too narrow, if the smaller class has the more scattered scores"


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    method: str = "delong",
) -> Interval:
    """How far could the ROC AUC be from its true value?

    "delong" is AUC ± z of DeLong's standard errors, cut off at 0 and 1. It is too narrow when a
    class is small or few pairs are in the wrong order, and then has a `note`. Its bounds are NaN
    if a class has one example, or if every pair comes out the same way.

    "newcombe" is every AUC within z of its own standard errors, as Wilson's interval is for a
    rate. It does better on such data, unless the smaller class has the more scattered scores.

    >>> result = auc_interval([0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    >>> round(result.estimate, 3), round(result.low, 3), result.high
    (0.889, 0.581, 1.0)
    """
    if method not in ("delong", "newcombe"):
        raise ValueError(f'method={method!r} is not known. Use "delong" or "newcombe".')
    actual, scores = scored(y_true, y_score, positive)
    delong, error = delong_interval(actual, scores, level)
    if method == "delong" or isnan(delong.estimate):
        return delong
    auc, sizes = delong.estimate, (int(actual.sum()), int((~actual).sum()))
    note = ""
    if shakiness(auc, *sizes) and max(sizes) > 2 * min(sizes):
        note = _SCATTERED
    elif error > 1.1 * _newcombe_error(auc, *sizes):
        note = "may be too narrow, because DeLong's standard error is larger here"
    return Interval(auc, *newcombe_bounds(auc, *sizes, level), level, note)


def placements(actual: Array, scores: Array) -> tuple[Array, Array]:
    """Each positive's share of pairs in the right order, and each negative's. Both average AUC."""
    positives, negatives = ranked_classes(actual, scores)
    return (
        negatives.beaten_by(scores[actual]) / negatives.total,
        1 - positives.beaten_by(scores[~actual]) / positives.total,
    )


def delong_error(of_positives: Array, of_negatives: Array) -> float:
    """DeLong's standard error: both classes are samples, so both add variance."""
    if min(len(of_positives), len(of_negatives)) < 2:
        return nan
    variance = sum(part.var(ddof=1) / len(part) for part in (of_positives, of_negatives))
    return sqrt(variance) if variance > 1e-28 else 0.0  # anything less is rounding


def shakiness(auc: float, positives: float, negatives: float) -> str:
    """A note, if the AUC's errors are far from following a normal curve."""
    smaller = min(positives, negatives)
    if smaller < 25:
        return f"may be too narrow, because a class has only {smaller:.0f} examples"
    if smaller * min(auc, 1 - auc) < 8:
        return "may be too narrow, because few examples are out of order"
    return ""


def delong_interval(actual: Array, scores: Array, level: float) -> tuple[Interval, float]:
    """With its standard error."""
    z = z_value(level)
    if actual.all() or not actual.any():
        return Interval(nan, nan, nan, level, ONE_CLASS), nan
    of_positives, of_negatives = placements(actual, scores)
    auc, error = float(of_positives.mean()), delong_error(of_positives, of_negatives)
    if not error > 0:
        why = TOO_FEW if isnan(error) else "no interval, because every pair comes out the same way"
        return Interval(auc, nan, nan, level, why), error
    note = shakiness(auc, len(of_positives), len(of_negatives))
    return Interval(auc, max(auc - z * error, 0.0), min(auc + z * error, 1.0), level, note), error


def _newcombe_error(auc: float, positives: float, negatives: float) -> float:
    """Hanley and McNeil's formula, with the two classes' mean size (Newcombe 2006, method 5)."""
    others = (positives + negatives) / 2 - 1
    shared = others * ((1 - auc) / (2 - auc) + auc / (1 + auc))
    return sqrt(auc * (1 - auc) * (1 + shared) / (positives * negatives))


def newcombe_bounds(
    auc: float, positives: float, negatives: float, level: float = 0.95, widen: float = 1
) -> tuple[float, float]:
    z = widen * z_value(level)

    def is_compatible(true: float) -> bool:
        return abs(auc - true) <= z * _newcombe_error(true, positives, negatives)

    return _furthest(is_compatible, auc, 0.0), _furthest(is_compatible, auc, 1.0)


def _furthest(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(50):
        halfway = (inside + outside) / 2
        inside, outside = (halfway, outside) if holds(halfway) else (inside, halfway)
    return inside


def cautious_interval(actual: Array, scores: Array) -> Interval:
    """DeLong's where it can be trusted. Elsewhere Newcombe's, widened for scattered scores."""
    delong, error = delong_interval(actual, scores, 0.95)
    if not delong.note or isnan(delong.estimate):
        return delong
    auc, sizes = delong.estimate, (int(actual.sum()), int((~actual).sum()))
    return widened(auc, error, *sizes)


def widened(
    auc: float, error: float, positives: float, negatives: float, note: str = ""
) -> Interval:
    """Newcombe's, with the standard error that was observed if that is larger than his.

    That cannot help if the small class has hard cases, and the sample happens to hold none.
    """
    assumed = _newcombe_error(auc, positives, negatives)
    widen = error / assumed if error > assumed > 0 else 1
    smaller, larger = sorted((positives, negatives))
    if not note and larger > 2 * smaller and smaller * min(auc, 1 - auc) < 1:
        note = _SCATTERED
    return Interval(auc, *newcombe_bounds(auc, positives, negatives, widen=widen), note=note)
