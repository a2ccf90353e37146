"""How often does each 95% interval cover the truth, on small, skewed and clustered data?

    python -m benchmarks.coverage [DRAWS]

Scores are normal in each class, and the truth comes from two million more rows of the same kind.
Where intervals without a note cover less than 90%, which may be luck, they get four times as many
fresh draws. It exits with an error if they still do.
"""

import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import Pool
from statistics import NormalDist
from typing import Any

import numpy as np

import prlib

from ._measure import header, row

RESAMPLES = 1000
ENOUGH = 0.25  # with a smaller share of the draws left without a note, their coverage is noise


@dataclass(frozen=True)
class Setting:
    positives: int  # rows, or people if each has several visits
    negatives: int
    auc: float
    spread: float = 1  # of the positives' scores, against the negatives'
    visits: int = 1
    weight: float = 1  # of a negative
    audit: float = 1  # of the rows that are not flagged, one in this many is kept

    def draw(self, rng: Any, times: int = 1) -> dict[str, Any]:
        people = (self.positives + self.negatives) * times
        y = np.zeros(people, bool)
        while not 1 < y.sum() < people - 1:
            y = rng.random(people) < self.positives * times / people
        y, person = y.repeat(self.visits), np.arange(people).repeat(self.visits)
        noise = 0.8 * rng.normal(size=people)[person] + 0.6 * rng.normal(size=len(y))
        gap = NormalDist().inv_cdf(self.auc) * np.hypot(1, self.spread)
        a = np.where(y, gap + self.spread * noise, noise) - gap / (1 + self.spread)
        a, b = (1 / (1 + np.exp(-x)) for x in (a, a + 0.5 * rng.normal(size=len(y))))
        design = {"clusters": person} if self.visits > 1 else {}
        design |= {"sample_weight": np.where(y, 1, self.weight)} if self.weight > 1 else {}
        if self.audit > 1 and times == 1:
            kept = (a >= 0.5) | (rng.random(len(y)) < 1 / self.audit)
            y, a, b = y[kept], a[kept], b[kept]
            design = {"sample_weight": np.where(a >= 0.5, 1, self.audit)}
        return {"y": y, "a": a, "b": b, "design": design}


GRID = {
    "small": [
        Setting(10, 10, 0.8),
        Setting(20, 30, 0.9),
        Setting(40, 60, 0.75),
        Setting(60, 60, 0.95, 2),
    ],
    "skewed": [
        Setting(10, 990, 0.95),
        Setting(10, 990, 0.95, 2),
        Setting(30, 970, 0.95, 2),
        Setting(50, 950, 0.75),
        Setting(100, 900, 0.99, 2),
        Setting(100, 900, 0.9, 2),
    ],
    "balanced": [Setting(200, 200, 0.8), Setting(200, 200, 0.8, 2)],
    "clustered": [
        Setting(8, 8, 0.8, 1, 8),
        Setting(40, 40, 0.8, 1, 8),
        Setting(40, 160, 0.9, 2, 4),
        Setting(120, 120, 0.75, 1, 4),
    ],
    "weighted": [
        Setting(40, 40, 0.8, weight=20),
        Setting(200, 200, 0.9, weight=20),
        Setting(500, 500, 0.75, weight=4),
    ],
    "both": [Setting(60, 60, 0.8, 1, 4, weight=10), Setting(200, 200, 0.85, 2, 4, weight=4)],
    "audited": [Setting(150, 2850, 0.95, audit=50), Setting(300, 1200, 0.8, audit=5)],
}


def truth_of(setting: Setting) -> dict[str, float]:
    rows = (setting.positives + setting.negatives) * setting.visits
    y, a, b, design = setting.draw(np.random.default_rng(0), 2_000_000 // rows).values()
    weights = {"sample_weight": design.get("sample_weight")}
    counts = prlib.confusion_counts(y, a >= 0.5, **weights)
    names = "accuracy precision recall specificity f1 balanced_accuracy mcc".split()  # noqa: SIM905
    truth = {name: getattr(counts, name) for name in names}
    for metric in (prlib.roc_auc, prlib.average_precision, prlib.brier_score):
        truth[metric.__name__] = metric(y, a, **weights)
    truth["auc gap"] = truth["roc_auc"] - prlib.roc_auc(y, b, **weights)
    truth["accuracy gap"] = counts.accuracy - prlib.accuracy(y, b >= 0.5, **weights)
    return truth


def intervals(y: Any, a: Any, b: Any, design: Any) -> Iterator[tuple[str, str, Any]]:
    """Each with its name, and the name of what it estimates."""
    options = {**design, "resamples": RESAMPLES}
    yield "`interval` of F1", "f1", prlib.interval(prlib.f1, y, a >= 0.5, **options)
    for name, result in prlib.report(y, a, **design).metrics.items():
        yield f"`report`: {name}", name, result
    yield "`interval` of AUC", "roc_auc", prlib.interval(prlib.roc_auc, y, a, **options)
    yield (
        "`interval` of AP",
        "average_precision",
        prlib.interval(prlib.average_precision, y, a, **options),
    )
    yield "`compare` of AUC", "auc gap", prlib.compare(prlib.roc_auc, y, a, b, **options)
    if not design:
        counts = prlib.confusion_counts(y, a >= 0.5)
        yield "`wilson_interval`", "recall", prlib.wilson_interval(counts.tp, counts.tp + counts.fn)
        yield "`bootstrap_interval` of recall", "recall", prlib.bootstrap_interval(counts, "recall")
        for method in ("delong", "newcombe"):
            yield f"`auc_interval`, {method}", "roc_auc", prlib.auc_interval(y, a, method=method)
        yield "`compare_auc`", "auc gap", prlib.compare_auc(y, a, b)
        yield "`mcnemar`", "accuracy gap", prlib.mcnemar(y, a >= 0.5, b >= 0.5)


def simulate(setting: Setting, draws: int, seed: int = 1, last: str = "") -> dict[str, Any]:
    """For each interval, a row for each draw: did it cover, and had it a note? Up to `last`."""
    warnings.simplefilter("ignore")
    truth, rng = truth_of(setting), np.random.default_rng(seed)
    found: dict[str, list[tuple[bool, bool]]] = {}
    for _ in range(draws):
        for name, target, result in intervals(**setting.draw(rng)):
            covers = result.low <= truth[target] <= result.high
            found.setdefault(name, []).append((covers, bool(result.note)))
            if name == last:
                break
    return {name: np.array(own) for name, own in found.items()}


def again(name: str, setting: Setting, draws: int) -> bool:
    covers, has_note = simulate(setting, draws, seed=2, last=name)[name].T
    print(f"Again, {name}, {setting}: {covers[~has_note].mean():.1%} of {sum(~has_note)}")
    return bool(covers[~has_note].mean() >= 0.9)


def main(draws: int) -> None:
    settings = [(kind, setting) for kind, own in GRID.items() for setting in own]
    with Pool() as pool:
        results = pool.starmap(simulate, [(setting, draws) for _, setting in settings], 1)
    header("interval", *GRID, "misses with no note, at most")
    short = []
    for name in results[0]:
        lowest: dict[str, float] = {}
        silent = 0.0
        for (kind, setting), result in zip(settings, results):
            if name in result:
                covers, has_note = result[name].T
                silent = max(silent, np.mean(~covers & ~has_note))
                lowest.setdefault(kind, np.nan)
                if np.mean(~has_note) >= ENOUGH:
                    lowest[kind] = np.fmin(lowest[kind], covers[~has_note].mean())
                    if covers[~has_note].mean() < 0.9:
                        short.append((name, setting, 4 * draws))
        cells = ["noted" if np.isnan(share) else f"{share:.0%}" for share in lowest.values()]
        row(name, *cells, *["–"] * (len(GRID) - len(cells)), f"{silent:.0%}")
    with Pool() as pool:
        if not all(pool.starmap(again, short)):
            sys.exit("Some intervals without a note cover less than 90%.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
