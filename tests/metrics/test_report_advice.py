"""A report's warnings come when they should, and only then."""

import numpy as np
import pytest

import prlib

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


@pytest.mark.parametrize(
    "design",
    [{}, {"clusters": np.arange(400) // 4}, {"sample_weight": 1 + np.arange(400) % 3}],
    ids=len,
)
def test_a_group_that_is_never_found_is_named_whatever_the_design(design):
    y, flagged = np.hstack([rows(0, 5, 40, 155), rows(38, 5, 2, 155)])
    groups = np.repeat(["a", "b"], 200)
    for pair in [(y, 0.1 + 0.8 * flagged), (WORDS[y], WORDS[flagged])]:
        said = prlib.report(*pair, groups=groups, **design).warnings
        assert "clearly lower in group a (0.00)" in " ".join(said)
