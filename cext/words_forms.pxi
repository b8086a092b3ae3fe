# From a `Word` and a language's `Tables`, to the structs of cext/tsg/_words.pxd.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from values cimport text_of, texts_of

import re
from unicodedata import normalize

from tsg.words.attributes import ATTRIBUTES, tag_row

cdef dict ROLE_BITS = {
    "finite verb": FINITE_VERB, "other verb": OTHER_VERB, "preposition": PREPOSITION,
    "subordinator": SUBORDINATOR, "noun": NOUN, "name": NAME, "adjective": ADJECTIVE,
    "adverb": ADVERB, "determiner": DETERMINER, "clitic": CLITIC, "pronoun": PRONOUN,
    "punctuation": PUNCTUATION,
}
cdef Py_ssize_t ATTRIBUTE_COUNT = len(ATTRIBUTES)
cdef is_stray_mark = re.compile(r"[^\w/'-]+").fullmatch


cpdef str unaccented(str word):
    """The word without an accent on its initial, which a capital often lacks."""
    return word if not word or word[0] < 128 else normalize("NFD", word[0])[0] + word[1:]


cpdef bint is_hyphenated(str word) except -1:
    return word.find("-", 1, len(word) - 1) >= 0 and word[0].isalpha()


@cython.final
@cython.no_gc
cdef class WordForm:
    """The room for a word's `Form`, which is filled when a kernel first reads the word."""

    def __reduce__(self):
        return WordForm, ()


@cython.final
cdef class KeptLabel:
    cdef Label label
    cdef tuple objects


@cython.final
cdef class KeptLemma:
    cdef Lemma lemma
    cdef list objects


@cython.final
cdef class WordTables:
    """A language's `Tables`, in the types that the kernels work with.

    Each struct is made on first use, and never changes or moves. Two threads may both make one,
    but only the first to finish keeps it.
    """

    def __init__(self, tables):
        slots, persons = tables.slot_words, tables.persons
        self.tables, self.labels, self.lemmas = tables, {}, {}
        self.negator, self.partitive = text_of(slots.negator), text_of(slots.partitive)
        self.plain_negation, self.reflexive = slots.plain_negation, self.lemma(persons.reflexive)
        self.impersonal_verbs = texts_of(persons.impersonal_verbs)
        if len(persons.tags) == 2:
            for tag in persons.tags:
                self.clitic_tags.push_back(self.label(tag))

    def __reduce__(self):
        return WordTables, (self.tables,)

    cdef Label* label(self, str name) except NULL:
        cdef KeptLabel kept = self.labels.get(name)
        if kept is None:
            kept, role = KeptLabel(), self.tables.roles.get(name, name)
            row, rule = tag_row(name, role), tuple(self.tables.heads.get(name, ()))
            kept.objects = name, role, row, rule
            kept.label.name, kept.label.role = text_of(name), text_of(role)
            kept.label.role_bit, kept.label.attributes = ROLE_BITS.get(role, 0), row_in(row)
            kept.label.category = hash_string(self.tables.dictionary_categories.get(name, "-"))
            kept.label.head_rule = texts_of(rule)
            kept = self.labels.setdefault(name, kept)
        return &kept.label

    cdef const Lemma* lemma(self, str text) except NULL:
        """One that the tables name."""
        cdef KeptLemma kept = KeptLemma()
        kept.objects = []
        kept.lemma = lemma_of(text, "", kept.objects)
        kept = self.lemmas.setdefault(text, kept)
        return &kept.lemma

    cdef WordForm form_of(self, word):
        cdef WordForm found = <WordForm?>word.form
        if found.objects is None:
            self.fill(found, word)
        return found

    cdef int fill(self, WordForm empty, word) except -1:
        slots, persons = self.tables.slot_words, self.tables.persons
        cdef str lower = word.lower, plain = word.plain, preposition = word.preposition
        cdef dict lemmas = word.lemmas
        cdef list objects = [self, lower, plain, preposition, word.classes, word.attributes]
        cdef Form form
        objects += word.stems, word.variants, word.agreements
        form.attributes = row_in(word.attributes)
        form.lemmas.reserve(len(lemmas))
        form.lemmas.push_back(lemma_of(lemmas[""], "", objects))
        for category, lemma in lemmas.items():
            if lemma and lemma != lemmas[""]:
                form.lemmas.push_back(lemma_of(lemma, category, objects))
        form.lower, form.plain, form.initial = text_of(lower), text_of(plain), initial_of(lower)
        form.preposition, form.classes = text_of(preposition), text_of(word.classes)
        form.has_article = bool(preposition)
        form.link = form.preposition if preposition else form.plain
        form.stems, form.variants = texts_of(word.stems), texts_of(word.variants)
        form.agreements = texts_of(word.agreements)

        form.has_capital, form.is_elided = word.key != lower, lower.endswith("'")
        form.is_bare_capital = form.has_capital and lower in self.tables.accented_initials
        form.is_respelled = form.has_capital or "'" in lower or lower.startswith("-")
        form.is_hyphenated = is_hyphenated(plain)
        form.is_number = form.is_hyphenated and set(plain.split("-")).issubset(slots.numerals)
        form.is_noise = bool(slots.fillers) and (
            plain in slots.fillers or (not plain.isalpha() and is_stray_mark(plain))
        )

        determiner = slots.determiners.get(plain, "")
        form.determiner, form.is_possessive = text_of(determiner), determiner == "possessive"
        form.is_linker = plain in slots.linkers
        form.is_final = (preposition or plain) in slots.finals
        form.is_negation = plain == slots.negator or plain in slots.negations
        form.is_plain_negation = form.is_negation and plain in self.plain_negation

        person = persons.of_clitics.get(lower, "")
        form.as_clitic = text_of(person)
        form.as_subject = text_of(persons.of_subjects.get(lower, ""))
        form.as_object = self.lemma(persons.object_lemmas[person]) if person else NULL
        kept = tuple(objects)
        if empty.objects is None:
            empty.form, empty.objects = form, kept
        return 0


cdef Lemma lemma_of(str text, str category, list objects) except *:
    """Its texts are added to the `objects`, which keep them alive."""
    plain = unaccented(text)
    objects.append(text if plain is text else (text, plain))
    return Lemma(text_of(text), text_of(plain), hash_string(category))


cdef const uint64_t* row_in(bytes packed) except NULL:
    if <size_t>len(packed) != ATTRIBUTE_COUNT * sizeof(uint64_t):
        raise ValueError("a row of attributes has the wrong width")
    return <const uint64_t*><const char*>packed
