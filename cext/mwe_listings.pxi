# A *listing* is an entry of one word list, with what follows from it whatever the sentence.
# tsg/mwe/lexicon/patterns.py says what the parts of an entry's pattern are.

cimport cython
from libcpp.vector cimport vector

from tsg.lang.keys import key_of
from tsg.mwe.lexicon.patterns import Phrase
from tsg.words.vocabulary import unaccented

cdef tuple INFLECTING = ("noun", "adjective", "determiner", "pronoun", "unknown")

# The categories, and the kinds of determiner, that the kernel tells apart.
cdef Text A_NOUN = text_of("noun"), A_NAME = text_of("name"), UNKNOWN = text_of("unknown")
cdef Text A_VERB = text_of("verb"), A_LIGHT_VERB = text_of("light verb")
cdef Text DEFINITE = text_of("definite"), INDEFINITE = text_of("indefinite")
cdef Text A_POSSESSIVE = text_of("possessive"), OTHER = text_of("other")


cdef enum Shape:
    PHRASE = 0
    VERB_AND_COMPLEMENT = 1
    VERB_AND_CLITICS = 2


# A word of a phrase.
cdef struct Spelling:
    Text lower, plain
    Py_UCS4 initial
    bint has_capital, is_elided


cdef struct Group:
    Text linker, determiner, word
    bint follows_a_slot


cdef struct Listing:
    Text list_name, category, final
    int trait, grade, main_words
    Shape shape
    Text citation, bare_citation  # the second lacks the final word of a phrase
    Labels labels  # those that a user gave it

    # Of a phrase.
    vector[Spelling] spellings
    bint inflects

    # Of a clause.
    Values clitics
    vector[Group] groups
    Text negation


@cython.final
@cython.no_gc
cdef class Listings:
    """The listings that have the same main words, and the objects that their texts point to."""

    cdef vector[Listing] all
    cdef list objects

    def __cinit__(self):
        self.objects = []

    cdef Text kept(self, str text) except *:
        self.objects.append(text)
        return text_of(text)

    cdef int add(self, str list_name, entry, labels) except -1:
        headword, pattern = entry.headword, entry.pattern
        self.objects.append(entry)
        self.all.resize(self.all.size() + 1)
        cdef Listing* listing = &self.all.back()
        text, category, listing.trait, listing.grade = headword
        listing.list_name, listing.category = text_of(list_name), text_of(category)
        listing.final, listing.labels = text_of(pattern.final), labels_from(labels)
        listing.inflects = category in INFLECTING
        if type(pattern) is Phrase:
            return self.read_phrase(listing, text, pattern)
        return self.read_clause(listing, text, pattern)

    cdef int read_phrase(self, Listing* listing, str text, pattern) except -1:
        """It is cited without any copula, which its pattern lacks."""
        cdef str spelling, lower
        cdef Spelling word
        for spelling, plain in zip(pattern.spellings, pattern.words):
            lower = spelling.lower()
            word.lower, word.plain = self.kept(lower), text_of(plain)
            word.initial = initial_of(lower)
            word.has_capital, word.is_elided = spelling != lower, "'" in lower
            listing.spellings.push_back(word)
        listing.shape, listing.main_words = PHRASE, listing.spellings.size()
        first, _, rest = text.partition(" ")
        start = pattern.spellings[:1]
        if rest and not (first.startswith(start) or key_of(first).startswith(start)):
            text = rest
        listing.citation = listing.bare_citation = self.kept(text)
        if pattern.final:
            listing.bare_citation = self.kept(text.rpartition(" ")[0])
        return 0

    cdef int read_clause(self, Listing* listing, str text, pattern) except -1:
        """It is cited without its final word."""
        cdef Group group
        for each in pattern.groups:
            group.linker, group.determiner = text_of(each.linker), text_of(each.determiner)
            group.word, group.follows_a_slot = text_of(each.word), each.follows_a_slot
            listing.groups.push_back(group)
        listing.clitics, listing.negation = texts_of(pattern.clitics), text_of(pattern.negation)
        listing.shape = VERB_AND_CLITICS if listing.groups.empty() else VERB_AND_COMPLEMENT
        listing.main_words = listing.clitics.size() + 1 + listing.groups.size()
        start, _, last = text.rpartition(" ")
        if pattern.final and unaccented(last) == pattern.final:
            text = start
        listing.citation = listing.bare_citation = self.kept(text)
        return 0
