"""A batch's words, and the loops over them. tsg/words/vocabulary.py describes a `Word`.

Python's objects are read once, when the batch is made. Every later stage reads structs.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, prefetch
from values cimport object_of

import numpy as np

include "words_forms.pxi"

cdef enum:
    AHEAD = 8  # what a token needs is fetched from memory so many tokens before its turn


@cython.final
cdef class WordBatch:
    """The words of some sentences, perhaps with `tags`. Arrays have a row for each token."""

    def __init__(self, WordTables tables not None, sentences, tags=None):
        cdef tuple owners
        self.tables, self.sentences, self.owners = tables, tuple(sentences), []
        self.starts.push_back(0)
        for words in self.sentences:
            owners = tuple([tables.form_of(word) for word in words])
            for owner in owners:
                self.forms.push_back(&(<WordForm>owner).form)
            self.owners.append(owners)
            self.starts.push_back(self.forms.size())
        if tags is not None:
            for words, names in zip(self.sentences, tags, strict=True):
                if len(names) != len(words):
                    raise ValueError("each word needs one tag")
                for name in names:
                    self.tags.push_back(tables.label(name))

    @property
    def bounds(self):
        return np.array(<int32_t[:self.starts.size()]>self.starts.data())

    def with_tags(self, names, const Py_ssize_t[::1] places):
        """The same words, each with the tag that has its place among some `names`."""
        cdef WordBatch tagged = WordBatch.__new__(WordBatch)
        cdef vector[Label*] labels
        cdef Py_ssize_t token
        assert <size_t>places.shape[0] == self.forms.size()
        for name in names:
            labels.push_back(self.tables.label(name))
        tagged.tables, tagged.sentences, tagged.owners = self.tables, self.sentences, self.owners
        with nogil:
            tagged.starts, tagged.forms = self.starts, self.forms
            for token in range(places.shape[0]):
                tagged.tags.push_back(labels.at(places[token]))
        return tagged

    def with_bare_capitals(self):
        """The places of the sentences in which a word is a capital that may lack its accent."""
        cdef vector[int32_t] found
        cdef size_t sentence
        cdef int32_t token
        with nogil:
            for sentence in range(self.starts.size() - 1):
                for token in range(self.starts[sentence], self.starts[sentence + 1]):
                    if self.forms[token].is_bare_capital:
                        found.push_back(sentence)
                        break
        return found

    def attributes(self):
        """A row for each word: its own share of the attributes, plus that of any tag."""
        cdef Py_ssize_t token, i, size = self.forms.size(), width = ATTRIBUTE_COUNT
        rows = np.empty((size, width), np.uint64)
        cdef uint64_t[:, ::1] row = rows
        with nogil:
            for token in range(size):
                prefetch(self.forms[min(token + AHEAD, size - 1)].attributes)
                for i in range(width):
                    row[token, i] = self.forms[token].attributes[i]
                for i in range(width if self.tags.size() else 0):
                    row[token, i] += self.tags[token].attributes[i]
        return rows

    def require_tags(self):
        if self.tags.size() != self.forms.size():
            raise ValueError("the words have not been tagged")

    def tags_of(self, size_t sentence):
        self.require_tags()
        tokens = range(self.starts.at(sentence), self.starts.at(sentence + 1))
        return [object_of(self.tags[token].name) for token in tokens]

    def lemmas(self):
        """Those that go with the tags."""
        self.require_tags()
        return [
            object_of(lemma_under(self.forms[token], self.tags[token]).text)
            for token in range(self.forms.size())
        ]


@cython.final
cdef class LemmaNumbers:
    """Numbers some lemmas by their places, as a grammar does its terminals."""

    cdef vector[Slot] numbers  # by a lemma's hash, its number + 1

    def __init__(self, lemmas):
        cdef Slot* slot
        clear(self.numbers, len(lemmas))
        for number, lemma in enumerate(lemmas, 1):
            slot = find(self.numbers, hash_string(lemma))
            slot.hash, slot.value = hash_string(lemma), number

    def of(self, str lemma not None):
        """Its number, or -1."""
        return find(self.numbers, hash_string(lemma)).value - 1

    def of_tokens(self, WordBatch words not None):
        """The same for the lemma that each token has under its tag."""
        cdef Py_ssize_t token
        cdef const Lemma* lemma
        words.require_tags()
        numbers = np.empty(words.forms.size(), np.int32)
        cdef int32_t[::1] number = numbers
        with nogil:
            for token in range(number.shape[0]):
                lemma = lemma_under(words.forms[token], words.tags[token])
                number[token] = find(self.numbers, lemma.text.hash).value - 1
        return numbers
