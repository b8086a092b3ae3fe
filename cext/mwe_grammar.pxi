# The candidates in the fragment grammar's chart, and the facts that its posteriors give.

from libc.math cimport log

from operator import itemgetter

from tsg.trees.tree import MWE_PREFIX

cdef double LEAST_POSTERIOR = 0.002
cdef first_item = itemgetter(0), last_item = itemgetter(-1)


cpdef list mwe_spans(posteriors, double least=-1):
    """(posterior, tokens, likeliest label) of the MWE spans above `least`, likeliest first."""
    cdef str prefix = MWE_PREFIX
    cdef tuple each
    cdef list mwes = [each for each in posteriors if (<str?>each[2]).startswith(prefix)]
    if not mwes:
        return mwes
    mwes.sort(key=last_item, reverse=True)
    cdef dict found = {}
    cdef list spans = []
    cdef int start, end, token
    cdef double posterior
    for start, end, label, posterior in mwes:
        so_far, likeliest = found.get((start, end), (0.0, label))
        found[start, end] = min(<double>so_far + posterior, 1.0), likeliest
    for (start, end), (posterior, label) in found.items():
        if posterior > least:
            spans.append((posterior, tuple([token for token in range(start, end)]), label))
    spans.sort(key=first_item, reverse=True)
    return spans


def propose_spans(Candidates candidates not None, posteriors):
    cdef Candidate candidate
    cdef double posterior, odds
    for posterior, tokens, label in mwe_spans(posteriors, LEAST_POSTERIOR):
        candidate = candidates.propose(tokens, Origin.CHART)
        posterior = min(posterior, 1 - LEAST_POSTERIOR)
        # Scaled to run from 0, as for a span that the chart lacks, to about 2.
        odds = posterior / (1 - posterior) / LEAST_POSTERIOR
        candidate.measure(log(odds) / 6, Says.LOG_ODDS, candidate.kind)
        candidate.measure(posterior, Says.POSTERIOR)
        candidate.state(Says.PARSED_AS, label)


def describe_crossings(Candidates candidates not None, posteriors):
    """How likely a phrase is that ends inside a candidate, and one that starts inside it."""
    cdef Candidate candidate
    cdef int start, end, left, right
    cdef double ends_inside, goes_on
    cdef tuple phrase
    for candidate in candidates.all():
        if not candidate.fits_a_bracket:
            continue
        start, end = candidate.first, candidate.last + 1
        ends_inside = goes_on = 0
        for phrase in posteriors:
            left, right = phrase[0], phrase[1]
            if left < start < right < end:
                ends_inside = max(ends_inside, <double>phrase[3])
            elif start < left < end < right:
                goes_on = max(goes_on, <double>phrase[3])
        candidate.measure(ends_inside, Says.PHRASE_ENDS_INSIDE)
        candidate.measure(goes_on, Says.PHRASE_GOES_ON, candidates.parse.role(candidate.last))
