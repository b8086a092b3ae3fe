# The search for the entries of word lists whose main words a sentence has.
#
# A list knows an entry by its *lookup*, the hash of its main words, and it has the hashes of their
# beginnings too (tsg/mwe/lexicon/word_lists.py). The search makes hashes in the same way, a word at
# a time. The lists themselves are searched only for the few that pass a sieve.

cimport cython
from hashing cimport hash_string
from libc.stdint cimport uint64_t
from libcpp.algorithm cimport lower_bound
from libcpp.vector cimport vector
from table cimport mix

import tsg._matching
from tsg.mwe.lexicon.patterns import as_head

# The bits of a hash that the lists keep.
cdef uint64_t LOOKUP_BITS = ~<uint64_t>0 << <int>tsg._matching.VALUE_BITS

cdef enum:
    REACH = 8  # the farthest that a main word of a verbal entry can be from the one before it
    CACHED_LOOKUPS = 50_000


cdef enum Extent:
    WHOLE = 0
    BEGINNING = 1


# Some tokens whose words begin an entry: those of an earlier step, and one more.
cdef struct Step:
    uint64_t hash
    int earlier  # its place among the steps, or -1
    int token
    bint may_be_whole


@cython.final
cdef class Shelf:
    """A `WordList`, and the search among its sorted lookups."""

    cdef object word_list
    cdef const uint64_t[::1] lookups

    def __init__(self, word_list):
        self.word_list, self.lookups = word_list, word_list.lookups

    cdef list listings_under(self, uint64_t lookup):
        cdef Py_ssize_t row, rows = self.lookups.shape[0]
        cdef uint64_t* first = <uint64_t*>&self.lookups[0] if rows else NULL
        cdef list listings = []
        row = lower_bound(first, first + rows, lookup) - first
        while row < rows and self.lookups[row] == lookup:
            listings.append(self.word_list[row])
            row += 1
        return listings


@cython.final
cdef class Lexicon:
    """Some word lists, searched together."""

    cdef list shelves
    cdef Sieve sieve  # of all their lookups and beginnings
    cdef dict listings  # by lookup, for those that were met lately

    def __init__(self, lists):
        self.shelves, self.listings = [Shelf(each) for each in lists], {}
        self.sieve = Sieve(sum([len(each.lookups) + len(each.prefixes) for each in lists]))
        for each in lists:
            self.admit(each.lookups, WHOLE)
            self.admit(each.prefixes, BEGINNING)

    @cython.boundscheck(False)
    cdef int admit(self, const uint64_t[::1] hashes, Extent extent) except -1:
        cdef Py_ssize_t i
        for i in range(hashes.shape[0]):
            self.sieve.add(hashes[i] & LOOKUP_BITS | extent)
        return 0

    cdef inline bint may_have(self, uint64_t hash, Extent extent) noexcept nogil:
        return self.sieve.may_have(hash & LOOKUP_BITS | extent)

    cpdef list matches(self, Parse parse):
        """A `Match` for each core that any entries fit."""
        cdef vector[Step] steps
        cdef int place
        cdef Fit fitted
        cdef dict by_core = {}
        self.search(parse, steps)
        for place in range(<int>steps.size()):
            if steps[place].may_be_whole:
                found = tokens_up_to(steps, place)
                for listing in self.listings_under(steps[place].hash):
                    fitted = fit(listing, found, parse)
                    if fitted is not None:
                        by_core.setdefault(parse.core(fitted.tokens), []).append(fitted)
        return [Match(core, fits) for core, fits in by_core.items()]

    cdef list listings_under(self, uint64_t hash):
        cdef uint64_t lookup = hash & LOOKUP_BITS
        cdef Shelf shelf
        cdef list listings = self.listings.get(lookup)
        if listings is None:
            if len(self.listings) >= CACHED_LOOKUPS:
                self.listings.clear()
            listings = [each for shelf in self.shelves for each in shelf.listings_under(lookup)]
            self.listings[lookup] = listings
        return listings

    cdef int search(self, Parse parse, vector[Step]& steps) except -1:
        """Phrases are unbroken. A verb's other main words follow it, unless there is just one."""
        cdef Choices choices = stems_of(parse)
        cdef int verb, token, place
        cdef uint64_t hash
        steps.reserve(4 * parse.length)
        self.extend(choices, steps, -1, 0, parse.length, 1)
        for verb in range(parse.length):
            if not parse.is_a(verb, VERB):
                continue
            hash, place = mix(hash_string(as_head(parse.lemmas[verb]))), steps.size()
            if self.may_have(hash, BEGINNING):
                steps.push_back(Step(hash, -1, verb, False))
                for token in range(max(verb - REACH, 0), verb):
                    if may_precede(token, verb, parse):
                        self.extend(choices, steps, place, token, token + 1, 0)
                self.extend(choices, steps, place, verb + 1, verb + 1 + REACH, REACH)
        return 0

    cdef int extend(
        self, Choices choices, vector[Step]& steps, int earlier, int start, int end, int reach
    ) except -1 nogil:
        """Try each token from `start` to `end` as the next main word after an earlier step.

        Each further word must then follow the one before it, within `reach` tokens.
        """
        cdef uint64_t hash, prefix = steps[earlier].hash if earlier >= 0 else 0
        cdef int token, choice
        cdef bint ends, goes_on
        start, end = max(start, 0), min(end, choices.length)
        for choice in range(choices.starts[start], choices.starts[end]):
            self.sieve.expect(mix(prefix + choices.words[choice]))
        for token in range(start, end):
            for choice in range(choices.starts[token], choices.starts[token + 1]):
                hash = mix(prefix + choices.words[choice])
                ends, goes_on = self.may_have(hash, WHOLE), self.may_have(hash, BEGINNING)
                if ends or goes_on:
                    steps.push_back(Step(hash, earlier, token, ends))
                    if goes_on:
                        self.extend(
                            choices, steps, steps.size() - 1, token + 1, token + 1 + reach, reach
                        )
        return 0


cdef Choices stems_of(Parse parse):
    """Besides its stems, a token may be the preposition in it, and a clitic may be its lemma."""
    cdef Choices choices = Choices(parse.length)
    cdef int token
    cdef uint64_t further
    for token in range(parse.length):
        form, further = parse.form(token), 0
        if form.has_article and not parse.is_a(token, VERB):
            further = form.link_hash
        elif parse.is_a(token, CLITIC) and parse.lemmas[token] not in form.word.stems:
            further = hash_string(parse.lemmas[token])
        choices.add_token(form.stems, further)
    return choices


cdef bint may_precede(int token, int verb, Parse parse) noexcept nogil:
    """Whether a word before a verb could be its clitic or its fronted object."""
    return parse.is_a(token, NEAR_A_VERB) or is_fronted(token, verb, parse)


cdef tuple tokens_up_to(vector[Step]& steps, int place):
    """In the order of the pattern, so that a verb is first."""
    return tokens_up_to(steps, steps[place].earlier) + (steps[place].token,) if place >= 0 else ()
