"""Evidence from a candidate's own words and tags, its neighbours, and its place in the parse."""

from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.facts import Fact, Says, roughly
from tsg.mwe.sources.source import Source

_OPEN_ROLES = ("noun", "name", "adjective", *VERBS)


class Surroundings(Source, tag="context"):
    """It learns nothing itself: all that it knows is in the weights of its facts."""

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        tokens, kind, facts = candidate.tokens, candidate.kind, candidate.facts
        heads, first, last = analysis.heads, tokens[0], tokens[-1]
        tags = " ".join([analysis.tags[token] for token in tokens])
        lemmas = [analysis.plain_lemmas[token] for token in tokens]
        phrase = " ".join(lemmas)
        before, after = _neighbour(analysis, first - 1), _neighbour(analysis, last + 1)
        tops = [token for token in tokens if heads[token] not in tokens]
        modifiers = heads.count(last) - [heads[token] for token in tokens].count(last)
        capitals = tuple([t > 0 and analysis.words[t].key[0].isupper() for t in tokens[:3]])
        ends = analysis.roles[first], analysis.roles[last]
        facts += (
            (Says.TAGS, tags),
            (Says.KIND_AND_TAGS, kind, tags),
            (Says.LENGTH, kind, roughly(len(tokens))),
            (Says.LEMMAS, phrase, kind.has_gap),
            (Says.LEMMAS_AND_NEXT, phrase, after),
            (Says.FIRST_LEMMA, lemmas[0], ends),
            (Says.LAST_LEMMA, lemmas[-1], ends),
            (Says.LAST_LETTERS, lemmas[-1][-3:], ends),
            (Says.PREVIOUS, ends, before),
            (Says.NEXT, ends, after),
            (Says.KIND_AND_NEXT, kind, after),
            (Says.CAPITALS, kind, capitals),
            (Says.KIND_AND_SUBTREES, kind, roughly(len(tops))),
            (Says.SUBTREES, ends, roughly(len(tops))),
            (Says.HEADS_PHRASE, ends, analysis.relations[tops[0]]),
            (Says.LAST_WORD_DEPENDENTS, ends, roughly(modifiers)),
        )
        for token, lemma in zip(tokens, lemmas, strict=True):
            facts.append((Says.HAS_LEMMA, lemma))
            if analysis.roles[token] in VERBS:
                facts += _verb_facts(analysis, candidate, token)
        if kind.has_gap:
            gap = [token for token in range(first, last) if token not in tokens]
            facts.append((Says.GAP_LENGTH, kind, roughly(len(gap))))
            facts.append((Says.GAP_TAGS, ends, " ".join([analysis.tags[t] for t in gap[:4]])))
            facts += dict.fromkeys([(Says.GAP_WORD, ends, _neighbour(analysis, t)) for t in gap])


def _verb_facts(analysis: Analysis, candidate: Candidate, verb: int) -> list[Fact]:
    """The shape of a candidate's verb, and its dependents outside the candidate."""
    kind, lemma = candidate.kind, analysis.plain_lemmas[verb]
    dependents = [
        (Says.VERB_DEPENDENT, kind, analysis.relations[token], token < verb)
        for token, head in enumerate(analysis.heads)
        if head == verb and token not in candidate.tokens
    ]
    shape = [(Says.VERB_ENDING, kind, lemma[-3:]), (Says.VERB_BEGINNING, kind, lemma[:2])]
    return [*shape, *dict.fromkeys(dependents)]


def _neighbour(analysis: Analysis, token: int) -> str:
    """A content word's tag, a function word itself, or the empty string beyond the sentence."""
    if not 0 <= token < len(analysis.words):
        return ""
    if analysis.roles[token] in _OPEN_ROLES:
        return analysis.tags[token]
    return analysis.words[token].preposition or analysis.words[token].plain
