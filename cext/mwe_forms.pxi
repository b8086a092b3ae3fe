# What the kernel needs of a `Word`. It is worked out once for the word, and not for each token.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from table cimport mix

import re

from tsg.lang.keys import WordCache

cdef enum:
    REMEMBERED_FORMS = 1 << 16

cdef is_stray_mark = re.compile(r"[^\w/'-]+").fullmatch
cdef list remembered_forms = [None] * REMEMBERED_FORMS


@cython.final
@cython.no_gc
cdef class Form:
    cdef object word
    cdef str plain, preposition
    cdef str link  # the plain form, without any article that is joined to it
    cdef bint has_article  # whether it has a `preposition`
    cdef bint is_hyphenated
    cdef bint is_number  # whether it is several numerals with hyphens
    cdef bint is_noise  # whether it is a sound of hesitation or a stray mark
    cdef uint64_t link_hash
    cdef vector[uint64_t] stems, variants  # their hashes

    def __init__(self, word, slots):
        self.word, self.plain, self.preposition = word, word.plain, word.preposition
        self.has_article, self.link = bool(self.preposition), self.preposition or self.plain
        self.is_hyphenated = is_hyphenated(self.plain)
        self.is_number = self.is_hyphenated and set(self.plain.split("-")).issubset(slots.numerals)
        self.is_noise = bool(slots.fillers) and (
            self.plain in slots.fillers or (not self.plain.isalpha() and is_stray_mark(self.plain))
        )
        self.link_hash = hash_string(self.link)
        for stem in <tuple?>word.stems:
            self.stems.push_back(hash_string(stem))
        for variant in <tuple?>word.variants:
            self.variants.push_back(hash_string(variant))


cdef Form form_of(word, slots):
    """The tokens of a word share one object, as a rule, so its address finds its form."""
    cdef Py_ssize_t place = mix(<uint64_t><void*>word) % REMEMBERED_FORMS
    cdef Form form = <Form>remembered_forms[place]
    if form is None or form.word is not word:
        form = Form(word, slots)
        is_shared = word.given is None and word.vector is None
        if is_shared and len(form.plain) <= WordCache.MAX_CHARACTERS:
            remembered_forms[place] = form
    return form


cpdef bint is_hyphenated(str word) except -1:
    return word.find("-", 1, len(word) - 1) >= 0 and word[0].isalpha()
