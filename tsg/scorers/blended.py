"""The span scorer of the preset `best`: a mean of a linear model's log odds and a network's.

The linear model sees the words at a span's edges, and the network sees the whole sentence. They
make different errors, so their mean is better than either.
"""

from __future__ import annotations

from typing import ClassVar, Self

from tsg._words import WordBatch
from tsg.arrays import Floats, Hashes
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.linear import Descent
from tsg.scorers.network import Design, Network, Tokens
from tsg.scorers.span_scores import SpanScores
from tsg.scorers.spans import LinearSpans, SpanLesson, SpanScorer, log_loss_slope, phrase_symbols
from tsg.words.vectors import WordVectors

_DESIGN = Design(
    token_width=48,
    layers=1,
    state_width=64,
    epochs=30,
    batch=8,
    rate=0.006,
    dropout=0.1,
    decay=0.0004,
    # Rare words are left to the linear model. The network would only learn their trees by heart.
    features=Descent(least_count=8, epochs=0, rate=0.04, dropout=0.3),
    at_gaps=True,
)
_HOPELESS = -6.0
"""A span whose linear scores are all lower than this keeps them, which spares most of the work."""


class BlendedSpans(SpanScorer, tag="blended"):
    floor: ClassVar[float] = _HOPELESS

    spans: LinearSpans
    network: Network
    vectors: WordVectors | None
    """The language's, if it has any. The network reads them."""

    @classmethod
    def learn(cls, lesson: SpanLesson, vectors: WordVectors | None) -> Self:
        spans = LinearSpans.learn(lesson)  # first, since it needs the memory that the vectors take
        sentences = [_tokens(targets.attributes, vectors) for targets in lesson.targets]

        def own_slope(scores: Floats, sentence: int) -> Floats:
            return log_loss_slope(scores, lesson.targets[sentence])

        _, _, columns, slope, seed = lesson
        network = Network.fit(sentences, columns, slope, _DESIGN, seed, first_slope=own_slope)
        return cls(spans, network, vectors)

    def score(self, words: WordBatch, floor: float) -> SpanScores:
        tokens, bounds = _tokens(words.attributes(), self.vectors), words.bounds
        # The network has no say on a hopeless span, and may raise any other above the floor.
        found = self.spans.linear.scorer.score_spans(
            tokens.attributes, bounds.tolist(), min(floor, _HOPELESS), skips_hopeless=True
        )
        spans = SpanScores(*found)
        self.network.blend_into(spans, self.network.edges(tokens, bounds), _HOPELESS)
        return spans

    def check(self, pcfg: Pcfg) -> None:
        self.spans.check(pcfg)
        self.network.check(phrase_symbols(pcfg), self.vectors.table.shape[1] if self.vectors else 0)

    def size(self) -> int:
        return self.spans.size() + self.network.size()


def _tokens(attributes: Hashes, vectors: WordVectors | None) -> Tokens:
    return Tokens(attributes, vectors.of_tokens(attributes) if vectors else None)
