"""The chance of so many successes in so many independent trials."""

from math import log, log1p

import numpy as np

from prlib._inputs import Array


def chances(most: int, trials: int, rate: float) -> Array:
    """Of exactly 0, 1, … `most` successes. Logarithms keep a large number of trials in range."""
    k = np.arange(most + 1)
    if rate in (0, 1):
        return 1.0 * (k == rate * trials)
    ways = np.append(0, np.log((trials - k[:-1]) / k[1:]).cumsum())
    return np.exp(ways + k * log(rate) + (trials - k) * log1p(-rate))


def at_most(successes: int, trials: int, rate: float) -> float:
    return float(chances(successes, trials, rate).sum())
