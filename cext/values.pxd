# Values: texts, small numbers, and tuples of them.
#
# A kernel knows a value by its hash, so it compares two texts by comparing two integers. A value
# also points to the Python object that it stands for, which something else must keep alive.

from cpython.object cimport PyObject
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector


cdef extern from "Python.h" nogil:
    # A string never changes, so it can be read without the global lock.
    Py_ssize_t length_of "PyUnicode_GET_LENGTH" (PyObject* text)
    Py_UCS4 character_of "PyUnicode_READ_CHAR" (PyObject* text, Py_ssize_t place)


cdef struct Value:
    uint64_t hash  # a number is its own
    PyObject* item  # NULL for a number

ctypedef Value Text  # one that stands for a string
ctypedef vector[Value] Values


cdef inline Text text_of(str text) except *:
    return Value(hash_string(text), <PyObject*>text)


cdef inline Values texts_of(tuple texts) except *:
    cdef Values values
    values.reserve(len(texts))
    for text in texts:
        values.push_back(text_of(text))
    return values


cdef inline object object_of(Value value):
    return <object>value.item if value.item else value.hash


cdef inline bint same(Value value, Value other) noexcept nogil:
    return value.hash == other.hash


cdef inline bint is_among(Value value, Values& values) noexcept nogil:
    for each in values:
        if same(each, value):
            return True
    return False
