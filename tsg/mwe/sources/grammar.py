"""Evidence from the fragment grammar's chart."""

from tsg import _mwe
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates, Labels, Origin
from tsg.mwe.sources.source import CompiledSource


def chart_candidates(analysis: Analysis) -> Candidates:
    """What the grammar proposes if it is alone, likeliest first."""
    found = Candidates(analysis)
    for start, end, label, posterior in analysis.posteriors.mwes():
        candidate = found.propose(tuple(range(start, end)), Origin.CHART)
        candidate.labels, candidate.probability = Labels(label, label), posterior
    return found


class ChartSpans(CompiledSource, tag="grammar"):
    """The grammar's posterior that a span is an MWE, and that phrases cut across it."""

    def compile(self) -> _mwe.Evidence:
        return _mwe.GrammarEvidence()
