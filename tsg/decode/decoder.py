"""Coarse-to-fine parsing of one sentence."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tsg._bracketing import best_brackets
from tsg.arrays import Doubles, Floats, Ints
from tsg.decode.compiled import compile_forest, compile_pruner
from tsg.decode.derivations import Hypergraph
from tsg.grammar.fragments import Grammar
from tsg.grammar.lexicon import Lattice
from tsg.trees.tree import is_mwe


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
        self.is_phrase = np.array([symbol.kind == "phrase" for symbol in self.symbols])
        self.is_mwe = self.is_phrase & [is_mwe(symbol.labels[-1]) for symbol in self.symbols]
        parent, left, right, _ = coarse.rules.T
        unary = (left >= 0) & (right < 0)
        self._may_dominate = np.zeros((len(self.symbols),) * 2, np.uint8)
        self._may_dominate[parent[unary], left[unary]] = True

    def chart(
        self,
        lattice: Lattice,
        beam: Beam,
        *,
        span_scores: Floats | None = None,
        strength: float = 0.0,
        derivations: bool = False,
    ) -> Chart | None:
        """The chart, or None if no derivation is within the beam.

        Each node of a derivation is weighted by `exp(strength * score)` of its span and symbol.
        """
        steps, potentials = self._pruner.prune(
            lattice.tag_weights, span_scores, beam.floor, strength, beam.threshold
        )
        total = self._forest.build(steps, potentials, lattice.terminals)
        if not 1e-300 < total < math.inf:
            return None
        hypergraph = None
        if derivations:
            hypergraph = Hypergraph(self.grammar, lattice.log_scale, *self._forest.hypergraph())
        return Chart(math.log(total) + lattice.log_scale, *self._forest.posteriors(), hypergraph)

    def best_brackets(self, length: int, spans: Ints, gains: Doubles) -> list[int]:
        """The rows of `spans` that make the tree of highest total gain, children first.

        MWEs stay flat, and brackets stack on one span only as the grammar's unary rules do.
        """
        return best_brackets(length, spans, gains, self.is_mwe.view(np.uint8), self._may_dominate)
