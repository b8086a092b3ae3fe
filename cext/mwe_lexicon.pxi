# The search for the entries of word lists whose main words a sentence has.
#
# A list knows an entry by its *lookup*, the hash of its main words, and it has the hashes of their
# beginnings too (tsg/mwe/lexicon/word_lists.py). The search makes hashes in the same way, a word at
# a time. The lists themselves are searched only for the few that pass a sieve.

cimport cython
from index cimport without_value
from libc.stdint cimport uint64_t
from libcpp.algorithm cimport lower_bound
from libcpp.vector cimport vector
from table cimport mix

from tsg.mwe.lexicon import patterns

cdef Text HEAD_MARK = text_of(patterns.HEAD_MARK)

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


# Some tokens whose words may be all the main words of an entry.
cdef struct Sighting:
    uint64_t lookup
    Tokens tokens  # in the order of the pattern, so that a verb is first
    vector[Listing]* listings


@cython.final
cdef class Shelf:
    """A `WordList`, and the search among its sorted lookups."""

    cdef object word_list
    cdef const uint64_t[::1] lookups

    def __init__(self, word_list):
        self.word_list, self.lookups = word_list, word_list.lookups

    cdef int unpack(self, uint64_t lookup, dict labels, Listings listings) except -1:
        """Add to `listings` the entries under a lookup."""
        cdef Py_ssize_t row, rows = self.lookups.shape[0]
        cdef uint64_t* first = <uint64_t*>&self.lookups[0] if rows else NULL
        row = lower_bound(first, first + rows, lookup) - first
        while row < rows and self.lookups[row] == lookup:
            entry = self.word_list[row]
            listings.add(self.word_list.name, entry, labels.get(entry.headword.text))
            row += 1
        return 0


cdef class Lexicon(Evidence):
    """Some word lists, searched together. A subclass says what to do with each match."""

    cdef list shelves
    cdef dict labels  # by the text of an entry, for those that have any
    cdef Sieve sieve  # of all their lookups and beginnings
    cdef dict unpacked  # the `Listings` of the lookups that were met lately

    def __init__(self, lists, dict labels not None):
        self.shelves, self.labels, self.unpacked = [Shelf(each) for each in lists], labels, {}
        self.sieve = Sieve(sum([len(each.lookups) + len(each.prefixes) for each in lists]))
        for each in lists:
            self.admit(each.lookups, WHOLE)
            self.admit(each.prefixes, BEGINNING)

    cdef int admit(self, const uint64_t[::1] hashes, Extent extent) except -1:
        cdef Py_ssize_t i
        for i in range(hashes.shape[0]):
            self.sieve.add(without_value(hashes[i]) | extent)
        return 0

    cdef inline bint may_have(self, uint64_t hash, Extent extent) noexcept nogil:
        return self.sieve.may_have(without_value(hash) | extent)

    def propose_all(self, Batch batch not None):
        """Only the unpacking of entries needs the global lock, and it changes the cache."""
        cdef size_t i, count = batch.sentences.size()
        cdef vector[vector[Sighting]] sightings = vector[vector[Sighting]](count)
        self.keep_in(batch)
        with nogil:
            for i in range(count):
                self.sight((<Candidates>batch.sentences[i]).parse, sightings[i])
        for i in range(count):
            self.unpack(sightings[i], (<Candidates>batch.sentences[i]).store)
        with nogil:
            for i in range(count):
                self.match(sightings[i], <Candidates>batch.sentences[i])

    cdef int take(self, Match& match, Candidates candidates) except -1 nogil:
        return 0

    cdef int match(self, vector[Sighting]& sightings, Candidates candidates) except -1 nogil:
        cdef vector[Match] matches
        cdef Fit fitted
        cdef size_t i, j
        for i in range(sightings.size()):
            for j in range(sightings[i].listings.size()):
                fitted = fit(&sightings[i].listings.at(j), sightings[i].tokens, candidates.parse)
                if fitted.changes != NO_FIT:
                    add_fit(matches, fitted, candidates.parse)
        for i in range(matches.size()):
            self.take(matches[i], candidates)
        return self.propose(candidates, candidates.parse)

    cdef int unpack(self, vector[Sighting]& sightings, Store store) except -1:
        """Give each sighting its listings, which the `store` then keeps alive."""
        cdef Listings listings
        cdef Shelf shelf
        cdef size_t i
        for i in range(sightings.size()):
            listings = self.unpacked.get(sightings[i].lookup)
            if listings is None:
                listings = Listings()
                for shelf in self.shelves:
                    shelf.unpack(sightings[i].lookup, self.labels, listings)
                if len(self.unpacked) >= CACHED_LOOKUPS:
                    self.unpacked.clear()
                self.unpacked[sightings[i].lookup] = listings
            store.keep(listings)
            sightings[i].listings = &listings.all
        return 0

    cdef int sight(self, Parse parse, vector[Sighting]& sightings) except -1 nogil:
        cdef vector[Step] steps
        cdef int place
        self.search(parse, steps)
        for place in range(<int>steps.size()):
            if steps[place].may_be_whole:
                sightings.push_back(
                    Sighting(without_value(steps[place].hash), tokens_up_to(steps, place), NULL)
                )
        return 0

    cdef int search(self, Parse parse, vector[Step]& steps) except -1 nogil:
        """Phrases are unbroken. A verb's other main words follow it, unless there is just one."""
        cdef Choices choices = stems_of(parse)
        cdef int verb, token, place
        cdef uint64_t hash
        steps.reserve(4 * parse.length)
        self.extend(choices, steps, -1, 0, parse.length, 1)
        for verb in range(parse.length):
            if not parse.is_a(verb, VERB):
                continue
            hash, place = mix(with_text(parse.lemma(verb).hash, HEAD_MARK)), steps.size()
            if self.may_have(hash, BEGINNING):
                steps.push_back(Step(hash, -1, verb, False))
                for token in range(max(verb - REACH, 0), verb):
                    if may_precede(token, verb, parse):
                        self.extend(choices, steps, place, token, token + 1, 0)
                self.extend(choices, steps, place, verb + 1, verb + 1 + REACH, REACH)
        return 0

    cdef int extend(
        self, Choices& choices, vector[Step]& steps, int earlier, int start, int end, int reach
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


cdef Choices stems_of(Parse parse) noexcept nogil:
    """Besides its stems, a token may be the preposition in it, and a clitic may be its lemma."""
    cdef Choices choices = no_choices(parse.length)
    cdef int token
    for token in range(parse.length):
        form, further = parse.form(token), NOTHING
        if form.has_article and not parse.is_a(token, VERB):
            further = form.link
        elif parse.is_a(token, CLITIC) and not is_among(parse.lemma(token), form.stems):
            further = parse.lemma(token)
        add_token(choices, form.stems, further)
    return choices


cdef bint may_precede(int token, int verb, Parse parse) noexcept nogil:
    """Whether a word before a verb could be its clitic or its fronted object."""
    return parse.is_a(token, NEAR_A_VERB) or is_fronted(token, verb, parse)


cdef Tokens tokens_up_to(vector[Step]& steps, int place) noexcept nogil:
    if place < 0:
        return Tokens()
    return followed_by(tokens_up_to(steps, steps[place].earlier), steps[place].token)
