# What other kernels may use of cext/bracketing.pyx.

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector
from tsg._forest cimport Item
from values cimport Text, Values


cdef struct Bracket:
    int32_t start, end
    int32_t symbol  # one beyond the last if it is a flat bracket whose label the grammar lacks
    Text label  # the lowest of the symbol's


@cython.final
cdef class Bracketer:
    cdef readonly tuple symbols
    cdef vector[Values] chains  # by symbol, its labels from the top down
    cdef const uint8_t[::1] is_phrase, flat
    cdef const uint8_t[:, ::1] may_dominate

    cdef vector[Bracket] choose(
        self, vector[Item]& items, double threshold, vector[Bracket]* given
    ) noexcept nogil
    cdef int32_t symbol_for(self, vector[Item]& items, Bracket wanted) noexcept nogil
    cdef list as_nodes(self, vector[Bracket]& brackets)
