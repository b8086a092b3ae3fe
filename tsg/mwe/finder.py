"""The finder: a model's sources of evidence, and the weights that combine what they say."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates
from tsg.mwe.facts import Says
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.source import Source
from tsg.mwe.weights import Weights

_STRAY_MARK = re.compile(r"[^\w/'-]+").fullmatch

Wanted = TypeVar("Wanted", bound=Source)


def gather_evidence(sources: Sequence[Source], analysis: Analysis) -> list[Candidate]:
    """The candidates that any source proposes, each with the facts that all of them state."""
    candidates = Candidates(analysis.core)
    for source in sources:
        source.propose(analysis, candidates)
    analysis.candidates = [
        each for each in candidates.values() if each.knowers or not _holds_noise(analysis, each)
    ]
    for candidate in analysis.candidates:
        candidate.facts.append((Says.KIND, candidate.kind))
    for source in sources:
        for candidate in analysis.candidates:
            source.describe(analysis, candidate)
    return analysis.candidates


def _holds_noise(analysis: Analysis, candidate: Candidate) -> bool:
    """Whether a candidate holds a sound of hesitation or a stray mark."""
    fillers = analysis.tables.slot_words.fillers
    for token in candidate.tokens if fillers else ():
        word = analysis.words[token].plain
        if word in fillers or (not word.isalpha() and _STRAY_MARK(word)):
            return True
    return False


@dataclass(frozen=True)
class Finder:
    sources: tuple[AnySource, ...]
    weights: Weights
    labeller: Labeller
    weights_with_heads: Weights | None = None
    """For a sentence whose heads are given, which deserve more trust than the parser's."""

    def weights_for(self, analysis: Analysis) -> Weights:
        return (analysis.has_given_heads and self.weights_with_heads) or self.weights

    def candidates(self, analysis: Analysis) -> list[Candidate]:
        return gather_evidence(self.sources, analysis)

    def weigh(self, analysis: Analysis) -> list[Candidate]:
        """The candidates with their facts and probabilities, likeliest first."""
        candidates, weights = self.candidates(analysis), self.weights_for(analysis)
        for candidate in candidates:
            candidate.probability = weights.probability(candidate)
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def source(self, kind: type[Wanted]) -> Wanted | None:
        return next((source for source in self.sources if isinstance(source, kind)), None)

    def with_source(self, new: AnySource) -> Finder:
        return replace(self, sources=with_source(self.sources, new))


def with_source(sources: Sequence[AnySource], new: AnySource) -> tuple[AnySource, ...]:
    """Some sources with one added, in place of any other of that kind."""
    others = [source for source in sources if type(source) is not type(new)]
    order = get_args(AnySource).index
    return tuple(sorted([*others, new], key=lambda source: order(type(source))))
