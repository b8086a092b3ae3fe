"""Evidence from the other candidates that want the same words."""

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.facts import Overlap, Says
from tsg.mwe.sources.source import Source

_MOST_KNOWERS = 3


class Rivals(Source, tag="rivals"):
    """*À dos* is an adverb, but not in *sac à dos*. Only the best known rival of a kind counts."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        core, strongest = set(candidate.core), [0] * len(Overlap)
        for rival in analysis.candidates:
            if rival.knowers and rival.core != candidate.core and not core.isdisjoint(rival.core):
                inside, around = core.issubset(rival.core), core.issuperset(rival.core)
                overlap = Overlap.INSIDE if inside else Overlap.AROUND if around else Overlap.ACROSS
                strongest[overlap] = max(strongest[overlap], _strength(rival))
        own, role = _strength(candidate), analysis.roles[candidate.tokens[0]]
        for overlap in Overlap:
            if strength := strongest[overlap]:
                candidate.facts.append((Says.RIVAL, overlap, strength, own))
                candidate.facts.append((Says.RIVAL_AND_ROLE, overlap, strength, role))


def _strength(candidate: Candidate) -> int:
    """The number of lists that hold it, unless training shows whether it is usually an MWE."""
    right, wrong = candidate.attested
    if right + wrong:
        return _MOST_KNOWERS + 1 if right > wrong else 1
    return min(len(candidate.knowers), _MOST_KNOWERS)
