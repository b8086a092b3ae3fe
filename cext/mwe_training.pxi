# The matches of the training data's expressions, and the facts about them.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, mix

import tsg.mwe.facts
from tsg.lang.tables import VERBS
from tsg.mwe.origins import USER

cdef Likeness = members(tsg.mwe.facts.Likeness)


@cython.final
cdef class EdgeWords:
    """How many known expressions have each lemma first, and how many last."""

    cdef vector[Slot] counts

    def __init__(self, entries):
        clear(self.counts, 2 * len(entries))
        for known in entries:
            self.add(Edge.FIRST, known.lemmas[0])
            self.add(Edge.LAST, known.lemmas[-1])

    cdef int add(self, int edge, str lemma) except -1:
        cdef uint64_t hash = mix(hash_string(lemma) + edge)
        cdef Slot* slot = find(self.counts, hash)
        slot.hash, slot.value = hash, slot.value + 1
        return 0

    cdef long count(self, int edge, str lemma) except -1:
        return find(self.counts, mix(hash_string(lemma) + edge)).value


cpdef dict known_matches(Trie trie, Parse parse):
    """For each set of tokens, the best attested `Known` expression that it matches."""
    cdef dict best = {}
    reflexive = parse.tables.persons.reflexive
    for tokens, known in trie.matches(parse):
        if has_gap(tokens) and not known.allows_gap:
            continue
        if reflexive in known.lemmas and reflexive not in at(parse.lemmas, tokens):
            continue  # the clitic is a mere object here
        rival = best.setdefault(tokens, known)
        if known is not rival and known.times_an_mwe > rival.times_an_mwe:
            best[tokens] = known
    return best


def propose_known(Candidates candidates not None, Trie trie not None):
    for tokens, known in known_matches(trie, candidates.parse).items():
        state_known(candidates.propose(tokens, Origin.KNOWN), known, candidates.parse)


cdef int state_known(Candidate candidate, known, Parse parse) except -1:
    cdef long right, wrong
    kind, labels = candidate.kind, known.labels
    candidate.labels, candidate.entry = labels, known.lemmas
    candidate.attested = known.attested[candidate.has_gap]
    if known.is_listed:
        candidate.knowers += (USER,)
    if not known.is_listed or any(map(any, known.attested)):
        candidate.knowers += ("training",)
    right, wrong = known.weighed_as[candidate.has_gap]
    category = labels.category if labels is not None else ""
    likeness = likeness_of(candidate.tokens, known, parse)
    has_same_roles = are_anagrams(roles_of(parse, candidate.tokens), known.roles)
    candidate.measure((right + 0.25) / (right + wrong + 0.5), Says.SHARE_OF_MWES, kind)
    candidate.state(Says.TIMES_AN_MWE, kind, roughly(right))
    candidate.state(Says.TIMES_NOT_AN_MWE, kind, roughly(wrong))
    candidate.state(Says.LIKENESS, kind, likeness)
    candidate.state(Says.LIKENESS_AND_CATEGORY, kind, likeness, category)
    candidate.state(Says.SAME_ROLES, kind, has_same_roles)
    candidate.state(Says.CATEGORY, kind, category)
    return 0


def describe_unknown(Candidates candidates not None, EdgeWords edge_words not None, neighbours):
    """Of a new candidate: words that met in training, and were no MWE, are seldom one now."""
    cdef Parse parse = candidates.parse
    cdef Candidate candidate
    cdef int token
    for candidate in candidates.all():
        if candidate.entry is not None:
            continue
        for edge, token in candidate.edges():
            count = roughly(edge_words.count(edge, parse.lemmas[token]))
            candidate.state(Says.EDGE_WORD_IN_MWES, edge, parse.role(token), count)
        if candidate.fits_a_bracket:
            meetings = [
                neighbours.get((parse.lemmas[token], parse.lemmas[token + 1]))
                for token in range(candidate.first, candidate.last)
            ]
            has_two_words = len(meetings) == 1
            candidate.state(Says.WORDS_MET, candidate.kind, has_two_words, roughly(min(meetings)))


cdef likeness_of(tuple tokens, known, Parse parse):
    if spelling_of(parse, tokens) in known.forms:
        return Likeness.SAME_WORDS
    if are_anagrams(tuple(at(parse.lemmas, tokens)), known.lemmas):
        return Likeness.SAME_LEMMAS
    return Likeness.AKIN


cdef bint are_anagrams(tuple some, tuple others) except -1:
    """Whether two tuples have the same items, in any order."""
    return some == others or sorted(some) == sorted(others)


cpdef str spelling_of(Parse parse, tuple tokens):
    return " ".join([parse.plain(token) for token in tokens])


cpdef tuple roles_of(Parse parse, tuple tokens):
    """The tokens' roles, with all the forms of a verb alike."""
    return tuple([VERBS[0] if parse.is_a(token, VERB) else parse.role(token) for token in tokens])
