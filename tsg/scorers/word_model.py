"""The contract of a word model, which stands between a sentence's words and the grammar.

A word model decides what the grammar's terminals are, such as word forms or lemmas, and how well
each tag fits each token. `WordModel` is what a model file stores. Bound to a grammar, it gives a
`WordScorer`, which reads sentences.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import accumulate
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np

from tsg._words import WordBatch
from tsg.arrays import Doubles, Flags, Ints, Variant
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD, Pcfg
from tsg.lang.tables import Tables
from tsg.trees.transforms import BinaryTrees
from tsg.words.vocabulary import Vocabulary, Word


class Lattice(NamedTuple):
    """A sentence as the chart reads it."""

    terminals: Ints
    """By token, the two terminals that it matches; the second may be -1."""
    tag_weights: Doubles
    """By token and coarse tag: P(word | tag), divided by a constant for each token."""
    log_scale: float
    """The log of the product of those constants."""

    def with_any_word(self) -> Lattice:
        """The lattice in which every split of a word's tags can take it."""
        terminals = self.terminals.copy()
        terminals[terminals[:, 0] != ANY_WORD, 1] = ANY_WORD
        return self._replace(terminals=terminals)


class Lattices(NamedTuple):
    """Those of a batch, end to end. Sentence `k` has the rows `bounds[k]:bounds[k + 1]`."""

    terminals: Ints
    tag_weights: Doubles
    log_scales: Doubles
    bounds: Ints

    @classmethod
    def join(cls, lattices: Sequence[Lattice]) -> Lattices:
        terminals, tag_weights, log_scales = zip(*lattices, strict=True)
        bounds = np.array([0, *accumulate(map(len, terminals))], np.int32)
        rows = np.concatenate(terminals), np.concatenate(tag_weights)
        return cls(*rows, np.array(log_scales, float), bounds)

    def of_sentence(self, place: int) -> Lattice:
        own = slice(self.bounds[place], self.bounds[place + 1])
        return Lattice(self.terminals[own], self.tag_weights[own], float(self.log_scales[place]))


class Tagging(NamedTuple):
    """What a word model makes of a batch, before the grammar has its say."""

    words: WordBatch
    """Each with its likeliest tag."""
    lattices: Lattices
    sure: Flags
    """Whether each token keeps its tag even where the grammar has never seen such a tag."""


class TaggedSentence(NamedTuple):
    words: Sequence[Word]
    tags: Sequence[str]


class PartlyTagged(NamedTuple):
    words: Sequence[Word]
    allowed_tags: Sequence[Sequence[str]]
    """By token, some tags of which one is right, or no tag if nothing is known."""


class WordScorer(Protocol):
    """A word model that is bound to one grammar."""

    emission: Doubles
    """By rule of the coarse PCFG: a factor on any fragment that holds that rule's terminal."""

    def tag(self, words: WordBatch, allowed: Sequence[Doubles | None] = ()) -> Tagging:
        """A sentence's `allowed`, if any, is 1 for each tag that a token may have, and else 0."""

    def terminal(self, word: Word, lemma: str) -> int:
        """The grammar's terminal for a token, or -1 if it has none."""


class WordModel(Variant):
    reads_lemmas: ClassVar[bool] = False
    """Whether the terminals are lemmas, for which training compiles the language's dictionary."""

    @classmethod
    def terminals(
        cls, words: Sequence[Word], lemmas: Sequence[str], kept: Container[str], tables: Tables
    ) -> list[str]:
        """What the fragments hold for a treebank's tokens. The keys in `kept` are not rare."""
        raise NotImplementedError

    @classmethod
    def estimate(
        cls, trees: BinaryTrees, words: Sequence[Word], terminals: Sequence[str]
    ) -> tuple[Pcfg, Ints]:
        """The PCFG of a treebank, and the rule of each of its nodes."""
        return Pcfg.estimate(trees, terminals)

    @classmethod
    def complete(cls, grammar: Grammar) -> Grammar:
        """A sampled grammar, made ready for words that the treebank lacks."""
        return grammar

    @classmethod
    def learn(
        cls,
        sentences: Sequence[TaggedSentence],
        tags: tuple[str, ...],
        vocabulary: Vocabulary,
        seed: int,
        partly_tagged: Sequence[PartlyTagged] = (),
    ) -> Self:
        """Learn whatever the PCFG does not hold. `tags` is the whole tag set."""
        return cls()

    def bind(self, pcfg: Pcfg, vocabulary: Vocabulary) -> WordScorer:
        raise NotImplementedError

    def check(self, pcfg: Pcfg) -> None:
        """Raise a `DataError` unless this can be bound to a PCFG."""

    def size(self) -> int:
        """The number of weights."""
        return 0
