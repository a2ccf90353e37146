"""`scorer` gives scikit-learn's own scores, whichever way the classes sort."""

import pickle

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import prlib

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
CODES = RNG.choice(3, 300, p=[0.2, 0.5, 0.3])
X = RNG.normal(np.eye(3)[CODES])


def same(model, ours, our_labels, theirs, their_labels):
    a = cross_val_score(model, X, our_labels, scoring=ours, error_score="raise")
    assert a == pytest.approx(cross_val_score(model, X, their_labels, scoring=theirs), abs=1e-4)


@pytest.mark.parametrize(
    "names", [["ok", "fraud"], ["fine", "ill"], [1, 0], [True, False]], ids=str
)
@pytest.mark.parametrize(
    ("model", "metric", "theirs"),
    [
        (LogisticRegression(), prlib.roc_auc, "roc_auc"),
        (LinearSVC(), prlib.average_precision, "average_precision"),
        (LogisticRegression(), prlib.brier_score, "neg_brier_score"),
        (LogisticRegression(), prlib.log_loss, "neg_log_loss"),
        (LogisticRegression(), prlib.recall, "recall"),
        (LogisticRegression(), prlib.accuracy, "accuracy"),
        (LogisticRegression(), "mcc", "matthews_corrcoef"),
    ],
)
def test_two_classes(model, metric, theirs, names):
    is_positive = 1 * (CODES == 0)
    ours = prlib.scorer(metric, positive=names[1])
    same(model, ours, np.array(names)[is_positive], theirs, is_positive)


@pytest.mark.parametrize(
    ("metric", "options", "theirs"),
    [
        (prlib.f1, {"average": "macro"}, "f1_macro"),
        (prlib.roc_auc, {"average": "macro"}, "roc_auc_ovr"),
        (prlib.top_k_accuracy, {"k": 2}, "top_k_accuracy"),
        (prlib.log_loss, {}, "neg_log_loss"),
        ("mcc", {}, "matthews_corrcoef"),
    ],
)
def test_many_classes(metric, options, theirs):
    names = np.array(["fox", "cat", "dog"])[CODES]
    same(LogisticRegression(), prlib.scorer(metric, **options), names, theirs, names)


def test_a_search_can_be_saved_and_takes_a_lower_error_for_better():
    grid = {"C": [1e-6, 1]}
    search = GridSearchCV(LogisticRegression(), grid, scoring=prlib.scorer("error"))
    assert pickle.loads(pickle.dumps(search.fit(X, CODES == 0))).best_params_ == {"C": 1}


def test_a_tree_and_weights_in_a_search_with_two_scorers():
    y, weights = 1 * (CODES == 0), 1 + CODES
    scoring = {
        "ours": prlib.scorer(prlib.average_precision, positive=1),
        "theirs": "average_precision",
    }
    scoring["of 0"] = prlib.scorer(prlib.roc_auc, positive=0)
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), {}, scoring=scoring, refit=False)
    with pytest.warns(UserWarning, match="only 0 and 1"):
        found = search.fit(X, y, sample_weight=weights).cv_results_
    assert found["mean_test_ours"] == pytest.approx(found["mean_test_theirs"])
    assert found["mean_test_of 0"] > 0.5


def test_nothing_is_guessed():
    names = np.where(CODES == 0, "fraud", "ok")
    with pytest.raises(ValueError, match="positive="):
        prlib.scorer(prlib.roc_auc)(LogisticRegression().fit(X, names), X, names)
    with pytest.raises(ValueError, match="predictions or scores"):
        prlib.scorer(lambda y_true, y: 0.5)
