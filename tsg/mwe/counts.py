"""Counts of lemmas, alone and together, and the measures of association that follow from them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg._matching import Index, entry, ngram_entries
from tsg.arrays import Hashes, Record
from tsg.errors import require
from tsg.mwe.analysis import Analysis
from tsg.words.indexes import largest_value

LONGEST_NGRAM = 5
_STEPS = 2000
"""An index holds the log of a count, in steps of one over this."""


def link(head: str, dependent: str) -> tuple[str, ...]:
    """What a dependency is counted as. Its spaces keep it apart from any n-gram."""
    return head, " heads ", dependent


class Measures(NamedTuple):
    frequency: float
    """Relative to the number of tokens."""
    dice: float
    pmi: float
    t_score: float

    @classmethod
    def of(cls, together: float, alone: Sequence[float], tokens: int) -> Measures:
        """From the count of some words together, and of each alone, among so many tokens."""
        log_expected = sum(map(math.log2, alone)) - (len(alone) - 1) * math.log2(tokens)
        return cls(
            together / tokens,
            len(alone) * together / sum(alone),
            math.log2(together) - log_expected,
            (together - 2**log_expected) / math.sqrt(together),
        )


@dataclass(frozen=True)
class LemmaCounts:
    """Exact counts of lemma n-grams and of dependencies, by their sorted hashes."""

    hashes: Hashes
    counts: NDArray[np.int64]
    tokens: int

    @classmethod
    def of(cls, analyses: Iterable[Analysis]) -> LemmaCounts:
        hashes, tokens = [], 0
        for analysis in analyses:
            lemmas = list(analysis.plain_lemmas)
            tokens += len(lemmas)
            hashes += ngram_entries(lemmas, LONGEST_NGRAM)
            heads = zip(analysis.heads, lemmas, strict=True)
            hashes += [entry(link(lemmas[head], lemma), 0) for head, lemma in heads if head >= 0]
        return cls(*np.unique(np.array(hashes, np.uint64), return_counts=True), tokens)

    @classmethod
    def merge(cls, several: Sequence[LemmaCounts]) -> LemmaCounts:
        every_hash = np.concatenate([one.hashes for one in several])
        hashes, index = np.unique(every_hash, return_inverse=True)
        counts = np.bincount(index, np.concatenate([one.counts for one in several]))
        return cls(hashes, counts.astype(np.int64), sum(one.tokens for one in several))

    @classmethod
    def total(cls, stream: Iterable[LemmaCounts]) -> LemmaCounts:
        """As `merge`, in memory that grows with the distinct hashes alone."""
        held, size = [cls.of([])], 0
        for one in stream:
            held.append(one)
            size += len(one.hashes)
            if size > max(len(held[0].hashes), 10**6):
                held, size = [cls.merge(held)], 0
        return cls.merge(held)

    def frequencies(self) -> Frequencies:
        """What a model keeps: as in the paper, whatever was seen once is dropped."""
        kept = self.counts > 1
        logs = np.rint(_STEPS * np.log(self.counts[kept])).astype(np.uint64)
        return Frequencies(self.hashes[kept] | logs, self.tokens)


@dataclass(frozen=True)
class Frequencies(Record):
    """Approximate counts, as an index."""

    entries: Hashes
    tokens: int

    def __post_init__(self) -> None:
        most = largest_value(self.entries) - 1
        require(self.tokens > 0 and most <= _STEPS * math.log(self.tokens), "frequencies")

    @cached_property
    def index(self) -> Index:
        return Index(self.entries)

    def count(self, sequence: Sequence[str]) -> float:
        """What was dropped, or never seen, counts once: it is in the sentence at hand."""
        return math.exp(self.index.count(sequence) / _STEPS)
