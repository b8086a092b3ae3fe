"""The k best trees of a sentence, each by way of its best derivation.

Thousands of derivations can share a tree, so listing derivations until k trees have appeared would
not do. The search goes up the hypergraph, and each node keeps its k best subtrees.
"""

from __future__ import annotations

import numpy as np

from tsg._kbest import best_trees
from tsg._viterbi import best_through
from tsg.decode.derivations import Derivation, Hypergraph

_FIRST_EDGES = 500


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
    taken = _FIRST_EDGES
    while True:
        used = order[:taken]
        used = used[np.argsort(hypergraph.edges[used, 0], kind="stable")]  # children first
        trees = best_trees(hypergraph.edges, log_weights, hypergraph.tree_nodes, used, count)
        if taken >= len(order) or (len(trees) == count and trees[-1][0] >= promise[order[taken]]):
            return [hypergraph.derivation(edges) for _, edges in trees]
        taken *= 3
