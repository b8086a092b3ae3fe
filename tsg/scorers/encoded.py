"""The span scorer of the preset `neural`: a network over a pretrained encoder's vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from tsg.arrays import Floats
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.network import Design, Network, Tokens, all_spans
from tsg.scorers.spans import SpanLesson, SpanScorer, phrase_symbols
from tsg.scorers.word_model import TaggedSentence
from tsg.words.context import vectors_of
from tsg.words.vocabulary import Vocabulary

_DESIGN = Design(token_width=256, layers=2, state_width=128, epochs=24, batch=16, rate=0.002)


class EncodedSpans(SpanScorer, tag="encoded"):
    """It reads words that have their vectors. A linear model adds nothing to it."""

    network: Network

    @classmethod
    def learn(cls, lesson: SpanLesson) -> Self:
        pairs = zip(lesson.sentences, lesson.targets, strict=True)
        tokens = [Tokens(targets.attributes, vectors_of(words)) for (words, _), targets in pairs]
        return cls(Network.fit(tokens, lesson.columns, lesson.slope, _DESIGN, lesson.seed))

    def score(
        self, sentences: Sequence[TaggedSentence], vocabulary: Vocabulary
    ) -> Iterator[Floats]:
        tokens = [
            Tokens(vocabulary.attributes(*each), vectors_of(each.words)) for each in sentences
        ]
        for edges in self.network.edges(tokens):
            yield self.network.score(edges, *all_spans(len(edges)))

    def check(self, pcfg: Pcfg) -> None:
        self.network.check(phrase_symbols(pcfg), self.network.vector_width)

    def size(self) -> int:
        return self.network.size()
