"""A file is read rightly, or the command asks and offers the words that give the right answer."""

import re
from dataclasses import asdict

import numpy as np
import pytest

import prlib
from prcli.report.roles import NAMES
from prlib.data import load
from tests.notebooks import BOOK
from tests.report.samples import CLEAN, PERSON, SITE, WEIGHT, A, B, Y, numbers_of

FLAGS = 1 * (A >= 0.5)
WORDS, SAID = np.where(Y, "yes", "no"), np.where(FLAGS, "yes", "no")
EVERY_FIFTH = np.arange(120) % 5 == 0
THREE, GUESSED = PERSON % 3, (PERSON + EVERY_FIFTH) % 3
PLAIN = prlib.report(Y, A)

# The columns, the options given, the answer that is offered first, and the right report.
ASKED = {
    "weights": (
        CLEAN | {"wt": WEIGHT},
        "",
        "--weight wt",
        prlib.report(Y, A, sample_weight=WEIGHT),
    ),
    "counts": (
        CLEAN | {"n": WEIGHT},
        "",
        "--count n",
        prlib.report(Y.repeat(WEIGHT), A.repeat(WEIGHT)),
    ),
    "splits": (
        CLEAN | {"Split": np.where(EVERY_FIFTH, "train", "test")},
        "",
        "--where Split=test",
        prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH]),
    ),
    "visits": (
        CLEAN | {"patient_id": PERSON},
        "",
        "--cluster patient_id",
        prlib.report(Y, A, clusters=PERSON),
    ),
    "a split under any name": (
        CLEAN | {"fold": np.where(EVERY_FIFTH, "train", "test")},
        "",
        "--where fold=test",
        prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH]),
    ),
    "a split by the file that it came from": (
        CLEAN | {"source": np.where(EVERY_FIFTH, "train.csv", "test.csv")},
        "",
        "--where source=test.csv",
        prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH]),
    ),
    "a derivation cohort": (
        CLEAN | {"cohort": np.where(EVERY_FIFTH, "Derivation", "Validation")},
        "",
        "--where cohort=Validation",
        prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH]),
    ),
    "visits under any name": (
        {"label": Y[PERSON], "score": A[PERSON], "NHS no.": [f"40{k} 77" for k in PERSON]},
        "",
        "--cluster 'NHS no.'",
        prlib.report(Y[PERSON], A[PERSON], clusters=[f"{k:02}" for k in PERSON]),
    ),
    "Y, y and Yes": (
        {"label": np.where(Y, np.array(["Y", "y", "Yes"])[THREE], "N"), "score": A},
        "--positive Y",
        "--as y=Y --as Yes=Y",
        PLAIN,
    ),
    "an outcome that is not known yet": (
        {"label": np.where(EVERY_FIFTH, "pending", WORDS), "score": A},
        "--positive yes",
        "--label label --where label=no --where label=yes",
        prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH]),
    ),
    "scores that run backwards": (
        {"label": WORDS, "score": (1 - A).round(2)},
        "--positive yes",
        "--scores-for no",
        PLAIN,
    ),
    "percentages": (
        {"label": Y, "score": (100 * A + 0.5).round(1)},
        "",
        "--threshold 50",
        prlib.report(Y, 100 * A + 0.5, threshold=50),
    ),
    "confidence": (
        {"label": Y, "pred": FLAGS, "score": np.maximum(A, 1 - A).round(2)},
        "",
        "--confidence score",
        PLAIN,
    ),
    "a confidence that is highest for the negatives": (
        {"label": Y, "pred": 1 * (A / 1.6 >= 0.5), "score": np.maximum(A / 1.6, 1 - A / 1.6)},
        "",
        "--confidence score",
        prlib.report(Y, A / 1.6),
    ),
    "a confidence beside an answer": (
        {"label": Y, "answer": FLAGS, "confidence": np.maximum(A, 1 - A).round(2)},
        "",
        "--confidence confidence --prediction answer",
        PLAIN,
    ),
    "a prediction called label": (
        {"gt": THREE, "label": GUESSED, "score": A},
        "--label gt",
        "--prediction label",
        prlib.report(THREE, GUESSED),
    ),
    "a mark for being right": (
        {"label": THREE, "pred": GUESSED, "score": 1 * (THREE == GUESSED)},
        "",
        "--score pred",
        prlib.report(THREE, GUESSED),
    ),
    "numbered labels": (
        {"label": THREE, "pred": [f"LABEL_{k}" for k in GUESSED]},
        "",
        "--as LABEL_0=0 --as LABEL_1=1 --as LABEL_2=2",
        prlib.report(THREE, GUESSED),
    ),
    "classes with an equals sign": (
        {"label": np.where(Y, ">5", "<=5"), "pred": np.where(FLAGS, ">5", "<=5.")},
        "",
        "--as '<=5.=<=5'",
        prlib.report(np.where(Y, ">5", "<=5"), np.where(FLAGS, ">5", "<=5")),
    ),
    "the other class": (
        {"label": Y, "p1": A},
        "--positive 0",
        "--scores-for 1",
        prlib.report(1 - Y, (1 - A).round(2)),
    ),
    "a column left over": ({"label": Y, "age": PERSON, "x": A}, "", "--score x", PLAIN),
    "no label": ({"age": PERSON, "ill": Y, "score": A}, "", "--label ill", PLAIN),
    "words": (
        {"label": np.where(EVERY_FIFTH, "ill", "well"), "score": A},
        "",
        "--positive ill",
        prlib.report(EVERY_FIFTH, A),
    ),
    "a full stop": (
        {"label": WORDS, "pred": np.where(EVERY_FIFTH, np.char.add(SAID, "."), SAID)},
        "",
        "--as no.=no --as yes.=yes",
        prlib.report(WORDS, SAID),
    ),
    "from one": (
        {"label": THREE, "pred": GUESSED + 1},
        "",
        "--as 1=0 --as 2=1 --as 3=2",
        prlib.report(THREE, GUESSED),
    ),
}


def offered(question):
    return re.findall("add: (.*)", question)


@pytest.mark.parametrize("case", ASKED)
def test_the_first_answer_gives_the_right_report(run, model, case):
    columns, given, answer, right = ASKED[case]
    first = offered(run(columns, given, status=2))[0]
    assert sorted(first.split()) == sorted(answer.split())
    assert numbers_of(model(columns, f"{given} {first}")) == numbers_of(right.to_dict())


@pytest.mark.parametrize("case", ["weights", "counts", "splits", "visits"])
def test_a_column_can_be_ignored(run, report, case):
    columns = ASKED[case][0]
    found = report(columns, offered(run(columns, status=2))[-1])
    assert numbers_of(found["models"][0]) == numbers_of(PLAIN.to_dict())
    assert found["unused"] == list(columns)[2:]


@pytest.mark.parametrize("name", ["survey_wt", "Case Weight", "in_train", "holdout", "is_valid"])
def test_compounds_of_weight_and_train_are_asked_about(run, name):
    assert f'Column "{name}"' in run(CLEAN | {name: 1 + PERSON % 2}, status=2)


def test_unrelated_columns_need_no_flag(model):
    others = {
        "id": range(120),
        "age": 20 + PERSON,
        "x0": B,
        "x1": B[::-1],
        "is_0": 1 - Y,
        "is_1": Y,
        "model": ["m"] * 120,
    }
    assert numbers_of(model(others | CLEAN)) == numbers_of(PLAIN.to_dict())


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (
            {".pred_class": SAID, ".pred_no": 1 - A, ".pred_yes": A, "truth": WORDS},
            "--positive yes",
        ),
        ({"predict": FLAGS, "p0": 1 - A, "p1": A, "price": B, "actual": Y}, ""),
        ({"prob_class_0": 1 - A, "prob_class_1": A, "y_test": Y}, ""),
        ({"0": B, "1": B, "label": Y, "score": A, "flag": FLAGS}, ""),
        ({"label": 2 * Y - 1, "prob_1": A}, ""),
        ({"label": np.where(Y, "H+", "H-"), "prob_H+": A}, "--positive H+"),
    ],
)
def test_what_other_tools_write(model, columns, options):
    assert numbers_of(model(columns, options)) == numbers_of(PLAIN.to_dict())


def test_the_models_decisions_give_the_counts_and_its_scores_the_curves(model):
    found = model({"y_true": Y, "y_pred": 1 * (A >= 0.3), "y_prob": A})
    assert numbers_of(found) == numbers_of(prlib.report(Y, A, threshold=0.3).to_dict())
    assert found["threshold"] is None


def test_no_answer_is_wrong_whatever_the_truth(run, model):
    columns = {"label": Y, "pred": np.where(EVERY_FIFTH, -1, Y)}
    found = model(columns, offered(run(columns, status=2))[0])["counts"]
    assert (found["fn"], found["fp"]) == (Y[EVERY_FIFTH].sum(), (1 - Y)[EVERY_FIFTH].sum())


@pytest.mark.parametrize(
    ("one", "other", "classes"),
    [("a", "A", 3), ("1.1", "1.10", 3), ("Yes", "yes ", 2), ("7", "7.0", 2)],
)
def test_which_spellings_are_one_class(run, one, other, classes):
    labels = np.array([one, other, "z"])[THREE]
    assert f", {classes} classes" in run({"label": labels, "pred": labels})


def test_what_is_no_answer_is_not_offered_as_one(run):
    labels = np.array(list("ABC"))[THREE]
    said = np.append(labels[:-3], ["N/A", "A or B", "(C)"])
    first = offered(run({"label": labels, "pred": said}, status=2))[0]
    assert first == "--as N/A=none --as 'A or B=none' --as '(C)=C'"
    columns = {"label": labels, "pred": [f"It is {k}" for k in PERSON]}
    assert "No answer in column" in run(columns, "--as '*=none'", status=2)


def test_leaving_out_one_class_keeps_every_spelling_of_the_others(run, model):
    labels = np.where(EVERY_FIFTH, "pending", np.where(PERSON % 2, WORDS, np.where(Y, "Y", "N")))
    columns, options = {"label": labels, "score": A}, "--positive yes"
    for _ in range(2):
        options += f" {offered(run(columns, options, status=2))[0]}"
    right = prlib.report(Y[~EVERY_FIFTH], A[~EVERY_FIFTH])
    assert numbers_of(model(columns, options)) == numbers_of(right.to_dict())


@pytest.mark.parametrize(("name", "labels"), [("MRN", Y), ("Hospital No.", Y), ("who", Y[PERSON])])
def test_an_id_that_stands_only_on_its_first_row(run, name, labels):
    ids = np.where(np.arange(120) % 3, "", PERSON.astype(str))
    columns = {"label": labels, "score": 0.2 + A * labels / 2, name: ids}
    assert "is missing" in run(columns, offered(run(columns, status=2))[0], status=2)


@pytest.mark.parametrize("forms", [("{}", "00{}"), ("RX{}", "rx{}"), ("A{}", "A {}")])
def test_an_id_that_is_typed_in_two_ways(run, forms):
    columns = CLEAN | {"id": [forms[row % 2].format(k + 1) for row, k in enumerate(PERSON)]}
    one, two = offered(run(columns, "--cluster id", status=2))
    assert "in 40 clusters" in run(columns, f"--cluster id {one}")
    assert "in 80 clusters" in run(columns, f"--cluster id {two}")
    halves = columns | {"site": np.arange(120) % 2}
    assert "on one side" in run(halves, "--cluster id --recall 0.5 --tune site=0", status=2)


@pytest.mark.parametrize(("name", "many"), [("mouse_id", 4), ("slide", 12)])
def test_a_few_large_clusters_after_many_other_columns(run, name, many):
    labs = {f"lab{k}": np.random.default_rng(k).integers(60, size=120) for k in range(25)}
    units = np.arange(120) % many
    columns = labs | {"label": units % 2, "score": (A + units % 2) / 2, name: units}
    assert offered(run(columns, status=2))[0] == f"--cluster {name}"


def test_large_clusters_that_differ_a_little_are_told_from_a_smooth_trend(run):
    rng, unit = np.random.default_rng(0), np.arange(4000) % 40
    labels, accuracies = rng.integers(2, size=4000), np.linspace(0.6, 0.99, 40)
    said = np.where(rng.random(4000) < accuracies[unit], labels, 1 - labels)
    run({"label": labels, "pred": said, "age": 20 + unit})
    columns = {"label": labels, "pred": said, "speaker": rng.permutation(40)[unit]}
    assert offered(run(columns, status=2))[0] == "--cluster speaker"


def test_an_index_without_a_name_that_repeats(run):
    folds = {"": PERSON, "label": Y[PERSON], "score": A[PERSON]}
    assert "in 40 clusters" in run(folds, offered(run(folds, status=2))[0])
    assert "120 examples," in run({"": np.arange(120) % 24} | CLEAN)  # it only counts in each fold


@pytest.mark.parametrize("speaker", [PERSON, np.arange(120) % 12], ids=["many", "twelve"])
def test_rows_that_share_their_mistakes(run, speaker):
    columns = {"label": Y, "pred": np.where(speaker % 4, Y, 1 - Y), "speaker": speaker}
    assert offered(run(columns, status=2))[0] == "--cluster speaker"


def test_models_under_any_name_are_not_pooled(run, model):
    both = {"id": [*range(120)] * 2, "label": [*Y, *Y], "score": [*A, *B], "site": [*SITE, *SITE]}
    both = {name: own[:-1] for name, own in (both | {"arch": np.repeat(["a", "b"], 120)}).items()}
    first = offered(run(both, "--cluster id", status=2))[0]
    assert first == "--where arch=a"
    assert numbers_of(model(both, f"--cluster id {first}"))[0] == numbers_of(PLAIN.to_dict())[0]


def test_rows_that_were_copied_are_asked_about(run):
    exact = A + np.arange(120) / 7e4
    rows = np.r_[np.arange(120), np.flatnonzero(Y)]
    copied = {"label": Y[rows], "score": exact[rows]}
    assert "delete the copies" in (question := run(copied, status=2))
    assert "in 120 clusters" in run(copied, offered(question)[0])
    run({"label": Y[rows], "score": A[rows]})  # rounded scores are equal by chance
    run({"label": Y, "score": exact[PERSON]})  # as in the leaves of a tree


def test_unknown_is_no_patient(run):
    columns = CLEAN | {"id": np.where(EVERY_FIFTH, "Unknown", PERSON.astype(str))}
    assert "missing, in 24 of 120" in run(columns, "--cluster id", status=2)


def test_an_id_that_repeats_only_in_another_spelling(run):
    ids = [("RX {}", "rx{}")[row % 2].format(row // 2) for row in range(120)]
    assert offered(run(CLEAN | {"id": ids}, status=2))[0] == "--cluster id"


def test_every_column_that_may_be_the_id_is_offered(run):
    columns = CLEAN | {"Patient Name": [f"Ann {k}" for k in PERSON], "Hospital No.": PERSON}
    number, name, neither = offered(run(columns, status=2))
    assert (number, name) == ("--cluster 'Hospital No.'", "--cluster 'Patient Name'")
    assert "120 examples," in run(columns, neither)


@pytest.mark.parametrize("code", [999, -99, -1, 9])
def test_a_code_for_missing_among_the_scores(run, code):
    columns = {"label": Y, "score": np.where(EVERY_FIFTH, code, A)}
    (answer,) = offered(run(columns, "--threshold 0.5", status=2))
    assert "120 examples" in run(columns, f"--threshold 0.5 {answer}")


@pytest.mark.parametrize("output", [{"pred": [1, 0, 1, 0]}, {"score": [0.8, 0.3, 0.8, 0.3]}])
def test_a_tally_whatever_its_counts_are_called(run, model, output):
    tally = {"label": [1, 1, 0, 0], "cases": [90, 10, 30, 870]} | output
    assert offered(run(tally, status=2))[0] == "--count cases"
    assert model(tally, "--count cases")["metrics"]["recall"]["estimate"] == 0.9


@pytest.mark.parametrize("unlabelled", [-100, "?", "Unknown"])
def test_rows_without_a_label_among_many_classes(run, model, unlabelled):
    classes = np.arange(120) % 3
    columns = {
        "label": np.where(EVERY_FIFTH, str(unlabelled), classes.astype(str)),
        "pred": classes,
    }
    left_out, kept = offered(run(columns, status=2))
    accuracies = [
        model(columns, own)["metrics"]["accuracy"]["estimate"] for own in (left_out, kept)
    ]
    assert accuracies == [1, 0.8]


def test_a_threshold_in_percent(run, model):
    assert model(CLEAN, "--threshold 30%")["threshold"] == 0.3
    assert "without its %" in run({"label": Y, "score": 100 * A}, "--threshold 30%", status=2)


def test_one_class_against_the_rest(run, model):
    labels, said = (np.array(["cat", "dog", "owl"])[own] for own in (THREE, GUESSED))
    right = asdict(prlib.confusion_counts(labels, said, positive="cat"))
    assert model({"label": labels, "pred": said}, "--positive cat")["counts"] == right
    columns = {"label": labels, "score": np.where(said == "cat", 0.9, 0.1)}
    last = offered(run(columns, "--positive cat", status=2))[-1]
    assert model(columns, f"--positive cat {last}")["counts"] == right


def test_two_classes_of_words_with_a_positive(model):
    found = model({"label": WORDS, "pred": SAID}, "--positive no")
    assert found["counts"] == asdict(prlib.confusion_counts(1 - Y, 1 - FLAGS))


def test_tiny_scores_are_no_classes(model):
    scores = np.where(Y, 1, np.where(PERSON % 2, 1e-20, 0))
    found = model({"label": Y, "score": scores})
    assert numbers_of(found) == numbers_of(prlib.report(Y, scores).to_dict())


@pytest.mark.parametrize("prefix", ["", "p_"])
def test_a_column_for_each_class_though_one_never_occurs(model, prefix):
    digits = load("digits")[:300]
    rows = digits[digits.y_true < 9]
    columns = {"label": rows.y_true, f"{prefix}max": rows.weak.max(axis=1)}
    found = model(columns | {f"{prefix}{k}": rows.weak[:, k] for k in range(10)})
    assert numbers_of(found) == numbers_of(
        prlib.report(rows.y_true, rows.weak, labels=range(10)).to_dict()
    )


def test_logits_go_through_a_softmax(model):
    found = model({"label": Y, "logit_0": 9 * B, "logit_1": 9 * B + 4 * A - 2.01})
    assert found["counts"] == prlib.report(Y, A, threshold=0.505).to_dict()["counts"]


def test_two_models_with_a_column_for_each_class(run, model):
    digits = load("digits")[:200]
    columns = {f"{m}:{k}": getattr(digits, m)[:, k] for m in ("weak", "strong") for k in range(10)}
    columns["label"] = digits.y_true
    found = model(columns, offered(run(columns, status=2))[1])
    assert numbers_of(found) == numbers_of(prlib.report(digits.y_true, digits.strong).to_dict())


def test_an_option_given_twice_is_used_twice_or_refused(run, model, capsys):
    groups = model(CLEAN | {"third": THREE}, "--group site --group third")["groups"]
    assert [group["column"] for group in groups] == ["site"] * 2 + ["third"] * 3
    with pytest.raises(SystemExit, match="2"):
        run(CLEAN, "--threshold 0.2 --threshold 0.3")
    assert "--threshold is given twice" in capsys.readouterr().err


def test_the_reference_prints_the_names():
    reference = (BOOK / "appendix" / "api.md").read_text("utf-8")
    for names in NAMES.values():
        assert f"| {', '.join(f'`{name}`' for name in names.split())} |" in reference
