"""Evidence from the words that stand beside a known or listed expression, or are linked to it.

The words of an idiom take few modifiers, so *claquer la porte du frigo* is likely to be literal.
"""

from tsg import _mwe
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.source import Source


class Neighbours(Source, tag="neighbours"):
    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_neighbours(candidates)
