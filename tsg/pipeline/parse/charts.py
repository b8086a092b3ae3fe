"""Step 2 of parsing: from words to a chart, and to the tags and the tree that it suggests."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tsg._mwe import ChartReader, Parse
from tsg._words import WordBatch
from tsg.arrays import Doubles
from tsg.decode.decoder import Beam, Chart, Decoder
from tsg.formats.brackets import MAX_DEPTH
from tsg.mwe.analysis import Analysis, given_arcs, has_given_heads
from tsg.pipeline.model import Model
from tsg.pipeline.parse.pieces import Joined, best_cut
from tsg.scorers.spans import SPAN_FLOOR
from tsg.scorers.word_model import Lattices, Tagging
from tsg.words.vocabulary import Vocabulary, Word

_BRACKET_THRESHOLD = 0.45
"""A bracket raises the expected F1 if its posterior is above about half of that F1."""
_DEEPEST = MAX_DEPTH - 10
"""A deeper tree would come near the depth that readers refuse, so its words are cut in pieces."""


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
        self._beam, self._wide_beam = Beam(pruning, floor), Beam(pruning / 100, 2 * SPAN_FLOOR)
        self.reader = ChartReader(
            self.decoder.bracketer, vocabulary.word_tables, _BRACKET_THRESHOLD, _DEEPEST
        )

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
        pieces, tagging = self._tagged(pieces)
        charts = self._charts(tagging, derivations)
        derived = list(map(_best_derivation, charts)) if self.by_derivation else None
        are_free = [piece.allowed is None for piece in pieces]
        parses = self.reader.read(charts, tagging.words, tagging.sure, are_free, derived)
        return [
            _parsed(piece, parse, chart) if parse else self._unparsed(piece, tagging, place)
            for place, (piece, parse, chart) in enumerate(zip(pieces, parses, charts, strict=True))
        ]

    def _tagged(self, pieces: Sequence[Piece]) -> tuple[Sequence[Piece], Tagging]:
        """The pieces, with any accent that a capital lacks, and their tagging."""
        words = self._batch(pieces)
        if places := words.with_bare_capitals():
            pieces, some = list(pieces), [pieces[place] for place in places]
            tagged = self.word_scorer.tag(self._batch(some), [each.allowed for each in some]).words
            for number, (place, piece) in enumerate(zip(places, some, strict=True)):
                accented = self._vocabulary.with_accents(piece.words, tagged.tags_of(number))
                pieces[place] = piece._replace(words=accented)
            words = self._batch(pieces)
        return pieces, self.word_scorer.tag(words, [piece.allowed for piece in pieces])

    def _batch(self, pieces: Sequence[Piece]) -> WordBatch:
        return self._vocabulary.batch([piece.words for piece in pieces])

    def _unparsed(self, piece: Piece, tagging: Tagging, place: int) -> Analysis | None:
        """The analysis of a piece that has no chart, unless it is to be cut."""
        # A cut would break given arcs, which tell more about MWEs than a chart does.
        if len(piece.words) > 1 and not has_given_heads(piece.words):
            return None
        tags = tagging.words.tags_of(place)
        return Analysis.of(self._vocabulary, piece.words, tags, start=piece.start)

    def _charts(self, tagging: Tagging, derivations: bool) -> list[Chart | None]:
        """Each piece's chart within the usual beam or, failing that, within a wider one."""
        words, lattices, _ = tagging
        charts = self._charts_within(self._beam, words, lattices, derivations)
        if failed := [place for place, chart in enumerate(charts) if chart is None]:
            sentences = [words.sentences[place] for place in failed]
            words = self._vocabulary.batch(sentences, map(words.tags_of, failed))
            lattices = Lattices.join([lattices.of_sentence(at).with_any_word() for at in failed])
            found = self._charts_within(self._wide_beam, words, lattices, derivations)
            for place, chart in zip(failed, found, strict=True):
                charts[place] = chart
        return charts

    def _charts_within(
        self, beam: Beam, words: WordBatch, lattices: Lattices, derivations: bool
    ) -> list[Chart | None]:
        scores = self._span_scorer.score(words, beam.floor) if self._span_scorer else None
        weight = self._span_weight
        return self.decoder.charts(lattices, beam, scores, weight, derivations=derivations)


def _parsed(piece: Piece, parse: Parse, chart: Chart | None) -> Analysis:
    if arcs := given_arcs(piece.words):
        parse.set_heads(*arcs)
    return Analysis(piece.words, parse, piece.start, chart)


def _best_derivation(chart: Chart | None) -> Sequence[tuple[int, int, int]]:
    return chart.hypergraph.best_derivation().spans if chart and chart.hypergraph else ()
