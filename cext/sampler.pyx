"""The type-based Gibbs sampler. docs/model.md has the equations and why the sweep is exact."""

cimport cython
from libc.math cimport exp, frexp, ldexp, log, log1p
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector
from table cimport Slot, clear, find, home, mix, prefetch

import numpy as np

# Below this, log P0 of a site's upper or lower piece is raised to it. The merged fragment's P0 is
# derived from theirs, so the floor cancels wherever the odds are not already beyond 1e80.
cdef double LOG_BASE_FLOOR = -200
cdef int LOOKAHEAD = 24
cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15ULL
cdef uint64_t[2] SIDE_FACTOR = [0xA0761D6478BD642FULL, 0xE7037ED1A0B428DBULL]


# A node's *part* is what hangs from it down to the next cuts. A cut node's part is a fragment.
cdef struct Node:
    uint64_t shape  # mix(shape) is the part's key; linear in the keys of the uncut children
    double log_base  # log P0 of the part
    int32_t parent  # -1 at a root; nodes are in pre-order
    int32_t symbol
    int32_t site_class
    uint8_t cut  # always 1 at a root
    uint8_t side  # 1 for a right child


cdef struct Symbol:
    double concentration
    double log_concentration
    double log_stop
    double log_go
    double go_odds  # (1 - stop) / stop
    int64_t fragments


# What is known of a node's region while one class is dealt.
cdef struct Region:
    int32_t top  # for a site: the root of its region
    int32_t node, site_class, sites  # for a region's root: the count is of this node and class


# The sites of one type in one round.
cdef struct Block:
    uint64_t merged, upper, lower  # keys
    double log_upper, log_lower  # log P0
    int32_t upper_symbol, lower_symbol
    int32_t size, cuts
    int32_t first  # position in `sites`; the others follow through `next_site`


@cython.final
cdef class Sampler:
    """The cuts of a treebank, and the counts of the fragments that they make.

    `sites` lists the non-root nodes by class, in pre-order within a class. All randomness comes
    from the seeds passed in, so the cuts and the hyperparameters are the whole state.
    """

    cdef Node* nodes
    cdef size_t size
    cdef uint8_t[::1] memory  # of the nodes
    cdef vector[Symbol] symbols
    cdef const int32_t[::1] sites
    cdef const double[::1] log_rule  # for each node, the base's log weight of its rule
    cdef vector[Slot] counts
    cdef size_t keys_counted
    cdef uint64_t random

    # Scratch for one class. `next_site` links positions of `sites`, first by round, then by block.
    cdef vector[int32_t] rounds, round_size, next_site
    cdef vector[Region] regions  # a ring over node numbers: large enough for any tree, and cached
    cdef vector[Slot] block_of_type
    cdef vector[Block] blocks
    cdef vector[double] weights
    cdef vector[int] exponents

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
        self.sites, self.log_rule = sites, log_rule
        self.symbols.resize(symbol_count)
        # NumPy asks for huge pages, and no node should straddle two cache lines.
        self.size, self.memory = size, np.zeros((size + 1) * sizeof(Node), np.uint8)
        self.nodes = <Node*>&self.memory[-<size_t>&self.memory[0] % sizeof(Node)]
        largest_tree = np.diff(np.flatnonzero(np.asarray(parent) < 0), append=size).max()
        self.regions.resize(1 << int(largest_tree).bit_length())
        self.next_site.resize(size)
        self.weights.resize(size + 1)
        self.exponents.resize(size + 1)
        with nogil:
            for i in reversed(range(size)):
                node = &self.nodes[i]
                node.parent, node.symbol, node.site_class = parent[i], symbol[i], site_class[i]
                node.cut = cuts[i] or parent[i] < 0
                node.side = parent[i] != i - 1
                node.shape += GOLDEN * <uint64_t>(rule[i] + 1)
                if not node.cut:
                    self.nodes[node.parent].shape += SIDE_FACTOR[node.side] * mix(node.shape)
            self.recount(size)

    def set_hyperparameters(self, const double[::1] concentration, const double[::1] stop):
        cdef Py_ssize_t i
        cdef Node* node
        cdef Symbol* symbol
        with nogil:
            for i in range(<Py_ssize_t>self.symbols.size()):
                symbol = &self.symbols[i]
                symbol.concentration = concentration[i]
                symbol.log_concentration = log(concentration[i])
                symbol.log_stop, symbol.log_go = log(stop[i]), log1p(-stop[i])
                symbol.go_odds = (1 - stop[i]) / stop[i]
            for i in range(self.log_rule.shape[0]):
                self.nodes[i].log_base = self.log_rule[i]
            for i in reversed(range(self.log_rule.shape[0])):
                node = &self.nodes[i]
                symbol = &self.symbols[node.symbol]
                if node.parent >= 0:
                    self.nodes[node.parent].log_base += (
                        symbol.log_stop if node.cut else symbol.log_go + node.log_base
                    )

    def sweep(self, uint64_t seed):
        """Resample every site once."""
        cdef Py_ssize_t start = 0
        cdef size_t i
        self.random = seed
        with nogil:
            for i in range(self.regions.size()):
                self.regions[i].sites = 0
            while start < self.sites.shape[0]:
                start = self.deal_rounds(start)
                for i in range(self.rounds.size()):
                    self.form_blocks(self.rounds[i], self.round_size[i])
                    self.resample_blocks()

    def seat(self, uint64_t seed):
        """Seat the fragments in the Chinese restaurants one by one, which also recounts them.

        Returns the log of the product of their predictive probabilities' numerators, the number
        of distinct fragments, and four rows by symbol: fragments, tables, and the frontier and
        inner nodes of the tables' fragments.
        """
        totals = np.zeros((4, self.symbols.size()), np.int64)
        cdef int64_t[:, ::1] total = totals
        cdef vector[uint8_t] new_table = vector[uint8_t](self.size)
        cdef Py_ssize_t i, size = self.size
        cdef Node* node
        cdef Symbol* symbol
        cdef int64_t seated
        cdef double prior, log_numerator = 0
        self.random = seed
        with nogil:
            self.forget(self.keys_counted)
            for i in range(size):
                if i + LOOKAHEAD < size:
                    prefetch(home(self.counts, mix(self.nodes[i + LOOKAHEAD].shape)))
                node = &self.nodes[i]
                if node.parent >= 0:
                    new_table[i] = new_table[node.parent]
                    total[3 - node.cut, node.symbol] += new_table[i]
                if not node.cut:
                    continue
                symbol = &self.symbols[node.symbol]
                symbol.fragments += 1
                seated = self.add(mix(node.shape), 1) - 1
                if seated:
                    prior = symbol.concentration * exp(node.log_base)
                    new_table[i] = self.uniform() * (prior + seated) < prior
                    log_numerator += log(prior + seated)
                else:
                    new_table[i] = True
                    log_numerator += symbol.log_concentration + node.log_base
                total[0, node.symbol] += 1
                total[1, node.symbol] += new_table[i]
        return log_numerator, self.keys_counted, totals

    def state(self):
        """For each node: whether it is cut, and the key of its part."""
        cuts, keys = np.empty(self.size, np.uint8), np.empty(self.size, np.uint64)
        cdef uint8_t[::1] cut = cuts
        cdef uint64_t[::1] key = keys
        cdef size_t i
        for i in range(self.size):
            cut[i], key[i] = self.nodes[i].cut, mix(self.nodes[i].shape)
        return cuts.view(bool), keys

    def kept_counts(self):
        """The counts as the sweep has kept them: by fragment key, and by root symbol."""
        return (
            {slot.key: slot.value for slot in self.counts if slot.value},
            [symbol.fragments for symbol in self.symbols],
        )

    cdef inline double uniform(self) noexcept nogil:
        self.random += GOLDEN
        return <int64_t>(mix(self.random) >> 11) * (1.0 / 9007199254740992.0)

    cdef inline int64_t add(self, uint64_t key, int64_t change) noexcept nogil:
        cdef Slot* slot = find(self.counts, key)
        self.keys_counted += slot.key == 0
        slot.key = key
        slot.value += change
        return slot.value

    cdef int forget(self, size_t room) except -1 nogil:
        cdef size_t i
        clear(self.counts, room)
        self.keys_counted = 0
        for i in range(self.symbols.size()):
            self.symbols[i].fragments = 0
        return 0

    cdef int recount(self, size_t room) except -1 nogil:
        cdef size_t i
        self.forget(room)
        for i in range(self.size):
            if self.nodes[i].cut:
                self.add(mix(self.nodes[i].shape), 1)
                self.symbols[self.nodes[i].symbol].fragments += 1
        return 0

    cdef Py_ssize_t deal_rounds(self, Py_ssize_t start) except -1 nogil:
        """Deal a class's sites into rounds, one from each region. Returns the class's end."""
        cdef Node* nodes = self.nodes
        cdef int32_t site_class = nodes[self.sites[start]].site_class
        cdef int32_t site, top, turn, ring = self.regions.size() - 1
        cdef Region* region
        cdef Py_ssize_t end = start
        self.rounds.clear()
        self.round_size.clear()
        while end < self.sites.shape[0] and nodes[self.sites[end]].site_class == site_class:
            if end + LOOKAHEAD < self.sites.shape[0]:
                site = self.sites[end + LOOKAHEAD]
                prefetch(nodes + site)
                prefetch(nodes + nodes[self.sites[end + LOOKAHEAD // 2]].parent)
            site = self.sites[end]
            top = nodes[site].parent
            while not (nodes[top].cut or nodes[top].site_class == site_class):
                top = nodes[top].parent
            if nodes[top].site_class == site_class:
                top = self.regions[top & ring].top
            self.regions[site & ring].top = top
            region = &self.regions[top & ring]
            turn = region.sites * ((region.node == top) & (region.site_class == site_class))
            region.node, region.site_class, region.sites = top, site_class, turn + 1
            if <size_t>turn == self.rounds.size():
                self.rounds.push_back(-1)
                self.round_size.push_back(0)
            self.next_site[end], self.rounds[turn] = self.rounds[turn], end
            self.round_size[turn] += 1
            end += 1
        return end

    cdef inline Node* toggle(self, Node* site, bint commit, uint64_t* key) noexcept nogil:
        """The root of the fragment above a site, and its key with the site's bit turned over."""
        cdef Node* node = site
        cdef uint64_t shape, change = mix(site.shape) if site.cut else -mix(site.shape)
        cdef double log_change = self.log_gain(site) if site.cut else -self.log_gain(site)
        while True:
            change *= SIDE_FACTOR[node.side]
            node = &self.nodes[node.parent]
            shape = node.shape + change
            key[0] = mix(shape)
            change = key[0] - mix(node.shape)
            if commit:
                node.shape = shape
                node.log_base += log_change
            if node.cut:
                site.cut ^= commit
                return node

    cdef inline double log_gain(self, Node* site) noexcept nogil:
        """log P0(merged) - log P0(upper)."""
        return site.log_base + self.symbols[site.symbol].log_go - self.symbols[site.symbol].log_stop

    cdef int form_blocks(self, int32_t position, int32_t size) except -1 nogil:
        """Group a round's sites by type."""
        cdef Node* site
        cdef Node* root
        cdef Slot* slot
        cdef Block block
        cdef Block* found
        cdef uint64_t key, other_key
        cdef int32_t following
        clear(self.block_of_type, size)
        self.blocks.clear()
        while position >= 0:
            if position >= LOOKAHEAD:  # a round runs backwards through most of its class
                prefetch(&self.nodes[self.sites[position - LOOKAHEAD]])
                prefetch(&self.nodes[self.nodes[self.sites[position - LOOKAHEAD // 2]].parent])
            site = &self.nodes[self.sites[position]]
            root = self.toggle(site, False, &other_key)
            key = mix(root.shape)
            block.merged, block.upper = (other_key, key) if site.cut else (key, other_key)
            key = block.merged + 3 * block.upper
            slot = find(self.block_of_type, key)
            if slot.key == 0:
                slot.key, slot.value = key, self.blocks.size()
                block.lower = mix(site.shape)
                block.log_upper = root.log_base - (0 if site.cut else self.log_gain(site))
                block.log_lower = site.log_base
                block.upper_symbol, block.lower_symbol = root.symbol, site.symbol
                block.size, block.cuts, block.first = 0, 0, -1
                self.blocks.push_back(block)
                prefetch(home(self.counts, block.merged))
                prefetch(home(self.counts, block.upper))
                prefetch(home(self.counts, block.lower))
            found = &self.blocks[slot.value]
            found.size += 1
            found.cuts += site.cut
            following, self.next_site[position] = self.next_site[position], found.first
            found.first, position = position, following
        return 0

    cdef int resample_blocks(self) except -1 nogil:
        cdef size_t i, room = self.keys_counted + 3 * self.blocks.size()
        cdef Block* block
        cdef int32_t cuts
        if 4 * room > 3 * self.counts.size():
            self.recount(room)
        for i in range(self.blocks.size()):
            block = &self.blocks[i]
            cuts = self.draw_cuts(block)
            if cuts != block.cuts:
                self.add(block.merged, block.cuts - cuts)
                self.add(block.upper, cuts - block.cuts)
                self.add(block.lower, cuts - block.cuts)
                self.symbols[block.lower_symbol].fragments += cuts - block.cuts
            if cuts != block.cuts or 0 < cuts < block.size:
                self.place_cuts(block, cuts)
        return 0

    cdef inline int32_t draw_cuts(self, Block* block) noexcept nogil:
        """How many of a block's sites to cut, given all other sites."""
        cdef Symbol* below = &self.symbols[block.lower_symbol]
        cdef int32_t m, size = block.size, twins = block.upper == block.lower
        cdef int32_t own = block.cuts * (1 + twins)
        cdef double lower_base = exp(max(block.log_lower, LOG_BASE_FLOOR))
        cdef double upper = (
            self.symbols[block.upper_symbol].concentration
            * exp(max(block.log_upper, LOG_BASE_FLOOR))
        )
        cdef double merged = upper * lower_base * below.go_odds
        cdef double lower = below.concentration * lower_base
        cdef double total = below.concentration + (below.fragments - block.cuts)
        merged += find(self.counts, block.merged).value - (size - block.cuts)
        upper += find(self.counts, block.upper).value - own
        lower += find(self.counts, block.lower).value - own + twins
        if size == 1:
            return self.uniform() * (upper * lower + merged * total) < upper * lower

        # The weight of m cuts is weights[m] * 2 ** exponents[m]: it can leave a double's range.
        cdef double weight = 1
        cdef int shift, exponent = 0, largest = 0
        self.weights[0], self.exponents[0] = 1, 0
        for m in range(size):
            weight *= (
                (size - m) * (upper + m * (1 + twins)) * (lower + m * (1 + twins))
                / ((m + 1) * (merged + (size - m - 1)) * (total + m))
            )
            if not 1e-50 < weight < 1e50:
                weight = frexp(weight, &shift)
                exponent += shift
                largest = max(largest, exponent)
            self.weights[m + 1], self.exponents[m + 1] = weight, exponent
        weight = 0
        for m in range(size + 1):
            shift = self.exponents[m] - largest
            weight += ldexp(self.weights[m], shift) if shift else self.weights[m]
            self.weights[m] = weight
        weight *= self.uniform()
        m = 0
        while m < size and self.weights[m] <= weight:
            m += 1
        return m

    cdef inline void place_cuts(self, Block* block, int32_t cuts) noexcept nogil:
        """Cut a uniform subset of a block's sites."""
        cdef int32_t left, position = block.first
        cdef Node* site
        cdef uint64_t key
        cdef bint cut
        for left in range(block.size, 0, -1):
            site = &self.nodes[self.sites[position]]
            cut = cuts == left or (cuts > 0 and self.uniform() * left < cuts)
            cuts -= cut
            if cut != site.cut:
                self.toggle(site, True, &key)
            position = self.next_site[position]
