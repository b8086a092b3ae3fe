"""The straight line from sentences to their analyses: words, chart, expressions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, tee

import numpy as np

from tsg.arrays import Doubles
from tsg.errors import DataError
from tsg.lang.keys import sentence_keys
from tsg.lang.ud import coarse_tag
from tsg.mwe.analysis import Analysis
from tsg.parallel.batches import in_batches
from tsg.pipeline.model import Model
from tsg.pipeline.parse.batches import BATCH_TOKENS
from tsg.pipeline.parse.charts import ChartParser, Piece
from tsg.pipeline.parse.expressions import ExpressionChooser
from tsg.pipeline.parse.pieces import MAX_TOKENS, cuts
from tsg.trees.sentence import Given, Sentence
from tsg.words.vocabulary import Word


class Analyser:
    """Runs the steps on a batch of sentences. Any number of threads may use it at once."""

    def __init__(self, model: Model, threshold: float | None = None) -> None:
        self.model = model
        self.vocabulary = model.vocabulary()
        by_derivation = model.settings.decode == "derivation" and threshold is None
        self.chart_parser = ChartParser(
            model, self.vocabulary, self._joined_places, by_derivation=by_derivation
        )
        self._chooser = ExpressionChooser(self.chart_parser, model.language, threshold)

    def analyse(
        self, sentences: Iterable[Sentence], *, derivations: bool = False, legible: bool = False
    ) -> Iterator[Analysis]:
        """The pieces of the sentences, in order. Most have one, and an empty one has none.

        With `derivations`, each chart keeps its hypergraph. With `legible`, each candidate keeps
        its facts in a form that can be read.
        """
        pieces = (
            piece
            for sentence in sentences
            if sentence.tokens
            for piece in self.pieces(
                self.words(sentence.tokens, sentence.given), self._allowed_tags(sentence)
            )
        )
        for analyses in self._parse_batches(pieces, derivations=derivations):
            self._chooser.choose(analyses, self.model.finder, legible=legible)
            yield from analyses

    def parse_numbered(
        self, sentences: Iterable[tuple[int, Sequence[Word]]]
    ) -> Iterator[tuple[int, Analysis]]:
        """The first two steps alone, for training: each piece with the number of its sentence."""
        numbered, again = tee((number, words) for number, words in sentences if words)
        pieces = (piece for _, words in again for piece in self.pieces(words))
        for analysis in chain.from_iterable(self._parse_batches(pieces)):
            if analysis.start == 0:
                number, _ = next(numbered)
            yield number, analysis

    def _parse_batches(
        self, pieces: Iterable[Piece], *, derivations: bool = False
    ) -> Iterator[list[Analysis]]:
        """They are of bounded size, so that even an endless sentence has few charts at once."""
        for batch in in_batches(pieces, lambda piece: len(piece.words), BATCH_TOKENS):
            yield self.chart_parser.parse(batch, derivations=derivations)

    def words(self, tokens: Sequence[str], given: Sequence[Given] | None = None) -> list[Word]:
        return self.vocabulary.words(sentence_keys(tokens), given)

    def tag(self, words: Sequence[Word]) -> Analysis:
        """Some words with the tags that the word model alone would give them, and no parse."""
        return self.tag_all([words])[0]

    def tag_all(self, sentences: Sequence[Sequence[Word]]) -> list[Analysis]:
        if not sentences:
            return []
        tagged = self.chart_parser.word_scorer.tag(self.vocabulary.batch(sentences)).words
        return [
            Analysis.of(self.vocabulary, words, tagged.tags_of(place))
            for place, words in enumerate(sentences)
        ]

    def likeliest_tags(self, keys: Sequence[str]) -> Sequence[str]:
        return self.tag(self.vocabulary.words(keys)).tags

    def pieces(self, words: Sequence[Word], allowed: Doubles | None = None) -> list[Piece]:
        """A sentence's words, in pieces that are short enough for a chart."""
        if allowed is None and words[0].given:
            allowed = np.array([self._fitting_tags(word.given) for word in words if word.given])
        whole = Piece(words, 0, allowed)
        if len(words) <= MAX_TOKENS:
            return [whole]
        return [whole.cut(*span) for span in pairwise(cuts(words, self._joined_places))]

    def _joined_places(self, words: Sequence[Word]) -> set[int]:
        """The places between tokens that are inside a known or a listed expression."""
        if self.model.finder is None:
            return set()
        # With no chart to go by, probabilities run far too low, so every unbroken match counts.
        matches = self.model.finder.candidates(self.tag(words))
        return {
            place
            for match in matches
            if match.fits_a_bracket
            for place in range(match.tokens[0] + 1, match.tokens[-1] + 1)
        }

    def _fitting_tags(self, given: Given) -> list[float]:
        """1 for each tag that agrees with a word's columns, or for every tag if none does."""
        tags = self.model.grammar.pcfg.tags
        # A subtype comes from the relation, so without one the tagger chooses among them.
        if given.relation and given.tag in tags:
            return [float(tag == given.tag) for tag in tags]
        fitting = [float(coarse_tag(tag) == coarse_tag(given.tag)) for tag in tags]
        return fitting if any(fitting) else [1.0] * len(tags)

    def _allowed_tags(self, sentence: Sentence) -> Doubles | None:
        given, tags = sentence.given_tags, self.model.grammar.pcfg.tags
        if given is None:
            return None
        place = f"{sentence.source}, sentence {sentence.id}"
        if len(given) != len(sentence.tokens):
            raise DataError(f"{place}: {len(given)} tags for {len(sentence.tokens)} tokens")
        if unknown := [tag for tag in given if tag and tag not in tags]:
            raise DataError(
                f"{place}: the model has no tag {unknown[0]!r}; "
                f"let it do the tagging, or use its tags: {' '.join(tags)}"
            )
        return np.array([[tag in ("", known) for known in tags] for tag in given], float)
