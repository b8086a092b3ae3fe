# The facts about the words that stand beside a known or listed expression, or are linked to it.

cimport cython

from tsg.mwe import facts


cdef struct Builds:
    int VERB, VERB_WITH_NOUN, NOMINAL, OTHER, OTHER_WITH_NOUN


cdef Builds Build = facts.Build.__members__


@cython.final
cdef class NeighbourEvidence(Evidence):
    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        if candidate.knowers.empty():
            return 0
        build = number(build_of(candidate, parse))
        describe_sides(candidate, build, parse)
        describe_outer_head(candidate, parse)
        return describe_outer_dependents(candidate, build, parse)


cdef int describe_sides(Proposal* candidate, Value build, Parse parse) except -1 nogil:
    cdef int first = candidate.core.front(), last = candidate.core.back()
    state(candidate, Says.CLASS_BEFORE, build, parse.role(first), parse.as_neighbour(first - 1))
    state(candidate, Says.CLASS_AFTER, build, parse.role(last), parse.as_neighbour(last + 1))
    state(candidate, Says.LEMMA_BEFORE, parse.lemma(first), parse.lemma(first - 1))
    return state(candidate, Says.LEMMA_AFTER, parse.lemma(last), parse.lemma(last + 1))


cdef int describe_outer_head(Proposal* candidate, Parse parse) except -1 nogil:
    """The word on which the candidate depends."""
    for token in candidate.tokens:
        if not holds(candidate.tokens, parse.head(token)):
            first, head = parse.lemma(candidate.core[0]), parse.lemma(parse.head(token))
            return state(candidate, Says.OUTER_HEAD, first, head)
    return 0


cdef int describe_outer_dependents(Proposal* candidate, Value build, Parse parse) except -1 nogil:
    """The other words that depend on the candidate. Each kind of arc is stated once."""
    cdef Values stated
    cdef int token, head
    for token in range(parse.length):
        head = parse.head(token)
        if not (candidate.first <= head <= candidate.last and holds(candidate.core, head)):
            continue
        role, relation, is_first = parse.role(head), parse.relation(token), flag(token < head)
        arc = number(hash_of_words(role, relation, is_first))
        if not (holds(candidate.tokens, token) or is_among(arc, stated)):
            stated.push_back(arc)
            state(candidate, Says.OUTER_DEPENDENT, build, role, relation, is_first)
    return 0


cdef int build_of(Proposal* candidate, Parse parse) noexcept nogil:
    cdef bint has_verb = False, has_noun = False
    for token in candidate.tokens:
        has_verb |= parse.is_a(token, VERB)
        has_noun |= parse.is_a(token, NOUN)
    if has_verb and not parse.is_a(candidate.first, LINK):
        return Build.VERB_WITH_NOUN if has_noun else Build.VERB
    if parse.is_a(candidate.first, NOUN | ADJECTIVE):
        return Build.NOMINAL
    return Build.OTHER_WITH_NOUN if has_noun else Build.OTHER
