# Fitting an entry's pattern to a parse, once the index has found its main words there.
# tsg/mwe/lexicon/patterns.py says what a pattern is.

cimport cython

from tsg.lang.keys import key_of
from tsg.mwe.lexicon.patterns import Phrase
from tsg.words.vocabulary import POSSESSIVE, unaccented

cdef tuple INFLECTING = ("noun", "adjective", "determiner", "pronoun", "unknown")


cpdef enum Change:
    # How a use differs from its entry, as a bit. The larger the number, the worse the fit.
    FINAL_MISSING = 1
    INFLECTED = 2
    MODIFIED = 4
    OTHER_DETERMINER = 8
    FRONTED = 16
    DETERMINER_ADDED = 32
    DETERMINER_MISSING = 64
    POSSESSIVE_MISSING = 128
    NEGATION_MISSING = 256
    CAPITAL_MISSING = 512


cpdef enum Attachment:
    # How the parse joins an entry's words.
    JOINED = 0  # for a verb, each group depends on it, or on another group
    NEARLY = 1  # some group hangs lower under the verb, as a misplaced complement would
    APART = 2


cdef enum Shape:
    PHRASE = 0
    VERB_AND_COMPLEMENT = 1
    VERB_AND_CLITICS = 2


cdef enum:
    NO_FIT = -1  # in place of a sum of changes
    MOST_MODIFIERS = 3
    MOST_LINKS = 3


@cython.final
@cython.no_gc
cdef class Listing:
    """An entry of one list, with what follows from it whatever the sentence."""

    cdef readonly str list_name
    cdef readonly object headword, pattern
    cdef object trait, grade
    cdef str category, final, known_citation
    cdef tuple lower_words  # those of a phrase: its spellings, in lower case
    cdef bint has_capitals
    cdef tuple clitics, groups  # those of a clause
    cdef Shape shape
    cdef int main_words

    def __init__(self, str list_name, headword, pattern):
        self.list_name, self.headword, self.pattern = list_name, headword, pattern
        _, self.category, self.trait, self.grade = headword
        self.final = pattern.final
        if type(pattern) is Phrase:
            self.shape, self.main_words = PHRASE, len(pattern.words)
            self.lower_words = tuple([(<str?>word).lower() for word in pattern.spellings])
            self.has_capitals = self.lower_words != pattern.spellings
        else:
            self.clitics, self.groups = pattern.clitics, pattern.groups
            self.shape = VERB_AND_COMPLEMENT if self.groups else VERB_AND_CLITICS
            self.main_words = len(self.clitics) + 1 + len(self.groups)

    cpdef str citation(self):
        """The headword, without the copula that a phrase's pattern lacks or a verb's final word."""
        if self.known_citation is not None:
            return self.known_citation
        cdef str text = self.headword.text
        if self.shape == PHRASE:
            first, _, rest = text.partition(" ")
            has_copula = rest and not key_of(first).startswith(self.pattern.spellings[0])
            self.known_citation = rest if has_copula else text
        else:
            start, _, last = text.rpartition(" ")
            self.known_citation = start if self.final and unaccented(last) == self.final else text
        return self.known_citation


@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class Fit:
    """How an entry fits at one place."""

    cdef readonly Listing listing
    cdef readonly tuple tokens  # the fixed words, without the fillers of slots
    cdef readonly int changes  # a sum of `Change`s
    cdef readonly int attachment

    cdef inline bint has_final(self) noexcept:
        return not self.changes & FINAL_MISSING

    cdef inline bint is_close(self) noexcept:
        """Whether it has changed in no way that an idiom would mind."""
        return self.changes < OTHER_DETERMINER

    cdef inline bint is_recognisable(self) noexcept:
        """Whether the words are still those that the entry would be cited for."""
        return self.changes < DETERMINER_ADDED

    cdef inline bint is_as_close_as(self, int changes) noexcept:
        """Whether it is no worse than a fit with these changes, inflection aside."""
        return self.changes | INFLECTED <= changes | INFLECTED


cdef Fit new_fit(Listing listing, tuple tokens, int changes, int attachment):
    cdef Fit made = Fit.__new__(Fit)
    made.listing, made.tokens, made.changes, made.attachment = listing, tokens, changes, attachment
    return made


cdef Fit fit(Listing listing, tuple found, Parse parse):
    """How an entry fits where its main words were `found`, or None if it can't be meant there."""
    if listing.shape == PHRASE:
        return fit_phrase(listing, found, parse)
    return fit_clause(listing, found, parse)


cdef Fit fit_phrase(Listing listing, tuple found, Parse parse):
    if not len(found) == listing.main_words == len(listing.lower_words):
        return None
    cdef int place, changes = 0
    cdef str listed, lower
    for place in range(len(found)):
        word, listed = parse.words[found[place]], listing.lower_words[place]
        lower = word.lower
        if listing.has_capitals and listing.pattern.spellings[place] != listed:
            changes |= CAPITAL_MISSING if word.key == lower else 0
        if lower == listed or word.stems[0] == POSSESSIVE:
            continue
        plain = listing.pattern.words[place]
        if word.plain != plain and word.preposition == plain:
            if place < len(found) - 1:  # only a last word can join the article of a free complement
                return None
        elif word.plain == plain and is_another_spelling(word, listed):
            continue
        elif listing.category in INFLECTING and lower[:1] == listed[:1]:
            changes |= INFLECTED
        else:
            return None
    if listing.final and not follows(listing.final, found[-1], 1, parse):
        changes |= FINAL_MISSING
    return new_fit(listing, found, changes, JOINED)


cdef bint is_another_spelling(word, str listed) except -1:
    """Of two words with one plain form: an elision or a bare capital, and not *a* for *à*."""
    cdef str lower = word.lower
    return word.key != lower or "'" in lower or "'" in listed or lower[0] == "-"


cdef bint follows(str final, int last, int reach, Parse parse) except -1:
    """Whether a word is among the `reach` tokens after the `last`."""
    cdef int token
    for token in range(last + 1, min(last + 1 + reach, parse.length)):
        if parse.plain(token) == final or parse.link(token) == final:
            return True
    return False


cdef Fit fit_clause(Listing listing, tuple found, Parse parse):
    cdef int verb = found[0], previous = verb, main, place, token, group_changes
    cdef int changes = 0, attachment = JOINED
    if listing.category == "light verb" and len(found) > 1 and parse.is_a(found[-1], VERB):
        return None
    cdef list tokens = [verb]
    for clitic in listing.clitics:
        token = clitic_of(verb, clitic, parse)
        if token < 0:
            return None
        tokens.append(token)
    for place in range(min(len(listing.groups), len(found) - 1)):
        group, main = listing.groups[place], found[place + 1]
        if main < verb:
            if group.linker not in ("", parse.slots.partitive) or not is_fronted(main, verb, parse):
                return None
            return new_fit(listing, tuple(sorted([*tokens, main])), FRONTED, JOINED)
        group_changes = fit_group(group, main, previous, previous == verb, parse, tokens)
        if group_changes == NO_FIT:
            return None
        changes |= group_changes
        attachment = max(attachment, attachment_of(main, found, parse))
        previous = main
    if listing.pattern.negation:
        changes |= fit_negation(listing.pattern.negation, verb, parse, tokens)
    if listing.final and not follows(listing.final, previous, 3, parse):
        changes |= FINAL_MISSING
    return new_fit(listing, tuple(sorted(set(tokens))), changes, attachment)


cdef int clitic_of(int verb, str lemma, Parse parse) except -2:
    """The nearest of a verb's clitics to have some lemma, or -1."""
    for token in parse.verb_group(verb):
        if parse.lemmas[token] == lemma:
            return token
    return -1


cdef int fit_negation(str negation, int verb, Parse parse, list tokens) except -2:
    """Add to `tokens` those that negate a verb as its entry does. Returns the changes."""
    slots = parse.slots
    cdef list nearby = [*parse.verb_group(verb), *range(verb + 1, min(verb + 4, parse.length))]
    cdef dict nearest = {parse.plain(token): token for token in reversed(nearby)}
    tokens += [nearest[word] for word in (slots.negator, negation) if word in nearest]
    return NEGATION_MISSING if nearest.keys().isdisjoint((slots.negator, *slots.negations)) else 0


cdef int fit_group(
    group, int main, int previous, bint is_first, Parse parse, list tokens
) except -2:
    """Read leftwards from a group's main word: its modifiers, its determiner, then its linker.

    The group's fixed words are added to `tokens`. Returns its changes, or `NO_FIT`.
    """
    slots = parse.slots
    cdef int start = start_of_modifiers(main, previous, parse)
    cdef int changes = MODIFIED if start < main else 0
    cdef list fixed = [main]
    cdef str word, linker = "", determiner = ""
    if start - 1 > previous and not parse.form(start - 1).has_article:
        word = parse.plain(start - 1)
        if word in slots.determiners or (
            parse.is_a(start - 1, DETERMINER) and word != slots.partitive
        ):
            start -= 1
            determiner = slots.determiners.get(word, "other")
            if determiner == group.determiner:
                fixed.append(start)
    if start - 1 > previous and (
        parse.form(start - 1).has_article or parse.plain(start - 1) in slots.linkers
    ):
        start -= 1
        linker = parse.link(start)
        determiner = "definite" if parse.form(start).has_article else determiner
        if linker == group.linker:
            fixed.append(start)
    if linker != group.linker:
        if not (is_first and is_partitive(linker, group, slots.partitive)):
            return NO_FIT
        fixed, determiner = [main], "other" if determiner or linker else ""
    cdef int between = start - previous - 1
    if between > 0:
        if parse.is_a(start - 1, PREPOSITION) and not linker:
            return NO_FIT
        if parse.has_any(previous + 1, start, FINITE_VERB):
            return NO_FIT
        if not (is_first or group.follows_a_slot):
            if between > MOST_MODIFIERS or parse.has_any(previous + 1, start, PUNCTUATION):
                return NO_FIT
            changes |= MODIFIED
    if parse.plain(main) != group.word:
        changes |= INFLECTED
    tokens += fixed
    return changes | determiner_change(determiner, group.determiner)


cdef int start_of_modifiers(int main, int previous, Parse parse) noexcept nogil:
    """Where a noun's adjectives start, with any adverb of theirs, after the `previous` token."""
    cdef int start = main
    if parse.is_a(main, NOUN):
        while start - 1 > previous and parse.is_a(start - 1, ADJECTIVE):
            start -= 1
        if start < main and start - 1 > previous + 1 and parse.is_a(start - 1, ADVERB):
            start -= 1
    return start


cdef bint is_partitive(str linker, group, str partitive) except -1:
    """*Some* is written like *of the*, so the two are read as two determiners of one object."""
    if linker:
        return linker == partitive and not group.linker
    return group.linker == partitive and group.determiner == "definite"


cdef int determiner_change(str used, str listed) except -1:
    if used == listed:
        return 0
    if listed == "possessive":
        return POSSESSIVE_MISSING
    if used and listed:
        return OTHER_DETERMINER
    return DETERMINER_ADDED if used else DETERMINER_MISSING


cdef int attachment_of(int main, tuple found, Parse parse) except -1:
    """A main word that is a preposition or an adjective is attached through its own noun."""
    cdef int head = parse.head(main), _link
    if head > main and not holds(found, head) and not parse.is_a(main, NOUN):
        head = parse.head(head)
    if holds(found, head):
        return JOINED
    for _link in range(MOST_LINKS):
        head = parse.head(head) if head >= 0 else head
        if head == found[0]:
            return NEARLY
    return APART


cdef bint is_fronted(int noun, int verb, Parse parse) noexcept nogil:
    """Whether a noun before a verb is its object, as in a passive or a relative clause."""
    if not parse.is_a(noun, NOUN):
        return False
    if parse.head(noun) == verb:  # a subject, unless it is a question's object
        return not parse.is_a(verb, FINITE_VERB)
    cdef int governor = parse.head(verb)
    if governor > noun and parse.is_a(governor, VERB):  # as in "the choice that you must make"
        governor = parse.head(governor)
    return governor == noun
