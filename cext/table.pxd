# Hashing, and an open-addressed table from 64-bit hashes to integers.
#
# Fragments and features are known by their hashes alone. Among ten million of them, the chance
# that any two collide is below one in 100,000.

from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector


cdef extern from *:
    void prefetch "__builtin_prefetch" (const void* address) noexcept nogil


cdef struct Slot:
    uint64_t hash  # 0 in an empty slot
    int64_t value


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """A bijection in which every input bit affects every output bit."""
    bits = (bits ^ (bits >> 32)) * <uint64_t>0xD6E8FEB86659FD93ULL
    bits = (bits ^ (bits >> 32)) * <uint64_t>0xD6E8FEB86659FD93ULL
    return bits ^ (bits >> 32)


cdef inline int clear(vector[Slot]& table, size_t hashes) except -1 nogil:
    """Empty the table, and size it so that this many hashes fill at most half of it."""
    cdef size_t size = 4
    cdef Slot empty
    empty.hash = empty.value = 0
    while size < 2 * hashes:
        size *= 2
    table.assign(size, empty)
    return 0


cdef inline Slot* home(vector[Slot]& table, uint64_t hash) noexcept nogil:
    """The slot where the search for a hash starts."""
    return &table[hash & (table.size() - 1)]


cdef inline Slot* find(vector[Slot]& table, uint64_t hash) noexcept nogil:
    """The slot that holds the hash, or else the empty slot where it belongs."""
    cdef Slot* slot = home(table, hash)
    while (slot.hash ^ hash) * <uint64_t>(slot.hash != 0):  # one branch, the same for hit or miss
        slot = table.data() if slot == &table.back() else slot + 1
    return slot
