# The facts about the meanings of the words around an expression, as word vectors give them.

from libcpp.vector cimport vector

cdef enum:
    NOUN_REACH = 6  # how far from a candidate a noun still tells what the sentence is about
    GOVERNOR_REACH = 4

# A vector has many coordinates, so each is scaled down, which holds its weight nearer to zero.
cdef double COORDINATE_SCALE = 0.5


def describe_meaning(Candidates candidates not None, unit_vectors):
    """`unit_vectors` maps a lower-case word to the bytes of its vector's 32-bit floats."""
    cdef Parse parse = candidates.parse
    cdef Candidate candidate
    for candidate in candidates.all():
        # A compound noun is seldom meant literally, and so it is spared the cost.
        if candidate.knowers and (build := build_of(candidate, parse)) is not Build.NOMINAL:
            describe_topic(candidate, build, parse, unit_vectors)
            before = mean_vector(parse, content_word_before(parse, candidate.first), unit_vectors)
            measure_coordinates(candidate, Says.MEANING_BEFORE, build, before)


cdef int describe_topic(Candidate candidate, build, Parse parse, unit_vectors) except -1:
    """The mean vector of the nouns nearby, and its product with that of the candidate's own."""
    cdef list inside = [], outside = []
    cdef int token
    for token in range(candidate.first - NOUN_REACH, candidate.last + NOUN_REACH):
        if parse.is_a(token, NOUN):
            (inside if holds(candidate.tokens, token) else outside).append(token)
    cdef vector[double] own = mean_vector(parse, inside, unit_vectors)
    cdef vector[double] topic = mean_vector(parse, outside, unit_vectors)
    measure_coordinates(candidate, Says.TOPIC, build, topic)
    cdef double cohesion = 0
    cdef size_t i
    if inside and outside:
        for i in range(own.size()):
            cohesion += own[i] * topic[i]
        candidate.measure(cohesion, Says.COHESION, build)
    return 0


cdef list content_word_before(Parse parse, int start):
    """The nearest one in the same clause, in a list that is empty if there is none."""
    cdef int token
    for token in range(start - 1, start - 1 - GOVERNOR_REACH, -1):
        if parse.is_a(token, PUNCTUATION):
            break
        if parse.is_a(token, NOUN | ADJECTIVE | VERB):
            return [token]
    return []


cdef vector[double] mean_vector(Parse parse, list tokens, unit_vectors):
    """It is empty if there are no tokens."""
    cdef vector[double] mean
    cdef bytes packed
    cdef const float* coordinates
    cdef size_t i
    cdef float count = len(tokens)
    for token in tokens:
        packed = unit_vectors[parse.words[token].lower]
        coordinates = <const float*><const char*>packed
        mean.resize(len(packed) // sizeof(float))
        for i in range(mean.size()):
            mean[i] += coordinates[i] / count
    return mean


cdef int measure_coordinates(
    Candidate candidate, int template, build, vector[double]& coordinates
) except -1:
    cdef size_t i
    for i in range(coordinates.size()):
        if coordinates[i]:
            candidate.measure(COORDINATE_SCALE * coordinates[i], template, build, i)
    return 0
