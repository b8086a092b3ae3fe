"""Evidence from the other candidates that want the same words."""

from tsg import _mwe
from tsg.mwe.sources.source import CompiledSource


class Rivals(CompiledSource, tag="rivals"):
    """*À dos* is an adverb, but not in *sac à dos*. Only the best known rival of a kind counts."""

    def compile(self) -> _mwe.Evidence:
        return _mwe.RivalEvidence()
