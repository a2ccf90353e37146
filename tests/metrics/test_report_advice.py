"""A report's warnings and notes come when they should, and only then."""

import numpy as np
import pytest

import prlib
from prlib.metrics._auc_intervals import cautious_interval

WORDS = np.array(["ok", "fraud"])


def rows(tp, fp, fn, tn):
    sizes = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], sizes), np.repeat([1, 1, 0, 0], sizes)


@pytest.mark.parametrize(("tp", "fp", "is_doubted"), [(15, 0, False), (40, 35, True)])
def test_the_baseline_is_compared_row_by_row(tp, fp, is_doubted):
    y, flagged = rows(tp, fp, 100 - tp, 9900 - fp)
    for result in (prlib.report(y, 0.1 + 0.8 * flagged), prlib.report(WORDS[y], WORDS[flagged])):
        assert result.metrics["accuracy"].low < 0.99 < result.metrics["accuracy"].estimate
        assert any("may be no better" in text for text in result.warnings) == is_doubted


def test_equal_accuracies_do_not_hide_a_gap_in_recall():
    y, flagged = np.hstack([rows(40, 10, 60, 890), rows(90, 60, 10, 840)])
    result = prlib.report(WORDS[y], WORDS[flagged], groups=np.repeat(["f", "m"], 1000))
    assert "class fraud is clearly lower in group f (0.40)" in " ".join(result.warnings)


@pytest.mark.parametrize(("fn", "is_noted"), [(0, True), (40, False)])
def test_a_small_class_without_errors_brings_a_note(fn, is_noted):
    y, flagged = (WORDS[own] for own in rows(100 - fn, 60, fn, 900))
    assert bool(prlib.report(y, flagged).metrics["macro_recall"].note) == is_noted
    assert bool(prlib.interval(prlib.recall, y, flagged, average="macro").note) == is_noted


def test_an_auc_seldom_misses_in_silence_when_some_positives_are_hard():
    """A tenth of them look like negatives, and the rest outscore everything."""
    rng, y = np.random.default_rng(0), np.arange(1000) < 40
    scores = rng.random((400, 1000)) + (y & (rng.random((400, 1000)) > 0.1))
    results = [cautious_interval(y, own) for own in scores]
    assert np.mean([not (r.note or r.low <= 0.95 <= r.high) for r in results]) < 0.06
