"""The k best trees of a sentence, each by way of its best derivation.

Thousands of derivations can share a tree, so listing derivations until k trees have appeared would
not do. The search goes up the hypergraph, and each node keeps its k best subtrees.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsg._viterbi import best_through
from tsg.arrays import Doubles
from tsg.decode.derivations import HIDDEN, Derivation, Hypergraph

_FIRST_EDGES = 500

_Subtree = tuple[float, int, int, Any, Any]
"""(log weight, hash, edge, left subtree, right subtree) of the best derivation of a subtree.

It is a bare tuple because the search makes very many of them.
"""
_ABSENT: _Subtree = (0.0, 0, -1, None, None)
_log_weight = itemgetter(0)


def distinct_derivations(hypergraph: Hypergraph, count: int) -> list[Derivation]:
    """The best derivation of each of the `count` best trees, best first.

    An edge's *promise* is the log weight of the best derivation that has it. The search uses the
    most promising edges only, and takes in more until none of the others could change its answer.

    >>> from tsg import toy
    >>> from tsg.decode.decoder import Beam
    >>> chart = toy.DECODER.chart(toy.lattice("talks took place"), Beam(), derivations=True)
    >>> len(distinct_derivations(chart.hypergraph, 5))  # both derivations have the same tree
    1
    """
    with np.errstate(divide="ignore"):
        log_weights, log_best = np.log(hypergraph.weights), np.log(hypergraph.best.weights)
    promise = best_through(hypergraph.edges, log_weights, log_best)
    order = np.argsort(-promise)[: np.count_nonzero(promise > -np.inf)]
    used = _FIRST_EDGES
    while True:
        trees = _best_trees(hypergraph, log_weights, order[:used], count)
        if used >= len(order) or (
            len(trees) == count and _log_weight(trees[-1]) >= promise[order[used]]
        ):
            return [hypergraph.derivation(list(_edges(tree))) for tree in trees]
        used *= 3


def _best_trees(
    hypergraph: Hypergraph, log_weights: Doubles, edges: NDArray[np.int64], count: int
) -> list[_Subtree]:
    """The best `count` trees that can be derived with these edges alone."""
    # A subtree's hash is the sum of a random number for each of its nodes.
    node_hashes = defaultdict(partial(Random(0).getrandbits, 64), {HIDDEN: 0})
    edges = edges[np.argsort(hypergraph.edges[edges, 0], kind="stable")]  # by head, children first
    columns = *hypergraph.edges[edges].T.tolist(), edges.tolist(), log_weights[edges].tolist()
    subtrees: defaultdict[int, list[_Subtree]] = defaultdict(list, {0: [_ABSENT]})
    for head, incoming in groupby(zip(*columns, strict=True), itemgetter(0)):
        own_hash = node_hashes[hypergraph.tree_nodes[head]]
        options = [
            (log_weight + one[0] + other[0], own_hash + one[1] + other[1], edge, one, other)
            for _, left, right, edge, log_weight in incoming
            for rank, one in enumerate(subtrees[left], 1)
            # A pair whose ranks multiply to more than `count` has that many better pairs.
            for other in subtrees[right][: count // rank]
        ]
        best_by_hash: dict[int, _Subtree] = {}
        for option in sorted(options, key=_log_weight, reverse=True):
            best_by_hash.setdefault(option[1], option)
        subtrees[head] = list(best_by_hash.values())[:count]
    return subtrees[len(hypergraph.nodes) - 1]


def _edges(tree: _Subtree) -> Iterator[int]:
    """The edges of a tree's derivation, in pre-order."""
    pending = [tree]
    while pending:
        subtree = pending.pop()
        if subtree is not _ABSENT:
            _, _, edge, left, right = subtree
            yield edge
            pending += right, left
