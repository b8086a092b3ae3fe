# The facts about the meanings of the words around an expression, as word vectors give them.

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int8_t, uint16_t, uint32_t
from libcpp.vector cimport vector
from vectors cimport vector_row

cdef enum:
    NOUN_REACH = 6  # how far from a candidate a noun still tells what the sentence is about
    GOVERNOR_REACH = 4

# A vector has many coordinates, so each is scaled down, which holds its weight nearer to zero.
cdef double COORDINATE_SCALE = 0.5


@cython.final
cdef class MeaningEvidence(Evidence):
    """It reads the fields of some `WordVectors`."""

    cdef const uint32_t[::1] hashes
    cdef const uint16_t[::1] rows
    cdef const int8_t[:, ::1] table

    def __init__(self, vectors):
        self.hashes, self.rows, self.table = vectors.hashes, vectors.rows, vectors.table

    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        # A compound noun is seldom meant literally, and so it is spared the cost.
        if candidate.knowers.empty() or build_of(candidate, parse) == Build.NOMINAL:
            return 0
        build = number(build_of(candidate, parse))
        self.describe_topic(candidate, build, parse)
        before = self.mean_vector(content_word_before(parse, candidate.first), parse)
        return measure_coordinates(candidate, Says.MEANING_BEFORE, build, before)

    cdef int describe_topic(self, Proposal* candidate, Value build, Parse parse) except -1 nogil:
        """The mean vector of the nouns nearby, and its product with that of the candidate's own."""
        cdef Tokens inside, outside
        cdef int token
        for token in range(candidate.first - NOUN_REACH, candidate.last + NOUN_REACH):
            if parse.is_a(token, NOUN) and holds(candidate.tokens, token):
                inside.push_back(token)
            elif parse.is_a(token, NOUN):
                outside.push_back(token)
        topic = self.mean_vector(outside, parse)
        measure_coordinates(candidate, Says.TOPIC, build, topic)
        if inside.empty() or outside.empty():
            return 0
        own = self.mean_vector(inside, parse)
        cdef double cohesion = 0
        cdef size_t i
        for i in range(own.size()):
            cohesion += own[i] * topic[i]
        return measure(candidate, cohesion, Says.COHESION, build)

    cdef vector[double] mean_vector(self, Tokens tokens, Parse parse) noexcept nogil:
        """The mean of some words' vectors, each scaled to length 1. An unknown word's is zero."""
        cdef vector[double] mean = vector[double](self.table.shape[1], 0)
        cdef float squares, length, count = tokens.size()
        cdef size_t i
        for token in tokens:
            row, squares = vector_row(self.hashes, self.rows, parse.form(token).lower.hash), 0
            for i in range(mean.size() if row >= 0 else 0):
                squares += self.table[row, i] * self.table[row, i]
            length = sqrtf(squares)
            for i in range(mean.size() if length else 0):
                mean[i] += self.table[row, i] / length / count
        return mean


cdef Tokens content_word_before(Parse parse, int start) noexcept nogil:
    """The nearest one in the same clause, if there is any."""
    cdef int token
    for token in range(start - 1, start - 1 - GOVERNOR_REACH, -1):
        if parse.is_a(token, PUNCTUATION):
            break
        if parse.is_a(token, NOUN | ADJECTIVE | VERB):
            return Tokens(1, token)
    return Tokens()


cdef int measure_coordinates(
    Proposal* candidate, int template, Value build, vector[double]& coordinates
) except -1 nogil:
    cdef size_t i
    for i in range(coordinates.size()):
        if coordinates[i]:
            measure(candidate, COORDINATE_SCALE * coordinates[i], template, build, number(i))
    return 0
