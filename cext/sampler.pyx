"""The type-based Gibbs sampler of Liang, Jordan and Klein (2010), with blocks that keep it exact.

This file holds the order of the steps, and each step has a file of its own:

    parts.pxd    the nodes and their cuts, with the hash and P0 of what hangs from each node
    counts.pxd   the count table
    rounds.pxd   the dealing of a class's sites into rounds
    blocks.pxd   the grouping of a round's sites by type
    draw.pxd     the formulas of the random draws

A second move, which is optional, redraws whole trees. It is in redraw.pxd and proposal.pxd.

docs/teaching.md explains the method, and tsg/induce/plain.py is the same sweep in plain Python.
"""

cimport cython
from blocks cimport Block, Blocks, form_blocks
from counts cimport Counts, add_uses, count_fragment, forget, log_draws, make_room, recount
from draw cimport Terms, Weights, block_terms, draw_cuts, draw_member, draw_new_table
from libc.math cimport exp, log, log1p
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from parts cimport (
    LOOKAHEAD, Node, Symbol, Treebank, child_term, log_child_factor, part_hash, rule_term, toggle,
)
from proposal cimport Proposal
from redraw cimport redraw_trees
from rounds cimport Dealer, SiteList, deal, forget_notes
from table cimport home, prefetch

import numpy as np


@cython.final
cdef class Sampler:
    """The cuts of a treebank, and the counts of the fragments that they make.

    `tsg.induce.corpus.Corpus` makes one, and describes its arrays. All randomness comes from the
    seeds passed in, so the cuts and the hyperparameters are the whole state.
    """

    cdef Treebank treebank
    cdef Counts counts
    cdef uint64_t random

    # The memory that `treebank` points into.
    cdef uint8_t[::1] node_memory
    cdef vector[Symbol] symbols
    cdef const int32_t[::1] rule, sites
    cdef const double[::1] log_rule

    # Scratch space for one class, one round, one block and one tree.
    cdef Dealer dealer
    cdef Blocks blocks
    cdef Weights weights
    cdef Proposal proposal

    def __init__(
        self,
        const int32_t[::1] parent,
        const int32_t[::1] symbol,
        const int32_t[::1] rule,
        const double[::1] log_rule,
        const int32_t[::1] site_class,
        const int32_t[::1] sites,
        const uint8_t[::1] cuts,
        int symbol_count,
    ):
        cdef Py_ssize_t i, size = parent.shape[0]
        cdef Node* node
        self.rule, self.log_rule, self.sites = rule, log_rule, sites
        self.symbols.resize(symbol_count)
        self.counts.by_root.resize(symbol_count)
        # NumPy asks for huge pages, and the padding keeps any node from straddling two cache lines.
        self.node_memory = np.zeros((size + 1) * sizeof(Node), np.uint8)
        cdef size_t padding = -<size_t>&self.node_memory[0] % sizeof(Node)
        cdef Node* nodes = <Node*>&self.node_memory[padding]
        self.treebank = Treebank(
            nodes, &rule[0], &log_rule[0], self.symbols.data(), &sites[0], size, sites.shape[0]
        )
        largest_tree = np.diff(np.flatnonzero(np.asarray(parent) < 0), append=size).max()
        self.dealer.notes.resize(1 << int(largest_tree).bit_length())
        self.dealer.next_site.resize(size)
        self.weights.values.resize(size + 1)
        self.weights.exponents.resize(size + 1)
        with nogil:
            for i in reversed(range(size)):  # children first
                node = &nodes[i]
                node.parent, node.symbol, node.site_class = parent[i], symbol[i], site_class[i]
                node.cut = cuts[i] or parent[i] < 0
                node.shape += rule_term(rule[i])
                if not node.cut:
                    nodes[node.parent].shape += child_term(node, part_hash(node))
            recount(&self.counts, &self.treebank, size)

    def set_hyperparameters(self, const double[::1] concentration, const double[::1] stop):
        """Take α_c and s_c by symbol, and work out P0 of every node's part."""
        cdef Py_ssize_t i
        cdef Node* nodes = self.treebank.nodes
        cdef Symbol* symbol
        with nogil:
            for i in range(<Py_ssize_t>self.symbols.size()):
                symbol = &self.symbols[i]
                symbol.concentration = concentration[i]
                symbol.log_concentration = log(concentration[i])
                symbol.log_stop, symbol.log_go = log(stop[i]), log1p(-stop[i])
                symbol.go_odds = (1 - stop[i]) / stop[i]
            for i in range(self.treebank.node_count):
                nodes[i].log_base = self.log_rule[i]
            for i in reversed(range(self.treebank.node_count)):  # children first
                if nodes[i].parent >= 0:
                    nodes[nodes[i].parent].log_base += log_child_factor(&self.treebank, &nodes[i])

    def sweep(self, uint64_t seed, double temperature=1):
        """Resample every site once: class by class, round by round, and block by block.

        The draws follow p(cuts) to the power 1 / `temperature`, which is at least 1.
        """
        cdef Py_ssize_t class_start = 0
        cdef SiteList round
        cdef size_t i
        self.random = seed
        with nogil:
            forget_notes(&self.dealer)
            while class_start < self.treebank.site_count:
                class_start = deal(&self.dealer, &self.treebank, class_start)
                for round in self.dealer.rounds:
                    form_blocks(&self.blocks, round, &self.dealer, &self.treebank, &self.counts)
                    # Each block can bring three new fragments: M, U and L.
                    make_room(&self.counts, &self.treebank, 3 * self.blocks.found.size())
                    for i in range(self.blocks.found.size()):
                        self.resample(&self.blocks.found[i], 1 / temperature)

    cdef inline void resample(self, Block* block, double power) noexcept nogil:
        """Draw how many of a block's sites are cut, and then which."""
        cdef Terms terms = block_terms(block, self.treebank.symbols, &self.counts)
        terms.power = power
        cdef int32_t cuts = draw_cuts(&terms, &self.weights, &self.random)
        cdef int32_t more = cuts - block.cuts
        if more:  # each new cut turns an M into a U and an L, and U has the same root as M
            add_uses(&self.counts, block.merged, -more)
            add_uses(&self.counts, block.upper, more)
            add_uses(&self.counts, block.lower, more)
            self.counts.by_root[block.lower_symbol] += more
        if more or 0 < cuts < block.sites.size:
            self.place_cuts(block.sites, cuts)

    cdef inline void place_cuts(self, SiteList sites, int32_t cuts) noexcept nogil:
        """Cut a uniform subset of the sites, of the given size, and merge the others."""
        cdef int32_t left, position = sites.first
        cdef Node* site
        cdef uint64_t hash
        cdef bint cut
        for left in range(sites.size, 0, -1):
            site = &self.treebank.nodes[self.treebank.sites[position]]
            cut = draw_member(cuts, left, &self.random)
            cuts -= cut
            if cut != site.cut:
                toggle(&self.treebank, site, True, &hash)
            position = self.dealer.next_site[position]

    def redraw(self, uint64_t seed):
        """Offer each tree a whole new derivation. The trees must be binary, with no fixed site."""
        self.random = seed
        with nogil:
            redraw_trees(&self.proposal, &self.treebank, &self.counts, &self.random)

    def seat(self, uint64_t seed):
        """Seat the fragments at Chinese restaurant tables one by one, which also recounts them.

        This returns the log of the numerator of p(cuts), which is Π_e (α_c P0(e))^(n_e); the
        number of distinct fragments; and the four rows of a `Seating`.
        """
        seating = np.zeros((4, self.symbols.size()), np.int64)
        cdef int64_t[::1] fragments, tables, frontier, inner
        fragments, tables, frontier, inner = seating
        cdef Py_ssize_t i, size = self.treebank.node_count
        cdef Node* nodes = self.treebank.nodes
        cdef Node* node
        # By node: whether the fragment that holds the node's rule opened a table.
        cdef vector[uint8_t] opened = vector[uint8_t](size)
        cdef double log_numerator = 0
        self.random = seed
        with nogil:
            forget(&self.counts, self.counts.slots_used)
            for i in range(size):
                if i + LOOKAHEAD < size:
                    prefetch(home(self.counts.by_fragment, part_hash(&nodes[i + LOOKAHEAD])))
                node = &nodes[i]
                if node.cut:
                    opened[i] = self.seat_fragment(node, &log_numerator)
                    fragments[node.symbol] += 1
                    tables[node.symbol] += opened[i]
                    if node.parent >= 0:
                        frontier[node.symbol] += opened[node.parent]
                else:
                    opened[i] = opened[node.parent]
                    inner[node.symbol] += opened[i]
        return log_numerator, self.counts.slots_used, seating

    cdef inline bint seat_fragment(self, Node* root, double* log_numerator) noexcept nogil:
        """Count a fragment, add log (α_c P0(e) + n_e), and say whether it opens a table."""
        cdef Symbol* symbol = &self.symbols[root.symbol]
        cdef int64_t seated = count_fragment(&self.counts, root)
        log_numerator[0] += log_draws(symbol, root, seated)
        return seated == 0 or draw_new_table(
            symbol.concentration * exp(root.log_base), seated, &self.random
        )

    def state(self):
        """For each node: whether it is cut, and the hash of its part."""
        cdef Py_ssize_t i, size = self.treebank.node_count
        cuts, hashes = np.empty(size, np.uint8), np.empty(size, np.uint64)
        cdef uint8_t[::1] cut = cuts
        cdef uint64_t[::1] hash = hashes
        for i in range(size):
            cut[i], hash[i] = self.treebank.nodes[i].cut, part_hash(&self.treebank.nodes[i])
        return cuts.view(bool), hashes

    def kept_counts(self):
        """The counts as the sweep has kept them: n_e by the fragment's hash, and n_c by symbol."""
        by_hash = {slot.hash: slot.value for slot in self.counts.by_fragment if slot.value}
        return by_hash, self.counts.by_root
