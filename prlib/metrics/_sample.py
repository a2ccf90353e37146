"""How the test set was drawn, and how to draw it again (chapters 9, 13 and 14)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from prlib._inputs import Array


@dataclass(frozen=True)
class Sample:
    """Its units, which are independent of each other, are the clusters or else the rows."""

    rows: int
    weights: Array | None = None
    clusters: Array | None = None  # numbered from 0, without gaps
    by_output: bool = False  # a row's weight follows from what the model said, as in an audit

    @property
    def is_plain(self) -> bool:
        return self.weights is None and self.clusters is None

    @property
    def units(self) -> int:
        return self.rows if self.clusters is None else int(self.clusters.max()) + 1

    def weigh(self, values: Array) -> Array:
        return values if self.weights is None else values * self.weights

    def totals(self, values: Array) -> Array:
        """The weighted sum of the values in each unit."""
        weighed = self.weigh(values.astype(float, copy=False))
        return weighed if self.clusters is None else np.bincount(self.clusters, weighed)

    def size_of(self, chosen: Array) -> float:
        """How many equal units tell as much as the chosen rows? Kish's effective sample size."""
        totals = self.totals(chosen)
        return round(float(totals.sum() ** 2 / (totals @ totals)), 6) if totals.any() else 0.0

    def draws(self, resamples: int, seed: int) -> Iterator[Array]:
        """The rows of each resample: as many units as there are, drawn with replacement."""
        rng, units, rows = np.random.default_rng(seed), self.units, np.arange(self.rows)
        for _ in range(resamples):
            times = np.bincount(rng.integers(units, size=units, dtype=np.int32), minlength=units)
            yield rows.repeat(times if self.clusters is None else times.take(self.clusters))

    def beside(self, output: Array) -> "Sample":
        """With `by_output` set, if each prediction or each band of scores has one weight."""
        if self.weights is None or output.ndim != 1:
            return self
        order = output.argsort()
        steps, is_tie = np.diff(self.weights[order]), output[order][1:] == output[order][:-1]
        are_bands = output.dtype.kind != "f" or (steps >= 0).all() or (steps <= 0).all()
        return replace(self, by_output=bool(are_bands and not steps[is_tie].any()))

    def unseen_weight(self, of_class: Array, of_output: Array) -> float:
        """What one more unit would weigh, with the class of some rows and the output of others."""
        of_class = of_class if of_class.any() else ~of_class
        if self.weights is None:
            return 1.0 if self.clusters is None else _typical(self.totals(of_class))
        own, others = self.weights[of_class], self.weights[~of_class]
        by_class = not ((own.min() <= others) & (others <= own.max())).any()
        strata = [own] if by_class else []
        strata += [self.weights[of_output]] if self.by_output and of_output.any() else []
        rows_in_a_unit = _typical(self.totals(of_class)) / _typical(own)
        return max(map(_typical, strata or [self.weights])) * rows_in_a_unit


def _typical(weights: Array) -> float:
    """Their mean, in which each counts by the variance that it brings."""
    return float(np.average(weights, weights=weights**2))
