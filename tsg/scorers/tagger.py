"""The word model of the preset `best`: terminals are lemmas, and a tagger weighs the tags.

The tagger gives P(tag | context). By Bayes's rule, P(word | tag) is proportional to
P(tag | context) / P(tag), and an open tag takes any word with that weight. Rare words therefore
need no signatures, and can stay in fragments.
"""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from tsg._words import LemmaNumbers, WordBatch
from tsg.arrays import Doubles, Floats
from tsg.errors import require
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import ANY_WORD, Pcfg
from tsg.lang.tables import Tables
from tsg.scorers import templates
from tsg.scorers.linear import Descent, LinearModel, Targets
from tsg.scorers.word_model import (
    Lattices,
    PartlyTagged,
    TaggedSentence,
    Tagging,
    WordModel,
    WordScorer,
)
from tsg.words.vocabulary import Vocabulary, Word

_DESCENT = Descent(least_count=2, epochs=5, rate=0.15)
_UNLIKELY_TAG = 1e-3
"""A tag of lower probability is left out of the chart."""
_SURE_TAG = 0.8
_ANY_WORD_SHARE = 0.3
"""The share of each tag's weight that goes to the words that no fragment names."""
_EXTRA_COUNT = 2
"""Added to a lemma's count under a tag, which keeps a rare lemma's fragments from weighing much."""


class TaggedLemmas(WordModel, tag="tagger"):
    """A softmax over the tags of each token."""

    reads_lemmas: ClassVar[bool] = True

    tags: tuple[str, ...]
    linear: LinearModel
    """It has a column for each of `tags`."""
    sure_above: float = 1.0
    """A tag of higher probability is reported, whichever the chart prefers."""

    @classmethod
    def terminals(
        cls, words: Sequence[Word], lemmas: Sequence[str], kept: Container[str], tables: Tables
    ) -> list[str]:
        return list(lemmas)

    @classmethod
    def complete(cls, grammar: Grammar) -> Grammar:
        terminal = grammar.pcfg.terminal
        weight = grammar.weight.copy()
        of_rules = weight[: len(terminal)]
        of_rules[terminal >= 0] *= 1 - _ANY_WORD_SHARE
        of_rules[terminal == ANY_WORD] = _ANY_WORD_SHARE
        return replace(grammar, weight=weight)

    @classmethod
    def learn(
        cls,
        sentences: Sequence[TaggedSentence],
        tags: tuple[str, ...],
        vocabulary: Vocabulary,
        seed: int,
        partly_tagged: Sequence[PartlyTagged] = (),
    ) -> Self:
        column = {tag: index for index, tag in enumerate(tags)}
        tagged = [PartlyTagged(words, [(tag,) for tag in gold]) for words, gold in sentences]
        targets = []
        for words, allowed in (*tagged, *partly_tagged):
            places = [(i, column[t]) for i, each in enumerate(allowed) for t in each if t in column]
            rows, columns = np.array(places, np.intp).reshape(-1, 2).T.copy()
            targets.append(Targets(vocabulary.attributes(words), rows, columns))

        def slope(scores: Floats, sentence: int) -> Floats:
            return softmax_slope(scores, targets[sentence])

        linear = LinearModel.fit(templates.TAGGER, targets, len(tags), slope, _DESCENT, seed)
        return cls(tags, linear, _SURE_TAG)

    def bind(self, pcfg: Pcfg, vocabulary: Vocabulary) -> WordScorer:
        linear = self.linear
        if pcfg.tags != self.tags:  # a part of a treebank may lack the rarest tags
            columns = [self.tags.index(tag) for tag in pcfg.tags]
            linear = replace(linear, weights=linear.weights.take(columns, axis=1))
        return _TagScorer(linear, pcfg, self.sure_above)

    def check(self, pcfg: Pcfg) -> None:
        require(set(pcfg.tags) <= set(self.tags), "the tagger lacks a tag of the grammar")
        self.linear.check(len(self.tags), over_spans=False)

    def size(self) -> int:
        return self.linear.weights.size


class _TagScorer:
    def __init__(self, linear: LinearModel, pcfg: Pcfg, sure_above: float) -> None:
        self._sure_above = sure_above
        coarse, _ = pcfg.coarse
        self._scorer, self._tags = linear.scorer, pcfg.tags
        self._terminals = LemmaNumbers(pcfg.terminals)
        totals = np.bincount(coarse.parent, coarse.counts)
        self._tag_prior = totals[: len(pcfg.tags)] / totals[: len(pcfg.tags)].sum()
        # A fragment that names a lemma need not pay for it: this is 1 / P(lemma | tag), smoothed.
        self.emission: Doubles = totals[coarse.parent] / (coarse.counts + _EXTRA_COUNT)
        self.emission[coarse.terminal == ANY_WORD] = 1

    def terminal(self, word: Word, lemma: str) -> int:
        return self._terminals.of(lemma)

    def tag(self, words: WordBatch, allowed: Sequence[Doubles | None] = ()) -> Tagging:
        bounds = words.bounds
        starts = bounds.tolist()
        scores = self._scorer.score_tokens(words.attributes(), starts)
        for start, mask in zip(starts, allowed, strict=False):
            if mask is not None:
                scores[start : start + len(mask)][mask == 0] = -math.inf
        tagged = words.with_tags(self._tags, scores.argmax(axis=1))
        # The chart may yet choose another tag, but a token has the lemma of its likeliest one.
        terminals = np.full((len(scores), 2), ANY_WORD, np.int32)
        terminals[:, 1] = self._terminals.of_tokens(tagged)
        probabilities = softmax(scores)
        weights = probabilities * (probabilities > _UNLIKELY_TAG) / self._tag_prior
        lattices = Lattices(terminals, weights, np.zeros(len(bounds) - 1), bounds)
        return Tagging(tagged, lattices, _row_maxima(probabilities) > self._sure_above)


def softmax_slope(scores: Floats, targets: Targets) -> Floats:
    """The gradient of −log P(a token has one of its allowed tags).

    It is P(tag) less P(tag | it is an allowed one). If only one is allowed, that is P(tag) − 1.
    """
    probabilities = softmax(scores)
    allowed = np.zeros_like(probabilities)
    allowed[targets.rows, targets.columns] = probabilities[targets.rows, targets.columns] + 1e-12
    totals = allowed.sum(axis=1, keepdims=True)
    is_known = totals > 0
    probabilities -= allowed / np.where(is_known, totals, 1)
    probabilities *= is_known
    return probabilities


def softmax(scores: Floats) -> Floats:
    """Turn each row of scores into probabilities, in place."""
    scores -= _row_maxima(scores)[:, None]
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def _row_maxima(values: Floats) -> Floats:
    """On short rows, this is several times as quick as `max`."""
    maxima: Floats = values[np.arange(len(values)), values.argmax(axis=1)]
    return maxima
