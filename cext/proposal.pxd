# A proposal for all the cuts of one tree, after Cohn and Blunsom (2010).
#
# The tree's own fragments are out of the counts. The proposal draws a derivation in proportion to
# Π θ(e), with those counts held still. It first sums over the derivations below each node v:
#
#     grown(v) = pMLE(rule) · p(word) · Π_children (s · whole(child) + (1 − s) · grown(child))
#     whole(v) = (α · grown(v) + Σ_e n_e · Π_frontier whole(u)) / (n + α)
#
# `grown` is for a fragment that P0 is growing, as in tsg/grammar/finite.py, and `whole` is for a
# cut node. The sum is over the fragments in use that *match* the tree at v. Then the cuts are drawn
# from the top down. No node may have more than two children.

from counts cimport Counts, uses
from draw cimport uniform
from libc.math cimport exp, fabs, log
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector
from parts cimport Node, Symbol, Treebank, child_term, rule_term
from table cimport mix


# A part that matches the tree at a node. A node's first match is the node alone, on the frontier.
cdef struct Match:
    uint64_t term  # what it adds to the shape of its parent's part
    double log_below  # log Π whole(u), over its frontier
    int64_t uses  # n_e, which is 0 for a part that is only found inside fragments
    int32_t[2] children  # their matches


cdef enum:
    GROWN = -1  # in place of a match: the node's rule is drawn from P0


cdef struct Cell:
    double log_grown
    double stopping  # the probability of a cut here, if the parent's rule is grown
    int32_t first, last  # its matches. The first one's `log_below` is log whole(v)
    int32_t[2] children  # their cells
    int32_t drawn  # a match, or GROWN. The node is cut if this is its first match


# Cell 0 and match 0 stand for an absent child, and the tree's nodes follow in pre-order.
cdef struct Proposal:
    vector[Cell] cells
    vector[Match] matches
    Counts parts  # it has a count for each part of each fragment in use, and perhaps for others


cdef inline int sum_derivations(
    Proposal* proposal, Treebank* treebank, Counts* counts, int32_t root, int32_t size
) except -1 nogil:
    """Fill the cells of a tree that has `size` nodes."""
    cdef int32_t i, parent
    cdef Cell empty = Cell(log_grown=0, stopping=0, first=0, last=1, children=[0, 0], drawn=0)
    proposal.cells.assign(size + 1, empty)
    proposal.matches.assign(1, Match(term=0, log_below=0, uses=0, children=[0, 0]))
    for i in reversed(range(size)):  # children first
        find_matches(proposal, &proposal.cells[i + 1], treebank, counts, root + i)
        sum_node(proposal, &proposal.cells[i + 1], treebank, counts, root + i)
        if i > 0:
            parent = treebank.nodes[root + i].parent - root
            proposal.cells[parent + 1].children[parent != i - 1] = i + 1
            proposal.cells[parent + 1].log_grown += log_as_child(
                proposal, &proposal.cells[i + 1], &treebank.symbols[treebank.nodes[root + i].symbol]
            )
    return 0


cdef inline int find_matches(
    Proposal* proposal, Cell* cell, Treebank* treebank, Counts* counts, int32_t node
) except -1 nogil:
    """Try the node's rule over each pair of its children's matches, and keep the known parts."""
    cdef Cell* left = &proposal.cells[cell.children[0]]
    cdef Cell* right = &proposal.cells[cell.children[1]]
    cdef uint64_t hash, shape = rule_term(treebank.rule[node])
    cdef int32_t i, j
    cdef Match match
    cell.first = proposal.matches.size()
    proposal.matches.push_back(proposal.matches[0])
    for i in range(left.first, left.last):
        for j in range(right.first, right.last):
            hash = mix(shape + proposal.matches[i].term + proposal.matches[j].term)
            if uses(&proposal.parts, hash):
                match.term, match.uses = child_term(&treebank.nodes[node], hash), uses(counts, hash)
                match.log_below = proposal.matches[i].log_below + proposal.matches[j].log_below
                match.children[0], match.children[1] = i, j
                proposal.matches.push_back(match)
    cell.last = proposal.matches.size()
    return 0


cdef inline void sum_node(
    Proposal* proposal, Cell* cell, Treebank* treebank, Counts* counts, int32_t node
) noexcept nogil:
    """Finish grown(v), to which the children have added their factors, and work out whole(v)."""
    cdef int32_t i, c = treebank.nodes[node].symbol
    cdef Match* match
    cell.log_grown += treebank.log_rule[node]
    cdef double largest = treebank.symbols[c].log_concentration + cell.log_grown, total
    cdef double log_prior = largest
    for i in range(cell.first, cell.last):
        if proposal.matches[i].uses:
            largest = max(largest, proposal.matches[i].log_below)
    total = exp(log_prior - largest)
    for i in range(cell.first, cell.last):
        match = &proposal.matches[i]
        if match.uses:
            total += match.uses * exp(match.log_below - largest)
    total /= counts.by_root[c] + treebank.symbols[c].concentration
    proposal.matches[cell.first].log_below = largest + log(total)


cdef inline double log_as_child(Proposal* proposal, Cell* cell, Symbol* symbol) noexcept nogil:
    """log (s · whole(v) + (1 − s) · grown(v)). The first term's share is noted as `stopping`."""
    cdef double stop = symbol.log_stop + proposal.matches[cell.first].log_below
    cdef double go = symbol.log_go + cell.log_grown, lesser = exp(-fabs(stop - go))
    cell.stopping = (1 if stop > go else lesser) / (1 + lesser)
    return max(stop, go) + log(1 + lesser)


cdef inline void draw_derivation(
    Proposal* proposal, Treebank* treebank, Counts* counts, int32_t root, uint64_t* random
) noexcept nogil:
    """Set `drawn` in each cell. A node's parent has chosen its match, or left it as GROWN."""
    cdef Cell* cell
    cdef int32_t i, c, side, match
    cdef double total
    proposal.cells[1].drawn = proposal.cells[1].first
    for i in range(1, <int32_t>proposal.cells.size()):
        cell = &proposal.cells[i]
        if cell.drawn == GROWN and uniform(random) < cell.stopping:
            cell.drawn = cell.first
        match = cell.drawn
        if match == cell.first:
            c = treebank.nodes[root + i - 1].symbol
            total = counts.by_root[c] + treebank.symbols[c].concentration
            match = draw_fragment(proposal, cell, total, random)
        for side in range(2):
            proposal.cells[cell.children[side]].drawn = (
                GROWN if match == GROWN else proposal.matches[match].children[side]
            )


cdef inline int32_t draw_fragment(
    Proposal* proposal, Cell* cell, double total, uint64_t* random
) noexcept nogil:
    """One term of whole(v), whose denominator is `total`: a match, or else GROWN."""
    cdef double log_whole = proposal.matches[cell.first].log_below, left = total * uniform(random)
    cdef int32_t i
    for i in range(cell.first, cell.last):
        if proposal.matches[i].uses:
            left -= proposal.matches[i].uses * exp(proposal.matches[i].log_below - log_whole)
            if left < 0:
                return i
    return GROWN
