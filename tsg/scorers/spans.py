"""Span scorers, which tell the chart how likely each span is to be each kind of phrase."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

import numpy as np

from tsg._linear import cell_of
from tsg._network import logistic
from tsg._words import WordBatch
from tsg.arrays import Floats, Variant
from tsg.grammar.pcfg import Pcfg
from tsg.scorers import templates
from tsg.scorers.linear import Descent, LinearModel, Slope, Targets
from tsg.scorers.span_scores import SpanScores
from tsg.scorers.word_model import TaggedSentence
from tsg.trees.transforms import BinaryTrees
from tsg.words.vocabulary import Vocabulary

SPAN_FLOOR = -7.0
"""Spans with lower log odds are left out of the chart, unless that leaves no parse."""
_DESCENTS = (
    Descent(least_count=3, epochs=6, rate=0.17, dropout=0.3),
    Descent(least_count=3, epochs=3, rate=0.17, dropout=0.15),
    Descent(least_count=3, epochs=1, rate=0.17),
)
"""By haste."""


class SpanLesson(NamedTuple):
    """What a span scorer learns from. Lists are by sentence."""

    sentences: Sequence[TaggedSentence]
    targets: Sequence[Targets]
    columns: int
    slope: Slope
    seed: int


class SpanScorer(Variant):
    """The contract of a span scorer. It reads the tags that the word model found likeliest."""

    floor: ClassVar[float] = SPAN_FLOOR

    def score(self, words: WordBatch, floor: float) -> SpanScores:
        """It may leave out the spans whose scores are all below `floor`."""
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
    def learn(cls, lesson: SpanLesson, *, haste: int = 0) -> Self:
        """Each degree of `haste`, up to 2, saves half the time or more."""
        descent = _DESCENTS[haste]
        _, targets, columns, slope, seed = lesson
        return cls(LinearModel.fit(templates.SPANS, targets, columns, slope, descent, seed))

    def score(self, words: WordBatch, floor: float) -> SpanScores:
        bounds = words.bounds.tolist()
        return SpanScores(*self.linear.scorer.score_spans(words.attributes(), bounds, floor))

    def check(self, pcfg: Pcfg) -> None:
        self.linear.check(phrase_symbols(pcfg), over_spans=True)

    def size(self) -> int:
        return self.linear.weights.size


def span_targets(
    sentences: Sequence[TaggedSentence], trees: BinaryTrees, pcfg: Pcfg, vocabulary: Vocabulary
) -> list[Targets]:
    """For each sentence, the cells and the columns of its tree's phrases."""
    column = (pcfg.projection[trees.symbol] - len(pcfg.tags)).astype(np.intp)
    cell = cell_of(trees.start, trees.end)
    targets = []
    for (words, tags), nodes in zip(sentences, trees.by_tree(), strict=True):
        phrases = np.flatnonzero(column[nodes] >= 0) + nodes.start
        targets.append(Targets(vocabulary.attributes(words, tags), cell[phrases], column[phrases]))
    return targets


def log_loss_slope(scores: Floats, targets: Targets) -> Floats:
    """Turn scores into the slopes of the log loss of each span and symbol on its own, in place."""
    logistic(scores)
    scores[targets.rows, targets.columns] -= 1
    return scores


def phrase_symbols(pcfg: Pcfg) -> int:
    """The number of columns that span scores have."""
    return len(pcfg.coarse[0].symbols) - len(pcfg.tags)
