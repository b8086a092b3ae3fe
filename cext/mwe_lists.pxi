# The candidates that word lists propose, and the facts about their matches.

from tsg.lang.headwords import Grade

cdef HARDLY_EVER = Grade.HARDLY_EVER


def propose_listed(Candidates candidates not None, Lexicon lexicon not None, bint with_finals):
    """A name or a mere phrase is not proposed, but it counts if another source has proposed it."""
    cdef Parse parse = candidates.parse
    cdef Match match
    cdef int token
    for match in lexicon.matches(parse):
        alike = candidates.with_core(match.core)
        if not (alike or match.best.listing.category == "name" or match.grade() == HARDLY_EVER):
            alike = [candidates.propose(match.tokens(parse, with_finals), match.origin())]
        for candidate in alike:
            state_match(candidate, match, parse)
    for token in range(parse.length):
        if parse.form(token).is_hyphenated:
            candidates.propose((token,), Origin.HYPHENATED)


cdef int state_match(Candidate candidate, Match match, Parse parse) except -1:
    cdef Fit each, best = match.best
    cdef Listing usual = match.usual_listing()
    cdef bint is_known = candidate.is_known
    cdef int shape = best.listing.shape, first = best.tokens[0], last = best.tokens[-1]
    cdef dict best_by_list = {each.listing.list_name: each for each in reversed(match.fits)}
    names, grade, category = tuple(sorted(best_by_list)), match.grade(), usual.category
    candidate.grade, candidate.listed_as = grade, category
    if category != "name" and (best.is_recognisable() or not is_known):
        is_noun = candidate.labels is not None and candidate.labels.label == "MWN"
        candidate.citation = match.citation(usual, is_noun)
    candidate.knowers += names
    candidate.state(Says.IN_LISTS, is_known, shape, names)
    candidate.state(Says.NUMBER_OF_LISTS, is_known, category, len(names))
    candidate.state(Says.MAIN_WORDS, is_known, shape, roughly(best.listing.main_words))
    candidate.state(Says.GRADE, is_known, shape, grade, best.is_close())
    candidate.state(Says.GRADE_AND_CATEGORY, is_known, grade, category)
    candidate.state(Says.CATEGORY_AND_ENDS, category, (parse.role(first), parse.role(last)))
    candidate.state(Says.CATEGORY_AND_COMPLEMENT, category, parse.complement_after(last))
    state_fit(candidate, best)
    for name, each in best_by_list.items():
        trait = each.listing.trait
        candidate.state(Says.LISTED_AS, is_known, name, each.listing.category, trait)
        candidate.state(Says.LIST_AND_FIT, is_known, name, shape, trait, each.is_close())
    return 0


cpdef int state_fit(Candidate candidate, Fit fitted) except -1:
    """Say how a use differs from its entry, and how the parse joins its words."""
    cdef int change = 1, shape = fitted.listing.shape
    while change <= fitted.changes:
        if fitted.changes & change:
            candidate.state(Says.CHANGE, candidate.is_known, shape, change)
        change *= 2
    if shape == VERB_AND_COMPLEMENT:
        candidate.state(Says.ATTACHMENT, fitted.attachment)
    return 0
