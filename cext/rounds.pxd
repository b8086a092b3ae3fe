# The dealing of a class's sites into rounds, which is what makes the sampler exact.
#
# With the sites of the class taken as uncut, the other cuts divide the trees into *regions*. Round
# k holds the k-th site of each region, so the sites of a round share no fragment. Nothing here
# depends on whether a site of the class is cut, so resampling them cannot change their rounds.

from libc.stdint cimport int32_t
from libcpp.vector cimport vector
from parts cimport LOOKAHEAD, Node, Treebank
from table cimport prefetch


# A linked list of sites, each given by its position in `Treebank.sites`.
cdef struct SiteList:
    int32_t first  # -1 in an empty list; `Dealer.next_site` gives the others
    int32_t size


# What the dealer has noted about a node.
cdef struct Note:
    int32_t top  # for a site of the class: the node at the top of its region
    int32_t dealt  # for the top of a region: how many of its sites have been dealt
    int32_t node, site_class  # `dealt` is a leftover unless it is about this node and class


cdef struct Dealer:
    vector[SiteList] rounds
    vector[int32_t] next_site  # by position; a site is in one list at a time
    # Notes are needed for one tree at a time, so they go round a ring that stays in the cache.
    # Its size is a power of two, and larger than any tree.
    vector[Note] notes


cdef inline void prepend(Dealer* dealer, SiteList* sites, int32_t position) noexcept nogil:
    dealer.next_site[position] = sites.first
    sites.first = position
    sites.size += 1


cdef inline Note* note_on(Dealer* dealer, int32_t node) noexcept nogil:
    return &dealer.notes[node & (dealer.notes.size() - 1)]


cdef inline void forget_notes(Dealer* dealer) noexcept nogil:
    """Get ready for a sweep, in which the same nodes and classes come again."""
    cdef size_t i
    for i in range(dealer.notes.size()):
        dealer.notes[i].dealt = 0


cdef inline int32_t find_region(Dealer* dealer, Node* nodes, int32_t site) noexcept nogil:
    """The top of a site's region: the nearest node above it that is cut and of another class."""
    cdef int32_t site_class = nodes[site].site_class, top = nodes[site].parent
    while not (nodes[top].cut or nodes[top].site_class == site_class):
        top = nodes[top].parent
    if nodes[top].site_class == site_class:  # that site came earlier, so its region is known
        top = note_on(dealer, top).top
    note_on(dealer, site).top = top
    return top


cdef inline int32_t take_turn(Dealer* dealer, int32_t top, int32_t site_class) noexcept nogil:
    """Count one more site in a region, and return how many came before it."""
    cdef Note* note = note_on(dealer, top)
    cdef bint is_current = (note.node == top) & (note.site_class == site_class)
    cdef int32_t turn = note.dealt if is_current else 0
    note.node, note.site_class, note.dealt = top, site_class, turn + 1
    return turn


cdef inline Py_ssize_t deal(Dealer* dealer, Treebank* treebank, Py_ssize_t start) except -1 nogil:
    """Fill `rounds` with the class that starts at a position, and return where that class ends."""
    cdef Node* nodes = treebank.nodes
    cdef const int32_t* sites = treebank.sites
    cdef int32_t turn, site_class = nodes[sites[start]].site_class
    cdef Py_ssize_t position = start
    dealer.rounds.clear()
    while position < treebank.site_count and nodes[sites[position]].site_class == site_class:
        if position + LOOKAHEAD < treebank.site_count:
            prefetch(&nodes[sites[position + LOOKAHEAD]])
            prefetch(&nodes[nodes[sites[position + LOOKAHEAD // 2]].parent])
        turn = take_turn(dealer, find_region(dealer, nodes, sites[position]), site_class)
        if <size_t>turn == dealer.rounds.size():
            dealer.rounds.push_back(SiteList(first=-1, size=0))
        prepend(dealer, &dealer.rounds[turn], position)
        position += 1
    return position
