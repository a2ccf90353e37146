"""How far could an estimate be from the truth? Every default interval is made here (chapter 9).

A margin has two parts. One is the variation that the test set shows, from the bootstrap or from a
standard error. The other is for what it does not show: a kind of example that should turn up three
times is missing from one test set in twenty. The two combine as standard errors do. With many
mistakes the first part is nearly all of it, and with few the second is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import hypot, inf, isfinite, isnan, log, nan, sqrt
from statistics import NormalDist

import numpy as np

from prlib._inputs import Array

UNSEEN = 3
PLENTY = 10  # more copies of an unseen example than could all have stayed out of the test set


def z_value(level: float) -> float:
    """How many standard errors either side cover `level` of a normal curve: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def furthest(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """The point between the two at which `holds` stops being true."""
    for _ in range(50):
        halfway = (inside + outside) / 2
        inside, outside = (halfway, outside) if holds(halfway) else (inside, halfway)
    return inside


def middle(values: Array, level: float) -> tuple[float, float]:
    """The range of the middle `level` of the defined values."""
    defined = values[~np.isnan(values)]
    if len(defined) == 0:
        return nan, nan
    tails = [(1 - level) / 2, (1 + level) / 2]
    if np.isfinite(defined).all():
        return tuple(np.quantile(defined, tails).tolist())
    return tuple(np.quantile(defined, tails, method="nearest").tolist())  # inf has no midpoint


@dataclass(frozen=True)
class Resampled:
    """Variation, as each resample's value less the estimate."""

    gaps: Array

    @cached_property
    def bias(self) -> float:
        finite = self.gaps[np.isfinite(self.gaps)]
        return float(finite.mean()) if len(finite) else 0.0

    def margins(self, level: float) -> tuple[float, float]:
        """Resamples that lie above the estimate show that it lies as far above the truth."""
        shown = min(level, max(1 - 4 / len(self.gaps), 0.5))  # further out, too few of them lie
        low, high = (end * z_value(level) / z_value(shown) for end in middle(self.gaps, shown))
        return max(-low + 2 * max(self.bias, 0), 0), max(high - 2 * min(self.bias, 0), 0)

    def minus(self, other: "Resampled") -> "Resampled":
        with np.errstate(invalid="ignore"):
            return Resampled(self.gaps - other.gaps)


@dataclass(frozen=True)
class Influence:
    """Variation, as how far each unit pulls the estimate. The squares add up to the variance."""

    pulls: Array

    @cached_property
    def error(self) -> float:
        return sqrt(self.pulls @ self.pulls * len(self.pulls) / max(len(self.pulls) - 1, 1))

    def margins(self, level: float) -> tuple[float, float]:
        return z_value(level) * self.error, z_value(level) * self.error

    def making_room(self, likely: Array, possible: Array) -> Array:
        """An allowance that adds to this margin for the one, and just reaches the other."""
        return np.sqrt(np.maximum(likely**2, possible**2 - self.margins(0.95)[0] ** 2))

    def minus(self, other: "Influence") -> "Influence":
        return Influence(self.pulls - other.pulls)


def allowance(one: Array, plenty: Array) -> Array:
    """How far unseen examples could move a metric, down and up, for each actual class.

    The arguments hold how far one moves it, and how far PLENTY do. Each has a row for each class,
    and a column for each output that such an example might get.
    """
    down, up = (np.fmin(UNSEEN * sign * one, sign * plenty).clip(0, None) for sign in (-1.0, 1.0))
    return np.nan_to_num([np.fmax.reduce(down, axis=1), np.fmax.reduce(up, axis=1)], posinf=inf)


@dataclass(frozen=True)
class Spread:
    estimate: float
    seen: Resampled | Influence
    unseen: Array  # an `allowance`
    limits: tuple[float, float] = (0, 1)

    def bounds(self, level: float) -> tuple[float, float]:
        if not isfinite(self.estimate):
            return nan, nan
        # Three examples are right for 95%. A surer claim must allow for more of them.
        scale = max(log(1 - level) / log(0.05), z_value(level) / z_value(0.95))
        down, up = map(hypot, self.seen.margins(level), scale * self.unseen.max(axis=1))
        return max(self.estimate - down, self.limits[0]), min(self.estimate + up, self.limits[1])

    def p_value(self) -> float:
        """One less the level at which the interval just reaches zero."""

        def holds_zero(exponent: float) -> bool:
            low, high = self.bounds(1 - 10**exponent)
            return low <= 0 <= high

        if isnan(self.bounds(0.95)[0]):
            return nan
        if holds_zero(-1e-9):
            return 1.0
        return float(10 ** furthest(holds_zero, -15, -1e-9))

    def minus(self, other: "Spread") -> "Spread":
        """For two models on the same examples, of which one may be hard for one model alone."""
        unseen = self.unseen + other.unseen[::-1]
        seen: Resampled | Influence
        if isinstance(self.seen, Resampled) and isinstance(other.seen, Resampled):
            seen = self.seen.minus(other.seen)
        else:
            assert isinstance(self.seen, Influence) and isinstance(other.seen, Influence)
            seen = self.seen.minus(other.seen)
            # Few examples get the very worst score from one model and the very best from the other.
            unseen = seen.making_room(unseen / 4, unseen)
        limits = self.limits[0] - other.limits[1], self.limits[1] - other.limits[0]
        return Spread(self.estimate - other.estimate, seen, unseen, limits)
