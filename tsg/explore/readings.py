"""Derivations that differ in their trees, and the derivation nearest to a given tree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles, Ints
from tsg.decode.derivations import Derivation, Hypergraph
from tsg.trees.symbols import Symbol
from tsg.trees.tree import is_mwe

Node = tuple[int, int, Symbol]

_AGREEMENT = 1e4
"""What agreeing on one node is worth, in log probability: more than any derivation could offer."""
_MWE_AGREEMENT = 1e3 * _AGREEMENT
_FIRST_EDGES = 2000

_Indices = NDArray[np.int64]
# (score, the tree's fingerprint, edge, left item, right item)
_Item = tuple[float, int, int, Any, Any]


def distinct_derivations(forest: Hypergraph, count: int) -> list[Derivation]:
    """The best derivation of each of the `count` best trees."""
    return _search(forest, count, np.zeros(len(forest.nodes)))


def nearest_derivation(forest: Hypergraph, tree: Sequence[Node]) -> Derivation:
    """The best of the derivations that agree most with a tree: on MWEs, then on other nodes."""
    symbols = forest.grammar.pcfg.coarse[0].symbols
    worth = [_MWE_AGREEMENT if any(map(is_mwe, one.labels)) else _AGREEMENT for one in symbols]
    wanted = [(*span, symbols.index(symbol)) for *span, symbol in tree if symbol in symbols]
    codes = _tree_nodes(forest)
    agrees = np.isin(codes, np.ravel_multi_index(np.array(wanted).T, _shape(forest)))
    rewards = np.array(worth)[codes % len(symbols)] * np.where(agrees, 1, -1) * (codes >= 0)
    return _search(forest, 1, rewards)[0]


def _shape(forest: Hypergraph) -> tuple[int, int, int]:
    length = int(forest.nodes[-1, 2])
    return length, length + 1, len(forest.grammar.pcfg.coarse[0].symbols)


def _tree_nodes(forest: Hypergraph) -> _Indices:
    """By node, one number for its (start, end, coarse symbol), or -1 if no tree shows it."""
    grammar, (state, start, end) = forest.grammar, forest.nodes.T
    shown = np.array([one.kind in ("tag", "phrase") for one in grammar.pcfg.coarse[0].symbols])
    symbol = grammar.pcfg.projection[grammar.root.take(state, mode="clip")]
    is_shown = (state < len(grammar.rule)) & (start < end) & shown[symbol]
    return np.where(is_shown, np.ravel_multi_index((start, end, symbol), _shape(forest)), -1)


def _search(forest: Hypergraph, count: int, rewards: Doubles) -> list[Derivation]:
    """Exact, but it looks at the most promising edges only, until the rest can't matter."""
    with np.errstate(divide="ignore"):
        scores = np.log(forest.weights) + rewards[forest.edges[:, 0]]
    promise = _best_through(forest, scores)
    order = np.argsort(-promise)[: np.count_nonzero(promise > -np.inf)]
    size = _FIRST_EDGES
    while True:
        items = _best_items(forest, scores, order[:size], count)
        if size >= len(order) or (len(items) == count and items[-1][0] >= promise[order[size]]):
            return [_unfold(forest, item) for item in items]
        size *= 3


def _best_through(forest: Hypergraph, scores: Doubles) -> Doubles:
    """For each edge, the score of the best derivation that has it."""
    lengths = (forest.nodes[:, 2] - forest.nodes[:, 1])[forest.edges[:, 0]]
    order = np.argsort(lengths, kind="stable")
    levels = [
        (forest.edges[level].T, scores[level])
        for level in np.split(order, np.cumsum(np.bincount(lengths))[:-1])
    ]
    inside, outside = np.full((2, len(forest.nodes)), -np.inf)
    inside[0] = outside[-1] = 0

    def improve(table: Doubles, nodes: Ints, values: Doubles) -> bool:
        better = values > table[nodes]
        np.maximum.at(table, nodes[better], values[better])
        return bool(better.any())

    # Unary edges stay within a length, so each length is repeated until it is stable.
    for (head, left, right), score in levels:
        while improve(inside, head, score + inside[left] + inside[right]):
            pass
    for (head, left, right), score in reversed(levels):
        while improve(outside, left, outside[head] + score + inside[right]):
            pass
        improve(outside, right, outside[head] + score + inside[left])
    head, left, right = forest.edges.T
    through: Doubles = outside[head] + scores + inside[left] + inside[right]
    return through


def _best_items(forest: Hypergraph, scores: Doubles, edges: _Indices, count: int) -> list[_Item]:
    """Thousands of derivations can share a tree, so a node keeps only its best for each subtree."""
    # A subtree's fingerprint is the sum of a random number for each of its nodes.
    numbers = defaultdict(partial(Random(0).getrandbits, 64), {-1: 0})
    codes = _tree_nodes(forest)
    edges = edges[np.argsort(forest.edges[edges, 0], kind="stable")]
    rows = zip(*forest.edges[edges].T.tolist(), edges.tolist(), scores[edges].tolist(), strict=True)
    items: defaultdict[int, list[_Item]] = defaultdict(list, {0: [(0.0, 0, -1, None, None)]})
    for head, incoming in groupby(rows, itemgetter(0)):
        own = numbers[codes[head]]
        options = [
            (score + one[0] + other[0], own + one[1] + other[1], edge, one, other)
            for _, left, right, edge, score in incoming
            for rank, one in enumerate(items[left], 1)
            # Any later pair has `count` better ones, each with its own tree.
            for other in items[right][: count // rank]
        ]
        best: dict[int, _Item] = {}
        for option in sorted(options, key=itemgetter(0), reverse=True):
            best.setdefault(option[1], option)
        items[head] = list(best.values())[:count]
    return items[len(forest.nodes) - 1]


def _unfold(forest: Hypergraph, item: _Item) -> Derivation:
    """An item's derivation, which is the first of a forest whose best edges are the item's."""
    edges, pending = [], [item]
    while pending:
        _, _, edge, *children = pending.pop()
        if edge >= 0:
            edges.append(edge)
            pending += children
    best_edge = forest.best_edge.copy()
    best_edge[forest.edges[edges, 0]] = edges
    derivation = next(replace(forest, best_edge=best_edge).derivations())
    log_probability = forest.log_scale + float(np.log(forest.weights[edges]).sum())
    return derivation._replace(log_probability=log_probability)
