"""The best derivation of a hypergraph, by Viterbi's recurrence.

`edges` has the rows (head, left, right), and an edge follows all the edges into its children.
Node 0 stands for an absent child, and the last node is the root.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t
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
