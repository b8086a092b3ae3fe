"""Finding sequences of words by their hashes."""

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint32_t, uint64_t
from libcpp.algorithm cimport lower_bound
from libcpp.vector cimport vector
from table cimport mix

# An index is a sorted array. An entry's low VALUE_BITS are its value; the rest come from its hash.
cpdef enum:
    VALUE_BITS = 16

cdef uint64_t VALUE_MASK = (1 << VALUE_BITS) - 1
cdef int BUCKET_SIZE = 2


cpdef uint64_t hash_text(str text):
    """A hash that is the same in every process."""
    return hash_string(text)


cpdef uint64_t entry(words, uint64_t value) except? 0:
    """The entry that gives a sequence of words a value."""
    cdef uint64_t hash = 0
    for word in tuple(words):
        hash = mix(hash + hash_text(word))
    return hash & ~VALUE_MASK | min(value, VALUE_MASK)


def ngram_entries(list words, size_t longest):
    """An entry of value 0 for each span of up to `longest` words."""
    cdef vector[uint64_t] hashes = [hash_text(word) for word in words], entries
    cdef size_t start, last
    cdef uint64_t hash
    for start in range(hashes.size()):
        hash = 0
        for last in range(start, min(start + longest, hashes.size())):
            hash = mix(hash + hashes[last])
            entries.push_back(hash & ~VALUE_MASK)
    return entries


@cython.final
cdef class Index:
    """Searches sorted entries.

    Hashes are evenly spread, so only a few entries share their highest bits. Those are a *bucket*,
    and a search reads just one.
    """

    cdef const uint64_t[::1] entries
    cdef vector[uint32_t] bucket_starts
    cdef int shift  # what turns an entry into the number of its bucket

    def __init__(self, entries):
        cdef Py_ssize_t i
        cdef int bits = (len(entries) // BUCKET_SIZE + 1).bit_length()
        self.entries, self.shift = entries, 64 - bits
        self.bucket_starts.resize((1 << bits) + 1)
        for i in range(self.entries.shape[0]):
            self.bucket_starts[(self.entries[i] >> self.shift) + 1] += 1
        for i in range(1 << bits):
            self.bucket_starts[i + 1] += self.bucket_starts[i]

    cdef int value(self, uint64_t hash) noexcept:
        cdef uint32_t* bucket = &self.bucket_starts[hash >> self.shift]
        if bucket[0] == bucket[1]:
            return -1
        cdef uint64_t* first = <uint64_t*>&self.entries[0]
        cdef uint64_t* last = first + bucket[1]
        cdef uint64_t* found = lower_bound(first + bucket[0], last, hash & ~VALUE_MASK)
        cdef bint is_there = found < last and found[0] ^ hash <= VALUE_MASK
        return <int>(found[0] & VALUE_MASK) if is_there else -1

    def get(self, words):
        """The value of a sequence of words, or -1."""
        return self.value(entry(words, 0))

    def count(self, words):
        """The value of a sequence of words, or 0."""
        return max(self.value(entry(words, 0)), 0)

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
                value = self.value(hash)
                if value < 0:
                    break
                if value:
                    found.append((start, last + 1, value))
        return found
