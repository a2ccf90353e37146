"""The command `prlib report` beside a script that uses pandas and scikit-learn.

    python -m benchmarks.report

Each is a process of its own, timed from start to exit. The script computes the same metrics, but no
intervals. A ratio is its time divided by prlib's, and in brackets is the peak memory, in MB.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from ._measure import describe, header, row

FILES = {
    "1,000,000 rows": (10**6, 0),
    "10,000,000 rows": (10**7, 0),
    "50,000 rows, 500 unused columns": (50_000, 500),
}
OURS = """
from prlib.cli import main
assert main(["report", "p.csv", "--out", "r.json"]) == 0
"""
THEIRS = """
import pandas as pd
from sklearn import metrics
rows = pd.read_csv("p.csv")
y, score = rows["label"], rows["score"]
flagged = score >= 0.5
print(metrics.classification_report(y, flagged), metrics.confusion_matrix(y, flagged))
print(metrics.matthews_corrcoef(y, flagged), metrics.brier_score_loss(y, score))
print(metrics.average_precision_score(y, score), "AUC", metrics.roc_auc_score(y, score))
"""
PEAK = 'print(open("/proc/self/status").read())'


def write(path: Path, rows: int, unused: int) -> None:
    rng = np.random.default_rng(0)
    y = rng.random(rows) < 0.1
    score = 1 / (1 + np.exp(0.5 - y - rng.normal(size=rows)))
    names = ",".join(["label", "score", *(f"feature {k}x" for k in range(unused))])
    table = np.column_stack([y, score, rng.random((rows, unused))])
    np.savetxt(path, table, ["%d", *["%.6f"] * (unused + 1)], ",", header=names, comments="")


def measure(program: str, folder: Path) -> tuple[float, float, str]:
    """The median of three times, the peak memory, and what it printed."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        said = subprocess.check_output(
            [sys.executable, "-c", program + PEAK], cwd=folder, text=True
        )
        times.append(time.perf_counter() - start)
    return median(times), int(re.findall(r"VmHWM:\s*(\d+)", said)[0]) / 1024, said


def compare(folder: Path) -> list[str]:
    (ours, our_peak, _), (theirs, peak, said) = (measure(own, folder) for own in (OURS, THEIRS))
    (model,) = json.loads((folder / "r.json").read_text("utf-8"))["models"]
    auc = float(re.findall(r"AUC (\S+)", said)[0])
    np.testing.assert_allclose(model["metrics"]["roc_auc"]["estimate"], auc)
    return [f"{ours:.1f} s ({our_peak:.0f})", f"{theirs / ours:.1f}× ({peak:.0f})"]


def main() -> None:
    describe("numpy", "pandas", "scikit-learn")
    header("file", "prlib", "pandas and scikit-learn")
    with tempfile.TemporaryDirectory() as folder:
        for name, size in FILES.items():
            write(path := Path(folder, "p.csv"), *size)
            row(f"{name}, {path.stat().st_size >> 20} MB", *compare(path.parent))


if __name__ == "__main__":
    main()
