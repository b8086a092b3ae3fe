"""Stage 2: encode the treebank, once, as the arrays that every later stage reads.

Whatever must be judged on sentences that it has not seen is learned again for each *fold*, a fifth
of the treebank, from the other four fifths. Those are slices of the same arrays.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import TypeVar

import numpy as np

from tsg.arrays import Flags, Record
from tsg.grammar.fragments import Grammar
from tsg.induce.corpus import Corpus
from tsg.mwe.analysis import Analysis
from tsg.pipeline.model import Model
from tsg.pipeline.train.corpus import learn_lemmatiser
from tsg.pipeline.train.preparing import Prepared
from tsg.pipeline.train.reading import FOLDS, TrainingData
from tsg.scorers.choices import AnySpanScorer, AnyWordModel
from tsg.trees.transforms import BinaryTrees
from tsg.words.context import Context
from tsg.words.dictionary import Dictionary
from tsg.words.lemmatiser import Lemmatiser
from tsg.words.vocabulary import Vocabulary, Word

_COMMON_COUNT = 40

Item = TypeVar("Item")


@dataclass(frozen=True)
class Encoded(Record):
    """The training data with all that is computed from it once. Lists are by sentence."""

    data: TrainingData
    dictionary: Dictionary | None
    lemmatiser: Lemmatiser | None
    common_words: tuple[str, ...]
    gold: list[Analysis]
    """The words, with the treebank's own parse."""
    terminals: list[list[str]]
    corpus: Corpus
    context: Context | None = None
    """With it, the words have their vectors."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.data.language.tables, self.dictionary, set(self.common_words))

    def held_out_words(self, fold: int) -> dict[int, Sequence[Word]]:
        """The words of a fold's sentences as raw text would give them, with no columns."""
        if self.data.profile is None:
            return {number: self.gold[number].words for number in self.in_fold(fold)}
        lemmatiser = learn_lemmatiser(self.outside(fold, self.data.sentences))
        common, sentences = set(self.common_words), self.data.sentences
        vocabulary = Vocabulary(self.data.language.tables, self.dictionary, common, lemmatiser)
        return {
            number: [
                word.with_vector(gold.vector)
                for word, gold in zip(
                    vocabulary.words(sentences[number].keys), self.gold[number].words, strict=True
                )
            ]
            for number in self.in_fold(fold)
        }

    def in_fold(self, fold: int) -> range:
        """The numbers of a fold's sentences."""
        return range(fold, len(self.gold), FOLDS)

    def outside(self, fold: int | None, items: Sequence[Item]) -> list[Item]:
        """Of items by sentence, those outside a fold; all of them for no fold."""
        return list(compress(items, self._is_outside(fold)))

    def corpus_outside(self, fold: int) -> Corpus:
        trees = self.corpus.trees.select(self._is_outside(fold))
        gold, terminals = self.outside(fold, self.gold), self.outside(fold, self.terminals)
        return _corpus(self.data, trees, gold, terminals)

    def model(
        self, grammar: Grammar, word_model: AnyWordModel, span_scorer: AnySpanScorer | None
    ) -> Model:
        """A model that can parse, though it weighs no evidence about MWEs."""
        return Model(
            settings=self.data.settings,
            provenance=self.data.provenance,
            tables=self.data.language.tables,
            words=tuple(sorted(self.data.word_counts)),
            common_words=self.common_words,
            dictionary=self.dictionary,
            lemmatiser=self.lemmatiser,
            profile=self.data.profile,
            context=self.context,
            word_model=word_model,
            span_scorer=span_scorer,
            grammar=grammar,
        )

    def _is_outside(self, fold: int | None) -> Flags:
        is_outside = np.ones(len(self.gold), bool)
        if fold is not None:
            is_outside[self.in_fold(fold)] = False
        return is_outside


def encode(data: TrainingData, prepared: Prepared) -> Encoded:
    tables, word_model = data.language.tables, data.settings.word_model
    common = sorted(word for word, count in data.word_counts.items() if count >= _COMMON_COUNT)
    lemmatiser = learn_lemmatiser(data.sentences)
    vocabulary = Vocabulary(tables, prepared.dictionary, set(common), lemmatiser)
    key_counts = Counter(key for sentence in data.sentences for key in sentence.keys)
    not_rare = {key for key, count in key_counts.items() if count > 1}
    gold, terminals = [], []
    for sentence in data.sentences:
        brackets = [(start, end, node.label) for node, start, end in sentence.tree.spans()]
        if sentence.given:
            brackets.pop()  # the root, which would make one word the head of a flat sentence
        words = vocabulary.words(sentence.keys, sentence.given)
        gold.append(Analysis.of(vocabulary, words, sentence.tags, brackets))
        lemmas = vocabulary.lemmas(words, sentence.tags)  # as the tagger will give them
        terminals.append(word_model.terminals(words, lemmas, not_rare, tables))
    corpus = _corpus(data, prepared.trees, gold, terminals)
    return Encoded(data, prepared.dictionary, lemmatiser, tuple(common), gold, terminals, corpus)


def _corpus(
    data: TrainingData, trees: BinaryTrees, gold: list[Analysis], terminals: list[list[str]]
) -> Corpus:
    words: list[Word] = [word for analysis in gold for word in analysis.words]
    leaves = [terminal for sentence in terminals for terminal in sentence]
    pcfg, rule = data.settings.word_model.estimate(trees, words, leaves)
    return Corpus.encode(trees, pcfg, rule, word_penalty=data.settings.word_penalty)
