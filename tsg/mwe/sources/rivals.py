"""Evidence from the other candidates that want the same words."""

from tsg.lang.headwords import Grade
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Tokens
from tsg.mwe.facts import Overlap, Says
from tsg.mwe.sources.source import Source

_STRENGTHS = {Grade.HARDLY_EVER: 0, Grade.NONE: 1, Grade.SOMETIMES: 2, Grade.NEARLY_ALWAYS: 3}


class Rivals(Source, tag="rivals"):
    """*À dos* is an adverb, but not in *sac à dos*. Only the best known rival of a kind counts."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        core = set(candidate.core)
        strongest: dict[Overlap, int] = {}
        for rival in analysis.candidates:
            if rival.knowers and not core.isdisjoint(rival.core) and rival.core != candidate.core:
                overlap = _overlap(candidate.core, rival.core)
                strongest[overlap] = max(strongest.get(overlap, 0), _strength(rival))
        for overlap, strength in sorted(strongest.items()):
            if strength:
                own, role = _strength(candidate), analysis.roles[candidate.tokens[0]]
                candidate.facts.append((Says.RIVAL_AND_STRENGTH, overlap, strength, own))
                candidate.facts.append((Says.RIVAL_AND_ROLE, overlap, strength, role))


def _overlap(own: Tokens, rival: Tokens) -> Overlap:
    if set(own) < set(rival):
        return Overlap.INSIDE
    if set(own) > set(rival):
        return Overlap.AROUND
    return Overlap.ACROSS_ITS_END if rival < own else Overlap.ACROSS_ITS_START


def _strength(candidate: Candidate) -> int:
    """From 0 to 4: how often it was an MWE in training, or else its grade."""
    right, wrong = candidate.attested
    if right + wrong:
        return 4 if right > wrong else 1
    return _STRENGTHS[candidate.grade] if candidate.knowers else 0
