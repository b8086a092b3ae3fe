# The candidates that a user's own list proposes.

cimport cython
from libcpp.vector cimport vector


@cython.final
cdef class UserListEvidence(Lexicon):
    cdef int take(self, Match& match, Candidates candidates) except -1 nogil:
        cdef Listing* listing = match.fits[0].listing
        cdef Text label = listing.labels.label
        if listing.shape == PHRASE and lacks_final(match):
            return 0
        cdef vector[Proposal*] alike = candidates.with_core(match.core)
        if alike.empty():
            alike.push_back(candidates.add(matched_tokens(match, True), origin_of(match)))
        for candidate in alike:
            if not (is_empty(label) or same(label, candidate.labels.label)):
                candidate.labels = listing.labels
            candidate.citation = listing.citation
            candidate.knowers.push_back(USER)
            state(candidate, Says.LISTED_BY_USER)
            # How well the user's entry fits matters, and not how well any other does.
            retract(candidate, Says.CHANGE)
            retract(candidate, Says.ATTACHMENT)
            state_fit(candidate, match.fits[0])
        return 0
