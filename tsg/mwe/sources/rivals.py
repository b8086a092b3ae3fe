"""Evidence from the other candidates that want the same words."""

from tsg import _mwe
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.source import Source


class Rivals(Source, tag="rivals"):
    """*À dos* is an adverb, but not in *sac à dos*. Only the best known rival of a kind counts."""

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_rivals(candidates)
