# The sampler's count table: n_e for each fragment e, and n_c for each symbol c.

from libc.math cimport exp, log
from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector
from parts cimport Node, Symbol, Treebank, part_hash
from table cimport Slot, clear, find


cdef struct Counts:
    vector[Slot] by_fragment  # n_e, by the hash of e
    vector[int64_t] by_root  # n_c, the number of fragments rooted in c
    size_t slots_used  # a fragment whose count falls to 0 keeps its slot until the next recount


cdef inline int64_t uses(Counts* counts, uint64_t hash) noexcept nogil:
    """n_e, for the fragment with this hash."""
    return find(counts.by_fragment, hash).value


cdef inline int64_t add_uses(Counts* counts, uint64_t hash, int64_t change) noexcept nogil:
    """Change n_e, and return what it was. The table must have room for one more fragment."""
    cdef Slot* slot = find(counts.by_fragment, hash)
    counts.slots_used += slot.hash == 0
    slot.hash = hash
    slot.value += change
    return slot.value - change


cdef inline int64_t count_fragment(Counts* counts, Node* root) noexcept nogil:
    """Count the fragment of a cut node, and return how often it had been counted before."""
    counts.by_root[root.symbol] += 1
    return add_uses(counts, part_hash(root), 1)


cdef inline double log_draws(Symbol* symbol, Node* root, int64_t uses) noexcept nogil:
    """log (n_e + α_c P0(e)), for a cut node's fragment if it has so many uses."""
    if uses == 0:  # this stays in logs, because P0 of a large fragment can underflow
        return symbol.log_concentration + root.log_base
    return log(uses + symbol.concentration * exp(root.log_base))


cdef inline int forget(Counts* counts, size_t room) except -1 nogil:
    """Set every count to 0, and leave room for so many distinct fragments."""
    clear(counts.by_fragment, room)
    counts.by_root.assign(counts.by_root.size(), 0)
    counts.slots_used = 0
    return 0


cdef inline int recount(Counts* counts, Treebank* treebank, size_t room) except -1 nogil:
    """Count the treebank's fragments afresh, with room for so many distinct ones."""
    cdef Py_ssize_t i
    forget(counts, room)
    for i in range(treebank.node_count):
        if treebank.nodes[i].cut:
            count_fragment(counts, &treebank.nodes[i])
    return 0


cdef inline bint lacks_room(Counts* counts, size_t more) noexcept nogil:
    """Whether so many more fragments would leave less than a quarter of the table free."""
    return 4 * (counts.slots_used + more) > 3 * counts.by_fragment.size()


cdef inline int make_room(Counts* counts, Treebank* treebank, size_t more) except -1 nogil:
    if lacks_room(counts, more):
        recount(counts, treebank, counts.slots_used + more)
    return 0
