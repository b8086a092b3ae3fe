"""Evidence from the fragment grammar's chart."""

from tsg import _mwe
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Labels, Origin
from tsg.mwe.sources.source import Source


def chart_candidates(analysis: Analysis) -> list[Candidate]:
    """What the grammar proposes if it is alone, likeliest first."""
    found = Candidates(analysis)
    for posterior, tokens, label in _mwe.mwe_spans(analysis.posteriors):
        candidate = found.propose(tokens, Origin.CHART)
        candidate.labels, candidate.probability = Labels(label, label), posterior
    return list(found.values())


class ChartSpans(Source, tag="grammar"):
    """The grammar's posterior that a span is an MWE, and that phrases cut across it."""

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.propose_spans(candidates, analysis.posteriors)

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_crossings(candidates, analysis.posteriors)
