"""Every derivation that a fragment grammar gives the steps of a pruned chart.

`cells.pxd` defines steps and items. The forest refines each item into nodes, and each step into
edges, and sums over the derivations by the inside-outside algorithm:

    inside(head)    = Σ_edges weight · inside(left) · inside(right)
    outside(left)   = Σ_edges weight · outside(head) · inside(right), and likewise on the right
    posterior(item) = Σ_nodes inside(node) · outside(node) / P(sentence)
"""

cimport cython
from cells cimport END, START, SYMBOL
from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t
from libcpp.vector cimport vector
from states cimport Link, Parts, Rule, State, link_states

import numpy as np

include "forest_derivations.pxi"

cdef double LEAST_WEIGHT = 1e-300  # any less, and a double would lose its precision


@cython.final
cdef class Chart:
    """What the grammar makes of a sentence. tsg/_forest.pyi says what each field holds."""

    @property
    def spans(self):
        spans = np.empty((self.items.size(), 3), np.int32)
        cdef int32_t[:, ::1] span = spans
        cdef size_t i
        for i in range(self.items.size()):
            span[i, <int>START], span[i, <int>END] = self.items[i].start, self.items[i].end
            span[i, <int>SYMBOL] = self.items[i].symbol
        return spans

    @property
    def posteriors(self):
        posteriors = np.empty(self.items.size())
        cdef double[::1] posterior = posteriors
        cdef size_t i
        for i in range(self.items.size()):
            posterior[i] = self.items[i].posterior
        return posteriors


@cython.final
cdef class Forest:
    """A compiled fragment grammar. It never changes, so any number of threads may use it at once.

    `states.pxd` defines states and links. The arrays `rule`, `left`, `right` and `weight` are by
    part, as in `Grammar`, and each row of `rules` is a `Rule`. Each row of `leaves` is a `Leaf`,
    which has an `emission`. The leaves of a terminal start at `first_leaf[terminal]`.
    A token matches each terminal in its row of `terminals`.
    """

    cdef object memory  # that of `states`
    cdef State* states
    cdef int32_t absent
    cdef vector[Link] links
    cdef const int32_t[::1] first_leaf
    cdef const int32_t[:, ::1] leaf_rows  # the memory of `leaves`
    cdef const Leaf* leaves
    cdef const double[::1] emission

    def __init__(
        self,
        const int32_t[::1] rule,
        const int32_t[::1] left,
        const int32_t[::1] right,
        const float[::1] weight,
        const int32_t[:, ::1] rules,
        int32_t absent,
        first_leaf,
        leaves,
        emission,
    ):
        self.first_leaf, self.leaf_rows, self.emission = first_leaf, leaves, emission
        self.leaves, self.absent = <Leaf*>&self.leaf_rows[0, 0], absent
        cdef Parts parts
        parts.size, parts.lexical = rule.shape[0], len(leaves)
        parts.rule, parts.weight = &rule[0], &weight[0]
        parts.children[0], parts.children[1] = &left[0], &right[0]
        # NumPy asks for large pages, in which scattered reads are quicker.
        self.memory = np.zeros((absent + 2) * sizeof(State), np.uint8)
        self.states = <State*><size_t>self.memory.__array_interface__["data"][0]
        link_states(&parts, <Rule*>&rules[0, 0], rules.shape[0], self.states, absent, self.links)

    def charts(
        self,
        const int32_t[:, ::1] steps,
        const double[::1] potentials,
        const int32_t[::1] step_bounds,
        const int32_t[:, ::1] terminals,
        const double[::1] log_scales,
        const int32_t[::1] bounds,
        hypergraph_of=None,
    ):
        """For each sentence of a batch, its `Chart`, or None if it has no derivation.

        With `hypergraph_of`, a chart keeps what that makes of its log scale and its forest.
        """
        cdef Derivations found = Derivations(self)
        cdef Py_ssize_t k, first, size, sentences = bounds.shape[0] - 1
        cdef list charts = [Chart() for _ in range(sentences)]
        cdef vector[void*] places
        cdef const int32_t* own
        cdef double total
        for chart in charts:
            places.push_back(<void*>chart)
        with nogil:
            for k in range(sentences):
                first, size = step_bounds[k], step_bounds[k + 1] - step_bounds[k]
                if size == 0:
                    continue
                own = &steps[first, 0]
                total = found.build(own, &potentials[first], size, terminals, bounds[k])
                if LEAST_WEIGHT < total < INFINITY:
                    found.find_posteriors((<Chart>places[k]).items)
                    (<Chart>places[k]).log_probability = log(total) + log_scales[k]
                    if hypergraph_of is not None:
                        with gil:
                            charts[k].hypergraph = hypergraph_of(log_scales[k], *found.copy())
        return [chart if (<Chart>chart).items.size() else None for chart in charts]

    def log_total(self, const int32_t[:, ::1] steps, const int32_t[:, ::1] terminals):
        """The log of the weight of all the derivations that have some steps of one sentence."""
        cdef Derivations found = Derivations(self)
        cdef vector[double] potentials = vector[double](steps.shape[0], 1)
        cdef double total
        with nogil:
            total = found.build(&steps[0, 0], potentials.data(), steps.shape[0], terminals, 0)
            # No weight is above 1, so whatever underflows is too small to count in a large sum.
            total = log(total) if total > 1e-250 else found.sum_in_logarithms()
        return total
