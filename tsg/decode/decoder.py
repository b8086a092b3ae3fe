"""Coarse-to-fine parsing of one sentence."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tsg._bracketing import Bracketer, rows_over
from tsg.arrays import Doubles, Flags, Floats, Ints
from tsg.decode.compiled import compile_forest, compile_pruner
from tsg.decode.derivations import Hypergraph
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.word_model import Lattice
from tsg.trees.symbols import Symbol, TreeNode
from tsg.trees.tree import is_mwe

_LEAST_WEIGHT = 1e-300
"""Any less, and a double would lose its precision."""


class Beam(NamedTuple):
    """How much of the chart is searched."""

    threshold: float = 0.0
    """The least coarse posterior of a step."""
    floor: float = -math.inf
    """The least score of a span."""


class Chart(NamedTuple):
    """What the grammar makes of a sentence, by the inside-outside algorithm (Baker 1979).

    The *posterior* of a symbol over a span is the share of the sentence's probability that comes
    from the derivations that have it:

        posterior = Σ_states inside(state, span) · outside(state, span) / P(sentence)

    >>> from tsg import toy
    >>> chart = toy.DECODER.chart(toy.lattice("talks took place"), Beam())
    >>> start, end, symbol = chart.spans[-2]
    >>> print(start, end, toy.DECODER.symbols[symbol], chart.posteriors[-2].round(6))
    0 3 S 1.0
    """

    log_probability: float
    """log P(sentence), which sums over all the derivations within the beam."""
    spans: Ints
    """Shape (items, 3): (start, end, coarse symbol), children first, so the root is the last."""
    posteriors: Doubles
    """Shape (items,)."""
    hypergraph: Hypergraph | None
    """The derivations themselves, if they were asked for."""


class Decoder:
    """A coarse-to-fine parser (Charniak and others 2006) for one grammar.

    The PCFG without its splits first finds the likely steps, and the fragments are tried on those
    alone. A decoder holds the charts' memory, so it serves one thread at a time.

    >>> from tsg import toy
    >>> decoder = Decoder(toy.GRAMMAR, emission=np.ones(len(toy.PCFG.rules)))
    >>> chart = decoder.chart(toy.lattice("talks took place"), Beam(threshold=1e-4))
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
        self._bracketer = Bracketer(self.symbols, is_phrase, flat, _may_dominate(coarse, flat))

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
        return self.charts([lattice], beam, [scores], strength, derivations=derivations)[0]

    def charts(
        self,
        lattices: Sequence[Lattice],
        beam: Beam,
        scores: Iterable[Floats | None],
        strength: float,
        *,
        derivations: bool = False,
    ) -> list[Chart | None]:
        """The `chart` of each sentence. Each pass takes them all, so its tables stay in cache."""
        pruned = [
            self._pruner.prune(lattice.tag_weights, its, beam.floor, strength, beam.threshold)
            for lattice, its in zip(lattices, scores, strict=True)
        ]
        return [
            self._refine(lattice, *steps, derivations)
            for lattice, steps in zip(lattices, pruned, strict=True)
        ]

    def _refine(
        self, lattice: Lattice, steps: Ints, potentials: Doubles, derivations: bool
    ) -> Chart | None:
        total = self._forest.build(steps, potentials, lattice.terminals)
        if not _LEAST_WEIGHT < total < math.inf:
            return None
        hypergraph = None
        if derivations:
            hypergraph = Hypergraph(self.grammar, lattice.log_scale, *self._forest.hypergraph())
            if hypergraph.best.weights[-1] < _LEAST_WEIGHT:
                return None
        return Chart(math.log(total) + lattice.log_scale, *self._forest.posteriors(), hypergraph)

    def best_tree(
        self, chart: Chart, threshold: float, mwes: Mapping[tuple[int, int], str] | None = None
    ) -> list[TreeNode]:
        """The phrases, children first, that maximise the sum of posterior less `threshold`.

        MWEs stay flat, and brackets stack on one span only as the grammar's unary rules do.
        Given `mwes`, labels by disjoint spans, the tree has those and no others.
        """
        given = None
        if mwes is not None:
            given = [(*span, self._mwe_symbol(chart, span, label)) for span, label in mwes.items()]
        return self._bracketer.best(chart.spans, chart.posteriors, threshold, given)

    def _mwe_symbol(self, chart: Chart, span: tuple[int, int], label: str) -> Symbol:
        """The chart's likeliest chain that ends in an MWE's label, or else that label alone."""
        best, likeliest = None, -1.0
        for posterior, index in rows_over(chart.spans, chart.posteriors, *span):
            symbol = self.symbols[index]
            if symbol.labels[-1] == label and symbol.kind == "phrase" and posterior > likeliest:
                best, likeliest = symbol, posterior
        return best or Symbol("phrase", (label,))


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
