"""The finder: a model's sources of evidence, and the weights that combine what they say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeVar, get_args

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.source import Source
from tsg.mwe.weights import Weights

_PROBABILITY = attrgetter("probability")

Wanted = TypeVar("Wanted", bound=Source)


def gather_evidence(sources: Sequence[Source], analysis: Analysis) -> list[Candidate]:
    """The candidates that any source proposes, each with the facts that all of them state."""
    _gather(sources, [analysis], legible=True)
    return analysis.candidates


def _gather(sources: Sequence[Source], analyses: Sequence[Analysis], *, legible: bool) -> None:
    batch = [(analysis, Candidates(analysis, legible)) for analysis in analyses]
    for source in [each for each in sources if each.proposes]:
        for analysis, candidates in batch:
            source.propose(analysis, candidates)
    for analysis, candidates in batch:
        candidates.drop_noise()
        analysis.candidates = list(candidates.values())
    for source in [each for each in sources if each.describes]:
        for analysis, candidates in batch:
            source.describe_all(analysis, candidates)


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
        self.weigh_all([analysis], legible=True)
        return analysis.candidates

    def weigh_all(self, analyses: Sequence[Analysis], *, legible: bool) -> None:
        """Give each analysis its candidates, weighed and likeliest first.

        Unless they are to be `legible`, the kernel keeps its facts as mere identities.
        """
        _gather(self.sources, analyses, legible=legible)
        for analysis in analyses:
            self.weights_for(analysis).weigh(analysis.candidates)
            analysis.candidates.sort(key=_PROBABILITY, reverse=True)

    def source(self, kind: type[Wanted]) -> Wanted | None:
        return next((source for source in self.sources if isinstance(source, kind)), None)

    def with_source(self, new: AnySource) -> Finder:
        return replace(self, sources=with_source(self.sources, new))


def with_source(sources: Sequence[AnySource], new: AnySource) -> tuple[AnySource, ...]:
    """Some sources with one added, in place of any other of that kind."""
    others = [source for source in sources if type(source) is not type(new)]
    order = get_args(AnySource).index
    return tuple(sorted([*others, new], key=lambda source: order(type(source))))
