# Matches: the entries that fit a sentence, gathered by the words that they cover.

cimport cython

cdef tuple ORIGIN_OF_SHAPE = (Origin.LISTED_PHRASE, Origin.LISTED_VERB, Origin.LISTED_PRONOMINAL)


@cython.final
@cython.no_gc
cdef class Match:
    """The fits of all the entries that share one core."""

    cdef readonly tuple core
    cdef readonly Fit best
    cdef list fits  # the best first

    def __init__(self, tuple core, list fits):
        if len(fits) > 1:
            fits.sort(key=worseness)
        self.core, self.fits, self.best = core, fits, fits[0]

    cpdef origin(self):
        return ORIGIN_OF_SHAPE[self.best.listing.shape]

    def lacks_its_final(self):
        """Whether it is a phrase without the word that should introduce its complement."""
        return self.best.listing.shape == PHRASE and not self.best.has_final()

    cpdef tuple tokens(self, Parse parse, bint with_final):
        """The fixed words and, if wanted, the word that introduces a phrase's complement."""
        cdef Fit best = self.best
        if best.listing.shape != PHRASE:
            return parse.core(best.tokens) if has_light_verb(self.fits) else best.tokens
        if with_final and best.listing.final and best.has_final():
            return best.tokens + (best.tokens[-1] + 1,)
        return best.tokens

    cpdef grade(self):
        """The grade of the best entry that has one, if it fits about as well as any does."""
        cdef Fit each
        for each in self.fits:
            if each.listing.grade and each.is_as_close_as(self.best.changes):
                return each.listing.grade
        return NO_GRADE

    cpdef Listing usual_listing(self):
        return most_printed(self.fits)

    cdef str citation(self, Listing usual, bint is_noun):
        """A phrase is cited with its final word only if the sentence has that word."""
        cdef Listing cited = usual if is_noun else self.cited_listing(usual)
        if cited.shape == PHRASE and cited.final and not self.best.has_final():
            return cited.citation().rpartition(" ")[0]
        return cited.citation()

    cdef Listing cited_listing(self, Listing usual):
        """The usual entry, unless it is a noun that is spelled like this use of a listed verb."""
        cdef Fit each
        if usual.category != "noun":
            return usual
        verbal = [each for each in self.fits if each.listing.shape != PHRASE]
        return most_printed(verbal) if verbal else usual


def worseness(Fit fitted):
    """An entry that accounts for more words is better: *in front of* rather than *in front*."""
    cdef Listing listing = fitted.listing
    return listing.category == "name", fitted.changes, -len(fitted.tokens) - bool(listing.final)


cdef bint has_light_verb(list fits) except -1:
    """A light verb's noun takes any determiner, which is then no part of the expression."""
    cdef Fit each
    for each in fits:
        if each.listing.category == "light verb":
            return True
    return False


cdef Listing most_printed(list fits):
    """Of the entries that fit about as well as the first, the one that most lists print."""
    cdef Fit each, best = fits[0]
    cdef Listing listing
    if len(fits) == 1:
        return best.listing
    cdef int allowed = best.changes
    if best.listing.shape != PHRASE:
        allowed |= FINAL_MISSING
        if has_light_verb(fits) and not is_idiom_with_possessive(best.listing):
            allowed |= OTHER_DETERMINER | MODIFIED
    cdef list close = [each.listing for each in fits if each.is_as_close_as(allowed)]
    cdef dict voters = {}
    for listing in close:
        voters.setdefault(listing.citation(), set()).add(listing.list_name)
    cdef list merits = [merit(listing, len(voters[listing.citation()])) for listing in close]
    return close[merits.index(max(merits))]


cdef bint is_idiom_with_possessive(Listing listing) except -1:
    """*Give one's word* is no use of *give a word*."""
    return listing.category == "verb" and has_determiner(listing, "possessive")


cdef bint has_determiner(Listing listing, str determiner) except -1:
    return determiner in [group.determiner for group in listing.groups]


cdef tuple merit(Listing listing, int votes):
    """A phrase's final word, or a verb's indefinite article, counts as one more vote."""
    cdef bint is_favoured
    if listing.shape == PHRASE:
        is_favoured = bool(listing.final)
    else:
        is_favoured = has_determiner(listing, "indefinite")
    return votes + is_favoured, is_favoured, -len(listing.citation()), listing.category != "unknown"
