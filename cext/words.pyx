"""The loops over a batch's words. tsg/words/vocabulary.py describes a `Word`."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from unicodedata import normalize

import numpy as np


cpdef str unaccented(str word):
    """The word without an accent on its initial, which a capital often lacks."""
    return word if not word or word[0] < 128 else normalize("NFD", word[0])[0] + word[1:]


def lemmas_under(words, tags, dict categories):
    """Each word's lemma under the dictionary's category for its tag, or else its usual one."""
    cdef list found = []
    cdef dict lemmas
    for word, tag in zip(words, tags, strict=True):
        lemmas = word.lemmas
        found.append(lemmas.get(categories.get(tag, "-")) or lemmas[""])
    return found


def attribute_rows(Py_ssize_t width, words, tags=(), tag_rows=None):
    """A row for each word: its own `attributes`, plus those that `tag_rows` has for any tag."""
    rows = np.zeros((len(words), width), np.uint64)
    cdef uint64_t[:, ::1] row = rows
    cdef Py_ssize_t token
    for token, word in enumerate(words):
        add_packed(&row[token, 0], word.attributes, width)
    for token, tag in enumerate(tags[: len(words)]):
        add_packed(&row[token, 0], tag_rows[tag], width)
    return rows


cdef inline int add_packed(uint64_t* row, bytes packed, Py_ssize_t width) except -1:
    cdef const char* values = packed
    cdef uint64_t value
    cdef Py_ssize_t i
    if <size_t>len(packed) != width * sizeof(value):
        raise ValueError("a row of attributes has the wrong width")
    for i in range(width):
        memcpy(&value, values + i * sizeof(value), sizeof(value))
        row[i] += value
    return 0
