"""Evidence from a candidate's own words and tags, its gap, and its place in the parse."""

from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.facts import Says, roughly
from tsg.mwe.sources.source import Source

_OPEN_ROLES = ("noun", "name", "adjective", *VERBS)


class Surroundings(Source, tag="context"):
    """It learns nothing itself: all that it knows is in the weights of its facts."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        tokens, kind, facts = candidate.tokens, candidate.kind, candidate.facts
        first, last = tokens[0], tokens[-1]
        tops = [token for token in tokens if analysis.heads[token] not in tokens]
        facts += (
            (Says.KIND_AND_TAGS, kind, " ".join([analysis.tags[token] for token in tokens])),
            (Says.LENGTH, kind, roughly(len(tokens))),
            (Says.LEMMAS, " ".join([analysis.plain_lemmas[t] for t in tokens]), kind.has_gap),
            (Says.KIND_AND_NEXT, kind, neighbour(analysis, last + 1)),
            (Says.KIND_AND_SUBTREES, kind, roughly(len(tops))),
        )
        if kind.has_gap:
            ends = analysis.roles[first], analysis.roles[last]
            gap = [token for token in range(first, last) if token not in tokens]
            facts.append((Says.GAP_LENGTH, kind, roughly(len(gap))))
            facts.append((Says.GAP_TAGS, ends, " ".join([analysis.tags[t] for t in gap[:4]])))
            facts += dict.fromkeys([(Says.GAP_WORD, ends, neighbour(analysis, t)) for t in gap])


def neighbour(analysis: Analysis, token: int) -> str:
    """A content word's tag, a function word itself, or the empty string beyond the sentence."""
    if not 0 <= token < len(analysis.words):
        return ""
    if analysis.roles[token] in _OPEN_ROLES:
        return analysis.tags[token]
    return analysis.words[token].preposition or analysis.words[token].plain
