"""The spread of AUC, average precision and the losses, from how far each example pulls them."""

from dataclasses import replace
from math import inf, log, nan

import numpy as np

from prlib._inputs import Array

from ._calibration import log_loss_by_row
from ._curves import mean_precision, share_of_pairs_won
from ._ranking import Ranked, Ranking, counts_at
from ._sample import Sample
from ._spread import PLENTY, Influence, Spread, allowance

_UNDEFINED = np.zeros((2, 2))


def _share(weight: Array | float, total: Array | float) -> Array:
    """Of the total with one more example, and with PLENTY more, the share that is theirs."""
    return np.array([weight / (total + weight), PLENTY * weight / (total + PLENTY * weight)])


def mean_spread(values: Array, sample: Sample, worst: float, highest: float = 1) -> Spread:
    """Of the mean of a value for each row. An unseen row has a value from 0 to `worst`."""
    everyone = np.ones(sample.rows, bool)
    total = sample.weigh(everyone).sum()
    with np.errstate(invalid="ignore"):  # a loss may be infinite
        mean = float(sample.weigh(values).sum() / total)
        pulls = sample.totals(values - mean) / total
        moves = np.array([[-mean, worst - mean]])
    one, plenty = _share(sample.unseen_weight(everyone, everyone), total)
    return Spread(mean, Influence(pulls), allowance(one * moves, plenty * moves), (0, highest))


def log_loss_spread(actual: Array, p: Array, sample: Sample) -> Spread:
    """No loss is the worst possible, so this assumes that no unseen example's is far higher.

    It allows for a typical example with the wrong label, and for one that was given 1 in 1,000.
    """
    losses = log_loss_by_row(actual, p)
    with np.errstate(divide="ignore", invalid="ignore"):
        if_wrong = np.median(-np.log(-np.expm1(-losses)))
        likely = mean_spread(losses, sample, max(losses.max(), if_wrong), inf)
        possible = mean_spread(losses, sample, log(1000), inf)
        assert isinstance(likely.seen, Influence)
        return replace(likely, unseen=likely.seen.making_room(likely.unseen, possible.unseen))


def placements(ranking: Ranking) -> Array:
    """Each example's share of pairs in the right order. Each class's mean is the AUC."""
    positives, negatives = ranking.classes
    return ranking.by_row(
        negatives.beaten_by(positives.scores) / negatives.total,
        1 - positives.beaten_by(negatives.scores) / positives.total,
    )


def _unseen_weights(ranking: Ranking, sample: Sample) -> Array:
    """For the positives and the negatives, at the lowest score and at the highest."""
    ends = [ranking.scores == end for end in (ranking.scores.min(), ranking.scores.max())]
    classes = ranking.actual, ~ranking.actual
    return np.array([[sample.unseen_weight(own, end) for end in ends] for own in classes])


def auc_spread(ranking: Ranking, sample: Sample) -> Spread:
    """DeLong's method. An unseen example loses all its pairs, or wins them."""
    positives, negatives = ranking.classes
    if positives.total * negatives.total == 0:
        return Spread(nan, Influence(np.zeros(sample.units)), _UNDEFINED)
    auc = share_of_pairs_won(positives, negatives)
    totals = np.array([[positives.total], [negatives.total]])
    sizes = np.array([[max(sample.size_of(own), 2)] for own in (ranking.actual, ~ranking.actual)])
    divisors = totals * np.sqrt(1 - 1 / sizes)  # as ddof=1 does, within each class
    pulls = (placements(ranking) - auc) / np.where(ranking.actual, *divisors)
    moves = _share(_unseen_weights(ranking, sample), totals) * (np.array([[0, 1], [1, 0]]) - auc)
    return Spread(auc, Influence(sample.totals(pulls)), allowance(*moves))


def macro_auc_spread(of_classes: list[Spread]) -> Spread:
    """Of the plain mean of the classes' AUCs."""
    pulls = np.mean([own.seen.pulls for own in of_classes if isinstance(own.seen, Influence)], 0)
    unseen = np.hstack([own.unseen[:, :1] for own in of_classes]) / len(of_classes)
    return Spread(float(np.mean([own.estimate for own in of_classes])), Influence(pulls), unseen)


def average_precision_spread(ranking: Ranking, sample: Sample) -> Spread:
    """An example also changes the precision of every positive that it outscores."""
    positives, negatives = ranking.classes
    if positives.total == 0:
        return Spread(nan, Influence(np.zeros(sample.units)), _UNDEFINED)
    value, counts = (
        mean_precision(positives, negatives),
        counts_at(positives.scores, *ranking.classes),
    )
    per_flagged = positives.each / (counts.tp + counts.fp)
    gains = Ranked(positives.scores, per_flagged * (1 - counts.precision))
    losses = Ranked(positives.scores, per_flagged * counts.precision)
    pulls = ranking.by_row(
        counts.precision - value + gains.below(positives.scores, side="right"),
        -losses.below(negatives.scores, side="right"),
    )

    lowest, highest = ranking.scores.min(), ranking.scores.max()
    weights = _unseen_weights(ranking, sample)
    # Among many positives the very top is a far-fetched place for an unseen negative.
    beaten = min(0.7 * positives.total + 5 * weights[1, 1], positives.total)
    high = positives.scores.take(positives.each.cumsum().searchsorted(beaten), mode="clip")

    def moves(copies: int) -> Array:
        (missed, found), (_, flagged) = copies * weights
        values = [
            mean_precision(positives.with_one(lowest, missed), negatives),
            mean_precision(positives.with_one(highest, found), negatives),
            mean_precision(positives, negatives.with_one(high, flagged)),
            value,
        ]
        return np.reshape(values, (2, 2)) - value

    seen = Influence(sample.totals(pulls) / positives.total)
    return Spread(value, seen, allowance(moves(1), moves(PLENTY)))
