# Matches: the entries that fit a sentence, gathered by the words that they cover.

from libcpp.vector cimport vector


# The fits of all the entries that share one core.
cdef struct Match:
    Tokens core
    vector[Fit] fits  # the best first


cdef int add_fit(vector[Match]& matches, Fit& fitted, Parse parse) except -1 nogil:
    """Put a fit in the match of its core, after those that are no worse."""
    cdef Tokens core = parse.core_of(fitted.tokens)
    cdef size_t place = 0, rank = 0
    while place < matches.size() and matches[place].core != core:
        place += 1
    if place == matches.size():
        matches.push_back(Match(core, vector[Fit]()))
    cdef vector[Fit]* fits = &matches[place].fits
    while rank < fits.size() and not fits_better(fitted, fits.at(rank)):
        rank += 1
    fits.insert(fits.begin() + rank, fitted)
    return 0


cdef bint fits_better(Fit& fitted, Fit& other) noexcept nogil:
    """An entry that accounts for more words is better: *in front of* rather than *in front*."""
    if is_name(fitted) != is_name(other):
        return is_name(other)
    if fitted.changes != other.changes:
        return fitted.changes < other.changes
    return words_with_final(fitted) > words_with_final(other)


cdef inline bint is_name(Fit& fitted) noexcept nogil:
    return same(fitted.listing.category, A_NAME)


cdef inline size_t words_with_final(Fit& fitted) noexcept nogil:
    return fitted.tokens.size() + (not is_empty(fitted.listing.final))


cdef inline bint lacks_final(Match& match) noexcept nogil:
    return match.fits[0].changes & FINAL_MISSING


cdef int origin_of(Match& match) noexcept nogil:
    cdef Shape shape = match.fits[0].listing.shape
    if shape == PHRASE:
        return Origin.LISTED_PHRASE
    return Origin.LISTED_VERB if shape == VERB_AND_COMPLEMENT else Origin.LISTED_PRONOMINAL


cdef Tokens matched_tokens(Match& match, bint with_final) noexcept nogil:
    """The fixed words and, if wanted, the word that introduces a phrase's complement."""
    cdef Fit* best = &match.fits[0]
    if best.listing.shape != PHRASE:
        return match.core if has_light_verb(match.fits) else best.tokens
    if with_final and not (is_empty(best.listing.final) or lacks_final(match)):
        return followed_by(best.tokens, best.tokens.back() + 1)
    return best.tokens


cdef int grade_of(Match& match) noexcept nogil:
    """The grade of the best entry that has one, if it fits about as well as any does."""
    cdef size_t i
    for i in range(match.fits.size()):
        if match.fits[i].listing.grade != Grade.NONE:
            if is_as_close_as(match.fits[i], match.fits[0].changes):
                return match.fits[i].listing.grade
    return Grade.NONE


cdef Text citation_of(Match& match, Listing* usual, bint is_noun) noexcept nogil:
    """A phrase is cited with its final word only if the sentence has that word."""
    cdef Listing* cited = usual if is_noun else cited_listing(match, usual)
    return cited.bare_citation if lacks_final(match) else cited.citation


cdef Listing* cited_listing(Match& match, Listing* usual) noexcept nogil:
    """The usual entry, unless it is a noun that is spelled like this use of a listed verb."""
    cdef vector[Fit] verbal
    cdef size_t i
    if same(usual.category, A_NOUN):
        for i in range(match.fits.size()):
            if match.fits[i].listing.shape != PHRASE:
                verbal.push_back(match.fits[i])
    return usual if verbal.empty() else most_printed(verbal)


cdef bint has_light_verb(vector[Fit]& fits) noexcept nogil:
    """A light verb's noun takes any determiner, which is then no part of the expression."""
    cdef size_t i
    for i in range(fits.size()):
        if same(fits[i].listing.category, A_LIGHT_VERB):
            return True
    return False


cdef Listing* most_printed(vector[Fit]& fits) noexcept nogil:
    """Of the entries that fit about as well as the first, the one that most lists print."""
    cdef Listing* best = fits[0].listing
    if fits.size() == 1:
        return best
    cdef int allowed = fits[0].changes
    if best.shape != PHRASE:
        allowed |= FINAL_MISSING
        if has_light_verb(fits) and not is_idiom_with_possessive(best):
            allowed |= OTHER_DETERMINER | MODIFIED
    cdef vector[Listing*] close
    cdef size_t i
    for i in range(fits.size()):
        if is_as_close_as(fits[i], allowed):
            close.push_back(fits[i].listing)
    for listing in close:
        if has_more_merit(listing, best, close):
            best = listing
    return best


cdef bint has_more_merit(Listing* listing, Listing* other, vector[Listing*]& close) noexcept nogil:
    """More votes win, then a favoured form, then a shorter citation, then a known category."""
    if votes_for(listing, close) != votes_for(other, close):
        return votes_for(listing, close) > votes_for(other, close)
    if is_favoured(listing) != is_favoured(other):
        return is_favoured(listing)
    if length_of(listing.citation.item) != length_of(other.citation.item):
        return length_of(listing.citation.item) < length_of(other.citation.item)
    return same(other.category, UNKNOWN) and not same(listing.category, UNKNOWN)


cdef size_t votes_for(Listing* listing, vector[Listing*]& close) noexcept nogil:
    """The number of lists that print an entry's citation, and one more if it is favoured."""
    cdef Values voters
    for each in close:
        if same(each.citation, listing.citation) and not is_among(each.list_name, voters):
            voters.push_back(each.list_name)
    return voters.size() + is_favoured(listing)


cdef bint is_favoured(Listing* listing) noexcept nogil:
    """Whether it is a phrase with a final word, or a verb with an indefinite article."""
    if listing.shape == PHRASE:
        return not is_empty(listing.final)
    return has_determiner(listing, INDEFINITE)


cdef bint is_idiom_with_possessive(Listing* listing) noexcept nogil:
    """*Give one's word* is no use of *give a word*."""
    return same(listing.category, A_VERB) and has_determiner(listing, A_POSSESSIVE)


cdef bint has_determiner(Listing* listing, Text determiner) noexcept nogil:
    for group in listing.groups:
        if same(group.determiner, determiner):
            return True
    return False
