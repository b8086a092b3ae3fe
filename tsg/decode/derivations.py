"""A sentence's derivations: the best one, and the one that is nearest to a given tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsg._viterbi import read_derivation, viterbi
from tsg.arrays import Doubles, Ints
from tsg.grammar.fragments import Grammar
from tsg.trees.symbols import TreeNode
from tsg.trees.tree import is_mwe

HIDDEN = -1
"""In place of a tree node's number, for a node of the hypergraph that no tree shows."""

_MWE_REWARD = 1000
"""Agreeing with a tree on one MWE is worth as much as agreeing on so many other nodes."""


class Derivation(NamedTuple):
    """A way to build a sentence's tree by putting fragments into each other's frontier nodes."""

    log_probability: float
    spans: list[tuple[int, int, int]]
    """The nodes as (start, end, coarse symbol), from left to right and children first."""
    fragments: list[tuple[int, int, int]]
    """The fragments as (start, end, part), in the order of a leftmost derivation."""


class Viterbi(NamedTuple):
    weights: Doubles
    """Shape (nodes,): the weight of each node's best derivation."""
    edges: list[int]
    """The edges of the root's best derivation, in pre-order."""


@dataclass(frozen=True)
class Hypergraph:
    """All the derivations of a sentence, with what they share stored once (Huang and Chiang 2005).

    A node is a *state* over a span. A state is either a part of the grammar, or an *open symbol*,
    which stands for any fragment with that root. An edge makes a part from its children, or makes
    an open symbol from a whole fragment. A derivation picks one edge into the root, and then one
    into each child of a picked edge. Its weight is the product of those edges' weights.

    >>> from tsg import toy
    >>> from tsg.decode.decoder import Beam
    >>> chart = toy.DECODER.chart(toy.lattice("talks took place"), Beam(), derivations=True)
    >>> for start, end, part in chart.hypergraph.best_derivation().fragments:
    ...     print(start, end, toy.GRAMMAR.tree(part))
    0 3 (ROOT (S ))
    0 3 (S (N ) (VP ))
    0 1 (N talks)
    1 3 (VP (V took) (N place))
    """

    grammar: Grammar
    log_scale: float
    """What to add to a derivation's log weight to get its log probability."""
    nodes: Ints
    """Shape (nodes, 3): (state, start, end). Node 0 is an absent child, and the last is the root.

    The states below the number of parts are those parts, and the open symbols follow.
    """
    edges: Ints
    """Shape (edges, 3): the nodes (head, left, right). An edge follows those into its children."""
    weights: Doubles
    """Shape (edges,)."""

    @cached_property
    def best(self) -> Viterbi:
        return Viterbi(*viterbi(self.edges, self.weights, np.zeros(len(self.nodes), np.int32)))

    def best_derivation(self) -> Derivation:
        return self.derivation(self.best.edges)

    def nearest_derivation(self, tree: Sequence[TreeNode]) -> Derivation:
        """The best of the derivations that agree most with a tree: on MWEs, then on other nodes.

        A derivation is rewarded for each node that the tree has, and loses as much for any other.
        """
        symbols = self.grammar.pcfg.coarse[0].symbols
        worth = np.array([_MWE_REWARD if any(map(is_mwe, one.labels)) else 1 for one in symbols])
        wanted = [(*span, symbols.index(symbol)) for *span, symbol in tree if symbol in symbols]
        agrees = np.isin(self.tree_nodes, self._number(*np.array(wanted).T))
        rewards = np.where(agrees, 1, -1) * worth[self._coarse_symbols(self.nodes[:, 0])]
        rewards[self.tree_nodes == HIDDEN] = 0
        _, edges = viterbi(self.edges, self.weights, rewards.astype(np.int32))
        return self.derivation(edges)

    def derivation(self, edges: list[int]) -> Derivation:
        """The derivation that has these edges, which are in pre-order."""
        arrays = self.nodes, self.edges, self.weights, self.grammar.coarse_root
        log_weight, spans, fragments = read_derivation(*arrays, edges)
        return Derivation(self.log_scale + log_weight, spans, fragments)

    @cached_property
    def tree_nodes(self) -> NDArray[np.int64]:
        """Shape (nodes,): a number for the (start, end, coarse symbol) that a node gives a tree.

        Only the parts of tags and phrases give one. Any other node has `HIDDEN`.
        """
        state, start, end = self.nodes.T
        symbols, symbol = self.grammar.pcfg.coarse[0].symbols, self._coarse_symbols(state)
        shown = np.array([one.kind in ("tag", "phrase") for one in symbols])
        is_shown = (state < len(self.grammar.rule)) & shown[symbol]
        return np.where(is_shown, self._number(start, end, symbol), HIDDEN)

    def _coarse_symbols(self, states: Ints) -> Ints:
        """The coarse symbol at the top of each state. It means nothing for an open symbol."""
        return self.grammar.coarse_root.take(states, mode="clip")

    def _number(self, start: Ints, end: Ints, symbol: Ints) -> NDArray[np.int64]:
        _, _, length = self.nodes[-1]
        shape = length, length + 1, len(self.grammar.pcfg.coarse[0].symbols)
        return np.ravel_multi_index((start, end, symbol), shape)
