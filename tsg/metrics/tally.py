"""Counts kept sentence by sentence, so that any score can be resampled.

Every measure is 2 · correct / (gold + predicted): an F1 or, where the last two are equal, an
accuracy.
"""

from array import array
from collections import Counter
from collections.abc import Collection, Hashable
from typing import NamedTuple

import numpy as np

from tsg.arrays import Doubles
from tsg.metrics.kernels import add_weighted, fastest

_WEIGHTS_AT_ONCE = 10_000_000


class Measure(NamedTuple):
    name: str
    label: str | None = None


class Counts(NamedTuple):
    correct: float
    gold: int
    predicted: int


def matches(gold: Collection[Hashable], predicted: Collection[Hashable]) -> Counts:
    """Compare two multisets: a repeated item must be found as many times."""
    distinct = set(gold)
    if len(distinct) == len(gold):
        correct = len(distinct.intersection(predicted))
    else:
        correct = (Counter(gold) & Counter(predicted)).total()
    return Counts(correct, len(gold), len(predicted))


class Tally:
    """A sparse table with a row for each sentence and three columns for each measure."""

    def __init__(self) -> None:
        self.failures = 0
        self.measures: dict[Measure, int] = {}
        self._sentences = array("i")
        self._measures = array("i")
        self._counts = array("d")

    def add(self, sentence: int, name: str, counts: Counts, label: str | None = None) -> None:
        index = self.measures.setdefault(Measure(name, label), len(self.measures))
        if counts.gold or counts.predicted:
            self._sentences.append(sentence)
            self._measures.append(index)
            self._counts.extend(counts)

    def totals(self, sentences: int, resamples: int, seed: int) -> dict[Measure, Doubles]:
        """Each measure's totals, of shape (3, 1 + resamples): as observed, then resampled.

        The draws depend on the arguments alone, so the totals of two systems are paired.
        """
        fields = len(Counts._fields)
        values = np.asarray(self._counts)
        rows = np.repeat(self._sentences, fields)
        columns = (np.asarray(self._measures)[:, None] * fields + np.arange(fields)).ravel()
        width = fields * len(self.measures)
        batches = [np.bincount(columns, values, width)[:, None].astype(np.float64)]
        random = np.random.default_rng(seed)
        size = max(1, _WEIGHTS_AT_ONCE // sentences)
        starts = range(0, resamples, size)
        add = fastest(add_weighted, len(values) * len(starts))
        for start in starts:
            weights = np.empty((sentences, min(size, resamples - start)))
            for draw in weights.T:
                draw[:] = np.bincount(random.integers(sentences, size=sentences), None, sentences)
            batches.append(np.zeros((width, weights.shape[1])))
            add(batches[-1], rows, columns.astype(np.int32), values, weights)
        table = np.hstack(batches).reshape(len(self.measures), fields, 1 + resamples)
        return dict(zip(self.measures, table, strict=True))
