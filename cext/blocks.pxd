# The grouping of a round's sites into blocks, each of which holds the sites of one type.
#
# A site's *type* is three fragments: the merged fragment M around it when it is not cut, and the
# upper and lower fragments U and L when it is. In a class, M and U are enough to tell the type.

from counts cimport Counts
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector
from parts cimport LOOKAHEAD, Node, Treebank, log_merge_gain, part_hash, toggle
from rounds cimport Dealer, SiteList, prepend
from table cimport Slot, clear, find, home, prefetch


cdef struct Block:
    uint64_t merged, upper, lower  # the hashes of M, U and L
    double log_upper, log_lower  # log P0(U) and log P0(L)
    int32_t upper_symbol, lower_symbol  # the root of M and U, and the root of L
    SiteList sites  # there are N of them
    int32_t cuts  # how many of them are cut


cdef struct Blocks:
    vector[Block] found
    vector[Slot] by_type  # an index into `found`, by a hash of the type


cdef inline int form_blocks(
    Blocks* blocks, SiteList round, Dealer* dealer, Treebank* treebank, Counts* counts
) except -1 nogil:
    """Move a round's sites into blocks. `counts` is only prefetched, for the draws to come."""
    cdef Node* nodes = treebank.nodes
    cdef const int32_t* sites = treebank.sites
    cdef Node* site
    cdef Node* root
    cdef Slot* slot
    cdef Block new
    cdef Block* block
    cdef uint64_t present, toggled, type_hash
    cdef int32_t following, position = round.first
    clear(blocks.by_type, round.size)
    blocks.found.clear()
    while position >= 0:
        if position >= LOOKAHEAD:  # a round runs backwards through most of its class
            prefetch(&nodes[sites[position - LOOKAHEAD]])
            prefetch(&nodes[nodes[sites[position - LOOKAHEAD // 2]].parent])
        site = &nodes[sites[position]]
        root = toggle(treebank, site, False, &toggled)
        present = part_hash(root)
        new.merged, new.upper = (toggled, present) if site.cut else (present, toggled)
        type_hash = new.merged + 3 * new.upper
        slot = find(blocks.by_type, type_hash)
        if slot.hash == 0:
            slot.hash, slot.value = type_hash, blocks.found.size()
            new.lower = part_hash(site)
            new.log_upper = root.log_base - (0 if site.cut else log_merge_gain(treebank, site))
            new.log_lower = site.log_base
            new.upper_symbol, new.lower_symbol = root.symbol, site.symbol
            new.sites.first, new.sites.size, new.cuts = -1, 0, 0
            blocks.found.push_back(new)
            prefetch(home(counts.by_fragment, new.merged))
            prefetch(home(counts.by_fragment, new.upper))
            prefetch(home(counts.by_fragment, new.lower))
        block = &blocks.found[slot.value]
        block.cuts += site.cut
        following = dealer.next_site[position]
        prepend(dealer, &block.sites, position)
        position = following
    return 0
