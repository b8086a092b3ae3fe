# The search in an *index*, which is a sorted array of entries.
#
# An entry's low VALUE_BITS are its value, and the rest come from the hash of some words. Hashes are
# evenly spread, so only a few entries share their highest bits. Those are a *bucket*, and a search
# reads just one.

from libc.stdint cimport uint32_t, uint64_t
from libcpp.algorithm cimport lower_bound
from libcpp.vector cimport vector


cdef enum:
    VALUE_BITS = 16
    VALUE_MASK = (1 << VALUE_BITS) - 1
    BUCKET_SIZE = 2


cdef struct Buckets:
    uint64_t* entries
    vector[uint32_t] starts
    int shift  # what turns an entry into the number of its bucket


cdef inline uint64_t without_value(uint64_t entry) noexcept nogil:
    return entry >> VALUE_BITS << VALUE_BITS


cdef inline int fill(Buckets& buckets, const uint64_t* entries, size_t count) except -1 nogil:
    """The entries are not copied, so they must outlive the buckets."""
    cdef size_t i, bits = 1
    while <size_t>1 << bits <= count // BUCKET_SIZE + 1:
        bits += 1
    buckets.entries, buckets.shift = <uint64_t*>entries, 64 - bits
    buckets.starts.assign((<size_t>1 << bits) + 1, 0)
    for i in range(count):
        buckets.starts[(entries[i] >> buckets.shift) + 1] += 1
    for i in range(1, buckets.starts.size()):
        buckets.starts[i] += buckets.starts[i - 1]
    return 0


cdef inline Py_ssize_t place_under(Buckets& buckets, uint64_t hash) noexcept nogil:
    """The place of the entry for the words that have a hash, or -1."""
    cdef uint32_t* bucket = &buckets.starts[hash >> buckets.shift]
    cdef uint64_t* last = buckets.entries + bucket[1]
    cdef uint64_t* found = lower_bound(buckets.entries + bucket[0], last, without_value(hash))
    if found == last or without_value(found[0]) != without_value(hash):
        return -1
    return found - buckets.entries


cdef inline int value_under(Buckets& buckets, uint64_t hash) noexcept nogil:
    """The value of that entry, or -1."""
    cdef Py_ssize_t place = place_under(buckets, hash)
    return <int>(buckets.entries[place] & VALUE_MASK) if place >= 0 else -1
