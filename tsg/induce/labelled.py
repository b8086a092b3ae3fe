"""Any labelled trees as arrays, with no transform: a node is a site, and a label is a symbol."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tsg.arrays import Doubles, Flags, Ints
from tsg.errors import DataError
from tsg.trees.tree import Tree


@dataclass(frozen=True)
class LabelledTrees:
    """The nodes of some trees in pre-order. Each array has the shape (nodes,).

    A node's *rule* is its label with its word, or with the labels of its children, or alone.
    """

    nodes: list[Tree]
    labels: dict[str, int]
    """Each label's number."""
    symbol: Ints
    parent: Ints
    """It is -1 at a root."""
    position: Ints
    """The number of the node's siblings to its left."""
    end: Ints
    """The first node after all those below this one."""
    rule: Ints
    log_rule: Doubles
    """log pMLE of the node's rule."""

    @classmethod
    def encode(cls, trees: Iterable[Tree]) -> LabelledTrees:
        nodes: list[Tree] = []
        labels: dict[str, int] = {}
        rules: dict[tuple[str | None, ...], int] = {}
        rows = []
        for number, tree in enumerate(trees, 1):
            pending = [(tree, -1, 0)]  # a stack, since a tree may be too deep for recursion
            while pending:
                node, parent, position = pending.pop()
                _check(node, number)
                rule = node.label, node.word, *[child.label for child in node.children]
                symbol = labels.setdefault(node.label, len(labels))
                rows.append((symbol, parent, position, rules.setdefault(rule, len(rules))))
                below = [(child, len(nodes), place) for place, child in enumerate(node.children)]
                pending += reversed(below)
                nodes.append(node)
        if not any(node.children for node in nodes):
            raise DataError("there is nothing to cut; give some trees whose roots have children")
        symbols, parents, positions, rule_of = np.array(rows, np.int32).T.copy()
        log_rule = np.log(np.bincount(rule_of)[rule_of] / np.bincount(symbols)[symbols])
        return cls(nodes, labels, symbols, parents, positions, _ends(parents), rule_of, log_rule)

    def bare_labels(self) -> set[str]:
        """Those that never have a word or a child."""
        return set(self.labels) - {node.label for node in self.nodes if node.children or node.word}

    def members(self, root: int, cuts: Flags) -> list[int]:
        """The nodes of the fragment that hangs from `root`, frontier included, in pre-order."""
        found, node = [root], root + 1
        while node < self.end[root]:
            found.append(node)
            node = int(self.end[node]) if cuts[node] else node + 1
        return found

    def fragment(self, root: int, cuts: Flags) -> Tree:
        """A frontier node has neither children nor a word, so a childless node gets the word ''."""
        built: list[Tree] = []
        for node in reversed(self.members(root, cuts)):
            whole = self.nodes[node]
            if cuts[node] and node != root:
                built.append(Tree(whole.label))
            elif whole.children:
                built.append(Tree(whole.label, tuple([built.pop() for _ in whole.children])))
            else:
                built.append(Tree(whole.label, word=whole.word or ""))
        return built.pop()


def _check(node: Tree, number: int) -> None:
    if not isinstance(node, Tree) or not all(isinstance(child, Tree) for child in node.children):
        raise DataError(
            f"tree {number} has a node that is no tsg.Tree; a leaf is Tree(tag, word=…)"
        )
    if node.children and node.word is not None:
        raise DataError(f"tree {number}: {node.label} has both a word and children; drop either")


def _ends(parent: Ints) -> Ints:
    ends = list(range(1, len(parent) + 1))
    for node, above in reversed(list(enumerate(parent.tolist()))):
        if above >= 0:
            ends[above] = max(ends[above], ends[node])
    return np.array(ends, np.int32)
