"""How often does each default 95% interval hold the truth, and how wide is it?

    python -m benchmarks.coverage [DRAWS [KIND...]]

Every draw counts, unless its metric is undefined. The truth comes from two million more rows of
the same kind. It exits with an error if an interval covers less than 92%, by more than luck.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from multiprocessing import Pool
from typing import Any

import numpy as np

import prlib

from ._measure import header, row
from ._populations import GRID, Classes, Population

Found = Iterator[tuple[str, str, Any]]  # an interval's name, what it estimates, and the interval

PROMISED = 0.92


def _own(metric: Any) -> Any:
    """As a reader's own function, of which prlib knows nothing."""
    return lambda y_true, y, sample_weight=None: metric(y_true, y, sample_weight=sample_weight)


def of_two_classes(y: Any, a: Any, b: Any, design: Any, is_slow: bool) -> Found:
    for name, result in prlib.report(y, a, **design).metrics.items():
        yield f"`report`: {name}", name, result
    yield "`interval`: recall", "recall", prlib.interval(prlib.recall, y, a >= 0.5, **design)
    yield "`interval`: log_loss", "log_loss", prlib.interval(prlib.log_loss, y, a, **design)
    yield "`compare`: f1", "f1 gap", prlib.compare(prlib.f1, y, a >= 0.5, b >= 0.5, **design)
    for name in ("roc_auc", "average_precision", "brier_score"):
        yield (
            f"`compare`: {name}",
            f"{name} gap",
            prlib.compare(getattr(prlib, name), y, a, b, **design),
        )
    if not design:
        counts = prlib.confusion_counts(y, a >= 0.5)
        for name in ("precision", "mcc"):
            yield f"`bootstrap_interval`: {name}", name, prlib.bootstrap_interval(counts, name)
        yield "`auc_interval`", "roc_auc", prlib.auc_interval(y, a)
        yield "`compare_auc`", "roc_auc gap", prlib.compare_auc(y, a, b)
        yield "`mcnemar`", "accuracy gap", prlib.mcnemar(y, a >= 0.5, b >= 0.5)
    if is_slow:
        for name, output in [("f1", a >= 0.5), ("average_precision", a)]:
            result = prlib.interval(_own(getattr(prlib, name)), y, output, resamples=300, **design)
            yield f"`interval`: your own {name}", name, result


def of_many_classes(y: Any, a: Any, b: Any, design: Any, is_slow: bool) -> Found:
    for name, result in prlib.report(y, a, **design).metrics.items():
        yield (
            f"`report`: {name.replace('macro_auc', 'roc_auc').removeprefix('macro_')}",
            name,
            result,
        )
    gap = prlib.compare(prlib.f1, y, a.argmax(1), b.argmax(1), average="macro", **design)
    yield "`compare`: f1", "macro_f1 gap", gap


def _values(y: Any, scores: Any, weights: Any) -> dict[str, float]:
    options: dict[str, Any] = {"sample_weight": weights}
    losses = {"log_loss": prlib.log_loss, "brier_score": prlib.brier_score}
    values = {name: loss(y, scores, **options) for name, loss in losses.items()}
    if scores.ndim == 2:
        predicted = scores.argmax(1)
        matrix = prlib.confusion_matrix(y, predicted, **options)
        return values | {
            "accuracy": prlib.accuracy(y, predicted, **options),
            "macro_recall": matrix.per_class.recall.mean(),
            "macro_f1": matrix.per_class.f1.mean(),
            "kappa": matrix.kappa,
            "mcc": matrix.mcc,
            "macro_auc": prlib.roc_auc(y, scores, average="macro", **options),
        }
    counts = prlib.confusion_counts(y, scores >= 0.5, **options)
    names = ("accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy", "mcc")
    values |= {name: getattr(counts, name) for name in names}
    values["roc_auc"] = prlib.roc_auc(y, scores, **options)
    return values | {"average_precision": prlib.average_precision(y, scores, **options)}


def truth_of(population: Population) -> dict[str, float]:
    y, a, b, design = population.everyone()
    of_a, of_b = (_values(y, own, design.get("sample_weight")) for own in (a, b))
    return of_a | {f"{name} gap": of_a[name] - of_b[name] for name in of_a}


def simulate(population: Population, draws: int, seed: int = 1) -> dict[str, Any]:
    """For each interval, a row for each draw: did it cover, and its width."""
    warnings.simplefilter("ignore")
    truth, rng = truth_of(population), np.random.default_rng(seed)
    intervals = of_many_classes if isinstance(population, Classes) else of_two_classes
    found = defaultdict(list)
    for done in range(draws):
        for name, target, result in intervals(*population.draw(rng), is_slow=done % 2 == 0):
            if not np.isnan(next(iter(vars(result).values()))):
                covers = result.low <= truth[target] <= result.high
                found[name].append((covers, result.high - result.low))
    return {name: np.array(own) for name, own in found.items()}


def is_short(covers: Any) -> bool:
    """By more than two standard errors."""
    return bool(covers.mean() < PROMISED - 2 * np.sqrt(PROMISED * (1 - PROMISED) / len(covers)))


def main(draws: int, kinds: list[str]) -> None:
    populations = [(kind, population) for kind in kinds for population in GRID[kind]]
    with Pool() as pool:
        results = pool.starmap(simulate, [(own, draws) for _, own in populations], 1)
    cells: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for (kind, _), result in zip(populations, results):
        for name, rows in result.items():
            cells[name][kind].append(rows)
    header("interval", *kinds)
    for name, by_kind in cells.items():
        row(name, *(_cell(by_kind[kind]) for kind in kinds))
    lowest = [
        (rows[:, 0], f"{name}, {population}: {rows[:, 0].mean():.1%} of {len(rows)}")
        for (_, population), result in zip(populations, results)
        for name, rows in result.items()
        if rows[:, 0].mean() < PROMISED
    ]
    print("", *(text for _, text in lowest), sep="\n")
    if any(is_short(covers) for covers, _ in lowest):
        sys.exit(f"Some intervals cover less than {PROMISED:.0%}.")


def _cell(settings: list[Any]) -> str:
    if not settings:
        return "–"
    width = np.mean([np.nanmedian(rows[:, 1]) for rows in settings])
    return f"{min(rows[:, 0].mean() for rows in settings):.0%} ({width:.2f})"


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400, sys.argv[2:] or list(GRID))
