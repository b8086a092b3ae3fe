"""Sentences as the arrays that both classifiers read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tsg.arrays import Floats
from tsg.morph.analysis import ParsedBlock
from tsg.morph.features import OUTSIDE, features

Indices = NDArray[np.intp]

UNKNOWN = "<unknown>"
RESERVED_WORDS = (UNKNOWN, OUTSIDE)
"""The first rows of the embeddings."""
SLOTS = 4
"""The embedded words: a word, the one before it, the one after it, and its head."""
_DEPTH_SCALE = 10


@dataclass(frozen=True)
class Inputs:
    """A row for each word."""

    binary: csr_array[np.float32]
    words: Indices
    """The embedding of each of the `SLOTS`."""
    numbers: Floats
    """The distance to the root, then any encoder's vector."""

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: Indices) -> Inputs:
        return Inputs(self.binary[rows], self.words[rows], self.numbers[rows])

    @classmethod
    def of(
        cls,
        sentences: Sequence[ParsedBlock],
        groups: Sequence[str],
        feature_ids: Mapping[str, int],
        word_ids: Mapping[str, int],
    ) -> Inputs:
        rows = [
            {feature_ids[name] for name in names if name in feature_ids}
            for sentence in sentences
            for names in features(sentence, groups)
        ]
        columns = np.fromiter(chain.from_iterable(rows), np.int32)
        starts = np.fromiter(accumulate(map(len, rows), initial=0), np.int32)
        ones = np.ones(len(columns), np.float32)
        return cls(
            csr_array((ones, columns, starts), shape=(len(rows), len(feature_ids))),
            np.concatenate([_slots(sentence, word_ids) for sentence in sentences]),
            np.concatenate([_numbers(s, "constituency" in groups) for s in sentences]),
        )


def _slots(sentence: ParsedBlock, word_ids: Mapping[str, int]) -> Indices:
    # Both -1 and the sentence's length index the last entry.
    ids = np.array([word_ids.get(word, 0) for word in (*sentence.words, OUTSIDE)], np.intp)
    here, heads = np.arange(len(sentence.words)), (sentence.given or sentence.derived).heads
    return ids.take(np.column_stack([here, here - 1, here + 1, heads]))


def _numbers(sentence: ParsedBlock, with_depth: bool) -> Floats:
    depths = [[len(above) / _DEPTH_SCALE if with_depth else 0] for above in sentence.ancestors]
    numbers = np.array(depths, np.float32)
    return numbers if sentence.vectors is None else np.hstack([numbers, sentence.vectors])
