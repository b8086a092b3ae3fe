"""The loss that a span scorer learns by. It has two terms.

The first is the log loss of each span and symbol on its own, which makes the scores log odds that
can prune the chart. The second is −log P(the true tree | its tags), when the scores weigh the
PCFG's trees as they will in parsing (Hall, Durrett and Klein 2014). It spends the scorer's weights
on what the grammar gets wrong. The slope of either at a score is the probability that it gives to
that span and symbol, less 1 if the true tree has them.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tsg._linear import cell_of
from tsg.arrays import Floats
from tsg.decode.decoder import Beam, Decoder
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD
from tsg.induce.corpus import Corpus
from tsg.pipeline.parse.pieces import MAX_TOKENS
from tsg.scorers.linear import Targets
from tsg.scorers.spans import SPAN_FLOOR, log_loss_slope
from tsg.scorers.tagger import TaggedLemmas
from tsg.scorers.word_model import Lattice

_OWN_SHARE = 0.3
"""The weight of the first term. That of the second is 1."""
_BEAM = Beam(1e-3, SPAN_FLOOR)
_TAG_WEIGHT = 10.0
"""Any constant would do. This one keeps a long sentence's weight within a double's range."""


class SpanLoss:
    def __init__(self, corpus: Corpus, targets: Sequence[Targets], span_weight: float) -> None:
        pcfg = corpus.pcfg
        grammar = TaggedLemmas.complete(Grammar.of_rules(pcfg))
        self._decoder = Decoder(grammar, emission=np.ones(len(pcfg.coarse[0].rules)))
        self._targets, self._span_weight = targets, span_weight
        self._tag_weights = _TAG_WEIGHT * np.eye(len(pcfg.tags))
        symbols = [pcfg.projection[corpus.trees.symbol[nodes]] for nodes in corpus.trees.by_tree()]
        self._tags = [each[each < len(pcfg.tags)] for each in symbols]

    def slope(self, scores: Floats, sentence: int) -> Floats:
        """Turn a sentence's scores into the loss's slopes at them, in place."""
        _, cells, columns = self._targets[sentence]
        tags, chart = self._tags[sentence], None
        if len(tags) <= MAX_TOKENS:
            terminals = np.full((len(tags), 2), (ANY_WORD, -1), np.int32)
            lattice = Lattice(terminals, self._tag_weights[tags], 0.0)
            chart = self._decoder.chart(lattice, _BEAM, scores=scores, strength=self._span_weight)
        log_loss_slope(scores, self._targets[sentence])
        if chart is not None:
            spans = chart.spans
            is_phrase = spans[:, 2] >= len(self._tag_weights)
            starts, ends, symbols = spans[is_phrase].T.copy()
            in_chart = cell_of(starts, ends), symbols - len(self._tag_weights)
            scores *= _OWN_SHARE
            scores[in_chart] += chart.posteriors[is_phrase]
            scores[cells, columns] -= 1
        return scores
