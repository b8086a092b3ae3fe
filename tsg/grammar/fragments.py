"""A grammar: fragments with weights, stored as a graph of shared parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tsg.arrays import Doubles, Floats, Ints
from tsg.errors import DataError, require
from tsg.grammar.pcfg import Pcfg
from tsg.trees.symbols import Symbol, TreeNode, restore
from tsg.trees.tree import Tree

OPEN = -1
"""In place of a part's child: the child is on the frontier, or the rule has none."""

_MOST_LEAVES = 5000
"""More than any training tree has. Parts that share parts could unfold into billions."""


@dataclass(frozen=True)
class Grammar:
    """A tree substitution grammar (Cohn, Goldwater and Blunsom 2009): fragments with weights.

    A *part* is what hangs from a node of a fragment down to the frontier. It is stored as a rule
    with, for each child, an earlier part or `OPEN`, so fragments share the parts that they have in
    common. The first parts are the one-level rules, in the PCFG's order. The fragments are the
    parts of positive weight. The arrays have the shape (parts,).

    >>> from tsg.toy import GRAMMAR as grammar
    >>> part = grammar.right.argmax()
    >>> print(grammar.tree(part), grammar.count[part])
    (S (N ) (VP (V say) (S (N ) (VP )))) 1.0
    >>> inside = grammar.right[part]  # a part that is no fragment
    >>> print(grammar.tree(inside), grammar.weight[inside])
    (VP (V say) (S (N ) (VP ))) 0.0
    """

    pcfg: Pcfg
    rule: Ints
    """The rule at the top of the part."""
    left: Ints
    right: Ints
    """With `left`, the parts of that rule's children."""
    weight: Floats
    """θ(e): the fragment's probability given its root."""
    count: Floats
    """n_e: the fragment's uses in the treebank, as a mean over the samples."""
    share: Floats
    """The share of the samples that use the fragment."""
    hyperparameters: Doubles | None = None
    """Shape (2, symbols): the α_c and s_c in θ. A PCFG has none, and format 1 did not keep them."""

    def __post_init__(self) -> None:
        size, rules = self.rule.size, self.pcfg.rules
        columns = (self.rule, self.left, self.right, self.weight, self.count, self.share)
        require(all(column.shape == (size,) for column in columns), "part shapes")
        require(np.array_equal(self.rule[: len(rules)], np.arange(len(rules))), "one-level parts")
        require(self.rule.min() >= 0 and self.rule.max() < len(rules), "a part has no rule")
        require(self.weight.min() >= 0 and self.weight.max() <= 1, "a weight is no probability")
        require(np.isfinite(self.count).all() and np.isfinite(self.share).all(), "a count is lost")
        if self.hyperparameters is not None:
            require(self.hyperparameters.shape == (2, len(self.pcfg.symbols)), "prior shapes")
            fits = (self.hyperparameters > 0) & (self.hyperparameters < [[np.inf], [1]])
            require(fits.all(), "a hyperparameter is out of range")
        root, parts = self.root, np.arange(size, dtype=np.int32)
        for column, child in enumerate((self.left, self.right), 1):
            require(child.min() >= OPEN and (child < parts).all(), "parts out of order")
            fits = root.take(child) == rules[:, column].take(self.rule)
            require((fits | (child == OPEN)).all(), "a part does not fit its parent")

    @classmethod
    def of_rules(cls, pcfg: Pcfg) -> Grammar:
        """The PCFG itself, as a grammar of one-level fragments."""
        rule = np.arange(len(pcfg.rules), dtype=np.int32)
        child = np.full_like(rule, OPEN)
        weight, count = pcfg.probabilities.astype(np.float32), pcfg.counts.astype(np.float32)
        return cls(pcfg, rule, child, child, weight, count, np.ones_like(count))

    @property
    def root(self) -> Ints:
        """Each part's symbol."""
        return self.pcfg.parent.take(self.rule)

    @cached_property
    def coarse_root(self) -> Ints:
        """The same among the coarse symbols."""
        return self.pcfg.projection.take(self.root)

    def total(self, values: Doubles) -> Doubles:
        """For each part, the sum of `values` (by part) over the part and all those inside it."""
        totals = np.append(values, 0)  # the last entry answers for `OPEN`
        for level in levels(self.left, self.right):
            totals[level] += totals[self.left[level]] + totals[self.right[level]]
        return totals[:-1]

    def tree(
        self, part: int, *, raw: bool = False, fill: Callable[[int], int] | None = None
    ) -> Tree:
        """A part in the treebank's labels or, if `raw`, as the grammar has it.

        `@X` stands for the rest of an X, where a fragment stops or starts in mid-phrase. With
        `fill`, which gives a part for a symbol, each frontier node is expanded in its turn.
        """
        leaves: list[Tree] = []
        brackets: list[TreeNode] = []
        symbols = self.pcfg.symbols
        # Entries are (symbol, part, None) on the way down, and have the start on the way up.
        stack: list[tuple[int, int, int | None]] = [(self.pcfg.parent[self.rule[part]], part, None)]
        while stack:
            require(len(leaves) <= _MOST_LEAVES, "the model is damaged: a fragment is too large")
            index, here, start = stack.pop()
            if fill and here == OPEN:
                here = fill(index)
            symbol = symbols[index]
            name = str(symbol if raw else symbol.coarse)
            if start is not None:
                named = raw or (here == part and symbol.kind == "partial")
                brackets.append(
                    (start, len(leaves), Symbol("phrase", (name,)) if named else symbol)
                )
            elif here == OPEN:
                leaves.append(Tree(name if raw or symbol.kind == "partial" else symbol.labels[0]))
            else:
                _, left, right, terminal = self.pcfg.rules[self.rule[here]].tolist()
                if terminal >= 0:
                    leaves.append(Tree(name, word=self.pcfg.terminals[terminal] or "<any>"))
                    continue
                stack.append((index, here, len(leaves)))
                if right >= 0:
                    stack.append((right, self.right[here], None))
                stack.append((left, self.left[here], None))
        return restore(leaves, brackets)


def levels(left: Ints, right: Ints) -> Iterator[Ints]:
    """The parts by height, lowest first."""
    pending = np.arange(len(left), dtype=np.int32)
    done = np.append(np.zeros(len(left), bool), True)  # the last entry answers for `OPEN`
    for _ in range(_MOST_LEAVES):
        if not pending.size:
            return
        ready = done[left[pending]] & done[right[pending]]
        yield pending[ready]
        done[pending[ready]] = True
        pending = pending[~ready]
    raise DataError("the model is damaged: a fragment is too deep")
