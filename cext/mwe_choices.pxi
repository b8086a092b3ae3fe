# A sentence as the searches for expressions read it.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector


@cython.final
cdef class Choices:
    """For each token, the hashes of the words of an expression that it may stand for."""

    cdef vector[uint64_t] words
    cdef vector[int] starts  # a token has the words from its start to that of the next
    cdef int length

    def __init__(self, int tokens):
        self.words.reserve(4 * tokens)
        self.starts.reserve(tokens + 1)
        self.starts.push_back(0)

    cdef int add_token(self, tuple words, str further="") except -1:
        for word in words:
            self.words.push_back(hash_string(word))
        if further:
            self.words.push_back(hash_string(further))
        self.starts.push_back(self.words.size())
        self.length += 1
        return 0
