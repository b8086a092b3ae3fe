"""Span scorers, which tell the chart how likely each span is to be each kind of phrase."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from tsg._linear import cell_of
from tsg.arrays import Floats, Variant
from tsg.grammar.pcfg import Pcfg
from tsg.scorers import templates
from tsg.scorers.linear import Descent, LinearModel, Targets
from tsg.scorers.word_model import TaggedSentence
from tsg.trees.transforms import BinaryTrees
from tsg.words.vocabulary import Vocabulary

_DESCENT = Descent(least_count=3, epochs=4, rate=0.17)


class SpanScorer(Variant):
    """The contract of a span scorer. It reads the tags that the word model found likeliest."""

    @classmethod
    def learn(
        cls,
        sentences: Sequence[TaggedSentence],
        trees: BinaryTrees,
        pcfg: Pcfg,
        vocabulary: Vocabulary,
        seed: int,
    ) -> Self:
        raise NotImplementedError

    def score(
        self, sentences: Sequence[TaggedSentence], vocabulary: Vocabulary
    ) -> Iterator[Floats]:
        """For each sentence, log odds by cell of the chart and by coarse symbol after the tags."""
        raise NotImplementedError

    def check(self, pcfg: Pcfg) -> None:
        """Raise a `DataError` unless the scores fit a PCFG."""
        raise NotImplementedError

    def size(self) -> int:
        """The number of weights."""
        raise NotImplementedError


class LinearSpans(SpanScorer, tag="linear"):
    """A logistic model for each symbol, on a span's edges and a summary of its inside."""

    linear: LinearModel

    @classmethod
    def learn(
        cls,
        sentences: Sequence[TaggedSentence],
        trees: BinaryTrees,
        pcfg: Pcfg,
        vocabulary: Vocabulary,
        seed: int,
    ) -> Self:
        column = (pcfg.projection[trees.symbol] - len(pcfg.tags)).astype(np.intp)
        cell = cell_of(trees.start, trees.end)
        targets = []
        for (words, tags), nodes in zip(sentences, trees.by_tree(), strict=True):
            phrases = np.flatnonzero(column[nodes] >= 0) + nodes.start
            attributes = vocabulary.attributes(words, tags)
            targets.append(Targets(attributes, cell[phrases], column[phrases]))
        columns = _phrase_symbols(pcfg)
        return cls(LinearModel.fit(templates.SPANS, targets, columns, _slope, _DESCENT, seed))

    def score(
        self, sentences: Sequence[TaggedSentence], vocabulary: Vocabulary
    ) -> Iterator[Floats]:
        for words, tags in sentences:
            yield self.linear.scorer.score(vocabulary.attributes(words, tags))

    def check(self, pcfg: Pcfg) -> None:
        self.linear.check(_phrase_symbols(pcfg), over_spans=True)

    def size(self) -> int:
        return self.linear.weights.size


def _phrase_symbols(pcfg: Pcfg) -> int:
    return len(pcfg.coarse[0].symbols) - len(pcfg.tags)


def _slope(scores: Floats, targets: Targets) -> Floats:
    """The log loss's slope at a score is its probability, less 1 if it is that of a true span."""
    np.tanh(scores / 2, out=scores)
    scores += 1
    scores /= 2
    scores[targets.rows, targets.columns] -= 1
    return scores
