"""Evidence from how much more often lemmas occur together than chance would have it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Self

from msgspec import field

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Origin
from tsg.mwe.counts import Frequencies, LemmaCounts, Measures, link
from tsg.mwe.facts import Says
from tsg.mwe.sources.source import Lesson, Source
from tsg.words.indexes import empty_index


class _Counting(Source):
    frequencies: Frequencies = field(default_factory=lambda: Frequencies(empty_index(), 1))

    def learn(self, lesson: Lesson) -> Self:
        own = LemmaCounts.of(example.analysis for example in lesson.examples)
        return type(self)(LemmaCounts.merge([own, *lesson.text_counts]).frequencies())

    def _scaled_measures(self, sequence: Sequence[str], lemmas: Sequence[str]) -> Sequence[float]:
        """The `Measures` of some lemmas, each scaled to about 1; none if they were not counted."""
        frequencies = self.frequencies
        together = frequencies.count(sequence)
        if together == 1:
            return ()
        alone = [frequencies.count((lemma,)) for lemma in lemmas]
        found = Measures.of(together, alone, frequencies.tokens)
        return (
            math.log(found.frequency) / 10 + 1,
            found.dice,
            found.pmi / (len(lemmas) - 1) / 10,
            math.asinh(found.t_score) / 2,
        )


class Ngrams(_Counting, tag="ngrams"):
    """It proposes every n-gram that was counted, with its tags."""

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for start, end, _ in self.frequencies.index.matches(list(analysis.plain_lemmas)):
            candidate = candidates.propose(tuple(range(start, end)), Origin.NGRAM)
            candidate.facts.append((Says.NGRAM_TAGS, " ".join(analysis.tags[start:end])))


class Association(_Counting, tag="association"):
    """The measures of a candidate's lemmas as an n-gram."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        lemmas = [analysis.plain_lemmas[token] for token in candidate.tokens]
        if len(lemmas) > 1 and (measures := self._scaled_measures(lemmas, lemmas)):
            _state(candidate, Says.COUNTED_AS_NGRAM, Says.NGRAM_MEASURE, measures)


class Dependencies(_Counting, tag="dependencies"):
    """The measures of a candidate's last dependent and its head, wherever the parse links them."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        heads, lemmas = analysis.heads, analysis.plain_lemmas
        if linked := [token for token in candidate.tokens if heads[token] in candidate.tokens]:
            pair = lemmas[heads[linked[-1]]], lemmas[linked[-1]]
            if measures := self._scaled_measures(link(*pair), pair):
                _state(candidate, Says.COUNTED_AS_DEPENDENCY, Says.DEPENDENCY_MEASURE, measures)


def _state(candidate: Candidate, counted: Says, measure: Says, values: Sequence[float]) -> None:
    candidate.facts.append((counted,))
    for place, value in enumerate(values):
        candidate.measures[measure, place] = value
