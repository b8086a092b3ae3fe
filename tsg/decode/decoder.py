"""Coarse-to-fine parsing of one sentence."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tsg._bracketing import best_brackets
from tsg.arrays import Doubles, Floats, Ints
from tsg.decode.compiled import compile_forest, compile_pruner
from tsg.decode.derivations import Hypergraph
from tsg.grammar.fragments import Grammar
from tsg.grammar.lexicon import Lattice
from tsg.trees.symbols import Symbol
from tsg.trees.tree import is_mwe

_LEAST_WEIGHT = 1e-300
"""Any less, and a double would lose its precision."""


class Beam(NamedTuple):
    """How much of the chart is searched."""

    threshold: float = 0.0
    """The least coarse posterior of a step."""
    floor: float = -math.inf
    """The least score of a span."""


@dataclass(frozen=True)
class Chart:
    """What the grammar makes of a sentence."""

    log_probability: float
    spans: Ints
    """Rows (start, end, coarse symbol), children first, so that the root is the last."""
    posteriors: Doubles
    hypergraph: Hypergraph | None


class Decoder:
    """Holds the charts' memory, so it serves one thread at a time."""

    def __init__(self, grammar: Grammar, emission: Doubles) -> None:
        coarse, _ = grammar.pcfg.coarse
        self.grammar = grammar
        self.symbols = coarse.symbols
        self._pruner = compile_pruner(coarse)
        self._forest = compile_forest(grammar, emission)
        self._is_phrase = np.array([symbol.kind == "phrase" for symbol in self.symbols])
        # One more flat symbol stands for any MWE label that the grammar lacks.
        flat = [symbol.kind == "phrase" and is_mwe(symbol.labels[-1]) for symbol in self.symbols]
        self._flat = np.array([*flat, True], np.uint8)
        self._ids = {symbol: index for index, symbol in enumerate(self.symbols)}
        parent, left, right, _ = coarse.rules.T
        unary = (left >= 0) & (right < 0)
        self._may_dominate = np.zeros((len(self._flat),) * 2, np.uint8)
        self._may_dominate[parent[unary], left[unary]] = True
        # What the root has over a whole sentence stays, whatever MWE that sentence is.
        self._may_dominate[left[unary & (parent == len(flat) - 1)]] |= self._flat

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

        Each node of a derivation is weighted by `exp(strength * score)` of its span and symbol.
        """
        steps, potentials = self._pruner.prune(
            lattice.tag_weights, scores, beam.floor, strength, beam.threshold
        )
        total = self._forest.build(steps, potentials, lattice.terminals)
        if not _LEAST_WEIGHT < total < math.inf:
            return None
        hypergraph = None
        if derivations:
            hypergraph = Hypergraph(self.grammar, lattice.log_scale, *self._forest.hypergraph())
            if hypergraph.best[-1] < _LEAST_WEIGHT:
                return None
        return Chart(math.log(total) + lattice.log_scale, *self._forest.posteriors(), hypergraph)

    def best_tree(
        self, chart: Chart, threshold: float, mwes: Mapping[tuple[int, int], str] | None = None
    ) -> list[tuple[int, int, Symbol]]:
        """The phrases, children first, that maximise the sum of posterior less `threshold`.

        MWEs stay flat, and brackets stack on one span only as the grammar's unary rules do.
        Given `mwes`, labels by disjoint spans, the tree has those and no others.
        """
        spans, length = chart.spans, chart.spans[-1, 1]
        gains = (chart.posteriors - threshold) * self._is_phrase[spans[:, 2]]
        given: list[tuple[int, int, Symbol]] = []
        if mwes is not None:
            # A given MWE goes first, as the lowest symbol of its span, and outweighs all else.
            given = [(*span, self._mwe_symbol(chart, span, label)) for span, label in mwes.items()]
            unknown = len(self.symbols)
            rows = [(start, end, self._ids.get(symbol, unknown)) for start, end, symbol in given]
            gains[self._flat[spans[:, 2]] > 0] = 0
            gains = np.append(np.full(len(given), 10.0 * length), gains)
            spans = np.vstack([np.array(rows, np.int32).reshape(-1, 3), spans])
        chosen = best_brackets(length, spans, gains, self._flat, self._may_dominate)
        return [
            given[row] if row < len(given) else (start, end, self.symbols[index])
            for row, (start, end, index) in zip(chosen, spans[chosen].tolist(), strict=True)
        ]

    def _mwe_symbol(self, chart: Chart, span: tuple[int, int], label: str) -> Symbol:
        """The chart's likeliest chain that ends in an MWE's label, or else that label alone."""
        rows = np.flatnonzero((chart.spans[:, 0] == span[0]) & (chart.spans[:, 1] == span[1]))
        for row in rows[np.argsort(-chart.posteriors[rows], kind="stable")]:
            symbol = self.symbols[int(chart.spans[row, 2])]
            if symbol.kind == "phrase" and symbol.labels[-1] == label:
                return symbol
        return Symbol("phrase", (label,))
