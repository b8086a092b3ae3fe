# A sentence as the searches for expressions read it.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector


@cython.final
@cython.no_gc
cdef class Choices:
    """For each token, the hashes of the words of an expression that it may stand for."""

    cdef vector[uint64_t] words
    cdef vector[int] starts  # a token has the words from its start to that of the next
    cdef int length

    def __init__(self, int tokens):
        self.words.reserve(4 * tokens)
        self.starts.reserve(tokens + 1)
        self.starts.push_back(0)

    cdef int add_token(self, vector[uint64_t]& words, uint64_t further=0) except -1 nogil:
        self.words.insert(self.words.end(), words.begin(), words.end())
        if further:
            self.words.push_back(further)
        self.starts.push_back(self.words.size())
        self.length += 1
        return 0
