"""From a sentence's keys to its tags, its brackets and its MWEs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from tsg.arrays import Doubles, Floats
from tsg.decode.decoder import Beam, Chart, Decoder
from tsg.formats.brackets import MAX_DEPTH
from tsg.grammar.lexicon import Lattice, SignatureLexicon, TaggerLexicon
from tsg.grammar.linear import softmax
from tsg.grammar.words import Vocabulary, Word
from tsg.mwe.candidates import Candidate, Labels
from tsg.mwe.finder import choose
from tsg.mwe.syntax import chart_candidates
from tsg.mwe.view import View
from tsg.pipeline.model import Model
from tsg.pipeline.pieces import MAX_TOKENS, best_cut, cuts
from tsg.trees.symbols import Symbol
from tsg.trees.tree import is_mwe

SPAN_FLOOR = -7.0
"""Spans with lower log odds are left out of the chart, unless that leaves no parse."""
BRACKET_THRESHOLD = 0.45
MWE_THRESHOLD = 0.35
"""An item raises the expected F1 if its probability is above about half of that F1."""

Brackets = list[tuple[int, int, Symbol]]


@dataclass(slots=True)
class Piece:
    """The analysis of a sentence, or of a part of one that could not be parsed whole.

    Token indices count from `start`.
    """

    start: int
    chart: Chart | None
    """None for a lone word that makes no sentence."""
    view: View
    brackets: Brackets
    """The tree's phrases, children first, without the root."""
    candidates: list[Candidate] = field(default_factory=list)
    """All that were weighed, likeliest first."""
    mwes: list[Candidate] = field(default_factory=list)
    """Those chosen, with their labels."""


class Analyser:
    """Holds the charts' memory, so it serves one thread at a time."""

    def __init__(self, model: Model, threshold: float | None = None) -> None:
        pcfg = model.grammar.pcfg
        self.model, self.tags = model, pcfg.tags
        self.threshold = MWE_THRESHOLD if threshold is None else threshold
        self.by_derivation = model.settings.decode == "derivation" and threshold is None
        self.vocabulary = Vocabulary(model.language, model.dictionary, set(model.common_words))
        self.lexicon = (
            SignatureLexicon(pcfg, model.language) if model.tagger is None else TaggerLexicon(pcfg)
        )
        self.decoder = Decoder(model.grammar, self.lexicon.emission)
        symbols = self.decoder.symbols
        self._names = [next(filter(is_mwe, s.labels), s.labels[-1]) for s in symbols]
        self._least_posterior = np.array([_least_posterior(symbol) for symbol in symbols])
        pruning = model.settings.pruning
        self._beams = Beam(pruning, SPAN_FLOOR), Beam(pruning / 100, 2 * SPAN_FLOOR)
        # Built now, so that forked workers share them.
        self._tagger = model.tagger.scorer if model.tagger else None
        self._span_model = model.span_model.scorer if model.span_model else None

    def analyse(
        self, keys: Sequence[str], allowed: Doubles | None = None, *, derivations: bool = False
    ) -> Iterator[Piece]:
        """The pieces of a sentence of any length. `allowed` masks each token's tags.

        With `derivations`, each chart keeps its hypergraph.
        """

        def attempt(start: int, end: int) -> Piece | None:
            mask = None if allowed is None else allowed[start:end]
            return self._piece(start, keys[start:end], mask, derivations or self.by_derivation)

        def pieces(start: int, end: int) -> list[Piece | None]:
            if whole := attempt(start, end):
                return [whole]
            # Most often it is the last word that fits nowhere, as when the text breaks off.
            if most := attempt(start, end - 1):
                return [most, attempt(end - 1, end)]
            cut = start + best_cut(keys[start:end], self._joined, (end - start) // 2)
            return pieces(start, cut) + pieces(cut, end)

        bounds = cuts(keys, self._joined) if len(keys) > MAX_TOKENS else (0, len(keys))
        for start, end in pairwise(bounds):
            for piece in filter(None, pieces(start, end)):
                self._find_mwes(piece)
                yield piece

    def likeliest_tags(self, keys: Sequence[str]) -> list[str]:
        """The tags that the lexicon alone would give."""
        return self._lattice(keys, self.vocabulary.words(keys), None)[1]

    def terminals(self, keys: Sequence[str], tags: Sequence[str] | None = None) -> list[int]:
        """Each word's own terminal in the grammar, or -1. A lemma depends on the word's tag."""
        if isinstance(self.lexicon, TaggerLexicon):
            words = self.vocabulary.words(keys)
            keys = self.vocabulary.lemmas(words, tags or self.likeliest_tags(keys))
        return [self.lexicon.terminal(key) for key in keys]

    def labels(self, piece: Piece, candidate: Candidate) -> Labels:
        """What a candidate is, or would be, called."""
        if candidate.labels is not None:
            return candidate.labels
        assert self.model.finder is not None
        return self.model.finder.evidence.label(piece.view, candidate.tokens)

    def _joined(self, keys: Sequence[str]) -> set[int]:
        """The places between tokens that are inside a known or a listed expression."""
        if self.model.finder is None:
            return set()
        view = View.of(self.vocabulary, keys, self.likeliest_tags(keys), [])
        # With no chart to go by, probabilities run far too low, so every unbroken match counts.
        likely = [mwe for mwe in self.model.finder.candidates(view) if mwe.fits_a_bracket]
        return {place for mwe in likely for place in range(mwe.tokens[0] + 1, mwe.tokens[-1] + 1)}

    def _lattice(
        self, keys: Sequence[str], words: Sequence[Word], allowed: Doubles | None
    ) -> tuple[Lattice, list[str]]:
        if isinstance(self.lexicon, SignatureLexicon):
            lattice = self.lexicon.lattice(keys, allowed)
            return lattice, self._best_tags(lattice.tag_weights)
        assert self._tagger is not None
        scores = self._tagger.score(self.vocabulary.attributes(words))
        if allowed is not None:
            scores[allowed == 0] = -math.inf
        tags = self._best_tags(scores)
        return self.lexicon.lattice(self.vocabulary.lemmas(words, tags), softmax(scores)), tags

    def _best_tags(self, weights: Floats | Doubles) -> list[str]:
        return [self.tags[tag] for tag in weights.argmax(axis=1).tolist()]

    def _piece(
        self, start: int, keys: Sequence[str], allowed: Doubles | None, derivations: bool
    ) -> Piece | None:
        """The grammar's analysis, or None if there is none and the words can be cut further."""
        settings, words = self.model.settings, self.vocabulary.words(keys)
        lattice, tags = self._lattice(keys, words, allowed)
        scores = None
        if self._span_model is not None:
            scores = self._span_model.score(self.vocabulary.attributes(words, tags))
        for beam in self._beams:
            chart = self.decoder.chart(
                lattice, beam, scores=scores, strength=settings.span_weight, derivations=derivations
            )
            if chart is not None:
                piece = self._read(start, keys, chart)
                if not _too_deep(piece.brackets):
                    return piece
                break
            lattice = lattice.with_any_word()
        if len(keys) > 1:
            return None
        return Piece(start, None, View.of(self.vocabulary, keys, tags, []), [])

    def _read(self, start: int, keys: Sequence[str], chart: Chart) -> Piece:
        symbols = self.decoder.symbols
        posteriors, tags, likeliest = [], [""] * len(keys), [-1.0] * len(keys)
        notable = chart.posteriors >= self._least_posterior[chart.spans[:, 2]]
        rows = zip(chart.spans[notable].tolist(), chart.posteriors[notable].tolist(), strict=True)
        for (left, right, index), posterior in rows:
            if index >= len(self.tags):
                posteriors.append((left, right, self._names[index], posterior))
            elif posterior > likeliest[left]:
                tags[left], likeliest[left] = self.tags[index], posterior
        if self.by_derivation:
            assert chart.hypergraph is not None
            nodes = [
                (a, b, symbols[index]) for a, b, index in chart.hypergraph.best_derivation().spans
            ]
            tags = [symbol.labels[0] for _, _, symbol in nodes if symbol.kind == "tag"]
            brackets = [node for node in nodes if node[2].kind == "phrase"]
        else:
            brackets = self.decoder.best_tree(chart, BRACKET_THRESHOLD)
        labelled = [(left, right, symbol.labels[-1]) for left, right, symbol in brackets]
        view = View.of(self.vocabulary, keys, tags, labelled)
        view.posteriors = posteriors
        return Piece(start, chart, view, brackets)

    def _find_mwes(self, piece: Piece) -> None:
        """Choose the MWEs, and make the tree hold the outermost of those that fit a bracket."""
        finder, bracketed = self.model.finder, _mwe_spans(piece.brackets)
        piece.candidates = finder.candidates(piece.view) if finder else chart_candidates(piece.view)
        if self.by_derivation:
            for candidate in piece.candidates:
                if label := bracketed.get((candidate.tokens[0], candidate.tokens[-1] + 1)):
                    candidate.labels = Labels(label, label)
                    piece.mwes.append(candidate)
            return
        piece.mwes = choose(piece.candidates, self.threshold)
        wanted: dict[tuple[int, int], str] = {}
        reached = 0
        for mwe in sorted(piece.mwes, key=Candidate.place):
            mwe.labels = self.labels(piece, mwe)
            if mwe.tokens[0] >= reached and (mwe.fits_a_bracket or not finder):
                reached = mwe.tokens[-1] + 1
                wanted[mwe.tokens[0], reached] = mwe.labels.label
        if wanted != bracketed and piece.chart is not None:
            piece.brackets = self.decoder.best_tree(piece.chart, BRACKET_THRESHOLD, wanted)


def _least_posterior(symbol: Symbol) -> float:
    """The posterior from which a symbol's spans are shown to the sources of evidence."""
    if symbol.kind == "phrase":
        return 0 if any(map(is_mwe, symbol.labels)) else 0.02
    return 0 if symbol.kind == "tag" else math.inf


def _too_deep(brackets: Brackets) -> bool:
    """Whether the tree would come near the depth that readers refuse."""
    limit = MAX_DEPTH - 10
    if sum([len(symbol.labels) for _, _, symbol in brackets]) <= limit:
        return False
    depths = np.zeros(MAX_TOKENS, int)
    for start, end, symbol in brackets:
        depths[start:end] += len(symbol.labels)
    return bool(depths.max() > limit)


def _mwe_spans(brackets: Brackets) -> dict[tuple[int, int], str]:
    return {
        (start, end): label
        for start, end, symbol in brackets
        for label in symbol.labels
        if is_mwe(label)
    }
