"""The cheat sheet agrees with prlib and scikit-learn, and the glossary with the chapters."""

import re
from math import inf, isfinite, isnan, sqrt

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

import prlib
from tests.notebooks import BOOK, CHAPTERS, cells, name, prose

APPENDIX = BOOK / "appendix"
SHEET = (APPENDIX / "cheat_sheet.md").read_text("utf-8")
GLOSSARY = (APPENDIX / "glossary.md").read_text("utf-8")
BIBLIOGRAPHY = (APPENDIX / "bibliography.md").read_text("utf-8")

# | **metric** = formula | prlib | scikit-learn |
ROWS = re.findall(r"^\| \*\*(.+?)\*\* = (.+) \| (.+) \| (.+) \|$", SHEET.replace("<br>", ""), re.M)
ENTRIES = dict(re.findall(r"^(\S.*)\n: (.+(?:\n  .+)*)", GLOSSARY, re.M))


@pytest.fixture(params=range(3))
def data(request):
    """Labels, predictions and probabilities, with ties and with classes of unequal size."""
    rng = np.random.default_rng(request.param)
    y_true = (rng.random(300) < 0.3).astype(int)
    y_score = (0.05 + 0.25 * y_true + 0.65 * rng.random(300)).round(2)
    return y_true, (y_score >= 0.5).astype(int), y_score


def code_in(cell):
    return re.findall(r"`(.+?)`", cell)


def by_prlib(cell, y_true, y_pred, y_score):
    *attribute, code = code_in(cell)
    if not code.startswith("c."):
        code = f"{code}(y_true, y_score){''.join(attribute)}"
    names = {"prlib": prlib, "y_true": y_true, "y_pred": y_pred, "y_score": y_score}
    exec(re.search(r"`(c = .+?)`", SHEET)[1], names)
    return eval(code, names)


def by_formula(formula, c):
    code = formula.translate(str.maketrans({"×": "*", "−": "-", "²": "**2"}))
    code = re.sub(r"(?<=[\d)]) (?=[A-Z])", " * ", code).replace("√D", "sqrt(D)")
    totals = (c.tp + c.fn) * (c.fp + c.tn) * (c.tp + c.fp) * (c.fn + c.tn)
    names = {"TP": c.tp, "FP": c.fp, "FN": c.fn, "TN": c.tn, "N": c.n, "D": totals, "β": 2}
    return eval(code, {**names, "recall": c.recall, "specificity": c.specificity, "sqrt": sqrt})


def test_each_piece_of_advice_names_its_chapters_for_readers_on_paper():
    rows = [line for line in SHEET.splitlines() if "../chapters/" in line]
    assert rows
    for row in rows:
        linked = ", ".join(re.findall(r"chapters/0?(\d+)", row))
        assert f"(ch.&nbsp;{linked}) |" in row


def test_each_function_that_is_recommended_exists():
    for path, cell in re.findall(r"chapters/(\w+\.ipynb)#.*\| (`.+`) \|$", SHEET, re.M):
        code = "\n".join(own["source"] for own in cells(BOOK / "chapters" / path, "code"))
        for function in code_in(cell):
            if "." in function:
                assert eval(function, {"prlib": prlib, "c": prlib.Counts})
            else:
                assert f"def {function}(" in code


def test_no_row_of_the_cheat_sheet_is_passed_over():
    section = SHEET.split("## Formulas and names")[1]
    assert len(ROWS) == len(re.findall(r"^\| (?!metric )", section, re.M)) > 0


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_row_gives_one_value_every_way(row, data):
    _, formula, ours, theirs = row
    y_true, y_pred, y_score = data
    value, from_counts = by_prlib(ours, *data), ours.startswith("`c.")
    assert isfinite(value)
    if from_counts:
        assert by_formula(formula, prlib.confusion_counts(y_true, y_pred)) == approx(value)
    if theirs != "none":
        function, *options = code_in(theirs)
        options = eval(f"dict({', '.join(options)})")
        second = y_pred if from_counts else y_score
        assert getattr(metrics, function)(y_true, second, **options) == approx(value)


@pytest.mark.filterwarnings("ignore")
def test_zero_over_zero_differs():
    none = [0, 0]
    for metric in ("precision", "recall", "f1"):
        assert isnan(getattr(prlib, metric)(none, none))
        assert getattr(metrics, f"{metric}_score")(none, none) == 0
    assert isnan(prlib.confusion_counts([0, 1], none).mcc)
    assert metrics.matthews_corrcoef([0, 1], none) == 0
    assert isnan(prlib.average_precision(none, [0.2, 0.7]))
    assert metrics.average_precision_score(none, [0.2, 0.7]) == 0

    assert isnan(prlib.precision([0, 1], none, average="macro"))
    assert prlib.precision([0, 1], none, average="macro", zero_division=0) == 0.25
    assert metrics.precision_score([0, 1], none, average="macro") == 0.25
    assert prlib.f1([0, 0], [0, 1], average="macro") == 2 * metrics.f1_score(
        [0, 0], [0, 1], average="macro"
    )


def test_the_positive_class_differs():
    y_true, y_pred, y_score = [1, 2, 2], [1, 1, 2], [0.1, 0.5, 0.6]
    with pytest.raises(ValueError, match="positive="):
        prlib.precision(y_true, y_pred)
    assert metrics.precision_score(y_true, y_pred) == prlib.precision(y_true, y_pred, positive=1)
    assert metrics.roc_auc_score(y_true, y_score) == prlib.roc_auc(y_true, y_score, positive=2)


@pytest.mark.filterwarnings("ignore")
def test_a_half_no_average_and_one_class_differ():
    model = LogisticRegression().fit([[0], [0]], [0, 1])
    assert model.predict_proba([[0]])[0, 1] == 0.5 and model.predict([[0]]) == [0]
    assert prlib.predict([0.5]).tolist() == [True]
    pair = [0, 1, 1], [0, 1, 0]
    assert prlib.recall(*pair, average=None) == 0.5
    assert metrics.recall_score(*pair, average=None).tolist() == [1, 0.5]
    assert isnan(prlib.confusion_counts([1, 1], [1, 0]).balanced_accuracy)
    assert metrics.balanced_accuracy_score([1, 1], [1, 0]) == 0.5


def test_clipping_differs():
    assert prlib.log_loss([1, 0], [0.0, 0.2]) == inf
    assert isfinite(metrics.log_loss([1, 0], [0.0, 0.2]))


def test_the_bins_differ(data):
    on_an_edge = [0, 1, 1], [0.2, 0.5, 0.9]
    assert prlib.calibration_bins(*on_an_edge, bins=2).observed.tolist() == [0, 1]
    assert calibration_curve(*on_an_edge, n_bins=2)[0].tolist() == [0.5, 1]
    y_true, _, y_score = data
    assert len(prlib.calibration_bins(y_true, y_score).size) == 10
    assert len(calibration_curve(y_true, y_score)[0]) == 5


def test_both_matrices_put_the_negative_class_first(data):
    pair = data[:2]
    c = prlib.confusion_counts(*pair)
    for table in (prlib.confusion_matrix(*pair).table, metrics.confusion_matrix(*pair)):
        assert table.tolist() == [[c.tn, c.fp], [c.fn, c.tp]]


def words(term):
    return re.findall(r"\w+", term.casefold())


def bold_terms(path):
    """Bold in a table, or ending in a full stop ("Try it."), is a heading and not a term."""
    text = re.sub(r"```.*?```|`[^`\n]+`|^\|[^\n]*", "", prose(path), flags=re.S | re.M)
    found = re.findall(r"\*\*(.+?)\*\*", text, re.S)
    return [term.removeprefix("95% ") for term in found if not term.endswith(".")]


def test_the_glossary_is_alphabetical():
    assert len(ENTRIES) == GLOSSARY.count("\n: ")
    assert list(ENTRIES) == sorted(ENTRIES, key=lambda term: words(term.split("(")[0]))


@pytest.mark.parametrize("path", CHAPTERS, ids=name)
def test_each_bold_term_has_an_entry_that_links_to_its_chapter(path):
    known = {
        " ".join(words(alias)) + plural
        for heading, definition in ENTRIES.items()
        if f"[Chapter {int(path.name[:2])}](../chapters/{path.name}" in definition
        for alias in re.split(r"[,(]", heading)
        for plural in ("", "s", "es")
    }
    terms = bold_terms(path)
    assert terms
    missing = [term for term in terms if " ".join(words(term)) not in known]
    assert not missing, f"each needs an entry with [Chapter N](../chapters/{path.name}#section)"


def test_the_links_lead_somewhere():
    links = re.findall(r"\]\(([^#)]+)", SHEET + GLOSSARY)
    assert [link for link in links if not (APPENDIX / link).is_file()] == []


@pytest.mark.parametrize("path", CHAPTERS, ids=name)
def test_further_reading_is_in_the_bibliography(path):
    works = [" ".join(words(line)) for line in BIBLIOGRAPHY.splitlines()]
    items = " ".join(prose(path).split("## Further reading")[1].split())
    cited = re.findall(r"- (\w+)[^()*]* \((\d{4})\), \*(.+?)\*", items)
    assert len(cited) == prose(path).split("## Further reading")[1].count("\n- ")
    for author, year, title in cited:
        wanted = " ".join(words(f"{year} {title}"))
        assert any(w.startswith(author.casefold()) and wanted in w for w in works), title
