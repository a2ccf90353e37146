"""prlib's metrics beside scikit-learn, torchmetrics, rapidstats, scors and SciPy.

    python -m benchmarks.metrics [ROWS...]

Every library gets the same int64 labels and float64 scores, with its default validation on, and
must give the same answer. A ratio is the peer's time divided by prlib's.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import rapidstats.metrics as rapid
import scors
import torch
from rapidstats import Bootstrap
from scipy import stats
from sklearn import metrics as sk
from torchmetrics.functional import classification as tm

import prlib

from ._measure import describe, header, row, seconds, with_peak

PEERS = ("scikit-learn", "torchmetrics", "rapidstats", "scors")
Job = dict[str, Callable[[], Any]]


def sample(rows: int, prevalence: float) -> tuple[Any, Any, Any]:
    rng = np.random.default_rng(0)
    y = (rng.random(rows) < prevalence).astype(np.int64)
    score = 1 / (1 + np.exp(0.5 - y - rng.normal(size=rows)))
    return y, (score >= 0.5).astype(np.int64), score


def jobs(rows: int, prevalence: float) -> dict[str, Job]:
    y, pred, score = sample(rows, prevalence)
    rng = np.random.default_rng(1)
    many = rng.choice(10, rows, p=[prevalence] + [(1 - prevalence) / 9] * 9)
    guess = np.where(rng.random(rows) < 0.7, many, rng.integers(0, 10, rows))
    t = torch.from_numpy

    def our_curve() -> Any:
        counts = prlib.sweep(y, score).counts
        return counts.fpr, counts.recall

    def rapid_curve() -> Any:
        table = rapid.confusion_matrix_at_thresholds(y, score, metrics=["fpr", "tpr"])
        return [table.filter(metric=name)["value"].to_numpy() for name in ("fpr", "tpr")]

    return {
        "binary `f1`": {
            "prlib": lambda: prlib.f1(y, pred),
            "scikit-learn": lambda: sk.f1_score(y, pred),
            "torchmetrics": lambda: tm.binary_f1_score(t(pred), t(y)),
            "rapidstats": lambda: rapid.confusion_matrix(y, pred).fbeta,
        },
        "macro `f1`": {
            "prlib": lambda: prlib.f1(many, guess, average="macro"),
            "scikit-learn": lambda: sk.f1_score(many, guess, average="macro"),
            "torchmetrics": lambda: tm.multiclass_f1_score(t(guess), t(many), 10, "macro"),
        },
        "`roc_auc`": {
            "prlib": lambda: prlib.roc_auc(y, score),
            "scikit-learn": lambda: sk.roc_auc_score(y, score),
            "torchmetrics": lambda: tm.binary_auroc(t(score), t(y)),
            "rapidstats": lambda: rapid.roc_auc(y, score),
            "scors": lambda: scors.roc_auc(y, score),
        },
        "`average_precision`": {
            "prlib": lambda: prlib.average_precision(y, score),
            "scikit-learn": lambda: sk.average_precision_score(y, score),
            "torchmetrics": lambda: tm.binary_average_precision(t(score), t(y)),
            "rapidstats": lambda: rapid.average_precision(y, score),
            "scors": lambda: scors.average_precision(y, score),
        },
        "`sweep`": {
            "prlib": our_curve,
            "scikit-learn": lambda: sk.roc_curve(y, score, drop_intermediate=False)[:2],
            "torchmetrics": lambda: tm.binary_roc(t(score), t(y))[:2],
            "rapidstats": rapid_curve,
        },
    }


def comparable(answer: Any) -> Any:
    """A number; or a curve's rates, rising, without the origin that one library leaves out."""
    if not isinstance(answer, tuple | list):
        return float(answer)
    fpr, tpr = (np.sort(np.asarray(rates)) for rates in answer)
    return np.array([fpr, tpr])[:, fpr + tpr > 0]


def compare(job: Job, peers: tuple[str, ...], tolerance: float = 1e-5) -> list[str]:
    """prlib's time, each peer's ratio, and beside each the peak memory."""
    answer, peak = with_peak(job["prlib"])
    ours = seconds(job["prlib"])
    cells = [
        f"{np.format_float_positional(1000 * ours, 3, fractional=False, trim='-')} ms ({peak:.0f})"
    ]
    for peer in peers:
        if peer not in job:
            cells.append("–")
            continue
        theirs, peak = with_peak(job[peer])
        np.testing.assert_allclose(
            comparable(theirs), comparable(answer), 0, tolerance, err_msg=peer
        )
        del theirs
        cells.append(f"{seconds(job[peer]) / ours:,.1f}× ({peak:.0f})")
    return cells


def other_inputs(rows: int) -> None:
    y, pred, score = sample(rows, 0.1)
    words = np.array(["ok", "fraud"])
    forms: dict[str, Callable[[Any], Any]] = {
        "numpy text": lambda labels: words[labels],
        "list of text": lambda labels: words[labels].tolist(),
        "pandas text": lambda labels: pd.Series(words[labels]),
        "pandas int64": pd.Series,
    }
    header(f"{rows:,} rows of", "binary `f1`", "macro `f1`", "`roc_auc`")
    for name, form in forms.items():
        row(
            name,
            *_against_scikit_learn(form(y), form(pred), score, "fraud" if "text" in name else 1),
        )


def _against_scikit_learn(y: Any, pred: Any, score: Any, positive: Any) -> list[str]:
    pairs = [
        (
            lambda: prlib.f1(y, pred, positive=positive),
            lambda: sk.f1_score(y, pred, pos_label=positive),
        ),
        (lambda: prlib.f1(y, pred, average="macro"), lambda: sk.f1_score(y, pred, average="macro")),
        # scikit-learn takes the last label in sorted order as the positive one.
        (
            lambda: prlib.roc_auc(y, score, positive=1 if positive == 1 else "ok"),
            lambda: sk.roc_auc_score(y, score),
        ),
    ]
    return [": ".join(compare({"prlib": a, "peer": b}, ("peer",))) for a, b in pairs]


def intervals() -> None:
    y, pred, _ = sample(100_000, 0.1)
    actual, flagged = y == 1, pred == 1

    def f1(a: Any, b: Any, axis: int) -> Any:
        return 2 * (a & b).sum(axis) / (a.sum(axis) + b.sum(axis))

    options = {"n_resamples": 10_000, "batch": 50, "paired": True, "method": "percentile", "rng": 0}
    job = {
        "prlib": lambda: prlib.bootstrap_interval(prlib.confusion_counts(y, pred), "f1").low,
        "SciPy": lambda: stats.bootstrap((actual, flagged), f1, **options).confidence_interval.low,
    }
    header("10,000 resamples of 100,000 rows", "prlib", "SciPy")
    row("`bootstrap_interval` of F1", *compare(job, ("SciPy",), tolerance=5e-4))

    header("rows", "`auc_interval`")
    for rows in (10**4, 10**5, 10**6, 10**7):
        row(f"{rows:,}", _auc_interval(rows))


def weights_and_resampling() -> None:
    y, _, score = sample(10**6, 0.1)
    w = np.random.default_rng(2).random(len(y))
    job: Job = {
        "prlib": lambda: prlib.roc_auc(y, score, sample_weight=w),
        "scikit-learn": lambda: sk.roc_auc_score(y, score, sample_weight=w),
    }
    header("job", "prlib", "scikit-learn", "rapidstats")
    row("weighted `roc_auc` of 1,000,000 rows", *compare(job, ("scikit-learn", "rapidstats")))

    few = sample(100_000, 0.1)[::2]
    options = {"n_resamples": 2000, "batch": 50, "paired": True, "method": "percentile", "rng": 0}
    job = {
        "prlib": lambda: prlib.interval(prlib.roc_auc, *few).low,
        "scikit-learn": lambda: (
            stats.bootstrap(few, sk.roc_auc_score, **options).confidence_interval.low
        ),
        "rapidstats": lambda: Bootstrap(2000, method="percentile", seed=0).roc_auc(*few)[0],
    }
    row("`interval` of AUC, 100,000 rows", *compare(job, ("scikit-learn", "rapidstats"), 1e-3))


def whole_reports() -> None:
    """scikit-learn gives the same metrics, without their intervals."""
    y, pred, score = sample(10**6, 0.1)

    def theirs() -> Any:
        sk.classification_report(y, pred), sk.matthews_corrcoef(y, pred)
        sk.average_precision_score(y, score), sk.brier_score_loss(y, score)
        return sk.roc_auc_score(y, score)

    job = {"prlib": lambda: prlib.report(y, score).metrics["roc_auc"].estimate, "sk": theirs}
    header("job", "prlib", "scikit-learn")
    row("`report` of 1,000,000 rows", *compare(job, ("sk",)))
    for classes in (100, 1000):
        row(f"`interval` of macro-F1, 100,000 rows, {classes:,} classes", _macro(classes), "–")


def _macro(classes: int) -> str:
    rng = np.random.default_rng(0)
    y, other = rng.integers(classes, size=(2, 100_000))
    pred = np.where(rng.random(len(y)) < 0.7, y, other)
    return compare({"prlib": lambda: prlib.interval(prlib.f1, y, pred, average="macro")}, ())[0]


def _auc_interval(rows: int) -> str:
    y, _, score = sample(rows, 0.1)
    return compare({"prlib": lambda: prlib.auc_interval(y, score)}, ())[0]


def main(sizes: list[int]) -> None:
    describe("numpy", *PEERS, "scipy")
    for job in jobs(1_000, 0.5).values():  # so that no library is charged for loading itself
        for call in job.values():
            call()
    for rows in sizes:
        header(f"{rows:,} rows", "prevalence", "prlib", *PEERS)
        for prevalence in (0.1, 0.5):
            for name, job in jobs(rows, prevalence).items():
                row(name, f"{prevalence:.0%}", *compare(job, PEERS))
    if not sys.argv[1:]:
        other_inputs(10**6)
        intervals()
        weights_and_resampling()
        whole_reports()


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [100, 10**6, 10**7])
