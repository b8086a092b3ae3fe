"""The best trees of a sentence, in the treebank's labels and the user's own tokens."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tsg.decode.derivations import Derivation, Hypergraph
from tsg.decode.kbest import distinct_derivations
from tsg.mwe.analysis import Analysis
from tsg.trees.sentence import ScoredTree
from tsg.trees.symbols import restore
from tsg.trees.tree import Tree

MAX_KBEST = 100


def best_trees(pieces: Sequence[Analysis], tokens: Sequence[str], count: int) -> list[ScoredTree]:
    """Up to `count` distinct trees, best first. A sentence that was not parsed whole has none."""
    chart = pieces[0].chart if len(pieces) == 1 else None
    if chart is None or chart.hypergraph is None:
        return []
    return [
        ScoredTree(
            derived_tree(derivation, chart.hypergraph, tokens),
            derivation.log_probability,
            min(math.exp(derivation.log_probability - chart.log_probability), 1),
        )
        for derivation in distinct_derivations(chart.hypergraph, count)
    ]


def derived_tree(derivation: Derivation, hypergraph: Hypergraph, tokens: Sequence[str]) -> Tree:
    symbols = hypergraph.grammar.pcfg.coarse[0].symbols
    nodes = [(start, end, symbols[index]) for start, end, index in derivation.spans]
    tags = [symbol.labels[0] for _, _, symbol in nodes if symbol.kind == "tag"]
    leaves = [Tree(tag, (), token) for tag, token in zip(tags, tokens, strict=True)]
    return restore(leaves, nodes)
