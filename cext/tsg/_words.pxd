# What other kernels may read of cext/words.pyx: words and tags, without Python's global lock.

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector
from values cimport Text, Values


cdef enum:
    # The roles that the kernels tell apart, as bits, so that one test can ask for any of several.
    FINITE_VERB = 1 << 0
    OTHER_VERB = 1 << 1
    PREPOSITION = 1 << 2
    SUBORDINATOR = 1 << 3
    NOUN = 1 << 4
    NAME = 1 << 5
    ADJECTIVE = 1 << 6
    ADVERB = 1 << 7
    DETERMINER = 1 << 8
    CLITIC = 1 << 9
    PRONOUN = 1 << 10
    PUNCTUATION = 1 << 11


cdef struct Lemma:
    Text text
    Text plain  # without its initial accent, which is how expressions are matched
    uint64_t category  # the hash of the dictionary's category under which a word has it


# A `Word`. It is worked out once for the word, and not for each token.
cdef struct Form:
    const uint64_t* attributes
    vector[Lemma] lemmas  # the usual one first
    Text lower, plain, preposition, classes
    Text link  # the plain form, without any article that is joined to it
    Values stems, variants, agreements
    Py_UCS4 initial
    bint has_article  # whether it has a `preposition`
    bint has_capital, is_possessive, is_hyphenated, is_elided
    bint is_bare_capital  # whether it is one capital letter, which may have lost its accent
    bint is_respelled  # whether a capital, an elision or a hyphen may part it from its plain form
    bint is_number  # whether it is several numerals with hyphens
    bint is_noise  # whether it is a sound of hesitation or a stray mark

    # What the language's `SlotWords` say of it.
    Text determiner  # its kind, or the empty text
    bint is_linker, is_final, is_negation, is_plain_negation

    # What its `Persons` say.
    Text as_clitic, as_subject  # its person as either, or the empty text
    const Lemma* as_object  # that of such a clitic where it is not reflexive, or NULL


# A tag, the label of a phrase, or a relation, with what the language's tables say of it.
cdef struct Label:
    Text name, role
    int role_bit  # or 0
    uint64_t category  # the hash of the dictionary's
    const uint64_t* attributes
    Values head_rule


@cython.final
@cython.no_gc
cdef class WordForm:
    cdef Form form
    cdef tuple objects  # those that its texts point to, or None until it is filled


@cython.final
cdef class WordTables:
    cdef readonly object tables
    cdef dict labels, lemmas  # those that have been asked for, by name
    cdef object plain_negation
    cdef Text negator, partitive
    cdef const Lemma* reflexive
    cdef vector[Label*] clitic_tags
    cdef Values impersonal_verbs

    cdef Label* label(self, str name) except NULL
    cdef const Lemma* lemma(self, str text) except NULL
    cdef WordForm form_of(self, word)
    cdef int fill(self, WordForm empty, word) except -1


@cython.final
cdef class WordBatch:
    cdef readonly WordTables tables
    cdef readonly tuple sentences
    cdef vector[int32_t] starts  # a sentence has the tokens from its start to that of the next
    cdef list owners  # by sentence, the `WordForm` of each token
    cdef vector[Form*] forms
    cdef vector[Label*] tags  # empty until it is tagged


cdef inline const Lemma* lemma_under(Form* form, Label* tag) noexcept nogil:
    """A word's lemma under the dictionary's category for a tag, or else its usual one."""
    cdef size_t place
    for place in range(1, form.lemmas.size()):
        if form.lemmas[place].category == tag.category:
            return &form.lemmas[place]
    return &form.lemmas[0]


cdef inline Py_UCS4 initial_of(str word) noexcept:
    return word[0] if word else "\0"
