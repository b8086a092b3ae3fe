"""Finding sequences of words by their hashes."""

cimport cython
cimport index
from hashing cimport hash_string
from index cimport VALUE_MASK, Buckets, fill, value_under, without_value
from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector
from table cimport mix
from vectors cimport vector_row

import numpy as np

VALUE_BITS = index.VALUE_BITS


cpdef uint64_t hash_text(str text):
    """A hash that is the same in every process."""
    return hash_string(text)


cpdef uint64_t entry(words, uint64_t value) except? 0:
    """The entry that gives a sequence of words a value."""
    cdef uint64_t hash = 0
    for word in tuple(words):
        hash = mix(hash + hash_text(word))
    return without_value(hash) | min(value, <uint64_t>VALUE_MASK)


def ngram_entries(list words, size_t longest):
    """An entry of value 0 for each span of up to `longest` words."""
    cdef vector[uint64_t] hashes = [hash_text(word) for word in words], entries
    cdef size_t start, last
    cdef uint64_t hash
    for start in range(hashes.size()):
        hash = 0
        for last in range(start, min(start + longest, hashes.size())):
            hash = mix(hash + hashes[last])
            entries.push_back(without_value(hash))
    return entries


def word_vectors(vectors, const uint64_t[:] words, float unit):
    """For the hash of each word, its row of some `WordVectors` in `unit`s, or else zeros."""
    cdef const uint32_t[::1] hashes = vectors.hashes
    cdef const uint16_t[::1] rows = vectors.rows
    cdef const int8_t[:, ::1] table = vectors.table
    found = np.zeros((words.shape[0], table.shape[1]), np.float32)
    cdef float[:, ::1] out = found
    cdef Py_ssize_t word, row, i
    with nogil:
        for word in range(words.shape[0]):
            row = vector_row(hashes, rows, words[word])
            for i in range(table.shape[1] if row >= 0 else 0):
                out[word, i] = table[row, i] * unit
    return found


@cython.final
cdef class Index:
    """Searches sorted entries, as index.pxd describes."""

    cdef const uint64_t[::1] entries
    cdef Buckets buckets

    def __init__(self, const uint64_t[::1] entries not None):
        self.entries = entries
        fill(self.buckets, &entries[0] if len(entries) else NULL, len(entries))

    def get(self, words):
        """The value of a sequence of words, or -1."""
        return value_under(self.buckets, entry(words, 0))

    def count(self, words):
        """The value of a sequence of words, or 0."""
        return max(value_under(self.buckets, entry(words, 0)), 0)

    def matches(self, list words):
        """(start, end, value) for each span with a positive value.

        Every prefix of two or more words of an entry must be an entry too.
        """
        cdef vector[uint64_t] hashes = [hash_text(word) for word in words]
        cdef size_t start, last
        cdef uint64_t hash
        cdef int value
        found = []
        for start in range(hashes.size()):
            hash = mix(hashes[start])
            for last in range(start + 1, hashes.size()):
                hash = mix(hash + hashes[last])
                value = value_under(self.buckets, hash)
                if value < 0:
                    break
                if value:
                    found.append((start, last + 1, value))
        return found
