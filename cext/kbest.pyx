"""The best few subtrees of each node of a hypergraph. tsg/decode/kbest.py has the whole search.

The arrays are those of viterbi.pyx. Two derivations give the same subtree if they have the same
hash, which is the sum of a hash for each of the tree's nodes.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.algorithm cimport stable_sort
from libcpp.vector cimport vector
from table cimport mix


# The best derivation of a subtree.
cdef struct Subtree:
    double log_weight
    uint64_t hash
    int32_t edge  # -1 for an absent child
    Subtree* left
    Subtree* right

ctypedef vector[Subtree] Subtrees  # the best first


def best_trees(
    const int32_t[:, ::1] edges,
    const double[::1] log_weights,
    const int64_t[::1] tree_nodes,
    const int64_t[::1] used,
    size_t count,
):
    """(log weight, edges in pre-order) of the best `count` trees that the `used` edges derive.

    Those are in the order of their heads. `tree_nodes` has, for each node, a number for the node
    that it gives a tree, or -1 if it gives none.
    """
    cdef vector[Subtrees] best = vector[Subtrees](tree_nodes.shape[0])  # by node
    cdef Subtrees options
    cdef Subtree own = Subtree(0, 0, -1, NULL, NULL)
    cdef Py_ssize_t i
    cdef int32_t edge, head
    with nogil:
        best[0].push_back(own)
        for i in range(used.shape[0]):
            edge = used[i]
            head = edges[edge, 0]
            own.log_weight, own.edge = log_weights[edge], edge
            own.hash = mix(tree_nodes[head] + 1)  # which is 0 for none
            combine(own, best[edges[edge, 1]], best[edges[edge, 2]], count, options)
            if i + 1 == used.shape[0] or edges[used[i + 1], 0] != head:
                keep_distinct(options, count, best[head])
                options.clear()
    return [(tree.log_weight, edges_of(tree, [])) for tree in best.back()]


cdef int combine(
    Subtree own, Subtrees& lefts, Subtrees& rights, size_t count, Subtrees& options
) except -1 nogil:
    """Add to `options` what an edge, which brings its `own` weight and hash, makes of children."""
    cdef Subtree option = own
    cdef size_t i, j
    for i in range(lefts.size()):
        # A pair whose ranks multiply to more than `count` has that many better pairs.
        for j in range(min(count // (i + 1), rights.size())):
            option.left, option.right = &lefts[i], &rights[j]
            option.log_weight = own.log_weight + lefts[i].log_weight + rights[j].log_weight
            option.hash = own.hash + lefts[i].hash + rights[j].hash
            options.push_back(option)
    return 0


cdef int keep_distinct(Subtrees& options, size_t count, Subtrees& kept) except -1 nogil:
    stable_sort(options.begin(), options.end(), is_heavier)
    for option in options:
        if kept.size() < count and not has_hash(kept, option.hash):
            kept.push_back(option)
    return 0


cdef bint is_heavier(const Subtree& tree, const Subtree& other) noexcept nogil:
    return tree.log_weight > other.log_weight


cdef bint has_hash(Subtrees& trees, uint64_t hash) noexcept nogil:
    for tree in trees:
        if tree.hash == hash:
            return True
    return False


cdef list edges_of(Subtree& tree, list edges):
    """Add to `edges` those of a derivation, in pre-order."""
    if tree.edge >= 0:
        edges.append(tree.edge)
        edges_of(tree.left[0], edges)
        edges_of(tree.right[0], edges)
    return edges
