"""The figures draw the numbers that they are given."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

import prlib
from prlib import Counts, plot

Y, SCORE = [1, 0, 1, 1, 0, 0, 0], [0.9, 0.7, 0.7, 0.3, 0.3, 0.1, 0.0]


@pytest.fixture
def ax():
    plt.switch_backend("agg")
    axes = plot.figure("A title with $5 and $_")
    yield axes
    axes.figure.canvas.draw()
    plt.close("all")


def test_the_matrix_follows_the_layout(ax):
    plot.matrix(Counts(tp=8, fp=1, fn=2, tn=5), rows="predicted", positive_first=False, ax=ax)
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert (cells[0, 1], cells[1, 0], ax.get_ylabel()) == ("FP\n1", "FN\n2", "predicted")


def test_dots_has_a_mark_for_each_example(ax):
    plot.dots(Counts(tp=4, fp=1, fn=2, tn=9), ax=ax)
    assert [len(line.get_xdata()) for line in ax.lines] == [4, 2, 1, 9]


@pytest.mark.parametrize("threshold", [0.0, 0.3, 0.7, 1.0])
def test_the_histograms_add_up_to_the_counts(ax, threshold):
    plot.scores(Y, SCORE, threshold=threshold, ax=ax)
    counts = prlib.confusion_counts(Y, prlib.predict(SCORE, threshold))
    for name in ("TP", "FP", "FN", "TN"):
        bars = [b for b in ax.patches if to_hex(b.get_facecolor()) == plot.COLORS[name].lower()]
        assert sum(abs(bar.get_height()) for bar in bars) == getattr(counts, name.lower())


def test_the_area_under_the_drawn_roc_curve_is_the_auc(ax):
    plot.roc({"model": prlib.sweep(Y, SCORE)}, ax=ax)
    x, y = ax.lines[-1].get_data()
    assert np.diff(x) @ (y[1:] + y[:-1]) / 2 == pytest.approx(prlib.roc_auc(Y, SCORE))


def test_the_area_under_the_drawn_steps_is_the_average_precision(ax):
    plot.pr({"model": prlib.sweep(Y, SCORE)}, ax=ax)
    x, y = ax.lines[-1].get_path().vertices.T
    assert np.diff(x) @ y[1:] == pytest.approx(prlib.average_precision(Y, SCORE))


def test_undefined_is_not_drawn_as_zero(ax):
    plot.bars({"$a_$": 0.5, "b": np.nan}, ax=ax)
    assert len(ax.patches) == 1 and ax.texts[1].get_text() == "undefined"


def test_sums_of_weights_are_not_drawn_as_dots(ax):
    counts = prlib.confusion_counts(Y, prlib.predict(SCORE), sample_weight=np.full(len(Y), 0.7))
    with pytest.raises(ValueError, match="sums of weights"):
        plot.dots(counts, ax=ax)


def test_chance_is_drawn_though_sums_of_weights_round_differently(ax):
    rng = np.random.default_rng(0)
    y, weights = rng.integers(2, size=500), rng.random(500)
    plot.pr({n: prlib.sweep(y, rng.random(500), sample_weight=weights) for n in "abc"}, ax=ax)
    assert "chance" in [text.get_text() for text in ax.texts]


def test_an_estimate_without_an_interval_says_why(ax):
    results = {"sound": prlib.wilson_interval(30, 40), "empty": prlib.wilson_interval(0, 0)}
    plot.intervals(results, xlabel="value", ax=ax)
    assert [text.get_text() for text in ax.texts] == ["0.75", "undefined*"]
    assert ax.get_xlabel() == "value\n* no trials"
