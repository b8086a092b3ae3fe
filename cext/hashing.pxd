# The hash of a text. Models store such hashes, so it is part of their format.
#
# It is FNV-1a over code points. Unlike Python's own hash, it is the same in every process.

from libc.stdint cimport uint64_t


cdef inline uint64_t with_character(uint64_t bits, Py_UCS4 character) noexcept nogil:
    """The hash of a text, from that of all its characters but the last."""
    return (bits ^ <uint64_t>character) * <uint64_t>0x100000001B3ULL


cdef inline uint64_t hash_string(str text) except? 0:
    cdef uint64_t bits = 0xCBF29CE484222325ULL
    cdef Py_UCS4 character
    for character in text:
        bits = with_character(bits, character)
    return bits
