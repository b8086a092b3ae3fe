"""Counts kept sentence by sentence, so that any score can be resampled.

Every measure is 2 · correct / (gold + predicted): an F1 or, where the last two are equal, an
accuracy.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles, Floats, Ints

_WEIGHTS_AT_ONCE = 4_000_000
_ROWS_AT_ONCE = 2_000

Weights = NDArray[np.uint8]
"""The chance that a sample draws one sentence 256 times is below 10⁻⁵⁰⁰ for each."""


class Measure(NamedTuple):
    name: str
    label: str | None = None


Counts = tuple[float, int, int]
"""How many items are correct, how many are in the gold data, and how many are predicted."""
Counted = tuple[str, Counts, str | None]
"""A measure's name, its counts, and the label that it is confined to."""


def matches(gold: Collection[Hashable], predicted: Collection[Hashable]) -> Counts:
    """Compare two multisets: a repeated item must be found as many times."""
    if not (gold and predicted):
        return 0, len(gold), len(predicted)
    if gold == predicted:
        return len(gold), len(gold), len(gold)
    distinct = set(gold)
    if len(distinct) == len(gold):
        correct = len(distinct.intersection(predicted))
    else:
        correct = (Counter(gold) & Counter(predicted)).total()
    return correct, len(gold), len(predicted)


class Tally:
    """A sparse table with a row for each sentence and three columns for each measure."""

    def __init__(self) -> None:
        self.failures = 0
        # For each name and label: the sentences with something to count, and their counts.
        self._columns: dict[tuple[str, str | None], tuple[array[int], array[float]]] = defaultdict(
            lambda: (array("i"), array("f"))
        )

    def extend(self, sentence: int, counted: Iterable[Counted]) -> None:
        """Each measure takes its sentences in ascending order, and each at most once."""
        for name, counts, label in counted:
            sentences, values = self._columns[name, label]
            if counts != (0, 0, 0):
                sentences.append(sentence)
                values.fromlist([*counts])

    def totals(self, sentences: int, resamples: int, seed: int) -> dict[Measure, Doubles]:
        """Each measure's totals, of shape (3, 1 + resamples): as observed, then resampled.

        The draws depend on the arguments alone, so the totals of two systems are paired.
        """
        columns = [
            (np.asarray(rows), np.asarray(values).reshape(-1, 3).T)
            for rows, values in self._columns.values()
        ]
        batches = [
            np.array([_weighted_sums(counts, rows, weights) for rows, counts in columns])
            for weights in _weights(sentences, resamples, seed)
        ]
        measures = [Measure(*key) for key in self._columns]
        return dict(zip(measures, np.concatenate(batches, axis=2), strict=True))


def _weighted_sums(counts: Floats, rows: Ints, weights: Weights) -> Doubles:
    """`counts @ weights[rows]`, in blocks that fit the processor's cache once they are doubles."""
    sums = np.zeros((len(counts), weights.shape[1]))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        sums += counts[:, block].astype(float) @ weights.take(rows[block], axis=0).astype(float)
    return sums


def _weights(sentences: int, resamples: int, seed: int) -> Iterator[Weights]:
    """How often each sentence (a row) is drawn in each sample (a column), a few samples at a time.

    The first sample is the data itself.
    """
    yield np.ones((sentences, 1), np.uint8)
    random = np.random.default_rng(seed)
    size = max(1, _WEIGHTS_AT_ONCE // sentences)
    for start in range(0, resamples, size):
        weights = np.empty((min(size, resamples - start), sentences), np.uint8)
        for draw in weights:
            draw[:] = np.bincount(random.integers(sentences, size=sentences), None, sentences)
        yield weights.T.copy()
