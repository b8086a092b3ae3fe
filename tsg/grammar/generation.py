"""Drawing trees from a grammar, by filling each frontier node with a random fragment."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from random import Random

import numpy as np

from tsg.errors import DataError, SettingError
from tsg.formats.brackets import MAX_DEPTH
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD
from tsg.trees.tree import Tree

MAX_WORDS = 150
"""A recursive grammar may never stop, so a tree that passes this is dropped and drawn again."""
_MAX_FRAGMENTS = 10 * MAX_WORDS
_MAX_ATTEMPTS = 1000


class _TooLargeError(Exception):
    pass


class Generator:
    """Draws a fragment e for a node labelled c with the probability θ(e) / Σ θ(any rooted in c).

    The rules for `ANY_WORD` are left out, since they only serve to read unknown words.

    >>> from tsg import toy
    >>> print(next(Generator(toy.GRAMMAR, seed=0).trees("VP")))
    (VP (V took) (N place))
    """

    def __init__(self, grammar: Grammar, seed: int) -> None:
        self._grammar, self._random = grammar, Random(seed)
        terminal = grammar.pcfg.terminal[grammar.rule]
        self._words = grammar.total((terminal >= 0).astype(float)).tolist()  # by part
        weight = grammar.weight * (terminal != ANY_WORD)
        parts = np.flatnonzero(weight)
        parts = parts[np.argsort(grammar.root[parts], kind="stable")]
        by_root = np.split(parts, np.flatnonzero(np.diff(grammar.root[parts])) + 1)
        # By symbol: its fragments, and the running total of their weights.
        self._options = [
            (own.tolist(), weight[own].cumsum(dtype=float).tolist()) for own in by_root
        ]
        if len(self._options) != len(grammar.pcfg.symbols):
            raise DataError("the model is damaged: a symbol has no fragment")

    def trees(self, label: str) -> Iterator[Tree]:
        """Endless trees with this label at the top.

        Splits and collapsed chains give a label several symbols. A tree starts from one of them,
        in proportion to the number of fragments that each roots in the treebank.
        """
        pcfg = self._grammar.pcfg
        labels = [() if symbol.kind == "partial" else symbol.labels for symbol in pcfg.symbols]
        starts = [index for index, own in enumerate(labels) if label in own]
        if not starts:
            known = " ".join(sorted({name for own in labels for name in own}))
            raise SettingError(f"the model has no label {label!r}; it has {known}")
        uses = np.bincount(self._grammar.root, self._grammar.count)[starts]
        weights = uses.tolist() if uses.any() else None
        return (self._tree(label, *self._random.choices(starts, weights)) for _ in count())

    def _tree(self, label: str, symbol: int) -> Tree:
        for _ in range(_MAX_ATTEMPTS):
            if tree := self._attempt(symbol):
                return next(node for node in tree.nodes() if node.label == label)
        raise DataError(f"the model gave no {label} of up to {MAX_WORDS} words; try another label")

    def _attempt(self, symbol: int) -> Tree | None:
        """A tree, or None if it came out too long, or too deep to be read back."""
        fragments = words = 0

        def draw(symbol: int) -> int:
            nonlocal fragments, words
            parts, totals = self._options[symbol]
            part: int = self._random.choices(parts, cum_weights=totals)[0]
            fragments, words = fragments + 1, words + self._words[part]
            if words > MAX_WORDS or fragments > _MAX_FRAGMENTS:
                raise _TooLargeError
            return part

        try:
            tree = self._grammar.tree(draw(symbol), fill=draw)
        except _TooLargeError:
            return None
        return tree if _depth(tree) < MAX_DEPTH else None


def _depth(tree: Tree) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in node.children]
    return depth
