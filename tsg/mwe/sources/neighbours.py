"""Evidence from the words that stand beside a known or listed expression, or are linked to it.

The words of an idiom take few modifiers, so *claquer la porte du frigo* is likely to be literal.
"""

from tsg import _mwe
from tsg.mwe.sources.source import CompiledSource


class Neighbours(CompiledSource, tag="neighbours"):
    def compile(self) -> _mwe.Evidence:
        return _mwe.NeighbourEvidence()
