"""The word models of the paper: terminals are word forms, and a rare word is its signature."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import starmap, zip_longest

import numpy as np

from tsg._words import WordBatch
from tsg.arrays import Doubles, Ints
from tsg.grammar.pcfg import ANY_WORD, Pcfg
from tsg.lang.tables import Tables
from tsg.scorers.word_model import Lattice, Lattices, Tagging, WordModel, WordScorer
from tsg.trees.transforms import BinaryTrees
from tsg.words.signatures import signature
from tsg.words.vocabulary import Vocabulary, Word

_TAG_SMOOTHING = 1


class Signatures(WordModel, tag="signatures"):
    """P(word | tag) is as the treebank has it, so the PCFG holds all that there is to learn."""

    @classmethod
    def terminals(
        cls, words: Sequence[Word], lemmas: Sequence[str], kept: Container[str], tables: Tables
    ) -> list[str]:
        return [word.key if word.key in kept else signature(word.key, tables) for word in words]

    def bind(self, pcfg: Pcfg, vocabulary: Vocabulary) -> WordScorer:
        return _SignatureScorer(pcfg, vocabulary.tables)


class SmoothedSignatures(Signatures, tag="smoothed"):
    """A rare word counts both as itself and as its signature, and split tags share their words."""

    @classmethod
    def estimate(
        cls, trees: BinaryTrees, words: Sequence[Word], terminals: Sequence[str]
    ) -> tuple[Pcfg, Ints]:
        keys = [word.key for word in words]
        pcfg, rule = Pcfg.estimate(trees, keys, more_terminals=terminals)

        # Count the rule over each rare word again, with the signature for its terminal.
        ids = {terminal: index for index, terminal in enumerate(pcfg.terminals)}
        rows = pcfg.rules[rule[pcfg.terminal[rule] >= 0]]
        rows[:, 3] = [ids[terminal] for terminal in terminals]
        rows = rows[[key != terminal for key, terminal in zip(keys, terminals, strict=True)]]
        pcfg, moved = pcfg.with_rules(rows, np.ones(len(rows)))

        # Give each split tag a further count, spread over the words of its unsplit tag.
        coarse, _ = pcfg.coarse
        lexical = np.flatnonzero(coarse.terminal >= 0)
        tag, word = np.nonzero(pcfg.projection[:-1, None] == coarse.parent[lexical])
        rows = coarse.rules[lexical[word]]
        rows[:, 0] = tag
        counts = _TAG_SMOOTHING * coarse.probabilities[lexical[word]]
        pcfg, moved_again = pcfg.with_rules(rows, counts)
        return pcfg, moved_again[moved[rule]]


class _SignatureScorer:
    def __init__(self, pcfg: Pcfg, tables: Tables) -> None:
        coarse, _ = pcfg.coarse
        self._tags, self._tables = pcfg.tags, tables
        self._ids = {terminal: index for index, terminal in enumerate(pcfg.terminals)}
        self._word_given_tag = coarse.word_given_tag()
        # A fragment's weight already counts its words, so this cancels the lattice's P(word | tag).
        self.emission: Doubles = 1 / coarse.probabilities

    def terminal(self, word: Word, lemma: str = "") -> int:
        """A word's own terminal, that of its lower case, or its longest known signature."""
        if found := self._ids.get(word.key) or self._ids.get(word.lower):
            return found
        name = signature(word.key, self._tables)
        while name not in self._ids:
            name = name.rpartition(" ")[0]
        return self._ids[name]

    def tag(self, words: WordBatch, allowed: Sequence[Doubles | None] = ()) -> Tagging:
        lattices = Lattices.join(list(starmap(self._read, zip_longest(words.sentences, allowed))))
        tagged = words.with_tags(self._tags, lattices.tag_weights.argmax(axis=1))
        return Tagging(tagged, lattices, sure=np.zeros(len(lattices.terminals), bool))

    def _read(self, words: Sequence[Word], allowed: Doubles | None) -> Lattice:
        terminals = np.full((len(words), 2), -1, np.int32)
        terminals[:, 0] = [self.terminal(word) for word in words]
        mask = 1 if allowed is None else allowed
        has_no_tag = ~(self._word_given_tag[terminals[:, 0]] * mask).any(axis=1)
        terminals[has_no_tag, 0] = ANY_WORD
        weights = self._word_given_tag[terminals[:, 0]] * mask
        scale = weights.max(axis=1, keepdims=True)
        return Lattice(terminals, weights / scale, float(np.log(scale).sum()))
