# Hashing, and an open-addressed table from 64-bit hashes to integers.
#
# Fragments and features are known by their hashes alone. Among ten million of them, the chance
# that any two collide is below one in 100,000.

from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector


cdef extern from *:
    void prefetch "__builtin_prefetch" (const void* address) noexcept nogil


cdef struct Slot:
    uint64_t key  # 0 in an empty slot
    int64_t value


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """A bijection in which every input bit affects every output bit."""
    bits = (bits ^ (bits >> 32)) * <uint64_t>0xD6E8FEB86659FD93ULL
    bits = (bits ^ (bits >> 32)) * <uint64_t>0xD6E8FEB86659FD93ULL
    return bits ^ (bits >> 32)


cdef inline int clear(vector[Slot]& table, size_t keys) except -1 nogil:
    """Empty the table, and size it so that this many keys fill at most half of it."""
    cdef size_t size = 4
    cdef Slot empty
    empty.key = empty.value = 0
    while size < 2 * keys:
        size *= 2
    table.assign(size, empty)
    return 0


cdef inline Slot* home(vector[Slot]& table, uint64_t key) noexcept nogil:
    """The slot where the search for a key starts."""
    return &table[key & (table.size() - 1)]


cdef inline Slot* find(vector[Slot]& table, uint64_t key) noexcept nogil:
    """The slot that holds the key, or else the empty slot where it belongs."""
    cdef Slot* slot = home(table, key)
    while (slot.key ^ key) * <uint64_t>(slot.key != 0):  # one branch, the same for hit or miss
        slot = table.data() if slot == &table.back() else slot + 1
    return slot
