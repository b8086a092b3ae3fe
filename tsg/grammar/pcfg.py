"""The binary PCFG that is the base of every grammar."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tsg.arrays import Doubles, Ints
from tsg.errors import require
from tsg.trees.symbols import KINDS, Symbol
from tsg.trees.transforms import BinaryTrees
from tsg.trees.tree import is_label

ANY_WORD = 0
"""The terminal that every tag can yield. Its name is the empty string."""

MAX_COARSE_SYMBOLS = 5000
"""The chart has a table of all their pairs."""

_ANY_WORD_COUNT = 1e-3


@dataclass(frozen=True)
class Pcfg:
    """A probabilistic context-free grammar, read off a treebank as in Charniak (1996).

    A rule gives a phrase one or two children, or it is *lexical* and gives a tag a terminal.

        pMLE(rule) = count(rule) / count(all rules with the same parent)

    Every tag also has a rule for `ANY_WORD`, with a tiny count.

    >>> from tsg import toy
    >>> pcfg, rule = Pcfg.estimate(toy.BINARY, [w for tree in toy.TREES for w in tree.words()])
    >>> verb_phrase = rule[3]  # the rule of the fourth node
    >>> parent, left, right, _ = pcfg.rules[verb_phrase]
    >>> print(pcfg.symbols[parent], "→", pcfg.symbols[left], pcfg.symbols[right])
    VP → V N
    >>> float(pcfg.probabilities[verb_phrase])
    0.75
    """

    symbols: tuple[Symbol, ...]
    """They are ordered as in `BinaryTrees`, with the tags first and the root last."""
    terminals: tuple[str, ...]
    rules: Ints
    """Shape (rules, 4): sorted rows (parent, left, right, terminal), with -1 for what is absent."""
    counts: Doubles
    """Shape (rules,)."""

    def __post_init__(self) -> None:
        kinds = [KINDS.index(symbol.kind) for symbol in self.symbols]
        require(kinds == sorted(kinds) and kinds[:1] == [0], "symbols are out of order")
        require(kinds.count(KINDS.index("root")) == 1, "there is not one root symbol")
        require(all(symbol.labels for symbol in self.symbols), "a symbol has no label")
        require(all(len(s.labels) == 1 for s in self.symbols if s.kind == "tag"), "tag labels")
        labels = {label for symbol in self.symbols for label in symbol.labels}
        require(all(map(is_label, labels)), "a label is empty, or holds a space or a parenthesis")
        many = f"over {MAX_COARSE_SYMBOLS:,} distinct labels; use a smaller set of tags and phrases"
        require(self.projection.max() < MAX_COARSE_SYMBOLS, many)
        require(self.terminals[:1] == ("",), "no terminal stands for any word")
        require(self.counts.ndim == 1 and self.rules.shape == (len(self.counts), 4), "rule shapes")
        require(((self.counts > 1e-30) & (self.counts < 1e15)).all(), "a rule has no count")
        limits = [len(self.symbols), *[len(self.symbols) - 1] * 2, len(self.terminals)]
        require(((self.rules >= [0, -1, -1, -1]) & (self.rules < limits)).all(), "rule ranges")
        parent, left, right, terminal = self.rules.T
        require(np.bincount(parent, minlength=len(kinds)).all(), "a symbol has no rule")
        require((np.diff(parent) >= 0).all(), "rules are out of order")
        lexical = parent < kinds.count(0)
        require(((terminal >= 0) == lexical).all() and ((left < 0) == lexical).all(), "tag rules")
        require((right[lexical] < 0).all(), "a tag has a child")
        open_tags = set(parent[terminal == ANY_WORD].tolist())
        require(len(open_tags) == kinds.count(0), "a tag can't take any word")
        unary = ~lexical & (right < 0)
        require(
            (self.projection[left[unary]] < self.projection[parent[unary]]).all(), "unary cycle"
        )

    @classmethod
    def estimate(
        cls, trees: BinaryTrees, words: Sequence[str], more_terminals: Sequence[str] = ()
    ) -> tuple[Pcfg, Ints]:
        """The rules of trees whose tags stand over `words`, and the rule of each node."""
        terminals = ("", *sorted({*words, *more_terminals}))
        ids = {terminal: index for index, terminal in enumerate(terminals)}
        left, right = trees.children()
        symbol = np.append(trees.symbol, np.int32(-1))
        rows = np.column_stack([trees.symbol, symbol[left], symbol[right], np.full_like(left, -1)])
        rows[left < 0, 3] = [ids[word] for word in words]
        tags = [(tag, -1, -1, ANY_WORD) for tag, s in enumerate(trees.symbols) if s.kind == "tag"]
        counts = np.append(np.ones(len(rows)), np.full(len(tags), _ANY_WORD_COUNT))
        rules, counts, rule = merge_rules(np.vstack([rows, tags]), counts)
        return cls(trees.symbols, terminals, rules, counts), rule[: len(rows)]

    @property
    def parent(self) -> Ints:
        return self.rules[:, 0]

    @property
    def terminal(self) -> Ints:
        return self.rules[:, 3]

    @cached_property
    def probabilities(self) -> Doubles:
        """pMLE of each rule."""
        return self.counts / np.bincount(self.parent, self.counts)[self.parent]

    def log_factors(self, *, word_penalty: bool) -> Doubles:
        """Each rule's log factor in P0. The penalty p(word) is the word's share of all tokens."""
        log_rule: Doubles = np.log(self.probabilities)
        if word_penalty:
            lexical = self.terminal >= 0
            words = self.terminal[lexical]
            unigrams = np.bincount(words, self.counts[lexical])
            log_rule[lexical] += np.log(unigrams[words] / unigrams.sum())
        return log_rule

    def word_given_tag(self) -> Doubles:
        """pMLE of the lexical rules, in a new table by terminal and by the symbol of the tag."""
        lexical = self.terminal >= 0
        terminal, tag = self.terminal[lexical], self.parent[lexical]
        table = np.zeros((len(self.terminals), tag.max() + 1))
        table[terminal, tag] = self.probabilities[lexical]
        return table

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """The treebank's tags, in the order of the coarse symbols."""
        return tuple(dict.fromkeys(s.labels[0] for s in self.symbols if s.kind == "tag"))

    @cached_property
    def projection(self) -> Ints:
        """Each symbol's index among the coarse symbols. One more entry maps -1 to itself."""
        ids: dict[Symbol, int] = {}
        coarse = [ids.setdefault(symbol.coarse, len(ids)) for symbol in self.symbols]
        return np.array([*coarse, -1], np.int32)

    @cached_property
    def coarse(self) -> tuple[Pcfg, Ints]:
        """The PCFG without splits, and the rule that each of these rules becomes."""
        symbols = tuple(dict.fromkeys(symbol.coarse for symbol in self.symbols))
        rows = np.column_stack([self.projection[self.rules[:, :3]], self.terminal])
        rules, counts, rule = merge_rules(rows, self.counts)
        return Pcfg(symbols, self.terminals, rules, counts), rule

    def with_rules(self, rows: Ints, counts: Doubles) -> tuple[Pcfg, Ints]:
        """The PCFG with more counts added, and where each of its present rules goes."""
        rules, counts, rule = merge_rules(
            np.vstack([self.rules, rows]), np.append(self.counts, counts)
        )
        return replace(self, rules=rules, counts=counts), rule[: len(self.rules)]


def merge_rules(rows: Ints, counts: Doubles) -> tuple[Ints, Doubles, Ints]:
    """The distinct rows in order, their summed counts, and the index of each given row."""
    codes = np.ravel_multi_index(tuple(rows.T + 1), rows.max(axis=0) + 2)
    _, first, index = np.unique(codes, return_index=True, return_inverse=True)
    return (
        rows[first].astype(np.int32),
        np.bincount(index, counts).astype(float),
        index.astype(np.int32),
    )
