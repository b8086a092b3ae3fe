"""Evidence from how much more often lemmas occur together than chance would have it."""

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
from tsg.grammar.dictionary import largest_value
from tsg.mwe.candidates import Candidate, Candidates
from tsg.mwe.view import View

LONGEST = 5
_LINK = " heads "
_STEPS = 2000
"""An index holds the log of a count, in steps of one over this."""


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
class Counts:
    """Exact counts of lemma n-grams and of (head, dependent) pairs, by their sorted hashes."""

    keys: Hashes
    counts: NDArray[np.int64]
    tokens: int

    @classmethod
    def of(cls, views: Iterable[View]) -> Counts:
        keys, tokens = [], 0
        for view in views:
            lemmas = view.lemmas
            tokens += len(lemmas)
            keys += ngram_entries(lemmas, LONGEST)
            links = zip(view.heads, lemmas, strict=True)
            keys += [entry((lemmas[head], _LINK, lemma), 0) for head, lemma in links if head >= 0]
        return cls(*np.unique(np.array(keys, np.uint64), return_counts=True), tokens)

    @classmethod
    def merge(cls, parts: Sequence[Counts]) -> Counts:
        keys, index = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        counts = np.bincount(index, np.concatenate([part.counts for part in parts]))
        return cls(keys, counts.astype(np.int64), sum(part.tokens for part in parts))

    @classmethod
    def total(cls, parts: Iterable[Counts]) -> Counts:
        """As `merge`, in memory that grows with the distinct keys alone."""
        held, size = [cls.of([])], 0
        for part in parts:
            held.append(part)
            size += len(part.keys)
            if size > max(len(held[0].keys), 10**6):
                held, size = [cls.merge(held)], 0
        return cls.merge(held)

    def frequencies(self) -> Frequencies:
        """What a model keeps: as in the paper, whatever was seen once is dropped."""
        kept = self.counts > 1
        logs = np.rint(_STEPS * np.log(self.counts[kept])).astype(np.uint64)
        return Frequencies(self.keys[kept] | logs, self.tokens)


@dataclass(frozen=True)
class Frequencies(Record):
    entries: Hashes
    tokens: int

    def __post_init__(self) -> None:
        most = largest_value(self.entries) - 1
        require(self.tokens > 0 and most <= _STEPS * math.log(self.tokens), "frequencies")

    @cached_property
    def index(self) -> Index:
        return Index(self.entries)

    def count(self, key: Sequence[str]) -> float:
        """What was dropped, or never seen, counts once: it is in the sentence at hand."""
        return math.exp(max(self.index.get(key), 0) / _STEPS)

    def weigh(
        self, candidate: Candidate, name: str, key: Sequence[str], lemmas: Sequence[str]
    ) -> None:
        """Add the measures of some lemmas, scaled to about 1."""
        together = self.count(key)
        if together > 1:
            found = Measures.of(together, [self.count((lemma,)) for lemma in lemmas], self.tokens)
            candidate.features.append(f"{name}: counted")
            candidate.measures |= {
                f"{name}: log relative frequency": math.log(found.frequency) / 10 + 1,
                f"{name}: Dice": found.dice,
                f"{name}: PMI": found.pmi / (len(lemmas) - 1) / 10,
                f"{name}: t-score": math.asinh(found.t_score) / 2,
            }


class Ngrams(NamedTuple):
    """Proposes every n-gram that was counted, with its tags."""

    frequencies: Frequencies

    def propose(self, view: View, candidates: Candidates) -> None:
        for start, end, _ in self.frequencies.index.matches(view.lemmas):
            candidate = candidates.propose(tuple(range(start, end)), "n-gram")
            candidate.features.append(f"ngrams: {' '.join(view.tags[start:end])}")

    def describe(self, view: View, candidate: Candidate) -> None:
        """`Association` has the measures."""


class Association(NamedTuple):
    """The measures of a candidate's lemmas as an n-gram."""

    frequencies: Frequencies

    def propose(self, view: View, candidates: Candidates) -> None:
        """It proposes nothing."""

    def describe(self, view: View, candidate: Candidate) -> None:
        if len(candidate.tokens) > 1:
            lemmas = [view.lemmas[token] for token in candidate.tokens]
            self.frequencies.weigh(candidate, "association", lemmas, lemmas)


class Dependencies(NamedTuple):
    """The measures of a candidate's last dependent and its head, wherever the parse links them."""

    frequencies: Frequencies

    def propose(self, view: View, candidates: Candidates) -> None:
        """It proposes nothing."""

    def describe(self, view: View, candidate: Candidate) -> None:
        linked = [token for token in candidate.tokens if view.heads[token] in candidate.tokens]
        if linked:
            head, dependent = view.lemmas[view.heads[linked[-1]]], view.lemmas[linked[-1]]
            self.frequencies.weigh(
                candidate, "dependencies", (head, _LINK, dependent), (head, dependent)
            )
