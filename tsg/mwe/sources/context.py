"""Evidence from a candidate's own words and tags, its gap, and its place in the parse."""

from tsg import _mwe
from tsg.mwe.sources.source import CompiledSource


class Surroundings(CompiledSource, tag="context"):
    """It learns nothing itself: all that it knows is in the weights of its facts."""

    def compile(self) -> _mwe.Evidence:
        return _mwe.ContextEvidence()
