import numpy as np
import pytest

from prlib.data import load


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("cancer", [357, 212]),
        ("default", [9667, 333]),
        ("hospital", [5384, 524]),
        ("visits", [6308, 13882]),
        ("ratings", [1135, 865]),
        ("flights", [10965, 3595]),
        ("bank", [4000, 521]),
    ],
)
def test_class_sizes(name, sizes):
    assert np.bincount(load(name).y_true).tolist() == sizes


def test_the_swabs_are_left_untidy():
    covid = load("covid")
    assert np.bincount(covid.y_true + 1).tolist() == [301, 14358, 865]
    assert (len(set(covid.person)), np.sum(covid.payer == "")) == (12344, 7087)


def test_score_columns_follow_the_labels():
    health, digits = load("health"), load("digits")
    assert [np.sum(health.y_true == label) for label in health.labels] == [3271, 2088, 457, 92]
    assert health.plain.mean(axis=0) * len(health) == pytest.approx([3271, 2088, 457, 92], abs=3)
    assert digits.labels == list(range(10)) and digits.strong.shape == (1797, 10)


def test_a_reader_cannot_spoil_the_next_load():
    load("cancer").y_true[:] = 0
    assert load("cancer").y_true.sum() == 212


def test_unknown_names_list_the_known_ones():
    with pytest.raises(ValueError, match="cancer, default"):
        load("iris")
    with pytest.raises(AttributeError, match="y_true, weak, strong"):
        load("cancer")["score"]


def test_printing_shows_the_first_rows():
    bank = load("bank")
    assert f"  age: {bank.age[:5].tolist()}" in str(bank).splitlines()
    assert f"  job: ['{bank.job[7]}']" in str(bank[7]).splitlines()
