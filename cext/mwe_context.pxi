# The facts about a candidate's own words and tags, its gap, and its place in the parse.


def describe_context(Candidates candidates not None):
    cdef Parse parse = candidates.parse
    cdef Candidate candidate
    cdef int token, subtrees
    for candidate in candidates.all():
        tokens, kind, subtrees = candidate.tokens, candidate.kind, 0
        for token in tokens:
            subtrees += not holds(tokens, parse.head(token))
        candidate.state(Says.KIND_AND_TAGS, kind, " ".join(at(parse.tags, tokens)))
        candidate.state(Says.LENGTH, kind, roughly(len(tokens)))
        candidate.state(Says.LEMMAS, " ".join(at(parse.lemmas, tokens)), candidate.has_gap)
        candidate.state(Says.KIND_AND_NEXT, kind, neighbour(parse, candidate.last + 1))
        candidate.state(Says.KIND_AND_SUBTREES, kind, roughly(subtrees))
        if candidate.has_gap:
            describe_gap(candidate, parse)


cdef int describe_gap(Candidate candidate, Parse parse) except -1:
    cdef int token, first = candidate.first, last = candidate.last
    cdef list gap = [token for token in range(first, last) if not holds(candidate.tokens, token)]
    ends = parse.role(first), parse.role(last)
    candidate.state(Says.GAP_LENGTH, candidate.kind, roughly(len(gap)))
    candidate.state(Says.GAP_TAGS, ends, " ".join(at(parse.tags, gap[:4])))
    for word in {neighbour(parse, token): None for token in gap}:  # each word once, in order
        candidate.state(Says.GAP_WORD, ends, word)
    return 0


cpdef str neighbour(Parse parse, int token):
    """A content word's tag, a function word itself, or the empty string beyond the sentence."""
    if not 0 <= token < parse.length:
        return ""
    if parse.is_a(token, NOUN | NAME | ADJECTIVE | VERB):
        return parse.tags[token]
    return parse.link(token)
