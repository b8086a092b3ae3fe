# The search for a word among the `WordVectors` of tsg/words/vectors.py.

from libc.stdint cimport uint16_t, uint32_t, uint64_t


cdef inline int vector_row(
    const uint32_t[::1] hashes, const uint16_t[::1] rows, uint64_t word
) noexcept nogil:
    """The row of the word that has this hash, or -1. The search has no branch to mispredict."""
    cdef Py_ssize_t half, place = 0, size = hashes.shape[0]
    while size > 1:
        half = size // 2
        place += half * (hashes[place + half - 1] < <uint32_t>word)
        size -= half
    return rows[place] if hashes[place] == <uint32_t>word else -1
