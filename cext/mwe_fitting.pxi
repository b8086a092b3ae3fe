# Fitting an entry's pattern to a parse, once the index has found its main words there.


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


cdef enum:
    NO_FIT = -1  # in place of a sum of changes
    MOST_MODIFIERS = 3
    MOST_LINKS = 3


# How an entry fits at one place.
cdef struct Fit:
    Listing* listing
    Tokens tokens  # the fixed words, without the fillers of slots
    int changes  # a sum of `Change`s, or NO_FIT if the entry can't be meant there
    int attachment


cdef inline bint is_close(Fit& fitted) noexcept nogil:
    """Whether it has changed in no way that an idiom would mind."""
    return fitted.changes < OTHER_DETERMINER


cdef inline bint is_recognisable(Fit& fitted) noexcept nogil:
    """Whether the words are still those that the entry would be cited for."""
    return fitted.changes < DETERMINER_ADDED


cdef inline bint is_as_close_as(Fit& fitted, int changes) noexcept nogil:
    """Whether it is no worse than a fit with these changes, inflection aside."""
    return fitted.changes | INFLECTED <= changes | INFLECTED


cdef Fit fit(Listing* listing, Tokens& found, Parse parse) noexcept nogil:
    """How an entry fits where its main words were `found`, in the order of its pattern."""
    cdef Fit fitted
    fitted.listing, fitted.attachment = listing, JOINED
    if listing.shape == PHRASE:
        fitted.changes = fit_phrase(listing, found, parse)
        if fitted.changes != NO_FIT:
            fitted.tokens = found
    else:
        fitted.changes = fit_clause(fitted, found, parse)
        if fitted.changes != NO_FIT:
            fitted.tokens = in_order(fitted.tokens)
    return fitted


cdef int fit_phrase(Listing* listing, Tokens& found, Parse parse) noexcept nogil:
    """Returns its changes, or NO_FIT."""
    if found.size() != listing.spellings.size():
        return NO_FIT
    cdef size_t place
    cdef int changes = 0
    cdef Form* word
    cdef Spelling* listed
    for place in range(found.size()):
        word, listed = parse.form(found[place]), &listing.spellings[place]
        if listed.has_capital and not word.has_capital:
            changes |= CAPITAL_MISSING
        if same(word.lower, listed.lower) or word.is_possessive:
            continue
        if not same(word.plain, listed.plain) and same(word.preposition, listed.plain):
            if place + 1 < found.size():  # only a last word can join the article of a complement
                return NO_FIT
        elif same(word.plain, listed.plain) and (word.is_respelled or listed.is_elided):
            continue  # an elision or a bare capital, and not *a* for *à*
        elif listing.inflects and word.initial == listed.initial:
            changes |= INFLECTED
        else:
            return NO_FIT
    return changes | final_change(listing, found.back(), 1, parse)


cdef int final_change(Listing* listing, int last, int reach, Parse parse) noexcept nogil:
    """None if the entry's final word, if any, is among the `reach` tokens after the `last`."""
    cdef int token
    if is_empty(listing.final):
        return 0
    for token in range(last + 1, last + 1 + reach):
        word = parse.form(token)
        if same(word.plain, listing.final) or same(word.link, listing.final):
            return 0
    return FINAL_MISSING


cdef int fit_clause(Fit& fitted, Tokens& found, Parse parse) noexcept nogil:
    """Fill in the tokens and the attachment. Returns the changes, or NO_FIT."""
    cdef Listing* listing = fitted.listing
    cdef int verb = found[0], previous = verb, main, token, group_changes, changes = 0
    cdef size_t place
    if same(listing.category, A_LIGHT_VERB) and found.size() > 1 and parse.is_a(found.back(), VERB):
        return NO_FIT
    fitted.tokens.push_back(verb)
    for clitic in listing.clitics:
        token = clitic_of(verb, clitic, parse)
        if token < 0:
            return NO_FIT
        fitted.tokens.push_back(token)
    for place in range(min(listing.groups.size(), found.size() - 1)):
        group, main = listing.groups[place], found[place + 1]
        if main < verb:
            if not (is_empty(group.linker) or same(group.linker, parse.tables.partitive)):
                return NO_FIT
            fitted.tokens.push_back(main)
            return FRONTED if is_fronted(main, verb, parse) else NO_FIT
        group_changes = fit_group(group, main, previous, previous == verb, parse, fitted.tokens)
        if group_changes == NO_FIT:
            return NO_FIT
        changes |= group_changes
        fitted.attachment = max(fitted.attachment, attachment_of(main, found, parse))
        previous = main
    if not is_empty(listing.negation):
        changes |= fit_negation(listing.negation, verb, parse, fitted.tokens)
    return changes | final_change(listing, previous, 3, parse)


cdef int clitic_of(int verb, Text lemma, Parse parse) noexcept nogil:
    """The nearest of a verb's clitics to have some lemma, or -1."""
    cdef Tokens group = parse.verb_group(verb)
    for token in group:
        if same(parse.lemma(token), lemma):
            return token
    return -1


cdef int fit_negation(Text negation, int verb, Parse parse, Tokens& tokens) noexcept nogil:
    """Add to `tokens` those that negate a verb as its entry does. Returns the changes."""
    cdef Tokens nearby = parse.verb_group(verb)
    cdef int token
    for token in range(verb + 1, min(verb + 4, parse.length)):
        nearby.push_back(token)
    add_first(parse.tables.negator, nearby, parse, tokens)
    add_first(negation, nearby, parse, tokens)
    for token in nearby:
        if parse.form(token).is_negation:
            return 0
    return NEGATION_MISSING


cdef void add_first(Text plain, Tokens& nearby, Parse parse, Tokens& tokens) noexcept nogil:
    """Add to `tokens` the first of those `nearby` that has some plain form, if any has."""
    for token in nearby:
        if same(parse.form(token).plain, plain):
            tokens.push_back(token)
            return


cdef int fit_group(
    Group& group, int main, int previous, bint is_first, Parse parse, Tokens& tokens
) noexcept nogil:
    """Read leftwards from a group's main word: its modifiers, its determiner, then its linker.

    The group's fixed words are added to `tokens`. Returns its changes, or NO_FIT.
    """
    cdef size_t earlier_tokens = tokens.size()
    cdef int start = start_of_modifiers(main, previous, parse)
    cdef int changes = MODIFIED if start < main else 0
    cdef Text linker = EMPTY, determiner = EMPTY
    if start - 1 > previous:
        determiner = determiner_at(start - 1, parse)
        if not is_empty(determiner):
            start -= 1
            if same(determiner, group.determiner):
                tokens.push_back(start)
    cdef Form* before = parse.form(start - 1)
    if start - 1 > previous and (before.has_article or before.is_linker):
        start -= 1
        linker, determiner = before.link, DEFINITE if before.has_article else determiner
        if same(linker, group.linker):
            tokens.push_back(start)
    if not same(linker, group.linker):
        if not (is_first and is_partitive(linker, group, parse.tables.partitive)):
            return NO_FIT
        tokens.resize(earlier_tokens)
        determiner = EMPTY if is_empty(determiner) and is_empty(linker) else OTHER
    cdef int between = start - previous - 1
    if between > 0:
        if parse.is_a(start - 1, PREPOSITION) and is_empty(linker):
            return NO_FIT
        if parse.has_any(previous + 1, start, FINITE_VERB):
            return NO_FIT
        if not (is_first or group.follows_a_slot):
            if between > MOST_MODIFIERS or parse.has_any(previous + 1, start, PUNCTUATION):
                return NO_FIT
            changes |= MODIFIED
    if not same(parse.form(main).plain, group.word):
        changes |= INFLECTED
    tokens.push_back(main)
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


cdef Text determiner_at(int token, Parse parse) noexcept nogil:
    """The kind of determiner that a token is, or EMPTY if it is none or is joined to a linker."""
    cdef Form* word = parse.form(token)
    if word.has_article:
        return EMPTY
    if not is_empty(word.determiner):
        return word.determiner
    is_other = parse.is_a(token, DETERMINER) and not same(word.plain, parse.tables.partitive)
    return OTHER if is_other else EMPTY


cdef bint is_partitive(Text linker, Group& group, Text partitive) noexcept nogil:
    """*Some* is written like *of the*, so the two are read as two determiners of one object."""
    if not is_empty(linker):
        return same(linker, partitive) and is_empty(group.linker)
    return same(group.linker, partitive) and same(group.determiner, DEFINITE)


cdef int determiner_change(Text used, Text listed) noexcept nogil:
    if same(used, listed):
        return 0
    if same(listed, A_POSSESSIVE):
        return POSSESSIVE_MISSING
    if is_empty(used):
        return DETERMINER_MISSING
    return DETERMINER_ADDED if is_empty(listed) else OTHER_DETERMINER


cdef int attachment_of(int main, Tokens& found, Parse parse) noexcept nogil:
    """A main word that is a preposition or an adjective is attached through its own noun."""
    cdef int head = parse.head(main), _link
    if head > main and not holds(found, head) and not parse.is_a(main, NOUN):
        head = parse.head(head)
    if holds(found, head):
        return JOINED
    for _link in range(MOST_LINKS):
        head = parse.head(head)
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
