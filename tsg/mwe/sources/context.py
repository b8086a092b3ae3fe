"""Evidence from a candidate's own words and tags, its gap, and its place in the parse."""

from tsg import _mwe
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.source import Source


class Surroundings(Source, tag="context"):
    """It learns nothing itself: all that it knows is in the weights of its facts."""

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_context(candidates)


def neighbour(analysis: Analysis, token: int) -> str:
    """A content word's tag, a function word itself, or the empty string beyond the sentence."""
    return _mwe.neighbour(_mwe.Parse(analysis), token)
