"""The steps of training. Each depends only on its arguments, so any worker can do any of them.

A *fold* is every fifth sentence. A step for a fold learns from the other sentences, and then
predicts that fold's. With `ALL`, it learns from every sentence.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from tsg.arrays import Hashes, Record
from tsg.grammar.dictionary import Dictionary
from tsg.grammar.fragments import Grammar
from tsg.grammar.lexicon import estimate_with_signatures, open_to_any_word
from tsg.grammar.linear import LinearModel
from tsg.grammar.pcfg import Pcfg
from tsg.grammar.taggers import fit_span_model, fit_tagger
from tsg.grammar.words import Vocabulary
from tsg.induce.chain import Chain, Schedule
from tsg.induce.corpus import Corpus
from tsg.induce.samples import SampleCounts
from tsg.lang.language import Language
from tsg.lang.languages import LANGUAGES
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.association import Counts
from tsg.mwe.candidates import Example
from tsg.mwe.compounds import Compounds
from tsg.mwe.finder import Evidence
from tsg.mwe.fitting import Observation
from tsg.mwe.view import Bracket, View
from tsg.pipeline.analyser import Analyser
from tsg.pipeline.model import Model, Provenance
from tsg.pipeline.settings import Settings
from tsg.pipeline.training_data import GoldSentence
from tsg.trees.transforms import BinaryTrees

FOLDS = 5
ALL = -1
SWEEPS_A_STEP = 20
_COMMON_COUNT = 40
_CHAINS_A_FOLD = 6

Item = TypeVar("Item")
Tags = list[list[str]]


class HeldOutPiece(NamedTuple):
    """What a grammar that had not seen a sentence made of it, or of a piece of it."""

    sentence: int
    start: int
    tags: Sequence[str]
    brackets: list[Bracket]
    posteriors: list[tuple[int, int, str, float]]


def outside(items: Sequence[Item], fold: int) -> list[Item]:
    return [item for index, item in enumerate(items) if index % FOLDS != fold]


@dataclass(frozen=True, kw_only=True)
class Preparer(Record):
    """The training data, and the steps that come before it is encoded."""

    settings: Settings
    provenance: Provenance
    sentences: Sequence[GoldSentence]
    word_counts: Counter[str]
    dictionary: Dictionary | None = None
    compounds: Compounds | None = None

    @property
    def language(self) -> Language:
        return LANGUAGES[self.settings.language]

    @cached_property
    def common_words(self) -> tuple[str, ...]:
        return tuple(sorted(word for word, n in self.word_counts.items() if n >= _COMMON_COUNT))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.language, self.dictionary, set(self.common_words))

    def compile_dictionary(self) -> Dictionary | None:
        entries = self.language.dictionary
        return Dictionary.compile(entries(compounds=False)) if entries else None

    def compile_compounds(self) -> Compounds | None:
        entries = self.language.dictionary
        if entries is None or "dictionary" not in self.settings.evidence:
            return None
        tokeniser = Tokeniser(self.language.token_rules, self.word_counts)
        return Compounds.compile(entries(compounds=True), self.language, tokeniser)

    def transform(self, fold: int = ALL) -> BinaryTrees:
        trees = [sentence.tree for sentence in outside(self.sentences, fold)]
        return self.settings.transform(self.language).apply(trees)

    def encode(self, trees: BinaryTrees, fold: int = ALL) -> Corpus:
        settings, sentences = self.settings, outside(self.sentences, fold)
        keys = [key for sentence in sentences for key in sentence.keys]
        if settings.lexicon == "tagger":
            tags = [tag for sentence in sentences for tag in sentence.tags]
            lemmas = self.vocabulary.lemmas(self.vocabulary.words(keys), tags)
            pcfg, rule = Pcfg.estimate(trees, lemmas)
        else:
            smooth = settings.lexicon == "smoothed"
            pcfg, rule = estimate_with_signatures(trees, keys, self.language, smooth=smooth)
        return Corpus.encode(trees, pcfg, rule, word_penalty=settings.word_penalty)


@dataclass(frozen=True, kw_only=True)
class Trainer(Preparer):
    """The encoded training data, and what earlier steps have made of it."""

    corpus: Corpus
    tags: Sequence[Tags] = ()
    """By fold. They come from `tag_held_out`, so they have the errors that new text will have."""
    text_counts: Sequence[Counts] = ()

    @classmethod
    def of(cls, prepared: Preparer, trees: BinaryTrees) -> Trainer:
        given = {field.name: getattr(prepared, field.name) for field in fields(prepared)}
        return cls(**given, corpus=prepared.encode(trees))

    @property
    def schedule(self) -> Schedule:
        settings = self.settings
        concentration, stop = (
            None if value == "resample" else value
            for value in (settings.concentration, settings.stop)
        )
        return Schedule(settings.sweeps, settings.samples, concentration, stop)

    def advance(self, number: int, chain: Chain | None) -> Chain:
        chain = chain or Chain.start(self.corpus, self.schedule, (self.settings.seed, 0, number))
        return chain.advance(self.corpus, self.schedule, SWEEPS_A_STEP)

    def grammar(self, chains: Sequence[Chain], corpus: Corpus | None = None) -> Grammar:
        corpus = corpus or self.corpus
        if counts := [chain.counts for chain in chains if chain.counts]:
            grammar = SampleCounts.merge(counts).grammar(corpus)
        else:
            grammar = Grammar.of_rules(corpus.pcfg)
        return open_to_any_word(grammar) if self.settings.lexicon == "tagger" else grammar

    def tagger(self, fold: int = ALL) -> LinearModel:
        sentences = outside(self.sentences, fold) or self.sentences
        attributes = [self._attributes(sentence) for sentence in sentences]
        gold = [sentence.tags for sentence in sentences]
        return fit_tagger(attributes, gold, self.corpus.pcfg.tags, self.settings.seed)

    def tag_held_out(self, fold: int) -> tuple[LinearModel, Tags]:
        tagger, tags = self.tagger(fold), self.corpus.pcfg.tags
        scores = map(tagger.scorer.score, map(self._attributes, self.sentences[fold::FOLDS]))
        return tagger, [[tags[tag] for tag in rows.argmax(axis=1)] for rows in scores]

    def span_model(self, fold: int = ALL, corpus: Corpus | None = None) -> LinearModel | None:
        if not self.settings.span_weight:
            return None
        corpus = corpus or self.corpus
        attributes = [
            self._attributes(sentence, self.tags[index % FOLDS][index // FOLDS])
            for index, sentence in enumerate(self.sentences)
        ]
        return fit_span_model(
            outside(attributes, fold), corpus.trees, corpus.pcfg, self.settings.seed
        )

    def parse_held_out(self, fold: int, tagger: LinearModel) -> list[HeldOutPiece]:
        settings, schedule = self.settings, self.schedule
        corpus = self.encode(self.transform(fold), fold)
        seeds = [(settings.seed, 1 + fold, n) for n in range(min(settings.chains, _CHAINS_A_FOLD))]
        chains = [
            Chain.start(corpus, schedule, seed).advance(corpus, schedule, schedule.sweeps)
            for seed in seeds
        ]
        kept = [self.corpus.pcfg.tags.index(tag) for tag in corpus.pcfg.tags]
        tagger = replace(tagger, weights=tagger.weights.take(kept, axis=1))
        model = self.model(self.grammar(chains, corpus), tagger, self.span_model(fold, corpus))
        analyser = Analyser(model)
        return [
            HeldOutPiece(
                index, piece.start, piece.view.tags, piece.view.brackets, piece.view.posteriors
            )
            for index in range(fold, len(self.sentences), FOLDS)
            for piece in analyser.analyse(self.sentences[index].keys)
        ]

    def evidence(self, fold: int = ALL) -> Evidence:
        examples = outside(self._examples, fold)
        names = self.settings.evidence
        return Evidence.learn(names, examples, self.language, self.compounds, self.text_counts)

    def observe(self, fold: int, pieces: Sequence[HeldOutPiece]) -> list[Observation]:
        evidence, observations = self.evidence(fold), []
        for index, start, tags, brackets, posteriors in pieces:
            sentence = self.sentences[index]
            view = View.of(
                self.vocabulary, sentence.keys[start : start + len(tags)], tags, brackets
            )
            view.posteriors = posteriors
            for candidate in evidence.candidates(view):
                is_mwe = tuple(start + token for token in candidate.tokens) in sentence.mentions
                observations.append(Observation(candidate.features, candidate.measures, is_mwe))
        return observations

    def model(
        self, grammar: Grammar, tagger: LinearModel | None, span_model: LinearModel | None
    ) -> Model:
        return Model(
            settings=self.settings,
            provenance=self.provenance,
            grammar=grammar,
            words=tuple(sorted(self.word_counts)),
            common_words=self.common_words,
            dictionary=self.dictionary,
            tagger=tagger,
            span_model=span_model,
        )

    @cached_property
    def _examples(self) -> list[Example]:
        examples = []
        for sentence in self.sentences:
            brackets = [(start, end, node.label) for node, start, end in sentence.tree.spans()]
            view = View.of(self.vocabulary, sentence.keys, sentence.tags, brackets)
            examples.append(Example(view, sentence.mentions))
        return examples

    def _attributes(self, sentence: GoldSentence, tags: Sequence[str] = ()) -> Hashes:
        return self.vocabulary.attributes(self.vocabulary.words(sentence.keys), tags)
