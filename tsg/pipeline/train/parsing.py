"""Stage 5: learn the span scorer, and parse each fold with a model that has not seen it.

The evidence about MWEs is weighed on those parses, because they have the errors of new text.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tsg.induce.corpus import Corpus
from tsg.mwe.analysis import Analysis, Posterior
from tsg.pipeline.model import Model
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.sampling import Sampling
from tsg.pipeline.train.span_loss import SpanLoss
from tsg.pipeline.train.stages import Runner
from tsg.pipeline.train.tagging import Tagged, Tags
from tsg.scorers.blended import BlendedSpans
from tsg.scorers.choices import AnySpanScorer, AnyWordModel
from tsg.scorers.encoded import EncodedSpans
from tsg.scorers.spans import LinearSpans, SpanLesson, phrase_symbols, span_targets
from tsg.scorers.word_model import TaggedSentence
from tsg.trees.heads import Bracket
from tsg.words.vectors import WordVectors
from tsg.words.vocabulary import Vocabulary, Word

_LEAST_TREES_FOR_A_NETWORK = 500


class HeldOutParse(NamedTuple):
    """What a model that had not seen a sentence made of it, or of a piece of it."""

    sentence: int
    start: int
    tags: Sequence[str]
    brackets: list[Bracket]
    posteriors: list[Posterior]
    with_heads: bool = False
    """Whether it was parsed with the corpus's own columns, and not from its words alone."""

    @classmethod
    def of(cls, sentence: int, piece: Analysis) -> HeldOutParse:
        parse = piece.tags, piece.brackets(), list(piece.posteriors)
        return cls(sentence, piece.start, *parse, piece.has_given_heads)

    def analysis(self, words: Sequence[Word], vocabulary: Vocabulary) -> Analysis:
        """The piece again, given the words of its whole sentence."""
        own = words[self.start : self.start + len(self.tags)]
        return Analysis.of(vocabulary, own, self.tags, self.brackets, self.posteriors, self.start)


class Parsed(NamedTuple):
    model: Model
    """It lacks only the finder."""
    held_out: list[list[HeldOutParse]]
    """By fold. It is empty if there is no evidence to weigh."""


def learn_spans(runner: Runner, encoded: Encoded, tagged: Tagged) -> Parsed:
    word_models = tagged.fold_word_models if encoded.data.weighs_evidence else []
    with runner.stage("parsing", encoded) as stage:
        span_scorer = stage.add(_learn_span_scorer, tagged.held_out_tags)  # the longest task first
        held_out = [
            stage.add(_parse_fold, fold, word_model, tagged.held_out_tags)
            for fold, word_model in enumerate(word_models)
        ]
    model = encoded.model(tagged.grammar, tagged.word_model, span_scorer.result)
    return Parsed(model, [fold.result for fold in held_out])


def _learn_span_scorer(
    encoded: Encoded, tags: Sequence[Tags], fold: int | None = None, corpus: Corpus | None = None
) -> AnySpanScorer | None:
    """From the whole treebank, or else from the `corpus` outside a fold."""
    settings, corpus = encoded.data.settings, corpus or encoded.corpus
    if not settings.span_weight:
        return None
    sentences = list(map(TaggedSentence, [gold.words for gold in encoded.gold], tags))
    sentences = encoded.outside(fold, sentences)
    targets = span_targets(sentences, corpus.trees, corpus.pcfg, encoded.vocabulary)
    slope = SpanLoss(corpus, targets, settings.span_weight).slope
    lesson = SpanLesson(sentences, targets, phrase_symbols(corpus.pcfg), slope, settings.seed)
    haste = int(encoded.data.profile is not None)  # trees made of dependencies are learned sooner
    if fold is not None:
        return LinearSpans.learn(lesson, haste=haste + 1)
    if settings.encodes_spans:
        return EncodedSpans.learn(lesson)
    if not settings.span_network or len(sentences) < _LEAST_TREES_FOR_A_NETWORK:
        return LinearSpans.learn(lesson, haste=haste)
    vectors = encoded.data.language.vectors
    return BlendedSpans.learn(lesson, WordVectors.shipped(vectors) if vectors else None)


def _parse_fold(
    encoded: Encoded, fold: int, word_model: AnyWordModel, tags: Sequence[Tags]
) -> list[HeldOutParse]:
    corpus = encoded.corpus_outside(fold)
    grammar = Sampling(corpus, encoded.data.settings).fold_grammar(fold)
    span_scorer = _learn_span_scorer(encoded, tags, fold, corpus)
    analyser = Analyser(encoded.model(grammar, word_model, span_scorer))
    sentences = list(encoded.held_out_words(fold).items())
    gold = encoded.gold
    sentences += [(n, gold[n].words) for n in encoded.in_fold(fold) if gold[n].has_given_heads]
    return [HeldOutParse.of(number, piece) for number, piece in analyser.parse_numbered(sentences)]
