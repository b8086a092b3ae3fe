# The facts about the other candidates that want the same words.

cimport cython

from tsg.mwe import facts


cdef struct Overlaps:
    int INSIDE, AROUND, ACROSS_ITS_END, ACROSS_ITS_START


cdef Overlaps Overlap = facts.Overlap.__members__


@cython.final
cdef class RivalEvidence(Evidence):
    cdef int describe_each(self, Candidates candidates) except -1 nogil:
        for candidate in candidates.all:
            describe_rivals(candidate, candidates)
        return 0


cdef int describe_rivals(Proposal* candidate, Candidates candidates) except -1 nogil:
    cdef int[4] strongest = [0, 0, 0, 0]  # by overlap
    cdef int overlap
    for rival in candidates.all:
        if rival.first <= candidate.last and candidate.first <= rival.last:
            overlap = -1 if rival.knowers.empty() else overlap_of(candidate.core, rival.core)
            if overlap >= 0:
                strongest[overlap] = max(strongest[overlap], strength_of(rival))
    own_strength, role = number(strength_of(candidate)), candidates.parse.role(candidate.first)
    for overlap in range(4):
        if strongest[overlap]:
            where, strength = number(overlap), number(strongest[overlap])
            state(candidate, Says.RIVAL_AND_STRENGTH, where, strength, own_strength)
            state(candidate, Says.RIVAL_AND_ROLE, where, strength, role)
    return 0


cdef int overlap_of(Tokens& own, Tokens& rival) noexcept nogil:
    """An `Overlap`, or -1 for two cores that share no word or all of them."""
    cdef size_t common = in_common(own, rival)
    if common == 0 or common == own.size() == rival.size():
        return -1
    if common == own.size():
        return Overlap.INSIDE
    if common == rival.size():
        return Overlap.AROUND
    return Overlap.ACROSS_ITS_END if rival < own else Overlap.ACROSS_ITS_START


cdef int strength_of(Proposal* candidate) noexcept nogil:
    """From 0 to 4: how often it was an MWE in training, or else its grade."""
    if candidate.right or candidate.wrong:
        return 4 if candidate.right > candidate.wrong else 1
    if candidate.knowers.empty() or candidate.grade == Grade.HARDLY_EVER:
        return 0
    if candidate.grade == Grade.NONE:
        return 1
    return 2 if candidate.grade == Grade.SOMETIMES else 3
