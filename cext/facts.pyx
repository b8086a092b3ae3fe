"""The identities of facts, and the sum of their weights. tsg/mwe/facts.py says what a fact is."""

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, home, mix, prefetch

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
    """The weight of each of some identities. Any other fact weighs nothing."""

    cdef vector[Slot] places  # by `hash_of` an identity, the place of its weight + 1
    cdef const double[::1] weights
    cdef uint64_t salt  # so that no file can crowd one stretch of the table

    def __init__(self, const uint64_t[::1] identities, weights):
        cdef Py_ssize_t i
        cdef Slot* slot
        self.weights, self.salt = weights, id(self)
        clear(self.places, identities.shape[0])
        for i in range(identities.shape[0]):
            slot = find(self.places, self.hash_of(identities[i]))
            slot.hash, slot.value = self.hash_of(identities[i]), i + 1

    cdef inline uint64_t hash_of(self, uint64_t identity) noexcept:
        return mix(identity + self.salt)

    cdef inline double weight(self, uint64_t hash) noexcept:
        cdef Py_ssize_t place = find(self.places, hash).value
        return self.weights[place - 1] if place else 0

    cpdef double of(self, tuple fact) except? 0:
        return self.weight(self.hash_of(identity(fact)))

    def total(self, list facts, dict measures):
        """The sum of the facts' weights, and of each measure's weight times its value."""
        cdef double total = 0, value
        cdef vector[uint64_t] hashes
        cdef uint64_t hash
        hashes.reserve(len(facts))
        for fact in facts:
            hashes.push_back(self.hash_of(identity(fact)))
            prefetch(home(self.places, hashes.back()))
        for hash in hashes:
            total += self.weight(hash)
        for fact, value in measures.items():
            total += self.of(fact) * value
        return total
