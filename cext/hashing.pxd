# The hash of a text. Models store such hashes, so it is part of their format.

from libc.stdint cimport uint64_t


cdef inline uint64_t hash_string(str text) except? 0:
    """FNV-1a over code points. Unlike Python's own hash, it is the same in every process."""
    cdef uint64_t bits = 0xCBF29CE484222325ULL
    cdef Py_UCS4 character
    for character in text:
        bits = (bits ^ <uint64_t>character) * <uint64_t>0x100000001B3ULL
    return bits
