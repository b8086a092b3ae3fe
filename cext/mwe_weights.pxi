# From a candidate's facts to its probability. tsg/mwe/weights.py has the equations.

cimport cython
from libc.math cimport tanh
from libc.stdint cimport int64_t, uint64_t
from libcpp.algorithm cimport stable_sort
from libcpp.vector cimport vector
from table cimport Slot, clear, find, home, mix, prefetch

from tsg.mwe.facts import OF_THE_USE

# Weights are summed as whole numbers of this unit, so that the order of the facts changes nothing.
cdef double UNIT = 2.0 ** -32
cdef double LISTED_SCORE = 2.0
cdef vector[bint] IS_OF_THE_USE = [template in OF_THE_USE for template in range(256)]


cdef struct Score:
    double learned  # the sum of the facts' weights
    double lift  # what a user's list adds


@cython.final
cdef class WeightTable:
    """The weight of each of some identities. Any other fact weighs nothing."""

    cdef vector[Slot] weights  # by `hash_of` an identity, in units
    cdef uint64_t salt  # so that no file can crowd one stretch of the table

    def __init__(self, const uint64_t[::1] identities, const double[::1] weights):
        cdef Py_ssize_t i
        cdef Slot* slot
        self.salt = id(self)
        clear(self.weights, identities.shape[0])
        for i in range(identities.shape[0]):
            slot = find(self.weights, self.hash_of(identities[i]))
            slot.hash, slot.value = self.hash_of(identities[i]), <int64_t>(weights[i] / UNIT)

    cdef inline uint64_t hash_of(self, uint64_t identity) noexcept nogil:
        return mix(identity + self.salt)

    def of(self, tuple fact):
        """The weight of one fact."""
        return find(self.weights, self.hash_of(identity(fact))).value * UNIT

    def lift(self, Candidate candidate not None):
        """What a candidate gains from being in the user's list."""
        return self.total(candidate.all_stated()).lift

    def weigh(self, Batch batch not None):
        """Give each candidate its probability, and put the likeliest of each sentence first."""
        with nogil:
            for sentence in batch.sentences:
                self.weigh_each(<Candidates>sentence)

    cdef int weigh_each(self, Candidates candidates) except -1 nogil:
        cdef Score score
        for candidate in candidates.all:
            if candidate.view:
                with gil:
                    score = self.total((<Candidate>candidate.view).all_stated())
            else:
                score = self.total(candidate.stated)
            # This is the logistic function, in a form that can't overflow.
            candidate.probability = (1 + tanh((score.learned + score.lift) / 2)) / 2
        stable_sort(candidates.all.begin(), candidates.all.end(), is_likelier)
        return 0

    cdef Score total(self, vector[Stated]& facts) noexcept nogil:
        """A user's list settles what is an expression, and the sentence whether it is meant here.

        So for its entries, the facts about the expression in general are made up to `LISTED_SCORE`.
        """
        cdef int64_t weight, total = 0, general = 0
        cdef bint is_listed = False
        cdef Stated fact
        for fact in facts:
            prefetch(home(self.weights, self.hash_of(fact.identity)))
        for fact in facts:
            weight = <int64_t>(find(self.weights, self.hash_of(fact.identity)).value * fact.amount)
            total += weight
            general += 0 if IS_OF_THE_USE[template_of(fact.identity)] else weight
            is_listed |= template_of(fact.identity) == Says.LISTED_BY_USER
        return Score(total * UNIT, max(LISTED_SCORE - general * UNIT, 0) if is_listed else 0)


cdef bint is_likelier(Proposal* candidate, Proposal* other) noexcept nogil:
    return candidate.probability > other.probability
