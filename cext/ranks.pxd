# Finding a hash's *rank*, which is its place in a sorted array of hashes.
#
# Hashes are evenly spread, so their highest bits share them among *buckets* of a few each. The
# next five bits pick one of a bucket's 32 flags. A flag that is not set turns a hash away, and the
# flags before it tell how many hashes come before it. The buckets take 2 to 4 bytes a hash, so
# they fit the processor's cache, and one pass over the hashes makes them.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.vector cimport vector


cdef extern from *:
    int count_bits "__builtin_popcount" (uint32_t bits) noexcept nogil


cdef struct Bucket:
    uint32_t flags
    int32_t first  # the rank of its first hash


cdef struct Ranks:
    const uint64_t* hashes
    Py_ssize_t size
    const Bucket* buckets
    int shift  # what turns a hash into the number of its bucket


cdef inline Ranks make_ranks(
    const uint64_t* hashes, Py_ssize_t size, vector[Bucket]& buckets
) except * nogil:
    """The caller keeps `hashes`, and the `buckets` that this fills."""
    cdef Ranks ranks
    cdef Py_ssize_t rank
    cdef int bits = 1
    while 4 << bits < size:
        bits += 1
    buckets.resize(1 << bits)
    ranks.hashes, ranks.size, ranks.buckets, ranks.shift = hashes, size, buckets.data(), 64 - bits
    for rank in reversed(range(size)):
        buckets[hashes[rank] >> ranks.shift].flags |= flag(&ranks, hashes[rank])
        buckets[hashes[rank] >> ranks.shift].first = rank
    return ranks


cdef inline uint32_t flag(const Ranks* ranks, uint64_t hash) noexcept nogil:
    return <uint32_t>1 << (hash >> (ranks.shift - 5) & 31)


cdef inline const Bucket* bucket_of(const Ranks* ranks, uint64_t hash) noexcept nogil:
    return ranks.buckets + (hash >> ranks.shift)


cdef inline bint may_hold(const Ranks* ranks, uint64_t hash) noexcept nogil:
    return bucket_of(ranks, hash).flags & flag(ranks, hash) != 0


cdef inline Py_ssize_t least_rank(const Ranks* ranks, uint64_t hash) noexcept nogil:
    """Where to look first. It falls short only if hashes of the bucket share a flag."""
    cdef const Bucket* bucket = bucket_of(ranks, hash)
    return bucket.first + count_bits(bucket.flags & (flag(ranks, hash) - 1))


cdef inline Py_ssize_t settle(const Ranks* ranks, uint64_t hash, Py_ssize_t rank) noexcept nogil:
    """From the `least_rank` of a hash that the array `may_hold`, to its rank, or else -1."""
    while ranks.hashes[rank] < hash and rank + 1 < ranks.size:
        rank += 1
    return rank | -<Py_ssize_t>(ranks.hashes[rank] != hash)
