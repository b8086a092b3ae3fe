# From the candidates' probabilities to the MWEs that are reported.

from libcpp.vector cimport vector

cdef double SHARING_THRESHOLD = 0.5


def choose_all(sentences, vector[double] thresholds):
    """For the `Candidates` of each sentence, those that are `chosen` at its threshold."""
    cdef tuple kept = tuple(sentences)
    cdef vector[vector[Proposal*]] mwes
    cdef vector[PyObject*] places
    cdef size_t k
    assert <size_t>len(kept) == thresholds.size()
    for candidates in kept:
        places.push_back(<PyObject*><Candidates?>candidates)
    with nogil:
        for k in range(places.size()):
            mwes.push_back(chosen((<Candidates>places[k]).all, thresholds[k]))
    cdef list views = []
    for k in range(places.size()):
        views.append([(<Candidates>places[k]).view(mwe) for mwe in mwes[k]])
    return views


cdef vector[Proposal*] chosen(vector[Proposal*]& candidates, double threshold) noexcept nogil:
    """Those above the threshold that fit with the likelier ones. All are likeliest first."""
    cdef vector[Proposal*] fitting, kept
    for candidate in candidates:
        if candidate.probability <= threshold:
            break
        for likelier in fitting:
            if excludes(likelier, candidate):
                break
        else:
            fitting.push_back(candidate)
    for inner in fitting:
        for outer in fitting:
            if is_absorbed(inner, outer):
                break
        else:
            kept.push_back(inner)
    return kept


cdef bint is_absorbed(Proposal* inner, Proposal* outer) noexcept nogil:
    """Inside a listed expression, only a noun keeps its meaning: not *à dos* in *sac à dos*."""
    return (
        not is_empty(outer.citation)
        and in_common(inner.core, outer.core) == inner.core.size() < outer.core.size()
        and not (same(inner.listed_as, A_NOUN) or same(inner.labels.label, NOUN_LABEL))
    )


cdef bint excludes(Proposal* likelier, Proposal* other) noexcept nogil:
    """Expressions may share words, as when one is inside another, but only on good evidence."""
    if not in_common(likelier.tokens, other.tokens):
        return False
    cdef bint is_twice = (
        other.core == likelier.core
        or (not is_nothing(other.entry) and same(other.entry, likelier.entry))
        or (not is_empty(other.citation) and same(other.citation, likelier.citation))
    )
    cdef bint is_crossing = crosses(likelier, other) or crosses(other, likelier)
    return is_crossing or is_twice or other.probability < SHARING_THRESHOLD


cdef inline bint crosses(Proposal* left, Proposal* right) noexcept nogil:
    return (
        left.fits_a_bracket and right.fits_a_bracket
        and left.first < right.first <= left.last < right.last
    )
