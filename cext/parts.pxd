# The sampler's treebank: its nodes, their cuts, and the part that hangs from each node.
#
# A node's *part* is what hangs from it down to the frontier, which is the next cuts below it. The
# part of a cut node is a fragment. No part is ever built. Each node keeps the two things that the
# equations need to know about its part: a hash, by which it is counted, and its log P0.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from table cimport mix


cdef struct Node:
    uint64_t shape  # rule_term(its rule), plus child_term(...) of each child that is not cut
    double log_base  # log P0 of the part
    int32_t parent  # -1 at a root
    int32_t symbol
    int32_t site_class  # -1 at a root
    uint8_t cut  # always 1 at a root


# The hyperparameters of a symbol c, in the forms that the equations use.
cdef struct Symbol:
    double concentration  # α_c
    double log_concentration
    double log_stop  # log s_c
    double log_go  # log (1 − s_c)
    double go_odds  # (1 − s_c) / s_c


# The arrays belong to the `Sampler`.
cdef struct Treebank:
    Node* nodes  # in pre-order, so that a parent comes before its children
    const int32_t* rule  # by node
    const double* log_rule  # by node, the log of its rule's factor in P0
    Symbol* symbols
    const int32_t* sites  # the nodes that are resampled: by class, and in pre-order within a class
    Py_ssize_t node_count, site_count


cdef enum:
    LOOKAHEAD = 24  # how many turns of a loop ahead its memory is prefetched


cdef inline uint64_t part_hash(Node* node) noexcept nogil:
    return mix(node.shape)


cdef inline uint64_t rule_term(int32_t rule) noexcept nogil:
    """What a node's rule adds to its shape."""
    return <uint64_t>0x9E3779B97F4A7C15ULL * <uint64_t>(rule + 1)


cdef inline uint64_t child_term(Node* child, uint64_t hash) noexcept nogil:
    """What an uncut child, whose part has this hash, adds to its parent's shape.

    The term is linear, so a change in the hash gives the change in the shape. Its odd factor comes
    from the child's class, which tells it from its siblings, however many they are.
    """
    return hash * (mix(child.site_class + 1) | 1)


cdef inline double log_child_factor(Treebank* treebank, Node* child) noexcept nogil:
    """The log of a child's factor in P0: s_c if it is cut, and else (1 − s_c) P0(its part)."""
    cdef Symbol* symbol = &treebank.symbols[child.symbol]
    return symbol.log_stop if child.cut else symbol.log_go + child.log_base


cdef inline double log_merge_gain(Treebank* treebank, Node* site) noexcept nogil:
    """log P0(M) − log P0(U), which is the log of P0(L) (1 − s_c) / s_c."""
    cdef Symbol* symbol = &treebank.symbols[site.symbol]
    return site.log_base + symbol.log_go - symbol.log_stop


cdef inline Node* toggle(
    Treebank* treebank, Node* site, bint commit, uint64_t* hash
) noexcept nogil:
    """Work out what cutting an uncut site, or merging a cut one, does to the fragment above it.

    This returns that fragment's root, and puts its new hash in `hash`. The site and the parts
    between it and the root are changed only with `commit`.
    """
    cdef Node* node = site
    cdef uint64_t shape, hash_change = part_hash(site) if site.cut else -part_hash(site)
    cdef double gain = log_merge_gain(treebank, site)
    cdef double log_base_change = gain if site.cut else -gain
    while True:
        shape = treebank.nodes[node.parent].shape + child_term(node, hash_change)
        node = &treebank.nodes[node.parent]
        hash[0] = mix(shape)
        hash_change = hash[0] - part_hash(node)
        if commit:
            node.shape = shape
            node.log_base += log_base_change
        if node.cut:
            if commit:
                site.cut = not site.cut
            return node
