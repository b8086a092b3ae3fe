# The candidates in the fragment grammar's chart, and the facts that its posteriors give.

cimport cython
from libc.math cimport log
from libcpp.vector cimport vector

cdef double LEAST_POSTERIOR = 0.002


@cython.final
cdef class GrammarEvidence(Evidence):
    cdef int propose(self, Candidates candidates, Parse parse) except -1 nogil:
        cdef vector[Posterior] spans = parse.posteriors.mwes_above(LEAST_POSTERIOR)
        cdef double posterior, odds
        for span in spans:
            candidate = candidates.add(span_of(span.start, span.end), Origin.CHART)
            posterior = min(span.probability, 1 - LEAST_POSTERIOR)
            # Scaled to run from 0, as for a span that the chart lacks, to about 2.
            odds = posterior / (1 - posterior) / LEAST_POSTERIOR
            measure(candidate, log(odds) / 6, Says.LOG_ODDS, candidate.kind)
            measure(candidate, posterior, Says.POSTERIOR)
            state(candidate, Says.PARSED_AS, span.label)
        return 0

    cdef int describe(self, Proposal* candidate, Parse parse) except -1 nogil:
        """How likely a phrase is that ends inside a candidate, and one that starts inside it."""
        if not candidate.fits_a_bracket:
            return 0
        cdef int start = candidate.first, end = candidate.last + 1
        cdef double ends_inside = 0, goes_on = 0
        for phrase in parse.posteriors.phrases:
            if phrase.start < start < phrase.end < end:
                ends_inside = max(ends_inside, phrase.probability)
            elif start < phrase.start < end < phrase.end:
                goes_on = max(goes_on, phrase.probability)
        measure(candidate, ends_inside, Says.PHRASE_ENDS_INSIDE)
        return measure(candidate, goes_on, Says.PHRASE_GOES_ON, parse.role(candidate.last))
