# A search tries many hashes, and nearly all are in no table. A *sieve* (a Bloom filter) tells so
# from one read of a far smaller array. It lets about one in a hundred through by mistake.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport mix, prefetch

cdef enum:
    HASHES_PER_CELL = 4  # at most, on average


@cython.final
cdef class Sieve:
    """A hash's highest bits choose a cell, and all of it chooses four of that cell's bits."""

    cdef vector[uint64_t] cells
    cdef int shift  # what turns a hash into the number of its cell

    def __init__(self, hashes):
        """Make room for so many hashes."""
        cdef int bits = (hashes // HASHES_PER_CELL + 1).bit_length()
        self.cells.resize(1 << bits)
        self.shift = 64 - bits

    cdef inline void add(self, uint64_t hash) noexcept nogil:
        self.cells[hash >> self.shift] |= four_bits(hash)

    cdef inline bint may_have(self, uint64_t hash) noexcept nogil:
        return self.cells[hash >> self.shift] & four_bits(hash) == four_bits(hash)

    cdef inline void expect(self, uint64_t hash) noexcept nogil:
        """Have the processor fetch a cell that will soon be read."""
        prefetch(&self.cells[hash >> self.shift])


cdef inline uint64_t four_bits(uint64_t hash) noexcept nogil:
    cdef uint64_t one = 1, bits = mix(hash)
    cdef uint64_t first_two = one << (bits & 63) | one << (bits >> 6 & 63)
    return first_two | one << (bits >> 12 & 63) | one << (bits >> 18 & 63)
