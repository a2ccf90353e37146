"""However two models' answers are laid out, they are compared example by example."""

import json

import numpy as np
import pytest

import prlib
from tests.report.samples import PERSON, A, B, Y
from tests.report.test_questions import offered

SHUFFLED = np.random.default_rng(1).permutation(120)
RIGHT_A, RIGHT_B = (1 * ((own >= 0.5) == Y) for own in (A, B))


def long(ids):
    return {
        "doc_id": np.append(ids[SHUFFLED], ids),
        "model": ["dear"] * 120 + ["cheap"] * 120,
        "label": np.append(Y[SHUFFLED], Y),
        "score": np.append(B[SHUFFLED], A),
    }


def ends(gap):
    return pytest.approx({part: getattr(gap, part) for part in ("difference", "low", "high")})


def gap_in(found, metric):
    return {part: found["comparison"][metric][part] for part in ("difference", "low", "high")}


def test_one_above_the_other(run, report):
    columns = long(np.arange(120))
    answer = "--where model=cheap --versus model=dear"
    assert answer in offered(run(columns, status=2))
    for options in (answer, "--versus model=dear"):
        assert offered(run(columns, options, status=2))[0] == "--cluster doc_id"
        found = report(columns, f"{options} --cluster doc_id")
        assert [own["name"] for own in found["models"]] == ["cheap", "dear"]
        assert gap_in(found, "accuracy") == ends(prlib.mcnemar(Y, A >= 0.5, B >= 0.5))
        assert gap_in(found, "roc_auc") == ends(prlib.compare_auc(Y, A, B))


def test_an_id_for_each_row_does_not_hide_that_questions_repeat(run):
    columns = long(np.arange(120))
    columns["qid"] = columns["doc_id"] // 3
    assert offered(run(columns, "--versus model=dear", status=2))[0] == "--cluster qid"


def test_several_rows_of_an_example_stay_together(report):
    found = report(long(PERSON), "--versus model=dear --cluster doc_id")
    right = prlib.compare(prlib.roc_auc, Y, A, B, clusters=PERSON)
    assert gap_in(found, "roc_auc") == ends(right)


@pytest.mark.parametrize("column", ["doc_id", "label"])
def test_other_examples_are_refused(run, column):
    columns = long(np.arange(120))
    columns[column][120] ^= 1
    assert "has more or other rows" in run(
        columns, "--versus model=dear --cluster doc_id", status=2
    )


def log(marks, order):
    rows = ({"doc_id": int(i), "target": "ABCD"[i % 4], "acc": float(marks[i])} for i in order)
    return "\n".join(map(json.dumps, rows)).encode()


def test_a_log_for_each_that_only_marks_the_answers(run, report, tmp_path):
    (tmp_path / "dear.jsonl").write_bytes(log(RIGHT_B, SHUFFLED))
    cheap, options = log(RIGHT_A, range(120)), "dear.jsonl"
    for answer in ("--score acc", "--right 1", "--cluster doc_id"):
        assert offered(run(cheap, options, status=2))[0] == answer
        options += f" {answer}"
    found, gap = report(cheap, options), prlib.mcnemar(Y, A >= 0.5, B >= 0.5)
    assert list(found["comparison"]) == ["accuracy"] and gap_in(found, "accuracy") == ends(gap)
    assert found["models"][0]["metrics"]["accuracy"]["estimate"] == pytest.approx(RIGHT_A.mean())
    run(cheap, f"{options} --require 'accuracy gap>={gap.low - 1e-6}'")
    run(cheap, f"{options} --require 'accuracy gap>={gap.low + 1e-6}'", status=1)
    for rule in ("accuracy>=-0.02", "accuracy gap>=-2", "accuracy<=80"):
        assert "No data could" in run(cheap, f"{options} --require '{rule}'", status=2)


def test_marks_are_asked_about_beside_two_classes_too(run):
    assert "--right 1" in run({"label": Y, "acc_a": RIGHT_A}, "--score acc_a", status=2)
    assert "--score score --right 1" in run({"label": Y, "score": RIGHT_A}, status=2)


def test_three_marks_of_which_one_looks_like_a_class(run):
    marks = np.append(np.where(RIGHT_A, "C", "I")[1:], "N")
    columns = {"target": np.array(list("ABCD"))[PERSON % 4], "v": marks}
    assert offered(run(columns, "--score v", status=2))[0] == "--right C"


def test_marks_that_look_like_a_class(run, model):
    columns = {"target": np.array(list("ABCD"))[PERSON % 4], "v": np.where(RIGHT_A, "C", "I")}
    answer = offered(run(columns, "--score v", status=2))[0]
    found = model(columns, f"--score v {answer}")["metrics"]["accuracy"]
    assert answer == "--right C" and found["estimate"] == pytest.approx(RIGHT_A.mean())


def test_classes_that_are_called_right_and_wrong_are_no_marks(model):
    labels, said = (np.where(own, "right", "wrong") for own in (Y, A >= 0.5))
    found = model({"label": labels, "pred": said})["metrics"]["macro_f1"]
    assert found["estimate"] == pytest.approx(prlib.f1(labels, said, average="macro"))


def test_marks_without_actual_classes(run):
    first = offered(run({"id": range(120), "correct": RIGHT_A}, status=2))[0]
    assert first == "--score correct --right 1"


def test_an_id_that_starts_again_in_each_task(run, report):
    columns, options = long(np.arange(120)), "--versus model=dear --cluster doc_id"
    right = report(columns, options)["comparison"]["accuracy"]
    task, columns["doc_id"] = np.divmod(columns["doc_id"], 30)
    columns["task"] = task
    assert "--cluster task" in offered(run(columns, options, status=2))
    assert report(columns, f"{options} --cluster task")["comparison"]["accuracy"] == right


def test_logs_that_give_one_id_to_different_questions(run, tmp_path):
    (tmp_path / "dear.jsonl").write_bytes(log(RIGHT_B, range(120)).replace(b'"A"', b'"D"'))
    said = run(log(RIGHT_A, range(120)), "dear.jsonl --score acc --right 1 --cluster doc_id", 2)
    assert "the same class" in said


@pytest.mark.parametrize("odd", ["0.5", ""])
def test_a_third_mark_is_asked_about(run, model, odd):
    columns, options = {"acc": np.append(RIGHT_A, odd), "id": range(121)}, "--score acc --right 1"
    found = model(columns, f"{options} {offered(run(columns, options, status=2))[0]}")
    assert found["metrics"]["accuracy"]["estimate"] == pytest.approx(RIGHT_A.sum() / 121)


def test_a_star_does_not_cover_a_model_whose_marks_are_spelled_otherwise(run):
    columns = {"a": np.append(1 * RIGHT_A[1:], 0.5), "b": np.where(RIGHT_B, "C", "I")}
    run(columns, "--score a --right 1 --as '*=none'")
    assert 'column "b"' in run(columns, "--score a --score b --right 1 --as '*=none'", status=2)


def test_a_list_of_one_response_is_that_response(model):
    rows = [{"target": "ab"[y], "resps": [["ab"[int(a >= 0.5)]]]} for y, a in zip(Y, A)]
    found = model(json.dumps(rows).encode(), "--score resps")
    assert found["metrics"]["accuracy"]["estimate"] == pytest.approx(RIGHT_A.mean())


def test_an_answer_with_a_separator_is_no_score(run, model):
    sums = 1000 + PERSON
    columns = {"target": sums, "pred": np.append(sums[:-1], "1,039")}
    found = model(columns, offered(run(columns, status=2))[0])
    assert found["metrics"]["accuracy"]["estimate"] == 1


def test_each_model_has_its_worst_group(report):
    is_hard = PERSON < 20
    columns = {"a": ~is_hard, "b": PERSON >= 0, "topic": np.where(is_hard, "sums", "words")}
    summary = report(columns, "--score a --score b --right 1 --group topic")["summary"]
    assert any(text.startswith('The group that "a" serves worst is "sums"') for text in summary)
