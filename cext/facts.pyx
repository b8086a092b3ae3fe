"""The identities of facts, and the sum of their weights. tsg/mwe/facts.py says what a fact is."""

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.algorithm cimport lower_bound
from table cimport mix

# An identity has the number of its template in its highest byte, and a hash of its values below.
cpdef enum:
    TEMPLATE_SHIFT = 56


cpdef uint64_t identity(tuple fact) except? 0:
    """The number under which a model stores a fact's weight."""
    return <uint64_t>fact[0] << TEMPLATE_SHIFT | hash_value(fact) >> (64 - TEMPLATE_SHIFT)


cdef uint64_t hash_value(object value) except? 0:
    """The hash of a text, a small natural number, or a tuple of such values."""
    cdef uint64_t combined = 1
    if isinstance(value, str):
        return hash_string(<str>value)
    if isinstance(value, tuple):
        for item in <tuple>value:
            combined = mix(combined + hash_value(item))
        return combined
    return value


@cython.final
cdef class WeightTable:
    """The weight of each of some sorted identities. Any other fact weighs nothing."""

    cdef const uint64_t[::1] identities
    cdef const double[::1] weights

    def __init__(self, identities, weights):
        self.identities, self.weights = identities, weights

    cpdef double of(self, tuple fact) except? 0:
        if self.identities.shape[0] == 0:
            return 0
        cdef uint64_t wanted = identity(fact)
        cdef uint64_t* first = <uint64_t*>&self.identities[0]
        cdef uint64_t* last = first + self.identities.shape[0]
        cdef uint64_t* found = lower_bound(first, last, wanted)
        return self.weights[found - first] if found < last and found[0] == wanted else 0

    def total(self, list facts, dict measures):
        """The sum of the facts' weights, and of each measure's weight times its value."""
        cdef double total = 0, value
        for fact in facts:
            total += self.of(fact)
        for fact, value in measures.items():
            total += self.of(fact) * value
        return total
