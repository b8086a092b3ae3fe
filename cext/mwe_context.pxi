# The facts about a candidate's own words and tags, its gap, and its place in the parse.

cimport cython

cdef enum:
    MOST_GAP_TAGS = 4


@cython.final
cdef class ContextEvidence(Evidence):
    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        cdef int subtrees = 0
        for token in candidate.tokens:
            subtrees += not holds(candidate.tokens, parse.head(token))
        kind, lemmas = candidate.kind, joined(candidate, parse.lemmas_of(candidate.tokens))
        tags = joined(candidate, parse.tags_of(candidate.tokens))
        state(candidate, Says.KIND_AND_TAGS, kind, tags)
        state(candidate, Says.LENGTH, kind, roughly(candidate.tokens.size()))
        state(candidate, Says.LEMMAS, lemmas, flag(candidate.has_gap))
        state(candidate, Says.KIND_AND_NEXT, kind, parse.as_neighbour(candidate.last + 1))
        state(candidate, Says.KIND_AND_SUBTREES, kind, roughly(subtrees))
        return describe_gap(candidate, parse) if candidate.has_gap else 0


cdef int describe_gap(Proposal* candidate, Parse parse) except -1 nogil:
    cdef Tokens gap
    cdef Values words  # each only once
    cdef int token
    for token in range(candidate.first, candidate.last):
        if not holds(candidate.tokens, token):
            gap.push_back(token)
            if not is_among(parse.as_neighbour(token), words):
                words.push_back(parse.as_neighbour(token))
    ends = both(candidate, parse.role(candidate.first), parse.role(candidate.last))
    state(candidate, Says.GAP_LENGTH, candidate.kind, roughly(gap.size()))
    gap.resize(min(gap.size(), <size_t>MOST_GAP_TAGS))
    state(candidate, Says.GAP_TAGS, ends, joined(candidate, parse.tags_of(gap)))
    for word in words:
        state(candidate, Says.GAP_WORD, ends, word)
    return 0
