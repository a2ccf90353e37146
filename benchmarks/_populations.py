"""Made-up populations to draw test sets from. Each has two models, `a` and a noisier `b`."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

Draw = tuple[Any, Any, Any, dict[str, Any]]  # labels, both models' scores, and weights or clusters


def _people(rng: Any, sizes: Any, visits: int) -> tuple[Any, Any]:
    """Each row's class and person. The classes' sizes vary, but none has under three people."""
    while (drawn := rng.multinomial(np.sum(sizes), sizes / np.sum(sizes))).min() < 3:
        if len(sizes) > 10:  # one of so many is nearly always short
            drawn = np.maximum(drawn, 3)
            break
    classes = np.arange(len(sizes)).repeat(drawn)
    return classes.repeat(visits), np.arange(len(classes)).repeat(visits)


@dataclass(frozen=True)
class TwoClasses:
    positives: int  # rows, or people if each has several visits
    negatives: int
    auc: float  # if the scores were normal
    spread: float = 1  # of the positives' scores, against the negatives'
    shape: str = "normal"
    visits: int = 1
    weight: float = 1  # of a negative
    uneven: float = 0  # the standard deviation of the logarithm of a survey's weights
    audit: float = 1  # of the rows that are not flagged, one in this many is kept

    def _scores(self, rng: Any, times: int) -> Draw:
        y, person = _people(rng, np.array([self.negatives, self.positives]) * times, self.visits)
        own = rng.normal(size=person[-1] + 1)[person]
        noise = 0.8 * own + 0.6 * rng.normal(size=len(y))
        if self.shape == "heavy tails":
            noise /= np.sqrt(rng.chisquare(3, len(y)) / 3).clip(0.15, None)
        elif self.shape == "lopsided":
            noise = (np.exp(0.7 * noise) - 1) * np.where(y, -1, 1)
        gap = NormalDist().inv_cdf(self.auc) * np.hypot(1, self.spread)
        is_hard = rng.random(person[-1] + 1)[person] < (0.08 if self.shape == "hard cases" else 0)
        a = np.where(y & ~is_hard, gap + self.spread * noise, noise) - gap / (1 + self.spread)
        b = a + 0.5 * rng.normal(size=len(y))
        if self.shape == "hard cases":  # and the second model fails on a few more
            b = np.where(y & (rng.random(len(y)) < 0.02), -4, b)
        if self.shape == "ratings":
            a, b = (x.round().clip(-2, 2) for x in (a, b))
        design = {"clusters": person} if self.visits > 1 else {}
        if self.weight > 1 or self.uneven:
            design["sample_weight"] = np.where(y, 1, self.weight) * rng.lognormal(
                0, self.uneven, len(y)
            )
        return y == 1, 1 / (1 + np.exp(-a)), 1 / (1 + np.exp(-b)), design

    def everyone(self) -> Draw:
        rows = (self.positives + self.negatives) * self.visits
        return self._scores(np.random.default_rng(0), 2_000_000 // rows)

    def draw(self, rng: Any) -> Draw:
        y, a, b, design = self._scores(rng, 1)
        if self.audit == 1:
            return y, a, b, design
        kept = (a >= 0.5) | (rng.random(len(y)) < 1 / self.audit)
        return y[kept], a[kept], b[kept], {"sample_weight": np.where(a[kept] >= 0.5, 1, self.audit)}


@dataclass(frozen=True)
class Classes:
    count: int
    largest: int
    smallest: int
    skill: float  # by how many standard deviations the actual class's score stands out
    visits: int = 1
    weight: float = 1  # of the largest class

    def _scores(self, rng: Any, times: int) -> Draw:
        sizes = np.geomspace(self.largest, self.smallest, self.count).round().astype(int)
        y, person = _people(rng, sizes * times, self.visits)
        own = rng.normal(size=(person[-1] + 1, self.count))[person]
        a = 0.8 * own + 0.6 * rng.normal(size=own.shape) + self.skill * np.eye(self.count)[y]
        a, b = (np.exp(2 * x) for x in (a, a + 0.5 * rng.normal(size=a.shape)))
        design = {"clusters": person} if self.visits > 1 else {}
        design |= {"sample_weight": np.where(y == 0, self.weight, 1)} if self.weight > 1 else {}
        return y, a / a.sum(1, keepdims=True), b / b.sum(1, keepdims=True), design

    def everyone(self) -> Draw:
        rows = np.geomspace(self.largest, self.smallest, self.count).sum() * self.visits
        return self._scores(np.random.default_rng(0), int(min(2e6, 2e7 / self.count) // rows))

    def draw(self, rng: Any) -> Draw:
        return self._scores(rng, 1)


Population = TwoClasses | Classes

GRID: dict[str, list[Population]] = {
    "small": [
        TwoClasses(3, 3, 0.7),
        TwoClasses(5, 5, 0.95),
        TwoClasses(10, 10, 0.8),
        TwoClasses(20, 30, 0.9),
        TwoClasses(60, 60, 0.95, 2),
    ],
    "skewed": [
        TwoClasses(3, 300, 0.9),
        TwoClasses(10, 990, 0.75),
        TwoClasses(10, 990, 0.95, 2),
        TwoClasses(30, 970, 0.95, 2),
        TwoClasses(100, 900, 0.99, 2),
    ],
    "balanced": [TwoClasses(200, 200, 0.8), TwoClasses(200, 200, 0.9, 2)],
    "not normal": [
        TwoClasses(30, 470, 0.999, shape="hard cases"),
        TwoClasses(50, 50, 0.99, shape="heavy tails"),
        TwoClasses(20, 200, 0.99, shape="lopsided"),
        TwoClasses(15, 60, 0.9, shape="ratings"),
    ],
    "clustered": [
        TwoClasses(4, 4, 0.8, visits=8),
        TwoClasses(15, 60, 0.99, shape="hard cases", visits=8),
        TwoClasses(40, 160, 0.9, 2, visits=4),
    ],
    "weighted": [
        TwoClasses(10, 10, 0.8, weight=20),
        TwoClasses(200, 200, 0.95, weight=20),
        TwoClasses(40, 160, 0.9, uneven=1),
        TwoClasses(60, 60, 0.8, visits=4, weight=10),
    ],
    "audited": [
        TwoClasses(150, 4850, 0.95, audit=50),
        TwoClasses(150, 2850, 0.995, audit=50),
        TwoClasses(300, 1200, 0.8, audit=5),
    ],
    "many classes": [
        Classes(3, 4, 4, 2),
        Classes(5, 200, 5, 3),
        Classes(30, 100, 4, 3),
        Classes(100, 3, 3, 3),
        Classes(10, 30, 5, 2.5, visits=3, weight=10),
    ],
}
