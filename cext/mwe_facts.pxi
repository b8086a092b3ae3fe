# The identities of facts. tsg/mwe/facts.py says what a fact is.

from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport mix

from types import SimpleNamespace

import tsg.mwe.facts

# An identity has the number of its template in its highest byte, and a hash of its values below.
cpdef enum:
    TEMPLATE_SHIFT = 56

cdef enum:
    EMPTY_TUPLE = 1  # its hash


cdef members(enumeration):
    """The members of an enumeration, in an object from which they are quicker to get."""
    return SimpleNamespace(**enumeration.__members__)


cdef Says = members(tsg.mwe.facts.Says)
cdef Edge = members(tsg.mwe.facts.Edge)
cdef vector[int] ROUGHLY = map(tsg.mwe.facts.roughly, range(tsg.mwe.facts.COUNT_LIMITS[-1] + 2))


cpdef uint64_t identity(tuple fact) except? 0:
    """The number under which a model stores a fact's weight."""
    return with_template(fact[0], hash_value(fact))


cdef inline uint64_t identity_of(template, a, b, c, d, e) except? 0:
    """The `identity` of a fact that is given as its template and its values, padded with None."""
    cdef uint64_t bits = with_item(with_item(with_item(EMPTY_TUPLE, template), a), b)
    return with_template(template, with_item(with_item(with_item(bits, c), d), e))


cdef inline uint64_t with_template(uint64_t template, uint64_t bits) noexcept nogil:
    return template << TEMPLATE_SHIFT | bits >> (64 - TEMPLATE_SHIFT)


cdef inline int template_of(uint64_t identity) noexcept nogil:
    return identity >> TEMPLATE_SHIFT


cdef inline uint64_t with_item(uint64_t bits, item) except? 0:
    """The hash of a tuple, from that of all its items but the last. None is mere padding."""
    return bits if item is None else mix(bits + hash_value(item))


cdef uint64_t hash_value(value) except? 0:
    """The hash of a text, a small natural number, or a tuple of such values."""
    cdef uint64_t bits = EMPTY_TUPLE
    if isinstance(value, str):
        return hash_string(<str>value)
    if isinstance(value, tuple):
        for item in <tuple>value:
            bits = with_item(bits, item)
        return bits
    return value


cdef inline int roughly(long count) noexcept nogil:
    """What the function of this name in tsg/mwe/facts.py gives, read from a table."""
    return ROUGHLY[min(max(count, 0), <long>ROUGHLY.size() - 1)]
