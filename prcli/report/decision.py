"""Where to cut each model's scores. A threshold is never chosen on the rows that judge it."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

import prlib
from prcli.errors import InputError, Question
from prlib._inputs import Array

from .examples import Examples
from .options import Options, Percentage
from .outputs import Model
from .values import loosely

CONFIDENCE = 0.95  # with which a required recall is met


def halves(examples: Examples) -> tuple[Examples, Examples]:
    """To choose on, and to report on. Each gets half of the clusters with a positive in them."""
    units = np.arange(len(examples.actual)) if examples.clusters is None else examples.clusters
    has_positive = np.bincount(units, examples.actual) > 0
    if min(has_positive.sum(), len(has_positive) // 2) < 2:
        raise InputError("There are too few positives to choose a threshold on half of them.")
    order = np.lexsort((np.random.default_rng(0).random(len(has_positive)), has_positive))
    is_first = np.empty(len(order), bool)
    is_first[order] = np.arange(len(order)) % 2 == 0
    first, second = map(examples.taken, (is_first[units], ~is_first[units]))
    whole = "" if examples.clusters is None else " that keeps each cluster whole"
    said = (
        f"Each threshold was chosen on a random half{whole}, of {len(first.actual):,} rows. All "
        "the figures are from the other half."
    )
    return first, replace(second, reading=[*second.reading, said])


def apart(tuning: Examples, examples: Examples) -> Examples:
    """The examples to report on, once it is clear that the others are others."""
    if [model.name for model in tuning.models] != [model.name for model in examples.models]:
        raise InputError("The rows to choose on need the same columns of scores as the others.")
    seen = set(map(loosely, tuning.cluster_names))
    if shared := [name for name in examples.cluster_names if loosely(name) in seen]:
        raise InputError(
            f"{len(shared):,} clusters, such as {min(shared)}, are among both the rows to choose "
            "on and those to report on. Keep each cluster on one side."
        )
    if _share_rows(tuning.models[0].scores, examples.models[0].scores):
        raise InputError("The rows to choose on are those to report on. Give others, or none.")
    said = f"Each threshold was chosen on {len(tuning.actual):,} other rows."
    return replace(examples, reading=[*examples.reading, said])


def _share_rows(a: Array | None, b: Array | None) -> bool:
    """Where scores seldom repeat, two sets of rows do not share most of them by chance."""
    if a is None or b is None or a.ndim > 1:
        return False
    few, many = sorted((np.sort(a), np.sort(b)), key=len)
    seldom_repeat = len(np.unique(many)) > 0.9 * len(many)
    shared = len(np.intersect1d(few, many))
    return np.array_equal(few, many) or (seldom_repeat and shared > max(len(few) / 2, 10))


def threshold_for(model: Model, examples: Examples, options: Options) -> float | None:
    """None, if the model's own decisions stand."""
    if model.scores is None or model.scores.ndim == 2:
        if options.cuts:
            raise InputError(f'"{model.name}" holds no scores, so it has no threshold to set.')
        return None
    if model.decisions is not None:
        return None
    if options.is_tuned and (examples.actual.all() or not examples.actual.any()):
        raise InputError("The rows to choose a threshold on need both positives and negatives.")
    if options.costs:
        found = prlib.sweep(examples.actual, model.scores, sample_weight=examples.weights)
        return found.cheapest(fp_cost=options.costs[0], fn_cost=options.costs[1]).threshold
    if options.recall is not None:
        return _for_recall(model.scores, examples.within_classes, options.recall)
    low, high = model.scores.min(), model.scores.max()
    if isinstance(options.threshold, Percentage) and high > 1:
        raise InputError(f'"{model.name}" runs to {high:g}. Give the threshold without its %.')
    if options.threshold is None and (low < 0 or high > 1):
        raise _where_to_cut(model.name, model.scores, len(examples.models) > 1)
    return 0.5 if options.threshold is None else options.threshold


def _where_to_cut(name: str, scores: Array, is_one_of_two: bool) -> Question:
    """As for margins, rounding errors, percentages, log-probabilities, or anything else."""
    low, high = scores.min(), scores.max()
    ranges = {0.5: (-0.01, 1.01), -0.693: (-np.inf, 0), 50: (0, 100), 0: (-np.inf, np.inf)}
    fits = (cut for cut, (a, b) in ranges.items() if a <= low < cut < high <= b)
    likely = next(fits, float(np.median(scores)))
    answers = [
        (f"To flag from {likely:g} up", [("threshold", f"{likely:g}")]),
        ("To find 80 in every 100 positives", [("recall", "0.8")]),
    ]
    return Question(
        f'The scores in "{name}" run from {low:.8g} to {high:.8g}, so they are no probabilities. '
        "Where should they be cut?",
        dict(answers[::-1] if is_one_of_two else answers),  # two may be on different scales
    )


def _for_recall(scores: Array, examples: Examples, recall: float) -> float:
    actual, clusters = examples.actual, examples.clusters
    has_twins = clusters is not None and len(np.unique(clusters[actual])) < actual.sum()
    if examples.weights is None and not has_twins:
        try:
            return prlib.sweep(actual, scores).at_recall(recall, level=CONFIDENCE).threshold
        except ValueError as error:
            raise InputError(f"Among the rows to choose on: {error}") from None

    def is_short(threshold: float) -> bool:
        options = {"level": 2 * CONFIDENCE - 1, **examples.design}
        return prlib.interval("recall", actual, scores >= threshold, **options).low < recall

    candidates = np.unique(scores[actual]).tolist()
    if (first_short := bisect_left(candidates, True, key=is_short)) == 0:
        raise InputError(f"The rows to choose on are too few to promise a recall of {recall:g}.")
    return float(candidates[first_short - 1])
