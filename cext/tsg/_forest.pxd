# What other kernels may read of cext/forest.pyx.

cimport cython
from libc.stdint cimport int32_t
from libcpp.vector cimport vector


# A coarse symbol over a span.
cdef struct Item:
    int32_t start, end, symbol
    double posterior


@cython.final
cdef class Chart:
    cdef vector[Item] items  # children first, so the root is the last
    cdef readonly double log_probability
    cdef public object hypergraph
