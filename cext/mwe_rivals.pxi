# The facts about the other candidates that want the same words.

from tsg.lang.headwords import Grade
from tsg.mwe.facts import Overlap

cdef tuple OVERLAPS = tuple(Overlap)
cdef int INSIDE = Overlap.INSIDE, AROUND = Overlap.AROUND
cdef int ACROSS_ITS_END = Overlap.ACROSS_ITS_END, ACROSS_ITS_START = Overlap.ACROSS_ITS_START
cdef dict STRENGTHS = {
    Grade.HARDLY_EVER: 0, Grade.NONE: 1, Grade.SOMETIMES: 2, Grade.NEARLY_ALWAYS: 3
}


def describe_rivals(Candidates candidates not None):
    cdef Candidate candidate, rival
    cdef int overlap
    cdef int[4] strongest  # by overlap
    cdef list everyone = candidates.all(), known = [rival for rival in everyone if rival.knowers]
    for candidate in everyone:
        strongest = [0, 0, 0, 0]
        for rival in known:
            if rival.first <= candidate.last and candidate.first <= rival.last:
                overlap = overlap_of(candidate.core, rival.core)
                if overlap >= 0:
                    strongest[overlap] = max(strongest[overlap], strength_of(rival))
        for overlap in range(4):
            if strongest[overlap]:
                where, strength = OVERLAPS[overlap], strongest[overlap]
                role = candidates.parse.role(candidate.first)
                candidate.state(Says.RIVAL_AND_STRENGTH, where, strength, strength_of(candidate))
                candidate.state(Says.RIVAL_AND_ROLE, where, strength, role)


cdef int overlap_of(tuple own, tuple rival) except -2:
    """An `Overlap`, or -1 for two cores that share no word or all of them."""
    cdef int common = shared(own, rival)
    if common == 0 or common == len(own) == len(rival):
        return -1
    if common == len(own):
        return INSIDE
    if common == len(rival):
        return AROUND
    return ACROSS_ITS_END if rival < own else ACROSS_ITS_START


cdef int strength_of(Candidate candidate) except -1:
    """From 0 to 4: how often it was an MWE in training, or else its grade."""
    right, wrong = candidate.attested
    if right or wrong:
        return 4 if right > wrong else 1
    return STRENGTHS[candidate.grade] if candidate.knowers else 0
