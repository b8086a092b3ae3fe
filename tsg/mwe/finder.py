"""The finder: a model's sources of evidence, and the weights that combine what they say."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Batch, Candidates
from tsg.mwe.labelling import Labeller
from tsg.mwe.sources import AnySource
from tsg.mwe.sources.source import Source
from tsg.mwe.weights import Weights

Wanted = TypeVar("Wanted", bound=Source)


def gather_evidence(
    sources: Sequence[Source], analysis: Analysis, *, legible: bool = True
) -> Candidates:
    """The candidates that any source proposes, each with the facts that all of them state."""
    return _gather(sources, [analysis], legible=legible).candidates[0]


def _gather(sources: Sequence[Source], analyses: Sequence[Analysis], *, legible: bool) -> Batch:
    batch = Batch(analyses, legible)
    for analysis, candidates in zip(analyses, batch.candidates, strict=True):
        analysis.candidates = candidates
    for source in sources:
        source.propose_all(batch)
    batch.drop_noise()
    for source in sources:
        source.describe_all(batch)
    return batch


@dataclass(frozen=True)
class Finder:
    sources: tuple[AnySource, ...]
    weights: Weights
    labeller: Labeller
    weights_with_heads: Weights | None = None
    """For a sentence whose heads are given, which deserve more trust than the parser's."""

    def weights_for(self, analysis: Analysis) -> Weights:
        return (analysis.has_given_heads and self.weights_with_heads) or self.weights

    def candidates(self, analysis: Analysis) -> Candidates:
        """They have their facts, but those are neither legible nor weighed."""
        return gather_evidence(self.sources, analysis, legible=False)

    def weigh_all(self, analyses: Sequence[Analysis], *, legible: bool) -> None:
        """Give each analysis its candidates, weighed and likeliest first.

        Unless they are to be `legible`, the kernel keeps its facts as mere identities.
        """
        for has_given_heads in (False, True):
            if alike := [each for each in analyses if each.has_given_heads == has_given_heads]:
                self.weights_for(alike[0]).weigh(_gather(self.sources, alike, legible=legible))

    def source(self, kind: type[Wanted]) -> Wanted | None:
        return next((source for source in self.sources if isinstance(source, kind)), None)

    def with_source(self, new: AnySource) -> Finder:
        return replace(self, sources=with_source(self.sources, new))


def with_source(sources: Sequence[AnySource], new: AnySource) -> tuple[AnySource, ...]:
    """Some sources with one added, in place of any other of that kind."""
    others = [source for source in sources if type(source) is not type(new)]
    order = get_args(AnySource).index
    return tuple(sorted([*others, new], key=lambda source: order(type(source))))
