"""The span scorer of the preset `neural`: a network over a pretrained encoder's vectors."""

from __future__ import annotations

from itertools import chain, pairwise
from typing import Self

import numpy as np

from tsg._words import WordBatch
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.network import Design, Network, Tokens
from tsg.scorers.span_scores import SpanScores, all_spans
from tsg.scorers.spans import SpanLesson, SpanScorer, phrase_symbols
from tsg.words.context import vectors_of

_DESIGN = Design(token_width=256, layers=2, state_width=128, epochs=24, batch=16, rate=0.002)


class EncodedSpans(SpanScorer, tag="encoded"):
    """It reads words that have their vectors. A linear model adds nothing to it."""

    network: Network

    @classmethod
    def learn(cls, lesson: SpanLesson) -> Self:
        pairs = zip(lesson.sentences, lesson.targets, strict=True)
        tokens = [Tokens(targets.attributes, vectors_of(words)) for (words, _), targets in pairs]
        return cls(Network.fit(tokens, lesson.columns, lesson.slope, _DESIGN, lesson.seed))

    def score(self, words: WordBatch, floor: float) -> SpanScores:
        vectors = vectors_of(list(chain.from_iterable(words.sentences)))
        edges = self.network.edges(Tokens(words.attributes(), vectors), words.bounds)
        found = []
        for start, end in pairwise(words.bounds.tolist()):  # all the spans at once would be large
            firsts, lasts = all_spans(end - start) + start
            scores = self.network.score(edges, firsts, lasts)
            kept = (scores >= floor).any(axis=1)
            found.append((firsts[kept], lasts[kept], scores[kept]))
        return SpanScores(*map(np.concatenate, zip(*found, strict=True)))

    def check(self, pcfg: Pcfg) -> None:
        self.network.check(phrase_symbols(pcfg), self.network.vector_width)

    def size(self) -> int:
        return self.network.size()
