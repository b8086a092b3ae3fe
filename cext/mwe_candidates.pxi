# Candidates: the sets of tokens that some source of evidence thinks might be an MWE.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

import tsg.mwe.origins
from tsg.lang.headwords import Grade
from tsg.mwe.origins import USER, Kind

cdef Origin = members(tsg.mwe.origins.Origin)
cdef dict KINDS = {each: (Kind(each, False), Kind(each, True)) for each in tsg.mwe.origins.Origin}
cdef NO_GRADE = Grade.NONE

cdef enum:
    USUAL_FACTS = 48  # few candidates have more


cdef struct Stated:
    uint64_t identity
    double amount  # 1, unless it is a measure


@cython.final
@cython.no_gc
cdef class Candidate:
    """tsg/_mwe.pyi says what each field holds.

    A source in Python adds to `facts` and `measures`. A source in the kernel calls `state` and
    `measure`, which add to them too if the candidate is *legible*, and otherwise keep no more
    than the weights need.
    """

    cdef readonly tuple tokens, core
    cdef readonly object kind
    cdef public object labels, grade
    cdef public tuple entry, knowers, attested
    cdef public str citation, listed_as
    cdef public list facts
    cdef public dict measures
    cdef public double probability
    cdef readonly bint fits_a_bracket
    cdef int first, last
    cdef bint has_gap, is_known, is_legible
    cdef vector[Stated] stated

    def __init__(self, tuple tokens, origin, tuple core, bint legible=True):
        self.tokens, self.core, self.first, self.last = tokens, core, tokens[0], tokens[-1]
        self.has_gap, self.is_known = has_gap(tokens), origin is Origin.KNOWN
        self.kind = KINDS[origin][self.has_gap]
        self.fits_a_bracket = len(tokens) > 1 and not self.has_gap
        self.citation, self.listed_as, self.grade = "", "", NO_GRADE
        self.knowers, self.attested = (), (0, 0)
        self.facts, self.measures, self.is_legible = [], {}, legible
        if not legible:
            self.stated.reserve(USUAL_FACTS)

    def __repr__(self):
        return f"<Candidate {self.tokens}, {self.kind.origin.name}, {self.probability:.3f}>"

    cpdef tuple edges(self):
        return (Edge.FIRST, self.first), (Edge.LAST, self.last)

    def place(self):
        """What sorts candidates from left to right, and the outer before the inner."""
        return self.first, -len(self.tokens), self.tokens

    cdef int state(self, int template, a=None, b=None, c=None, d=None, e=None) except -1:
        """Add the fact that has this template and these values."""
        if self.is_legible:
            self.facts.append(without_padding((TEMPLATES[template], a, b, c, d, e)))
        else:
            self.stated.push_back(Stated(identity_of(template, a, b, c, d, e), 1))
        return 0

    cdef int measure(self, double amount, int template, a=None, b=None, c=None) except -1:
        """Add a fact that holds by some amount."""
        if self.is_legible:
            self.measures[without_padding((TEMPLATES[template], a, b, c))] = amount
        else:
            self.stated.push_back(Stated(identity_of(template, a, b, c, None, None), amount))
        return 0

    def retract(self, template):
        """Remove the facts that have a template, whichever source stated them."""
        cdef vector[Stated] kept
        for fact in self.stated:
            if template_of(fact.identity) != template:
                kept.push_back(fact)
        self.stated = kept
        self.facts = [each for each in self.facts if each[0] != template]


cdef tuple without_padding(tuple fact):
    while fact[-1] is None:
        fact = fact[:-1]
    return fact


@cython.final
cdef class Candidates(dict):
    """The candidates of one sentence, by their tokens."""

    cdef readonly Parse parse
    cdef dict by_core
    cdef bint are_legible

    def __init__(self, analysis, bint legible=True):
        self.parse, self.by_core, self.are_legible = Parse(analysis), {}, legible

    cpdef Candidate propose(self, tuple tokens, origin):
        """The candidate over these tokens, which is new unless another source proposed it."""
        cdef Candidate candidate = (<dict>self).get(tokens)
        if candidate is None:
            candidate = Candidate(tokens, origin, self.parse.core(tokens), self.are_legible)
            candidate.state(Says.KIND, candidate.kind)
            (<dict>self)[tokens] = candidate
            self.by_core.setdefault(candidate.core, []).append(candidate)
        return candidate

    cpdef list with_core(self, tuple core):
        """The candidates that are the same expression, but for the words of doubtful membership."""
        return self.by_core.get(core) or []

    cdef inline list all(self):
        return [candidate for candidate in (<dict>self).values()]

    def drop_noise(self):
        cdef Candidate candidate
        for candidate in self.all():
            if is_noise(candidate, self.parse):
                del self[candidate.tokens]
                self.by_core[candidate.core].remove(candidate)


cdef bint is_noise(Candidate candidate, Parse parse) except -1:
    """Whether it is a mere number, or nobody knows it and it holds a hesitation or a stray mark."""
    if candidate.first == candidate.last and parse.form(candidate.first).is_number:
        return not candidate.is_known and USER not in candidate.knowers
    for token in () if candidate.knowers else candidate.tokens:
        if parse.form(token).is_noise:
            return True
    return False
