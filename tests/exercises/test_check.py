"""What `check` says, and what it refuses."""

import pytest
from sklearn.metrics import precision_score

import prlib
from prlib.exercises import check
from tests.exercises.answers import TASKS


def test_the_book_keeps_its_task_ids_and_enough_named_mistakes():
    assert {e.id for e in TASKS} >= {f"{c}.{n}" for c in range(1, 13) for n in range(1, 7)}
    assert sum(len(e.key.mistakes) for e in TASKS) >= 120


def test_a_known_mistake_shows_a_small_input_and_no_traceback():
    with pytest.raises(AssertionError) as caught:
        check("3.2", prlib.recall)
    evidence, diagnosis = caught.value._render_traceback_()
    assert evidence.startswith("3.2 is not right yet: precision([") and len(evidence) < 110
    assert diagnosis == (
        'That is recall: you divided by the actual positives. See "Precision" in chapter 3.'
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (prlib.precision, "by calling prlib"),
        (lambda y, p: precision_score(y, p, zero_division=float("nan")), "by calling sklearn"),
        (lambda y, p: None, "Is a return missing"),
        (lambda y, p: exit(), "raised"),
        (0.8, r"should be a function: def precision\(y_true, y_pred\)"),
    ],
)
def test_refused(answer, words):
    with pytest.raises(AssertionError, match=words):
        check("3.2", answer)


def test_a_table_of_the_inputs_seen_fails_under_another_seed(monkeypatch):
    table = {}

    def learn(y, p):
        return table.setdefault(str([y, p]), sum(a == b for a, b in zip(y, p)) / len(y))

    check("1.2", learn)
    check("1.2", lambda y, p: table[str([y, p])])
    monkeypatch.setenv("PRLIB_SEED", "1")
    with pytest.raises(AssertionError, match="not right yet"):
        check("1.2", lambda y, p: table[str([y, p])])


@pytest.mark.parametrize(
    ("value", "advice"), [(62.5, "not a percentage"), (0.63, "more decimals"), ("5/8", "quotes")]
)
def test_a_number_in_the_wrong_form_gets_advice_and_not_the_answer(value, advice):
    with pytest.raises(AssertionError, match=advice) as caught:
        check("1.1", value, 0.375)
    assert "0.625" not in str(caught.value)


@pytest.mark.parametrize("exercise", TASKS, ids=lambda e: f"task{e.id}")
def test_nonsense_gets_a_verdict_and_not_a_crash(exercise):
    for nonsense in (None, "?", [], [[1, 2], [3]], {"a": 1}, float("nan"), 10**400, lambda *a: "?"):
        with pytest.raises(AssertionError, match="not right yet"):
            check(exercise.id, *[nonsense] * len(exercise.key.names))


def test_a_near_miss_by_a_wrong_method_is_not_blamed_on_rounding():
    with pytest.raises(
        AssertionError, match=r"0.628571 is not the right value of mail_accuracy\.$"
    ):
        check("1.1", 22 / 35, 0.375)


def test_a_wrong_list_says_where_to_look():
    with pytest.raises(AssertionError, match="entry 2 is the first that is wrong"):
        check("14.2", [0, 0.4, 0.5, 0.5, 0.5, 0.5, 1, 1])
