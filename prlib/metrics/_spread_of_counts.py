"""The spread of any metric of the counts. A resample changes only the counts, so draw those."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product

import numpy as np

from prlib._inputs import Array
from prlib._show.names import METRICS

from ._confusion import with_true_negatives
from ._counts import Counts
from ._sample import Sample
from ._spread import PLENTY, Resampled, Spread, allowance

Formula = Callable[[Counts], Array]  # from Counts with a row for each resample, a column per class

_BLOCKS = 1000
_NUMBERS = 2_000_000  # in one array of a batch of resamples


def count_spreads(
    formulas: Mapping[str, Formula],
    actual: Array,
    predictions: list[Array],
    samples: list[Sample],
    size: int,
    among: Array | None = None,
    resamples: int = 2000,
    seed: int = 0,
) -> list[dict[str, Spread]]:
    """For each model, on the same resamples. Classes are numbered from 0 to below `size`."""
    blocks, draws = _blocks(actual, predictions, samples[0], size, resamples, seed)
    weights = samples[0].weights if among is None else samples[0].weigh(among)
    tables = [_by_block(blocks, actual, own, size, weights) for own in predictions]
    batches = [[_values(formulas, times @ table) for table in tables] for times in draws]
    spreads = []
    for model, (table, predicted, sample) in enumerate(zip(tables, predictions, samples)):
        totals = table.sum(axis=0, keepdims=True)
        unseen = _unseen_rows(totals, actual, predicted, sample, size)
        estimates, one, plenty = (
            _values(formulas, rows) for rows in (totals, totals + unseen, totals + PLENTY * unseen)
        )
        shape, found = (min(size, 4), -1), {}
        for name, (estimate,) in estimates.items():
            gaps = np.concatenate([batch[model][name] for batch in batches]) - estimate
            moves = ((own[name] - estimate).reshape(shape) for own in (one, plenty))
            limits = METRICS[name].limits
            found[name] = Spread(float(estimate), Resampled(gaps), allowance(*moves), limits)
        spreads.append(found)
    return spreads


def _blocks(
    actual: Array, predictions: list[Array], sample: Sample, size: int, resamples: int, seed: int
) -> tuple[Array, Iterator[Array]]:
    """Each row's block, and batches of resamples: how many times each has each block.

    A block is the rows that are alike, or a unit, or many units that are put together at random.
    """
    rng, batch = np.random.default_rng(seed), _NUMBERS // max(3 * size, _BLOCKS) + 1
    lengths = (min(batch, resamples - done) for done in range(0, resamples, batch))
    if sample.is_plain and size ** (len(predictions) + 1) <= _BLOCKS:
        kinds = np.ravel_multi_index((actual, *predictions), (size,) * (len(predictions) + 1))
        rows = np.bincount(kinds)
        drawn = (rng.multinomial(sample.rows, rows / sample.rows, length) for length in lengths)
        return kinds, (times / np.maximum(rows, 1) for times in drawn)
    blocks = np.arange(sample.rows) if sample.clusters is None else sample.clusters
    if sample.units > (most := _BLOCKS if size <= 5000 else _BLOCKS // 5):
        blocks = rng.permutation(sample.units)[blocks] % most
    count = int(blocks.max()) + 1

    def draw(length: int) -> Array:
        picks = rng.integers(count, size=(length, count)) + count * np.arange(length)[:, None]
        return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)

    return blocks, map(draw, lengths)


def _columns(actual: Array, predicted: Array, size: int) -> tuple[Array, Array]:
    """In a row of every class's TP, then FP, then FN: where an example counts, and a wrong one."""
    return np.where(actual == predicted, actual, 2 * size + actual), size + predicted


def _by_block(
    blocks: Array, actual: Array, predicted: Array, size: int, weights: Array | None
) -> Array:
    own, other = (3 * size * blocks + column for column in _columns(actual, predicted, size))
    wrong, cells = actual != predicted, 3 * size * (int(blocks.max()) + 1)
    table = np.bincount(own, weights, cells).astype(float)
    table += np.bincount(other, wrong if weights is None else wrong * weights, cells)
    return table.reshape(-1, 3 * size)


def _values(formulas: Mapping[str, Formula], rows: Array) -> dict[str, Array]:
    counts = with_true_negatives(*np.split(rows, 3, axis=1))
    return {name: formula(counts) for name, formula in formulas.items()}


def telling_classes(sizes: Array) -> list[int]:
    """Where one more example tells most: the three smallest that occur, and the largest."""
    order = np.lexsort((sizes, sizes == 0)).tolist()
    return list(dict.fromkeys([*order[:3], int(sizes.argmax()), *order]))[:4]


def _unseen_rows(
    totals: Array, actual: Array, predicted: Array, sample: Sample, size: int
) -> Array:
    """What one more example would add to the totals, for each likely class and prediction."""
    tp, fp, _ = np.split(totals[0], 3)
    classes = telling_classes(np.bincount(actual, minlength=size))
    outputs = dict.fromkeys([*classes, telling_classes(tp + fp)[0]])
    rows = []
    for own, output in product(classes, outputs):
        weight = sample.unseen_weight(actual == own, predicted == output)
        row = np.zeros(3 * size)
        if size == 2 or own in actual:  # of many, a class that never occurs is no class
            columns = _columns(np.array(own), np.array(output), size)
            row[list(columns[: 1 + (own != output)])] = weight
        rows.append(row)
    return np.array(rows)
