# What the compiled sources of evidence have in common.

cimport cython
from index cimport Buckets, fill, value_under
from libc.stdint cimport uint64_t
from table cimport mix


cdef class Evidence:
    """The kernel's half of a source, with the methods of tsg/mwe/sources/source.py.

    A subclass overrides `propose` or `describe`. It never changes once it is made, so any number
    of threads may use it at once.
    """

    def propose_all(self, Batch batch not None):
        self.keep_in(batch)
        with nogil:
            for sentence in batch.sentences:
                self.propose(<Candidates>sentence, (<Candidates>sentence).parse)

    def describe_all(self, Batch batch not None):
        with nogil:
            for sentence in batch.sentences:
                self.describe_each(<Candidates>sentence)

    cdef int keep_in(self, Batch batch) except -1:
        """Have the candidates keep alive the labels and other values that they are given."""
        cdef Candidates candidates
        for candidates in batch.candidates:
            candidates.store.keep(self)
        return 0

    cdef int propose(self, Candidates candidates, Parse parse) except -1 nogil:
        return 0

    cdef int describe_each(self, Candidates candidates) except -1 nogil:
        for candidate in candidates.all:
            self.describe(candidate, candidates.parse)
        return 0

    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        return 0


@cython.final
cdef class CountIndex:
    """An index from up to three texts to the number of times that training met them."""

    cdef const uint64_t[::1] entries
    cdef Buckets buckets

    def __init__(self, const uint64_t[::1] entries not None):
        self.entries = entries
        fill(self.buckets, &entries[0] if len(entries) else NULL, len(entries))

    cdef inline long count(self, Text a, Text b=NOTHING, Text c=NOTHING) noexcept nogil:
        return max(value_under(self.buckets, hash_of_words(a, b, c)), 0)


cdef inline uint64_t hash_of_words(Text a, Text b, Text c) noexcept nogil:
    """The hash under which an index has some texts, which are padded with NOTHING."""
    return with_item(with_item(mix(a.hash), b), c)
