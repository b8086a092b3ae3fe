"""From a sentence's words to the grammar's terminals and the weights of their tags."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tsg.arrays import Doubles, Floats, Ints
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD, Pcfg
from tsg.lang.language import Language
from tsg.trees.transforms import BinaryTrees

_UNLIKELY_TAG = 1e-3
_EXTRA_COUNT = 2
_ANY_WORD_SHARE = 0.3
_TAG_SMOOTHING = 1


class Lattice(NamedTuple):
    """A sentence as the chart reads it."""

    terminals: Ints
    """By token, the two terminals that it matches; the second may be -1."""
    tag_weights: Doubles
    """By token and coarse tag: P(word | tag), divided by a constant for each token."""
    log_scale: float
    """The log of the product of those constants."""

    def with_any_word(self) -> Lattice:
        """The lattice in which every split of a word's tags can take it."""
        terminals = self.terminals.copy()
        terminals[terminals[:, 0] != ANY_WORD, 1] = ANY_WORD
        return self._replace(terminals=terminals)


def signature(key: str, language: Language) -> str:
    """The terminal for a rare word. Its spaces keep it apart from any word."""
    traits = {
        "capitals": key.isupper() and len(key) > 1,
        "capital": key[0].isupper(),
        "number": not any(map(str.isalpha, key)),
        "digit": any(map(str.isdigit, key)),
        "punctuation": not key.isalnum(),
    }
    names = [name for name, present in traits.items() if present]
    return " ".join([" rare", *names, *language.ending(key.lower()).split()])


def estimate_with_signatures(
    trees: BinaryTrees, keys: Sequence[str], language: Language, *, smooth: bool
) -> tuple[Pcfg, Ints]:
    """The PCFG in which words seen once become signatures, and each node's rule.

    With `smooth`, those words count both as themselves and as signatures, and each split tag gains
    a count that is spread over the words of its unsplit tag.
    """
    counts = Counter(keys)
    terminals = [key if counts[key] > 1 else signature(key, language) for key in keys]
    if not smooth:
        return Pcfg.estimate(trees, terminals)
    pcfg, rule = Pcfg.estimate(trees, keys, more_terminals=terminals)
    ids = {terminal: index for index, terminal in enumerate(pcfg.terminals)}
    rows = pcfg.rules[rule[pcfg.terminal[rule] >= 0]]
    rows[:, 3] = [ids[terminal] for terminal in terminals]
    rows = rows[[counts[key] == 1 for key in keys]]
    pcfg, moved = pcfg.with_rules(rows, np.ones(len(rows)))

    coarse, _ = pcfg.coarse
    lexical = np.flatnonzero(coarse.terminal >= 0)
    tag, word = np.nonzero(pcfg.projection[:-1, None] == coarse.parent[lexical])
    rows = coarse.rules[lexical[word]]
    rows[:, 0] = tag
    pcfg, moved_again = pcfg.with_rules(rows, _TAG_SMOOTHING * coarse.probabilities[lexical[word]])
    return pcfg, moved_again[moved[rule]]


def open_to_any_word(grammar: Grammar) -> Grammar:
    """Move a share of each tag's weight to `ANY_WORD`, whose probability the tagger gives."""
    rules = grammar.pcfg.terminal
    weight = grammar.weight.copy()
    weight[: len(rules)][rules >= 0] *= 1 - _ANY_WORD_SHARE
    weight[: len(rules)][rules == ANY_WORD] = _ANY_WORD_SHARE
    return replace(grammar, weight=weight)


class SignatureLexicon:
    """P(word | tag) as the treebank has it, with signatures for the words that it lacks."""

    def __init__(self, pcfg: Pcfg, language: Language) -> None:
        coarse, _ = pcfg.coarse
        self._language = language
        self._ids = {terminal: index for index, terminal in enumerate(pcfg.terminals)}
        lexical = coarse.terminal >= 0
        self._weights = np.zeros((len(pcfg.terminals), len(pcfg.tags)))
        self._weights[coarse.terminal[lexical], coarse.parent[lexical]] = coarse.probabilities[
            lexical
        ]
        self.emission = 1 / coarse.probabilities
        """By coarse rule. It cancels the tag's weight, leaving a fragment its own."""

    def terminal(self, key: str) -> int:
        """A word's own terminal, that of its lower case, or its longest known signature."""
        if found := self._ids.get(key) or self._ids.get(key.lower()):
            return found
        name = signature(key, self._language)
        while name not in self._ids:
            name = name.rpartition(" ")[0]
        return self._ids[name]

    def lattice(self, keys: Sequence[str], allowed: Doubles | None = None) -> Lattice:
        """`allowed` is 1 for each tag that a token may have, and 0 for the others."""
        terminals = np.full((len(keys), 2), -1, np.int32)
        terminals[:, 0] = [self.terminal(key) for key in keys]
        mask = 1 if allowed is None else allowed
        terminals[~(self._weights[terminals[:, 0]] * mask).any(axis=1), 0] = ANY_WORD
        weights = self._weights[terminals[:, 0]] * mask
        scale = weights.max(axis=1, keepdims=True)
        return Lattice(terminals, weights / scale, float(np.log(scale).sum()))


class TaggerLexicon:
    """P(word | tag) from a tagger by Bayes's rule, so that rare words can stay in fragments.

    Terminals are lemmas. An open tag takes any word, with the weight P(tag | context) / P(tag). A
    fragment that names the lemma has that weight over a smoothed P(lemma | tag), which is what it
    saves by knowing the lemma.
    """

    def __init__(self, pcfg: Pcfg) -> None:
        coarse, _ = pcfg.coarse
        self._ids = {terminal: index for index, terminal in enumerate(pcfg.terminals)}
        totals = np.bincount(coarse.parent, coarse.counts)
        self._prior = totals[: len(pcfg.tags)] / totals[: len(pcfg.tags)].sum()
        self.emission = totals[coarse.parent] / (coarse.counts + _EXTRA_COUNT)
        self.emission[coarse.terminal == ANY_WORD] = 1

    def terminal(self, lemma: str) -> int:
        """A lemma's own terminal, or -1."""
        return self._ids.get(lemma, -1)

    def lattice(self, lemmas: Sequence[str], tag_probabilities: Floats) -> Lattice:
        terminals = np.full((len(lemmas), 2), ANY_WORD, np.int32)
        terminals[:, 1] = list(map(self.terminal, lemmas))
        likely = tag_probabilities > _UNLIKELY_TAG
        return Lattice(terminals, tag_probabilities * likely / self._prior, 0.0)
