# What the kernel needs of a `Word`. It is worked out once for the word, and not for each token.

cimport cython
from libc.stdint cimport uint64_t
from table cimport mix

import re

from tsg.words.vocabulary import POSSESSIVE

cdef enum:
    REMEMBERED_FORMS = 1 << 16
    MOST_REMEMBERED_CHARACTERS = 100  # in all of a word's variants


cdef struct Form:
    Text lower, plain, preposition, classes
    Text link  # the plain form, without any article that is joined to it
    Values stems, variants
    Py_UCS4 initial
    bint has_article  # whether it has a `preposition`
    bint has_capital, is_possessive, is_hyphenated
    bint is_respelled  # whether a capital, an elision or a hyphen may part it from its plain form
    bint is_number  # whether it is several numerals with hyphens
    bint is_noise  # whether it is a sound of hesitation or a stray mark

    # What the language's `SlotWords` say of it.
    Text determiner  # its kind, or EMPTY
    bint is_linker, is_final, is_negation, is_plain_negation


cdef is_stray_mark = re.compile(r"[^\w/'-]+").fullmatch
cdef list remembered_forms = [None] * REMEMBERED_FORMS
cdef Form NO_FORM
NO_FORM.lower = NO_FORM.plain = NO_FORM.preposition = NO_FORM.classes = EMPTY
NO_FORM.link = NO_FORM.determiner = EMPTY


@cython.final
@cython.no_gc
cdef class WordForm:
    """A `Form`, with the objects that its texts point to."""

    cdef Form form
    cdef tuple stems, variants, objects

    def __init__(self, word, slots):
        cdef Form* form = &self.form
        cdef str lower = word.lower, plain = word.plain, preposition = word.preposition
        self.stems, self.variants = word.stems, word.variants
        self.objects = lower, plain, preposition, word.classes, slots
        form.lower, form.plain, form.initial = text_of(lower), text_of(plain), initial_of(lower)
        form.preposition, form.classes = text_of(preposition), text_of(word.classes)
        form.has_article = bool(preposition)
        form.link = form.preposition if preposition else form.plain
        form.stems, form.variants = texts_of(self.stems), texts_of(self.variants)
        form.has_capital, form.is_possessive = word.key != lower, word.stems[0] == POSSESSIVE
        form.is_respelled = form.has_capital or "'" in lower or lower.startswith("-")
        form.is_hyphenated = is_hyphenated(plain)
        form.is_number = form.is_hyphenated and set(plain.split("-")).issubset(slots.numerals)
        form.is_noise = bool(slots.fillers) and (
            plain in slots.fillers or (not plain.isalpha() and is_stray_mark(plain))
        )
        form.determiner = text_of(slots.determiners.get(plain, ""))
        form.is_linker = plain in slots.linkers
        form.is_final = (preposition or plain) in slots.finals
        form.is_negation = plain == slots.negator or plain in slots.negations
        form.is_plain_negation = form.is_negation and plain in slots.plain_negation

    cdef inline bint has_variants(self, variants) except -1:
        return variants is self.variants or variants == self.variants


cdef WordForm form_of(word, slots):
    """All the tokens of a word share one tuple of stems, so its address finds their form.

    Their variants differ only where a file gives their lemmas.
    """
    stems = word.stems
    cdef Py_ssize_t place = mix(<uint64_t><void*>stems) % REMEMBERED_FORMS
    cdef WordForm found = <WordForm>remembered_forms[place]
    if found is None or found.stems is not stems or not found.has_variants(word.variants):
        found = WordForm(word, slots)
        if sum(map(len, found.variants)) <= MOST_REMEMBERED_CHARACTERS:
            remembered_forms[place] = found
    return found


cdef inline Py_UCS4 initial_of(str word) noexcept:
    return word[0] if word else "\0"


cpdef bint is_hyphenated(str word) except -1:
    return word.find("-", 1, len(word) - 1) >= 0 and word[0].isalpha()
