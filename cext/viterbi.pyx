"""The best derivation of a hypergraph, by Viterbi's recurrence.

`edges` has the rows (head, left, right), and an edge follows all the edges into its children.
Node 0 stands for an absent child, and the last node is the root.
"""

from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t, int64_t
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

import numpy as np


def viterbi(const int32_t[:, ::1] edges, const double[::1] weights, const int32_t[::1] rewards):
    """The weight of each node's best derivation, and the edges of the root's, in pre-order.

        best(head) = max over its edges of  weight(edge) · best(left) · best(right)

    `rewards` is by node. A derivation whose nodes have the higher total reward is the better one,
    whatever its weight, so with no rewards this is the plain recurrence. The later edge wins a tie.
    """
    cdef Py_ssize_t size = rewards.shape[0]
    bests = np.zeros(size)
    cdef double[::1] best = bests
    cdef vector[int64_t] best_reward = vector[int64_t](size)
    cdef vector[int32_t] best_edge = vector[int32_t](size, -1), taken, pending
    cdef int32_t edge, head, left, right
    cdef int64_t reward
    cdef double weight
    with nogil:
        best[0] = 1
        for edge in range(<int32_t>edges.shape[0]):
            head, left, right = edges[edge, 0], edges[edge, 1], edges[edge, 2]
            weight = weights[edge] * best[left] * best[right]
            reward = rewards[head] + best_reward[left] + best_reward[right]
            if weight > 0 and (
                best_edge[head] < 0
                or reward > best_reward[head]
                or (reward == best_reward[head] and weight >= best[head])
            ):
                best[head], best_reward[head], best_edge[head] = weight, reward, edge

        pending.push_back(best_edge.back())
        while not pending.empty():
            edge = pending.back()
            pending.pop_back()
            if edge >= 0:  # an absent child has no edge
                taken.push_back(edge)
                pending.push_back(best_edge[edges[edge, 2]])
                pending.push_back(best_edge[edges[edge, 1]])
    return bests, taken


def best_through(
    const int32_t[:, ::1] edges, const double[::1] log_weights, const double[::1] log_best
):
    """For each edge, the log weight of the best derivation of the root that has this edge.

    `log_best` is the log of what `viterbi` gives with no rewards. This is the outside pass that
    goes with it: `outside[node]` is the log weight of the best way to finish a derivation around
    that node.
    """
    throughs = np.empty(edges.shape[0])
    cdef double[::1] through = throughs
    cdef vector[double] outside = vector[double](log_best.shape[0], -INFINITY)
    cdef int32_t edge, head, left, right
    cdef double above
    with nogil:
        outside[outside.size() - 1] = 0
        for edge in reversed(range(<int32_t>edges.shape[0])):
            head, left, right = edges[edge, 0], edges[edge, 1], edges[edge, 2]
            above = outside[head] + log_weights[edge]
            through[edge] = above + log_best[left] + log_best[right]
            outside[left] = max(outside[left], above + log_best[right])
            outside[right] = max(outside[right], above + log_best[left])
    return throughs


cdef struct Span:
    int32_t start, end, symbol


cdef bint comes_first(const Span& one, const Span& other) noexcept nogil:
    """Children do. Over one span, a unary rule's child has a lower symbol than its parent."""
    if one.end != other.end:
        return one.end < other.end
    return one.start > other.start if one.start != other.start else one.symbol < other.symbol


def read_derivation(
    const int32_t[:, ::1] nodes, const int32_t[:, ::1] edges, const double[::1] weights,
    const int32_t[::1] symbols, vector[int32_t] taken,
):
    """The log weight, the spans and the fragments of the derivation that has the `taken` edges.

    `nodes` has the rows (state, start, end), and `symbols` has the coarse symbol of each part.
    """
    cdef vector[Span] spans
    cdef Span span
    cdef list fragments = []
    cdef double log_weight = 0
    cdef int32_t edge, head, state, start, end
    for edge in taken:
        log_weight += log(weights[edge])
        head = edges[edge, 0]
        state, start, end = nodes[head, 0], nodes[head, 1], nodes[head, 2]
        if state < symbols.shape[0]:
            spans.push_back(Span(start, end, symbols[state]))
        else:  # The only child of an open symbol is the fragment that fills it.
            fragments.append((start, end, nodes[edges[edge, 1], 0]))
    sort(spans.begin(), spans.end(), comes_first)
    return log_weight, [(span.start, span.end, span.symbol) for span in spans], fragments
