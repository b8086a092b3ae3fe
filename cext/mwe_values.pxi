# The values of facts. `values.pxd` defines them, and this part makes tuples and numbers of them.

from cpython.object cimport PyObject
from hashing cimport hash_string, with_character
from libc.stdint cimport uint64_t
from table cimport mix
from values cimport (
    Text, Value, Values, character_of, is_among, length_of, object_of, same, text_of, texts_of,
)


cdef enum:
    EMPTY_TUPLE = 1  # its hash

cdef Value NOTHING = Value(0, <PyObject*>None)
cdef Value YES = value_of(True), NO = value_of(False)
cdef Text EMPTY = text_of("")


# From Python's objects, and back.

cdef inline Value value_of(item) except *:
    return NOTHING if item is None else Value(hash_value(item), <PyObject*>item)


cdef inline uint64_t hash_value(item) except? 0xFFFFFFFF:
    if isinstance(item, str):
        return hash_string(<str>item)
    return hash_tuple(<tuple>item) if isinstance(item, tuple) else <uint64_t>item


cdef uint64_t hash_tuple(tuple items) except? 0:
    cdef uint64_t bits = EMPTY_TUPLE
    for item in items:
        bits = with_item(bits, value_of(item))
    return bits


cdef tuple objects_of(Values values):
    return tuple([object_of(value) for value in values])


# Without the global lock.

cdef inline Value number(uint64_t count) noexcept nogil:
    return Value(count, NULL)


cdef inline Value flag(bint is_true) noexcept nogil:
    return YES if is_true else NO


cdef inline bint is_nothing(Value value) noexcept nogil:
    return value.item == NOTHING.item


cdef inline bint is_empty(Text text) noexcept nogil:
    return same(text, EMPTY)


cdef bint precedes(Text text, Text other) noexcept nogil:
    """Whether Python would sort one text before another."""
    cdef Py_ssize_t place
    for place in range(min(length_of(text.item), length_of(other.item))):
        if character_of(text.item, place) != character_of(other.item, place):
            return character_of(text.item, place) < character_of(other.item, place)
    return length_of(text.item) < length_of(other.item)


cdef inline uint64_t with_item(uint64_t bits, Value item) noexcept nogil:
    """The hash of a tuple, from that of all its items but the last. NOTHING is mere padding."""
    return bits if is_nothing(item) else mix(bits + item.hash)


cdef uint64_t with_text(uint64_t bits, Text text, Py_ssize_t start=0) noexcept nogil:
    """The hash of an earlier text that goes on with the characters of this one from a `start`."""
    cdef Py_ssize_t place
    for place in range(start, length_of(text.item)):
        bits = with_character(bits, character_of(text.item, place))
    return bits


cdef uint64_t hash_joined(Values& texts) noexcept nogil:
    """The hash of some texts with spaces between them."""
    cdef uint64_t bits = EMPTY.hash if texts.empty() else texts[0].hash
    cdef size_t place
    for place in range(1, texts.size()):
        bits = with_text(with_character(bits, " "), texts[place])
    return bits
