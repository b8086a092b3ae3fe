"""Step 2 of parsing: from words to a chart, and to the tags and the tree that it suggests."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tsg._mwe import ChartReader
from tsg.arrays import Doubles, Floats
from tsg.decode.decoder import Beam, Chart, Decoder
from tsg.formats.brackets import MAX_DEPTH
from tsg.mwe.analysis import Analysis
from tsg.mwe.clitics import agreeing_tags
from tsg.pipeline.model import Model
from tsg.pipeline.parse.pieces import MAX_TOKENS, Joined, best_cut
from tsg.scorers.spans import SPAN_FLOOR
from tsg.scorers.word_model import TaggedSentence, Tagging
from tsg.trees.symbols import Symbol, TreeNode
from tsg.trees.tree import is_mwe
from tsg.words.vocabulary import Vocabulary, Word

BRACKET_THRESHOLD = 0.45
"""A bracket raises the expected F1 if its posterior is above about half of that F1."""
_NOTABLE_POSTERIOR = 0.02
_DEEPEST = MAX_DEPTH - 10


class Piece(NamedTuple):
    """The words of a sentence, or some of them, which are to get one chart."""

    words: Sequence[Word]
    start: int = 0
    """Where they start in the sentence."""
    allowed: Doubles | None = None
    """By token and tag, 1 if the token may have the tag, and else 0."""

    def cut(self, start: int, end: int) -> Piece:
        allowed = None if self.allowed is None else self.allowed[start:end]
        return Piece(self.words[start:end], self.start + start, allowed)


class ChartParser:
    """A model's word model, span scorer and grammar, at work together."""

    def __init__(
        self, model: Model, vocabulary: Vocabulary, joined: Joined, *, by_derivation: bool = False
    ) -> None:
        """With `by_derivation`, the tree is the best derivation's, and not chosen by posteriors."""
        self.by_derivation, self._context = by_derivation, model.context
        self.word_scorer = model.word_model.bind(model.grammar.pcfg, vocabulary)
        self.decoder = Decoder(model.grammar, self.word_scorer.emission)
        self._span_scorer, self._vocabulary, self._joined = model.span_scorer, vocabulary, joined
        self._span_weight, pruning = model.settings.span_weight, model.settings.pruning
        floor = model.span_scorer.floor if model.span_scorer else SPAN_FLOOR
        self._beams = Beam(pruning, floor), Beam(pruning / 100, 2 * SPAN_FLOOR)
        tags, symbols = model.grammar.pcfg.tags, self.decoder.symbols
        labels = [next(filter(is_mwe, s.labels), s.labels[-1]) for s in symbols[len(tags) :]]
        self._reader = ChartReader([*tags, *labels], map(_least_posterior, symbols), len(tags))
        self._longest_chain = max(len(symbol.labels) for symbol in symbols)

    def parse(self, pieces: Sequence[Piece], *, derivations: bool = False) -> list[Analysis]:
        """An analysis of each piece or, if the grammar has none, of the smaller pieces of it."""
        derivations = derivations or self.by_derivation
        if self._context and any(piece.words[0].vector is None for piece in pieces):
            read = self._context.read([piece.words for piece in pieces])
            pieces = [piece._replace(words=w) for piece, w in zip(pieces, read, strict=True)]
        analyses = []
        for piece, analysis in zip(pieces, self._attempt(pieces, derivations), strict=True):
            analyses += [analysis] if analysis else self._cut_up(piece, derivations)
        return analyses

    def _cut_up(self, piece: Piece, derivations: bool) -> list[Analysis]:
        # Most often it is the last word that fits nowhere, as when the text breaks off.
        length = len(piece.words)
        (most,) = self._attempt([piece.cut(0, length - 1)], derivations)
        if most:
            return [most, *self.parse([piece.cut(length - 1, length)], derivations=derivations)]
        cut = best_cut(piece.words, self._joined, length // 2)
        return self.parse([piece.cut(0, cut), piece.cut(cut, length)], derivations=derivations)

    def _attempt(self, pieces: Sequence[Piece], derivations: bool) -> list[Analysis | None]:
        """Each piece's analysis, or None if there is none and its words can be cut further."""
        # Each stage takes the whole batch, which keeps its tables in the processor's cache.
        pieces, taggings = self._tagged(pieces)
        charts = self._charts(pieces, taggings, derivations)
        analyses: list[Analysis | None] = []
        for piece, tagging, chart in zip(pieces, taggings, charts, strict=True):
            analysis = self._read(piece, tagging, chart) if chart else None
            analyses.append(analysis or self._unparsed(piece, tagging))
        return analyses

    def _tagged(self, pieces: Sequence[Piece]) -> tuple[list[Piece], list[Tagging]]:
        """Pieces with their taggings. One that lacks an accent gets it, and is tagged again."""
        pieces, tag = list(pieces), self.word_scorer.tag
        taggings = list(tag([each.words for each in pieces], [each.allowed for each in pieces]))
        for place, piece in enumerate(pieces):
            words = self._vocabulary.with_accents(piece.words, taggings[place].tags)
            if words is not piece.words:
                pieces[place] = piece._replace(words=words)
                (taggings[place],) = tag([words], [piece.allowed])
        return pieces, taggings

    def _unparsed(self, piece: Piece, tagging: Tagging) -> Analysis | None:
        """The analysis of a piece that has no chart, unless it is to be cut."""
        analysis = Analysis(piece.words, piece.start)
        # A cut would break given arcs, which tell more about MWEs than a chart does.
        if len(piece.words) > 1 and not analysis.has_given_heads:
            return None
        return analysis.set_parse(self._vocabulary, tagging.tags)

    def _charts(
        self, pieces: Sequence[Piece], taggings: Sequence[Tagging], derivations: bool
    ) -> list[Chart | None]:
        """Each piece's chart within the usual beam or, failing that, within a wider one."""
        charts: list[Chart | None] = [None] * len(pieces)
        lattices = {place: tagging.lattice for place, tagging in enumerate(taggings)}
        for beam in self._beams:
            tagged = [TaggedSentence(pieces[at].words, taggings[at].tags) for at in lattices]
            found = self.decoder.charts(
                list(lattices.values()),
                beam,
                self._span_scores(tagged),
                self._span_weight,
                derivations=derivations,
            )
            for place, chart in zip(lattices, found, strict=True):
                charts[place] = chart
            lattices = {at: its.with_any_word() for at, its in lattices.items() if not charts[at]}
        return charts

    def _span_scores(self, sentences: Sequence[TaggedSentence]) -> Iterable[Floats | None]:
        """They are made one sentence at a time, since a whole batch's would fill the cache."""
        if self._span_scorer is None or not sentences:
            return [None] * len(sentences)
        return self._span_scorer.score(sentences, self._vocabulary)

    def _read(self, piece: Piece, tagging: Tagging, chart: Chart) -> Analysis | None:
        tags, posteriors = self._reader.read(len(piece.words), chart.spans, chart.posteriors)
        if self.by_derivation:
            assert chart.hypergraph is not None
            spans = chart.hypergraph.best_derivation().spans
            nodes = [(start, end, self.decoder.symbols[index]) for start, end, index in spans]
            tags = [symbol.labels[0] for _, _, symbol in nodes if symbol.kind == "tag"]
            phrases = [
                (start, end, symbol) for start, end, symbol in nodes if symbol.kind == "phrase"
            ]
        else:
            phrases = self.decoder.best_tree(chart, BRACKET_THRESHOLD)
            if tagging.sure is not None and tags != tagging.tags:
                for token in tagging.sure.nonzero()[0].tolist():
                    tags[token] = tagging.tags[token]
        if len(phrases) * self._longest_chain > _DEEPEST and _too_deep(phrases):
            return None
        analysis = Analysis(piece.words, piece.start, chart, phrases, posteriors)
        lemmas = tagging.lemmas if tags == tagging.tags else None
        analysis.set_parse(self._vocabulary, tags, analysis.brackets(), lemmas)
        if piece.allowed is None:
            analysis.tags = agreeing_tags(analysis.tagged(), tags, analysis.tables.persons)
        return analysis


def _least_posterior(symbol: Symbol) -> float:
    """The posterior from which a phrase's spans are shown to the sources of evidence."""
    if symbol.kind == "phrase":
        return 0 if any(map(is_mwe, symbol.labels)) else _NOTABLE_POSTERIOR
    return math.inf


def _too_deep(phrases: Sequence[TreeNode]) -> bool:
    """Whether the tree would come near the depth that readers refuse."""
    if sum(len(symbol.labels) for _, _, symbol in phrases) <= _DEEPEST:
        return False
    depths = np.zeros(MAX_TOKENS, int)
    for start, end, symbol in phrases:
        depths[start:end] += len(symbol.labels)
    return bool(depths.max() > _DEEPEST)
