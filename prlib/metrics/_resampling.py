"""Redraw a test set as it was drawn: row by row, or cluster by cluster (chapters 9 and 13)."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from math import isnan, nan
from typing import Any

import numpy as np

from prlib._inputs import Array, as_number, grouped, weighted
from prlib._show.names import OUTCOMES

# Below these, the percentile bootstrap was seen to cover too seldom. See docs/coverage.md.
FEW_UNITS = 30
FEW_OF_A_CLASS = 25
FEW_FOR_AP = 80
LOPSIDED = 0.3  # the skewness of a count of about ten

progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda share: None)


@dataclass(frozen=True)
class Sample:
    """How the rows came to be in the test set. Its units are the clusters, or else the rows."""

    rows: int
    weights: Array | None = None
    clusters: Array | None = None  # numbered from 0, without gaps

    @property
    def is_plain(self) -> bool:
        return self.weights is None and self.clusters is None

    @property
    def units(self) -> str:
        return "examples" if self.clusters is None else "clusters"

    def weigh(self, values: Array) -> Array:
        return values if self.weights is None else values * self.weights

    def totals(self, chosen: Array) -> Array:
        """The weight of the chosen rows in each unit."""
        values = self.weigh(chosen.astype(float))
        return values if self.clusters is None else np.bincount(self.clusters, values)

    def size_of(self, chosen: Array) -> float:
        """How many equal units tell as much as the chosen rows? Kish's effective sample size."""
        totals = self.totals(chosen)
        return round(float(totals.sum() ** 2 / (totals @ totals)), 6) if totals.any() else 0.0

    def draws(self, resamples: int, seed: int) -> Iterator[Array]:
        """For each resample, how many times it has each row."""
        rng, tell = np.random.default_rng(seed), progress.get()
        count = self.rows if self.clusters is None else int(self.clusters.max()) + 1
        for done in range(resamples):
            times = np.bincount(rng.integers(count, size=count, dtype=np.int32), minlength=count)
            yield times if self.clusters is None else times.take(self.clusters)
            tell((done + 1) / resamples)

    def too_few(self, classes: Iterable[Array] = ()) -> str:
        """Why there is too little to resample, if there is. A class is a choice of rows."""
        size = self.size_of(np.ones(self.rows, bool))
        effect = "" if self.is_plain else ", in effect,"
        if size < FEW_UNITS:
            return f"may be too narrow, because it rests{effect} on only {size:.0f} {self.units}"
        rarest = min(filter(None, map(self.size_of, classes)), default=size)
        if rarest < FEW_OF_A_CLASS:
            return f"may be too narrow, because a class has{effect} only {rarest:.0f} {self.units}"
        return ""

    def too_few_on_top(self, actual: Array) -> str:
        """Average precision falls far with one more negative on top, the more so if it is heavy."""
        negatives = self.weigh(~actual)
        heavy = (negatives.astype(float) @ negatives) / max(negatives.sum(), 1e-300)
        if self.size_of(actual) < FEW_FOR_AP or self.weigh(actual).sum() < FEW_FOR_AP * heavy:
            return "may be too narrow, because the few highest scores decide it"
        return ""

    def too_few_of_an_outcome(self, actual: Array, flagged: Array) -> str:
        """No resample has an outcome that the sample lacks, though one such row may weigh much."""
        sizes = [self.size_of(a & f) for a in (actual, ~actual) for f in (flagged, ~flagged)]
        if not self.is_plain and min(sizes) < 5:
            return f"may be too narrow, because one of the four outcomes has under 5 {self.units}"
        return self.lacks_a_heavy_row(actual, flagged, OUTCOMES)

    def lacks_a_heavy_row(
        self, actual: Array, flagged: Array, outcomes: Iterable[str], rows: Any = True
    ) -> str:
        """Could one more row, of a heavy stratum, move an outcome by over its standard error?"""
        if self.weights is None:
            return ""
        for name in outcomes:
            sides = actual == (name in ("tp", "fn")), flagged == (name in ("tp", "fp"))
            own = self.weights[sides[0] & sides[1] & rows].astype(float)
            if min(_heaviest(self.weights, side) for side in sides) ** 2 > own @ own:
                return "may be far too narrow, because one more heavy example would change it"
        return ""


def _heaviest(weights: Array, side: Array) -> float:
    """That a row on this side could be. If no others weigh alike, it was sampled on its own."""
    own, others = weights[side], weights[~side]
    is_apart = len(own) and not ((own.min() <= others) & (others <= own.max())).any()
    return float(own.max() if is_apart else weights.max())


def sample_of(y_true: Any, sample_weight: Any, clusters: Any, *arrays: Array) -> tuple[Any, ...]:
    """The arrays without their rows of weight zero, and then their Sample."""
    if clusters is None:
        *kept, weights = weighted(sample_weight, y_true, *arrays)
        return *kept, Sample(len(kept[0]), weights)
    codes = grouped(clusters, y_true, "clusters")[1]
    *kept, codes, weights = weighted(sample_weight, y_true, *arrays, codes)
    return *kept, Sample(len(codes), weights, np.unique(codes, return_inverse=True)[1])


def middle(values: Array, level: float) -> tuple[float, float]:
    """The range of the middle `level` of the defined values. NaN if no two of them differ."""
    tail = (1 - as_number(level, "level", 0, 1, ends=False)) / 2
    defined = values[~np.isnan(values)]
    if len(defined) == 0 or np.isclose(defined.min(), defined.max(), rtol=1e-12, atol=1e-15):
        return nan, nan
    method: Any = "linear" if np.isfinite(defined).all() else "nearest"  # inf has no midpoint
    low, high = np.quantile(defined, [tail, 1 - tail], method=method).tolist()
    return low, high


def percentiles(
    estimate: float, values: Array, level: float, too_few: str
) -> tuple[float, float, str]:
    """The bootstrap's bounds, and a note on whatever makes them less than trustworthy."""
    low, high = middle(values, level)
    if isnan(estimate):
        return nan, nan, "the metric is undefined on these examples"
    if isnan(low):
        return nan, nan, "no interval, because no two resamples differ"
    notes = [too_few or _oddity(estimate, values[np.isfinite(values)])]
    if (lost := int(np.isnan(values).sum())) >= 0.01 * len(values):
        notes.append(f"undefined in {lost:,} of {len(values):,} resamples, which are left out")
    return low, high, "; ".join(filter(None, notes))


def _oddity(estimate: float, values: Array) -> str:
    if not np.isfinite(estimate) or len(values) < 2 or values.std() == 0:
        return "one prediction can make the metric infinite"
    spread, chance = values.std(), len(values) ** -0.5  # few resamples look odd by chance
    if abs(values.mean() - estimate) > max(0.25, 4 * chance) * spread:
        return "may miss, because resampling shifts this metric, which is a sign of bias"
    if abs(np.mean(((values - values.mean()) / spread) ** 3)) > max(LOPSIDED, 7 * chance):
        return "may be too narrow, because a few examples decide the result"
    return ""
