"""Coarse-to-fine parsing, from words to a chart."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from tsg._bracketing import Bracketer
from tsg._forest import Chart as Chart
from tsg.arrays import Doubles, Flags, Floats
from tsg.decode.compiled import compile_forest, compile_pruner
from tsg.decode.derivations import Hypergraph
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.span_scores import SpanScores
from tsg.scorers.word_model import Lattice, Lattices
from tsg.trees.symbols import TreeNode
from tsg.trees.tree import is_mwe

_LEAST_WEIGHT = 1e-300
"""Any less, and a double would lose its precision."""


class Beam(NamedTuple):
    """How much of the chart is searched."""

    threshold: float = 0.0
    """The least coarse posterior of a step."""
    floor: float = -math.inf
    """The least score of a span."""


class Decoder:
    """A coarse-to-fine parser (Charniak and others 2006) for one grammar.

    The PCFG without its splits first finds the likely steps, and the fragments are tried on those
    alone. A sentence's *chart* then has the *posterior* of each symbol over each span, which is the
    share of the sentence's probability that comes from the derivations that have it. The
    inside-outside algorithm (Baker 1979) of cext/forest.pyx finds them.

    >>> from tsg import toy
    >>> decoder = Decoder(toy.GRAMMAR, emission=np.ones(len(toy.PCFG.rules)))
    >>> chart = decoder.chart(toy.lattice("talks took place"), Beam(threshold=1e-4))
    >>> start, end, symbol = chart.spans[-2]
    >>> print(start, end, decoder.symbols[symbol], chart.posteriors[-2].round(6))
    0 3 S 1.0
    >>> [(start, end, str(symbol)) for start, end, symbol in decoder.best_tree(chart, 0.5)]
    [(1, 3, 'VP'), (0, 3, 'S')]
    """

    def __init__(self, grammar: Grammar, emission: Doubles) -> None:
        """`emission` has the shape (coarse rules,), and is a factor on each lexical rule."""
        coarse, _ = grammar.pcfg.coarse
        self.grammar = grammar
        self.symbols = coarse.symbols
        self._pruner = compile_pruner(coarse)
        self._forest = compile_forest(grammar, emission)
        is_phrase = np.array([symbol.kind == "phrase" for symbol in self.symbols])
        # An MWE is flat. One more flat symbol stands for any MWE label that the grammar lacks.
        flat = np.append(is_phrase & [is_mwe(symbol.labels[-1]) for symbol in self.symbols], True)
        self.bracketer = Bracketer(self.symbols, is_phrase, flat, _may_dominate(coarse, flat))

    def chart(
        self,
        lattice: Lattice,
        beam: Beam,
        *,
        scores: Floats | None = None,
        strength: float = 0.0,
        derivations: bool = False,
    ) -> Chart | None:
        """The chart, or None if no derivation is within the beam.

        `scores` has the shape (spans, coarse symbols that are not tags). Each node of a derivation
        is weighted by `exp(strength * score)` of its span and symbol. With `derivations`, the
        chart keeps its hypergraph.
        """
        spans = None if scores is None else SpanScores.of_cells(len(lattice.terminals), scores)
        lattices = Lattices.join([lattice])
        return self.charts(lattices, beam, spans, strength, derivations=derivations)[0]

    def charts(
        self,
        lattices: Lattices,
        beam: Beam,
        scores: SpanScores | None,
        strength: float,
        *,
        derivations: bool = False,
    ) -> list[Chart | None]:
        """The `chart` of each sentence. Each pass takes them all, so its tables stay in cache."""
        terminals, tag_weights, log_scales, bounds = lattices
        steps = self._pruner.prune(
            tag_weights, bounds, scores, beam.floor, strength, beam.threshold
        )
        hypergraph_of = partial(Hypergraph, self.grammar) if derivations else None
        charts = self._forest.charts(*steps, terminals, log_scales, bounds, hypergraph_of)
        return list(map(_unless_too_faint, charts)) if derivations else charts

    def best_tree(
        self, chart: Chart, threshold: float, mwes: Mapping[tuple[int, int], str] | None = None
    ) -> list[TreeNode]:
        """The phrases, children first, that maximise the sum of posterior less `threshold`.

        MWEs stay flat, and brackets stack on one span only as the grammar's unary rules do.
        Given `mwes`, labels by disjoint spans, the tree has those and no others.
        """
        given = None if mwes is None else [(*span, label) for span, label in mwes.items()]
        return self.bracketer.best(chart, threshold, given)


def _unless_too_faint(chart: Chart | None) -> Chart | None:
    """None if the weight of its best derivation underflows."""
    hypergraph = chart.hypergraph if chart else None
    return chart if hypergraph and hypergraph.best.weights[-1] >= _LEAST_WEIGHT else None


def _may_dominate(coarse: Pcfg, flat: Flags) -> Flags:
    """By (upper, lower) symbol: whether one may stand right above the other, over the same span."""
    parent, left, right, _ = coarse.rules.T
    unary = (left >= 0) & (right < 0)
    allowed = np.zeros((len(flat), len(flat)), bool)
    allowed[parent[unary], left[unary]] = True
    # What the root has over a whole sentence stays, whatever MWE that sentence is.
    root = len(coarse.symbols) - 1
    allowed[left[unary & (parent == root)]] |= flat
    return allowed
