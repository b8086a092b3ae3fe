"""The leaf-ancestor measure of Sampson and Babarczy (2003), without boundary symbols.

A word's lineage is its phrasal ancestors below the root. The word scores
1 − edit distance / (length of its gold lineage + length of its predicted one).
"""

from array import array
from collections.abc import Iterator

import numpy as np

from tsg._distances import path_distances
from tsg._walks import lineages
from tsg.arrays import Doubles
from tsg.metrics.brackets import Bracketing
from tsg.metrics.tally import Counted

_WORDS_AT_ONCE = 30_000


def leaf_ancestor_counts(total: float, length: int) -> Iterator[Counted]:
    """A sentence's counts, from the sum of its words' scores."""
    yield "leaf_ancestor_words", (total, length, length), None
    yield "leaf_ancestor_sentences", (total / length, 1, 1) if length else (0, 0, 0), None


class LeafAncestor:
    """Gathers lineages in a trie, so that a batch compares each distinct pair of them once."""

    def __init__(self) -> None:
        self._sums: list[Doubles] = []
        self._start_batch()

    def _start_batch(self) -> None:
        # Node 0 is the empty lineage; the others are numbered in the order of insertion.
        self._nodes: dict[tuple[int, str], int] = {}
        self._gold = array("i")
        self._predicted = array("i")
        self._lengths: list[int] = []

    def add(self, gold: Bracketing, predicted: Bracketing) -> None:
        """Note a sentence. A failed parse will score 0."""
        self._lengths.append(len(predicted.words))
        if predicted.words:
            self._gold.fromlist(lineages(gold.brackets, len(gold.words), self._nodes))
            self._predicted.fromlist(lineages(predicted.brackets, len(gold.words), self._nodes))
        if len(self._gold) > _WORDS_AT_ONCE:
            self._sums.append(self._batch_sums())
            self._start_batch()

    def sums(self) -> Doubles:
        """For each sentence, the sum of its words' scores."""
        return np.concatenate([*self._sums, self._batch_sums()])

    def _batch_sums(self) -> Doubles:
        numbers: dict[str, int] = {}
        parents, labels, depth_list = [0], [0], [0]
        for parent, label in self._nodes:
            parents.append(parent)
            labels.append(numbers.setdefault(label, len(numbers)))
            depth_list.append(depth_list[parent] + 1)
        depths = np.array(depth_list, np.int32)
        codes = np.array(self._gold, np.int64) * len(depths) + np.asarray(self._predicted)
        pairs, pair_of_word = np.unique(codes, return_inverse=True)
        gold, predicted = (nodes.astype(np.int32) for nodes in np.divmod(pairs, len(depths)))
        differ = gold != predicted
        gold, predicted = gold[differ], predicted[differ]
        distances = path_distances(
            np.array(parents, np.int32), np.array(labels, np.int32), depths, gold, predicted
        )
        scores = np.ones(len(pairs))
        scores[differ] -= distances / (depths[gold] + depths[predicted])
        sentence_of_word = np.repeat(np.arange(len(self._lengths)), self._lengths)
        sums = np.bincount(sentence_of_word, scores[pair_of_word], len(self._lengths))
        return sums.astype(np.float64)
