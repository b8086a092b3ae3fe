"""Inside-outside with the coarse PCFG, to find the steps that are worth a fragment's time.

`cells.pxd` defines items and steps. For an item A over a span, with children B and C:

    pairs[B, C]     = Σ_splits inside(B) · inside(C)
    inside(A)       = potential(A) · Σ_rules p(A → B C) · pairs[B, C]
    posterior(step) = outside(A) · potential(A) · p(A → B C) · inside(B) · inside(C)

Summing over the split points first lets each rule apply once a cell (Dunlop, Bodenstab and Roark
2011). The root's outside weight is 1 / P(sentence), so no posterior needs a division.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector

import numpy as np

include "coarse_chart.pxi"


@cython.final
cdef class Pruner:
    """A binary PCFG. It never changes, so any number of threads may use it at once.

    Tags are the first symbols, the root is the last, and a unary rule's child precedes its parent.
    The rules of symbol `s` are `first_rule[s]:first_rule[s + 1]`, sorted by `children`, which is
    `left * (symbols + 1) + right`; a unary rule's `right` is `symbols`.
    """

    cdef const int32_t[::1] first_rule, children
    cdef const double[::1] probability
    cdef vector[uint8_t] takes_sibling  # by symbol: whether it is the left child of a binary rule

    def __init__(self, first_rule, children, probability):
        self.first_rule, self.children, self.probability = first_rule, children, probability
        cdef Py_ssize_t rule, symbols = len(first_rule) - 1
        self.takes_sibling.resize(symbols)
        for rule in range(self.children.shape[0]):
            if self.children[rule] % (symbols + 1) < symbols:
                self.takes_sibling[self.children[rule] // (symbols + 1)] = True

    def prune(
        self,
        const double[:, ::1] tag_weights,
        const int32_t[::1] bounds,
        span_scores,
        float floor,
        double strength,
        double threshold,
    ):
        """The steps whose posterior exceeds `threshold`, their heads' potentials, and their bounds.

        `tag_weights` is by token and tag, and sentence `k` has the rows `bounds[k]:bounds[k + 1]`.
        With `span_scores`, an item scoring under `floor` is left out, and the others have the
        potential `exp(strength * score)`. A sentence with no parse has no steps.
        """
        cdef const int32_t[::1] firsts, lasts
        cdef const float[:, ::1] rows
        cdef Scores scores = Scores(NULL, NULL, NULL, 0, 0, False, floor, strength)
        if span_scores is not None:
            firsts, lasts, rows = span_scores
            scores.left, scores.columns, scores.are_given = rows.shape[0], rows.shape[1], True
            if scores.left:
                scores.firsts, scores.lasts, scores.rows = &firsts[0], &lasts[0], &rows[0, 0]
        cdef CoarseChart chart = CoarseChart(self)
        step_bounds = np.zeros(bounds.shape[0], np.int32)
        cdef int32_t[::1] step_bound = step_bounds
        cdef Py_ssize_t k
        with nogil:
            for k in range(bounds.shape[0] - 1):
                chart.go_up(tag_weights, bounds[k], bounds[k + 1] - bounds[k], scores)
                chart.go_down(bounds[k + 1] - bounds[k], threshold)
                step_bound[k + 1] = chart.steps.size()
        return *chart.kept_steps(), step_bounds
