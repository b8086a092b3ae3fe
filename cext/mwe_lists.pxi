# The candidates that word lists propose, and the facts about their matches.

cimport cython
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector


@cython.final
cdef class ListEvidence(Lexicon):
    cdef bint with_finals

    def __init__(self, lists, bint with_finals):
        super().__init__(lists, {})
        self.with_finals = with_finals

    cdef int take(self, Match& match, Candidates candidates) except -1 nogil:
        """A name or a mere phrase is not proposed, but it counts if another source proposed it."""
        cdef vector[Proposal*] alike = candidates.with_core(match.core)
        if alike.empty() and not (is_name(match.fits[0]) or grade_of(match) == Grade.HARDLY_EVER):
            alike.push_back(
                candidates.add(matched_tokens(match, self.with_finals), origin_of(match))
            )
        for candidate in alike:
            state_match(candidate, match, candidates.parse)
        return 0

    cdef int propose(self, Candidates candidates, Parse parse) except -1 nogil:
        cdef int token
        for token in range(parse.length):
            if parse.form(token).is_hyphenated:
                candidates.add(span_of(token, token + 1), Origin.HYPHENATED)
        return 0


cdef int state_match(Proposal* candidate, Match& match, Parse parse) except -1 nogil:
    cdef Fit* best = &match.fits[0]
    cdef Listing* usual = most_printed(match.fits)
    cdef int first = best.tokens.front(), last = best.tokens.back()
    candidate.grade, candidate.listed_as = grade_of(match), usual.category
    if not same(usual.category, A_NAME) and (is_recognisable(best[0]) or not candidate.is_known):
        candidate.citation = citation_of(match, usual, same(candidate.labels.label, NOUN_LABEL))
    cdef Values names = state_each_list(candidate, match)
    candidate.knowers.insert(candidate.knowers.end(), names.begin(), names.end())

    cdef Value is_known = flag(candidate.is_known), shape = number(best.listing.shape)
    cdef Value grade = number(candidate.grade), category = usual.category
    state(candidate, Says.IN_LISTS, is_known, shape, as_tuple(candidate, names))
    state(candidate, Says.NUMBER_OF_LISTS, is_known, category, number(names.size()))
    state(candidate, Says.MAIN_WORDS, is_known, shape, roughly(best.listing.main_words))
    state(candidate, Says.GRADE, is_known, shape, grade, flag(is_close(best[0])))
    state(candidate, Says.GRADE_AND_CATEGORY, is_known, grade, category)
    ends = both(candidate, parse.role(first), parse.role(last))
    state(candidate, Says.CATEGORY_AND_ENDS, category, ends)
    state(candidate, Says.CATEGORY_AND_COMPLEMENT, category, parse.complement_role(last))
    return state_fit(candidate, best[0])


cdef Values state_each_list(Proposal* candidate, Match& match) noexcept nogil:
    """Say what each list makes of a candidate, by its best fit. Returns their names, in order."""
    cdef Value is_known = flag(candidate.is_known), shape = number(match.fits[0].listing.shape)
    cdef Values names
    cdef size_t i
    for i in range(match.fits.size()):
        listing = match.fits[i].listing
        name, trait, close = listing.list_name, number(listing.trait), is_close(match.fits[i])
        if not is_among(name, names):
            names.push_back(name)
            state(candidate, Says.LISTED_AS, is_known, name, listing.category, trait)
            state(candidate, Says.LIST_AND_FIT, is_known, name, shape, trait, flag(close))
    sort(names.begin(), names.end(), precedes)
    return names


cdef int state_fit(Proposal* candidate, Fit& fitted) except -1 nogil:
    """Say how a use differs from its entry, and how the parse joins its words."""
    cdef int change = 1, shape = fitted.listing.shape
    while change <= fitted.changes:
        if fitted.changes & change:
            state(candidate, Says.CHANGE, flag(candidate.is_known), number(shape), number(change))
        change *= 2
    if shape == VERB_AND_COMPLEMENT:
        state(candidate, Says.ATTACHMENT, number(fitted.attachment))
    return 0
