# The facts about the words that stand beside a known or listed expression, or are linked to it.

import tsg.mwe.facts

cdef Build = members(tsg.mwe.facts.Build)


def describe_neighbours(Candidates candidates not None):
    cdef Candidate candidate
    for candidate in candidates.all():
        if candidate.knowers:
            build = build_of(candidate, candidates.parse)
            describe_sides(candidate, build, candidates.parse)
            describe_outer_arcs(candidate, build, candidates.parse)


cdef int describe_sides(Candidate candidate, build, Parse parse) except -1:
    cdef int first = candidate.core[0], last = candidate.core[-1]
    candidate.state(Says.CLASS_BEFORE, build, parse.role(first), neighbour(parse, first - 1))
    candidate.state(Says.CLASS_AFTER, build, parse.role(last), neighbour(parse, last + 1))
    candidate.state(Says.LEMMA_BEFORE, parse.lemmas[first], lemma_at(parse, first - 1))
    return candidate.state(Says.LEMMA_AFTER, parse.lemmas[last], lemma_at(parse, last + 1))


cdef int describe_outer_arcs(Candidate candidate, build, Parse parse) except -1:
    """The word on which the candidate depends, and the other words that depend on it."""
    cdef int token, head
    for token in candidate.tokens:
        head = parse.head(token)
        if not holds(candidate.tokens, head):
            first = parse.lemmas[candidate.core[0]]
            candidate.state(Says.OUTER_HEAD, first, lemma_at(parse, head))
            break
    cdef list stated = []
    for token in range(parse.length):
        head = parse.head(token)
        if candidate.first <= head <= candidate.last and holds(candidate.core, head):
            arc = parse.role(head), parse.relations[token], token < head
            if not holds(candidate.tokens, token) and arc not in stated:
                stated.append(arc)
                candidate.state(Says.OUTER_DEPENDENT, build, arc[0], arc[1], arc[2])
    return 0


cdef build_of(Candidate candidate, Parse parse):
    cdef int token
    cdef bint has_verb = False, has_noun = False
    for token in candidate.tokens:
        has_verb |= parse.is_a(token, VERB)
        has_noun |= parse.is_a(token, NOUN)
    if has_verb and not parse.is_a(candidate.first, LINK):
        return Build.VERB_WITH_NOUN if has_noun else Build.VERB
    if parse.is_a(candidate.first, NOUN | ADJECTIVE):
        return Build.NOMINAL
    return Build.OTHER_WITH_NOUN if has_noun else Build.OTHER


cdef str lemma_at(Parse parse, int token):
    return parse.lemmas[token] if 0 <= token < parse.length else ""
