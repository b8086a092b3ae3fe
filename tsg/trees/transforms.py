"""From treebank trees to the binary trees that grammars are learned from.

Nodes are split by their context, unary chains are collapsed, and phrases are binarised.
`symbols.restore` undoes all three.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tsg.arrays import Flags, Ints
from tsg.trees.symbols import KINDS, Symbol
from tsg.trees.tree import Tree

LabelChain = tuple[str, ...]


class Ancestry(NamedTuple):
    """A node, and the unsplit labels above it: empty where there is none."""

    node: Tree
    parent: str
    grandparent: str


Split = Callable[[Ancestry], str | None]
"""A split gives a node its mark, or None."""


@dataclass(frozen=True)
class BinaryTrees:
    """Trees in which no node has more than two children, as arrays over all their nodes.

    The nodes are in pre-order, so a left child comes right after its parent. A longer phrase is
    binarised with partial symbols such as `@NP`, which may remember some siblings, as in the
    horizontal Markovisation of Klein and Manning (2003).

    >>> words = Tree("D", word="the"), Tree("A", word="long"), Tree("N", word="talks")
    >>> trees = Transform().apply([Tree("ROOT", (Tree("NP", words),))])
    >>> [str(trees.symbols[symbol]) for symbol in trees.symbol]
    ['ROOT', 'NP', 'D', '@NP', 'A', 'N']
    >>> trees.parent.tolist(), trees.start.tolist(), trees.end.tolist()
    ([-1, 0, 1, 1, 3, 3], [0, 0, 0, 1, 1, 2], [3, 3, 1, 3, 2, 3])
    """

    symbols: tuple[Symbol, ...]
    """They are ordered by kind, and a unary rule's child comes before its parent."""
    symbol: Ints
    """Shape (nodes,): an index into `symbols`."""
    parent: Ints
    """Shape (nodes,): the parent's node, or -1 at a root."""
    start: Ints
    end: Ints
    """Shape (nodes,), like `start`. Together they give the node's span in its sentence."""

    def children(self) -> tuple[Ints, Ints]:
        """Each node's left and right child, or -1. An only child is a left child."""
        left, right = np.full((2, len(self.parent)), -1, np.int32)
        nodes = np.flatnonzero(self.parent >= 0)
        is_left = self.parent[nodes] == nodes - 1
        left[self.parent[nodes[is_left]]] = nodes[is_left]
        right[self.parent[nodes[~is_left]]] = nodes[~is_left]
        return left, right

    def select(self, wanted: Flags) -> BinaryTrees:
        """The trees for which `wanted` is true, with only the symbols that they have."""
        is_kept = wanted[np.cumsum(self.parent < 0) - 1]
        new_node = np.append(np.cumsum(is_kept) - 1, -1).astype(np.int32)  # a root's -1 stays
        used, symbol = np.unique(self.symbol[is_kept], return_inverse=True)
        return BinaryTrees(
            tuple([self.symbols[index] for index in used.tolist()]),
            symbol.astype(np.int32),
            new_node[self.parent[is_kept]],
            self.start[is_kept],
            self.end[is_kept],
        )

    def by_tree(self) -> Iterator[slice]:
        """The nodes of each tree."""
        roots = np.flatnonzero(self.parent < 0).tolist()
        return (slice(*bounds) for bounds in pairwise([*roots, len(self.parent)]))


@dataclass(frozen=True)
class Transform:
    """The choices that decide how trees are split, collapsed and binarised."""

    splits: Sequence[Split] = ()
    parent_count: int = 0
    """Phrases are marked with their parent if the pair is seen this often; 0 marks none."""
    leftward: bool = False
    """Whether the partial symbol is the left child rather than the right."""
    memory: int = 0
    """How many of the siblings last generated a partial symbol remembers."""
    memory_count: int = 1
    """A partial symbol seen less often than this remembers only one sibling."""
    collapse_chains: bool = True
    """If false, unary chains are collapsed only where the grammar would have a cycle."""

    def apply(self, trees: Sequence[Tree]) -> BinaryTrees:
        builder = _Builder(self, trees)
        for tree in trees:
            root = Symbol("root", (tree.label,))
            builder.add_phrase(root, Ancestry(tree, "", ""), -1, 0)
        return builder.finish()


def _unary_chain(node: Tree) -> LabelChain:
    labels = [node.label]
    while len(node.children) == 1 and node.children[0].children:
        node = node.children[0]
        labels.append(node.label)
    return tuple(labels)


def _segment_chains(
    chains: Counter[LabelChain], *, collapse: bool
) -> tuple[dict[LabelChain, list[LabelChain]], list[LabelChain]]:
    """Cut chains into symbols that form no unary cycle, and order those symbols children first."""
    segments: dict[LabelChain, list[LabelChain]] = {
        chain: [chain] if collapse else [(label,) for label in chain] for chain in chains
    }
    while True:
        links: Counter[tuple[LabelChain, LabelChain]] = Counter()
        graph: TopologicalSorter[LabelChain] = TopologicalSorter()
        for chain, segmented in segments.items():
            for upper, lower in pairwise(segmented):
                links[upper, lower] += chains[chain]
                graph.add(upper, lower)
        try:
            return segments, list(graph.static_order())
        except CycleError as cycle:
            rarest = min(pairwise(reversed(cycle.args[1])), key=links.__getitem__)
        for segmented in segments.values():
            for index in reversed(range(len(segmented) - 1)):
                if tuple(segmented[index : index + 2]) == rarest:
                    segmented[index : index + 2] = [rarest[0] + rarest[1]]


class _Builder:
    """Appends the nodes of transformed trees to arrays."""

    def __init__(self, transform: Transform, trees: Sequence[Tree]) -> None:
        self.transform = transform
        chains: Counter[LabelChain] = Counter()
        self.parent_counts: Counter[tuple[str, str]] = Counter()
        for tree in trees:
            for node in tree.nodes():
                for child in node.children:
                    if child.children:
                        self.parent_counts[node.label, child.label] += 1
                        if node is tree or len(node.children) > 1:
                            chains[_unary_chain(child)] += 1
        self.segments, self.order = _segment_chains(chains, collapse=transform.collapse_chains)
        self.ids: dict[Symbol, int] = {}
        self.symbol, self.parent, self.start, self.end = (array("i") for _ in range(4))

    def add_node(self, symbol: Symbol, parent: int, start: int) -> int:
        self.symbol.append(self.ids.setdefault(symbol, len(self.ids)))
        self.parent.append(parent)
        self.start.append(start)
        self.end.append(start + 1)
        return len(self.symbol) - 1

    def marks(self, at: Ancestry) -> tuple[str, ...]:
        return tuple([mark for split in self.transform.splits if (mark := split(at))])

    def add_child(self, at: Ancestry, parent: int, start: int, chain: Sequence[LabelChain]) -> int:
        """Add a node, which may be partway down a segmented chain. Returns its span's end."""
        node = at.node
        marks = self.marks(at)
        if not node.children:
            self.add_node(Symbol("tag", (node.label,), marks), parent, start)
            return start + 1
        if 0 < self.transform.parent_count <= self.parent_counts[at.parent, node.label]:
            marks = (at.parent, *marks)
        labels, *rest = chain or self.segments[_unary_chain(node)]
        for _ in labels[1:]:
            at = Ancestry(at.node.children[0], at.node.label, at.parent)
            marks += self.marks(at)
        return self.add_phrase(Symbol("phrase", labels, marks), at, parent, start, rest)

    def add_phrase(
        self,
        symbol: Symbol,
        at: Ancestry,
        parent: int,
        start: int,
        chain: Sequence[LabelChain] = (),
    ) -> int:
        phrase, leftward = at.node, self.transform.leftward
        spine = [self.add_node(symbol, parent, start)]
        count = len(phrase.children)
        generated = phrase.children[::-1] if leftward else phrase.children

        def extend_spine() -> None:
            done = len(spine)
            memory = [
                child.label for child in generated[max(done - self.transform.memory, 0) : done]
            ]
            partial = Symbol("partial", symbol.labels[-1:], symbol.marks, tuple(memory))
            spine.append(self.add_node(partial, spine[-1], start))

        for _ in range(count - 2 if leftward else 0):
            extend_spine()
        for index, child in enumerate(phrase.children):
            if not leftward and 0 < index < count - 1:
                extend_spine()
            holder = spine[min(count - 1 - index, len(spine) - 1)] if leftward else spine[-1]
            start = self.add_child(Ancestry(child, phrase.label, at.parent), holder, start, chain)
            self.end[holder] = start
        for node in () if leftward else spine:
            self.end[node] = start
        return start

    def finish(self) -> BinaryTrees:
        symbol, parent, start, end = (
            np.array(column, np.int32)
            for column in (self.symbol, self.parent, self.start, self.end)
        )
        backed_off = [
            found
            if count >= self.transform.memory_count
            else found._replace(memory=found.memory[-1:])
            for found, count in zip(self.ids, np.bincount(symbol), strict=True)
        ]
        rank = {labels: index for index, labels in enumerate(self.order)}
        symbols = sorted(
            set(backed_off), key=lambda s: (KINDS.index(s.kind), rank.get(s.labels, -1), s)
        )
        ids = {found: index for index, found in enumerate(symbols)}
        renumbered = np.array([ids[found] for found in backed_off], np.int32)
        return BinaryTrees(tuple(symbols), renumbered[symbol], parent, start, end)
