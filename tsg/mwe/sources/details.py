"""Evidence from single words, their letters and their neighbours.

These many weak facts stand in for knowledge of the language. Beside word lists they add nothing.
"""

from tsg.lang.tables import VERBS
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.facts import Fact, Says, roughly
from tsg.mwe.sources.source import Source


class Details(Source, tag="details"):
    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        tokens, facts = candidate.tokens, candidate.facts
        heads, first, last = analysis.heads, tokens[0], tokens[-1]
        lemmas = [analysis.plain_lemmas[token] for token in tokens]
        before, after = analysis.neighbour(first - 1), analysis.neighbour(last + 1)
        tops = [token for token in tokens if heads[token] not in tokens]
        modifiers = heads.count(last) - [heads[token] for token in tokens].count(last)
        capitals = tuple([t > 0 and analysis.words[t].key[0].isupper() for t in tokens[:3]])
        ends = analysis.roles[first], analysis.roles[last]
        facts += (
            (Says.TAGS, " ".join([analysis.tags[token] for token in tokens])),
            (Says.LEMMAS_AND_NEXT, " ".join(lemmas), after),
            (Says.FIRST_LEMMA, lemmas[0], ends),
            (Says.LAST_LEMMA, lemmas[-1], ends),
            (Says.LAST_LETTERS, lemmas[-1][-3:], ends),
            (Says.PREVIOUS, ends, before),
            (Says.NEXT, ends, after),
            (Says.CAPITALS, candidate.kind, capitals),
            (Says.SUBTREES, ends, roughly(len(tops))),
            (Says.HEADS_PHRASE, ends, analysis.relations[tops[0]]),
            (Says.LAST_WORD_DEPENDENTS, ends, roughly(modifiers)),
        )
        for token, lemma in zip(tokens, lemmas, strict=True):
            facts.append((Says.HAS_LEMMA, lemma))
            if analysis.roles[token] in VERBS:
                facts += _verb_facts(analysis, candidate, token)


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
