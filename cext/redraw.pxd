# The Metropolis-Hastings move that redraws all the cuts of one tree.
#
# A sweep changes one site of a fragment at a time. To take up a large fragment that other trees
# use, a tree would have to pass through pieces that nobody uses, and it hardly ever does. This move
# gets there in one step. Its proposal q holds the counts still, whereas in the true probability p
# each fragment adds to the counts for the next. The move stays exact by accepting with probability
#
#     min(1, [p(new) / q(new)] / [p(old) / q(old)])

from counts cimport Counts, add_uses, forget, lacks_room, log_draws, make_room, uses
from draw cimport uniform
from libc.math cimport exp, log
from libc.stdint cimport int32_t, uint64_t
from parts cimport Node, Symbol, Treebank, part_hash, toggle
from proposal cimport GROWN, Cell, Proposal, draw_derivation, sum_derivations


cdef inline int redraw_trees(
    Proposal* proposal, Treebank* treebank, Counts* counts, uint64_t* random
) except -1 nogil:
    """Make the move on each tree in turn."""
    cdef int32_t end, root = 0
    cdef Counts* parts = &proposal.parts
    note_afresh(parts, treebank, treebank.node_count)
    note_afresh(parts, treebank, parts.slots_used)  # a table that just fits stays in the cache
    for end in range(1, treebank.node_count + 1):
        if end == treebank.node_count or treebank.nodes[end].parent < 0:
            redraw_tree(proposal, treebank, counts, root, end - root, random)
            if lacks_room(parts, end - root):
                note_afresh(parts, treebank, parts.slots_used + end - root)
            note_parts(parts, &treebank.nodes[root], end - root)
            root = end
    return 0


cdef inline int redraw_tree(
    Proposal* proposal, Treebank* treebank, Counts* counts, int32_t root, int32_t size,
    uint64_t* random,
) except -1 nogil:
    cdef Node* tree = &treebank.nodes[root]
    make_room(counts, treebank, size)
    count_tree(counts, tree, size, -1)
    sum_derivations(proposal, treebank, counts, root, size)
    draw_derivation(proposal, treebank, counts, root, random)
    cdef double old = log_excess(counts, treebank, tree, size)
    swap_cuts(proposal, treebank, tree, size)
    if uniform(random) >= exp(log_excess(counts, treebank, tree, size) - old):
        swap_cuts(proposal, treebank, tree, size)
    count_tree(counts, tree, size, 1)
    return 0


cdef inline double log_excess(
    Counts* counts, Treebank* treebank, Node* tree, int32_t size
) noexcept nogil:
    """log (p / q) of a tree's present cuts, but for a constant. The counts end as they began."""
    cdef double excess = 0
    cdef int32_t i
    for i in range(size):
        if tree[i].cut:
            excess -= log_theta(counts, treebank, &tree[i])
    for i in range(size):
        if tree[i].cut:
            excess += log_theta(counts, treebank, &tree[i])
            count_tree(counts, &tree[i], 1, 1)
    count_tree(counts, tree, size, -1)
    return excess


cdef inline double log_theta(Counts* counts, Treebank* treebank, Node* root) noexcept nogil:
    """log θ(e) = log (n_e + α_c P0(e)) − log (n_c + α_c), for the fragment of a cut node."""
    cdef Symbol* symbol = &treebank.symbols[root.symbol]
    cdef double log_total = log(counts.by_root[root.symbol] + symbol.concentration)
    return log_draws(symbol, root, uses(counts, part_hash(root))) - log_total


cdef inline void count_tree(Counts* counts, Node* tree, int32_t size, int change) noexcept nogil:
    """Put a tree's fragments into the counts, or with a change of −1 take them out."""
    cdef int32_t i
    for i in range(size):
        if tree[i].cut:
            counts.by_root[tree[i].symbol] += change
            add_uses(counts, part_hash(&tree[i]), change)


cdef inline void swap_cuts(
    Proposal* proposal, Treebank* treebank, Node* tree, int32_t size
) noexcept nogil:
    """Give the tree the cuts that were drawn, and put its own in their place."""
    cdef Cell* cell
    cdef uint64_t hash
    cdef int32_t i
    for i in range(1, size):
        cell = &proposal.cells[i + 1]
        if tree[i].cut != (cell.drawn == cell.first):
            cell.drawn = cell.first if tree[i].cut else GROWN
            toggle(treebank, &tree[i], True, &hash)


cdef inline void note_parts(Counts* parts, Node* nodes, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(size):
        add_uses(parts, part_hash(&nodes[i]), 1)


cdef inline int note_afresh(Counts* parts, Treebank* treebank, size_t room) except -1 nogil:
    forget(parts, room)
    note_parts(parts, treebank.nodes, treebank.node_count)
    return 0
