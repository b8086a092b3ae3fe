"""The probability of a tree or of a sentence, summed over its derivations.

The forest does both sums. For a sentence it is given the steps that the coarse pass finds likely,
as in parsing. For a tree it is given the steps of that tree alone.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count, product

import numpy as np

from tsg.arrays import Ints
from tsg.decode.compiled import compile_forest, compile_pruner, pruner_rules
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD
from tsg.trees.symbols import Symbol
from tsg.trees.transforms import Transform
from tsg.trees.tree import Tree

_SYMBOL = 2
"""The column of a step that has its symbol. cext/cells.pxd lists them all."""
_Item = tuple[int, int]
"""An item's number, and its coarse symbol."""
_NO_CHILD: list[_Item] = [(0, -1)]


class Likelihood:
    """A grammar as a distribution over trees, whose words are its V terminals.

    A tag's rule for `ANY_WORD` gives each terminal an equal share, so no tag rules a word out:

        P(terminal | tag) = θ(tag → terminal) + θ(tag → ANY_WORD) / V

    As a word, `ANY_WORD` stands for all those that the grammar lacks, and gets that share alone.

    >>> from tsg import toy
    >>> likelihood = Likelihood(toy.GRAMMAR)
    >>> terminals = [toy.PCFG.terminals.index(word) for word in toy.TREES[0].words()]
    >>> round(math.exp(likelihood.of_tree(toy.TREES[0], terminals)), 4)
    0.0864
    """

    def __init__(self, grammar: Grammar, *, leftward: bool = False) -> None:
        """`leftward` says how the grammar's treebank was binarised."""
        coarse, _ = grammar.pcfg.coarse
        self._binarisation = Transform(leftward=leftward, collapse_chains=True)
        self._symbols = {symbol: index for index, symbol in enumerate(coarse.symbols)}
        rules = pruner_rules(coarse)
        self._rules = {tuple(row): n for n, row in enumerate(coarse.rules[rules, :3].tolist())}

        emission = np.where(coarse.terminal == ANY_WORD, 1 / len(coarse.terminals), 1)
        self._pruner, self._forest = compile_pruner(coarse), compile_forest(grammar, emission)
        # By terminal and tag, in the coarse PCFG.
        self._word_given_tag = coarse.word_given_tag()
        self._word_given_tag[ANY_WORD] /= len(coarse.terminals)
        self._word_given_tag[ANY_WORD + 1 :] += self._word_given_tag[ANY_WORD]

    def of_tree(self, tree: Tree, terminals: Sequence[int]) -> float:
        """log P(tree), over every choice of splits and of cuts. It is −∞ if there is none."""
        return self._log_total(np.array(list(self._steps(tree)), np.int32), terminals)

    def of_sentence(self, terminals: Sequence[int], pruning: float) -> float:
        """log P(sentence), over the trees whose steps have a coarse posterior above `pruning`."""
        weights = self._word_given_tag[terminals]
        weights /= weights.max(axis=1, keepdims=True)  # which keeps the coarse pass within range
        bounds = np.array([0, len(terminals)], np.int32)
        steps, _, _ = self._pruner.prune(weights, bounds, None, -math.inf, 0, pruning)
        return self._log_total(steps, terminals)

    def _log_total(self, steps: Ints, terminals: Sequence[int]) -> float:
        if not len(steps) or steps[-1, _SYMBOL] != len(self._symbols) - 1:  # short of the root
            return -math.inf
        matches = [(ANY_WORD, -1 if terminal == ANY_WORD else terminal) for terminal in terminals]
        return self._forest.log_total(steps, np.array(matches, np.int32))

    def _steps(self, tree: Tree) -> Iterator[tuple[int, ...]]:
        """The steps that build a tree, children first.

        A chain of phrases with one child each is one node here. The grammar may have collapsed any
        stretches of it, so each label of the chain may start an item, which runs to any later one.
        """
        nodes = self._binarisation.apply([tree])
        left, right = (column.tolist() for column in nodes.children())
        spans = list(zip(nodes.start.tolist(), nodes.end.tolist(), strict=True))
        numbers = count(1)
        items: dict[int, list[_Item]] = {-1: _NO_CHILD}  # by node: the items that can top it
        for node, index in reversed(list(enumerate(nodes.symbol.tolist()))):
            kind, labels, _, _ = nodes.symbols[index]
            # By place in the chain: the pairs of items that can be the children of what ends there.
            below = {len(labels): list(product(items[left[node]], items[right[node]]))}
            for top in reversed(range(len(labels))):
                items[node] = []
                for bottom, pairs in below.items():
                    symbol = self._symbols.get(Symbol(kind, labels[top:bottom]))
                    if symbol is not None and (ways := self._ways(symbol, kind, pairs)):
                        head = next(numbers)
                        items[node].append((head, symbol))
                        for rule, one, other in ways:
                            yield *spans[node], symbol, rule, head, one, other
                below[top] = list(product(items[node], _NO_CHILD))

    def _ways(
        self, symbol: int, kind: str, pairs: list[tuple[_Item, _Item]]
    ) -> list[tuple[int, int, int]]:
        """The rule and the two items, for each pair of children that a symbol can have."""
        if kind == "tag":
            return [(-1, 0, 0)]
        return [
            (self._rules[rule], left, right)
            for (left, left_symbol), (right, right_symbol) in pairs
            if (rule := (symbol, left_symbol, right_symbol)) in self._rules
        ]
