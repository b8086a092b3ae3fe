# The derivations of one sentence: building them with their inside weights, and the outside pass.

cimport cython
from cells cimport END, HEAD, LEFT, RIGHT, RULE, START, STEP_COLUMNS, SYMBOL
from libc.math cimport INFINITY, exp, fabs, log
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.vector cimport vector
from states cimport Link, State, rule_bit
from table cimport prefetch

import numpy as np


# A state over a span. Node 0 stands for an absent child, and has weight 1.
cdef struct Node:
    double inside, outside
    int32_t state, group


cdef struct Edge:
    double weight
    int32_t head, left, right  # nodes; an edge follows all edges into its children


# The nodes of one coarse item: parts from `first` to `symbols`, then open symbols up to `last`.
cdef struct Group:
    int32_t first, symbols, last
    int32_t step  # one of the item's steps, which gives its span and its symbol
    uint64_t sieve  # the `state_bit` of each of its nodes


# Group 0 is empty, and stands for the items that were pruned. Group 1 holds node 0 alone.
cdef enum:
    ABSENT_GROUP = 1
    FIRST_GROUP = 2


# A way to make a part from a given terminal, under a coarse tag.
cdef struct Leaf:
    int32_t tag, part


cdef inline const Link* seek_rule(const Link* link, size_t size, int32_t rule) noexcept nogil:
    """The first of `size` sorted links to have this rule, if any has. The search has no branch."""
    cdef size_t half
    while size > 1:
        half = size // 2
        link += half * (link[half - 1].rule < rule)
        size -= half
    return link


cdef inline uint64_t state_bit(int32_t state) noexcept nogil:
    return <uint64_t>1 << (state & 63)


@cython.final
cdef class Derivations:
    """The memory for one call of a `Forest`. It holds the forest of one sentence at a time."""

    cdef Forest grammar
    cdef const State* states
    cdef const Link* links
    cdef const int32_t* steps
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[Group] groups
    cdef vector[int32_t] group_of_item
    # An open-addressed table of the nodes, by state and group. An empty slot has -1.
    cdef vector[int32_t] slots
    cdef int shift  # what turns a hash into the place of a slot

    def __init__(self, Forest grammar):
        self.grammar, self.states, self.links = grammar, grammar.states, grammar.links.data()

    cdef double build(
        self, const int32_t* steps, const double* potentials, Py_ssize_t size,
        const int32_t[:, ::1] terminals, Py_ssize_t first_token,
    ) except -1 nogil:
        """Build the forest of some steps, and return its total weight: 0 with no derivation."""
        cdef Py_ssize_t i, j, token, first_edge = 0
        cdef const int32_t* step
        cdef int32_t absent = self.grammar.absent
        cdef Group group = Group(1, 1, 1, 0, 0)
        self.steps = steps
        self.edges.clear()
        self.nodes.assign(1, Node(1, 0, absent, ABSENT_GROUP))
        self.groups.assign(FIRST_GROUP, Group(0, 0, 0, 0, 0))
        self.groups[ABSENT_GROUP].last, self.groups[ABSENT_GROUP].sieve = 1, state_bit(absent)
        self.group_of_item.assign(steps[(size - 1) * STEP_COLUMNS + HEAD] + 1, 0)
        self.group_of_item[0] = ABSENT_GROUP
        self.make_slots(4 * size)
        for i in range(size):
            step = steps + i * STEP_COLUMNS
            if step[<int>RULE] >= 0:
                self.combine(step, potentials[i])
            else:
                token = first_token + step[<int>START]
                for j in range(terminals.shape[1]):
                    self.scan(terminals[token, j], step[<int>SYMBOL], potentials[i])
            # After an item's last step, its group is closed.
            if i + 1 == size or step[STEP_COLUMNS + HEAD] != step[<int>HEAD]:
                first_edge = self.add_heads(first_edge, group)
                group.symbols = self.nodes.size()
                self.complete(group.first, group.symbols)
                first_edge = self.add_heads(first_edge, group)
                group.last, group.step = self.nodes.size(), i
                self.group_of_item[step[<int>HEAD]] = self.groups.size()
                self.groups.push_back(group)
                group.first, group.sieve = group.last, 0
        group = self.groups.back()
        return self.nodes.back().inside if group.last > group.symbols else 0.0

    cdef int make_slots(self, size_t room) except -1 nogil:
        """Make the table afresh, so that so many nodes fill at most a quarter of it."""
        cdef size_t node
        self.shift = 30
        while <size_t>1 << (32 - self.shift) < 4 * room:
            self.shift -= 1
        self.slots.assign(<size_t>1 << (32 - self.shift), -1)
        for node in range(self.nodes.size()):
            self.slot_of(self.nodes[node].state, self.nodes[node].group)[0] = node
        return 0

    cdef inline int32_t* slot_of(self, int32_t state, int32_t group) noexcept nogil:
        """The slot that holds a group's node in this state, or else the one where it belongs."""
        cdef uint32_t hash = (state + <uint32_t>0x3C6EF372U * group) * <uint32_t>0x9E3779B1U
        cdef size_t place = hash >> self.shift
        while self.slots[place] >= 0 and (
            self.nodes[self.slots[place]].state != state
            or self.nodes[self.slots[place]].group != group
        ):
            place = (place + 1) & (self.slots.size() - 1)
        return &self.slots[place]

    cdef inline int add_edge(
        self, int32_t state, int32_t left, int32_t right, double weight
    ) except -1 nogil:
        """Its head is a state until `add_heads` has run, which gives time to fetch that state."""
        cdef Edge edge
        edge.head, edge.left, edge.right, edge.weight = state, left, right, weight
        prefetch(self.states + state)
        self.edges.push_back(edge)
        return 0

    cdef inline Py_ssize_t add_heads(self, Py_ssize_t first_edge, Group& group) except -1 nogil:
        """Lead the newest edges into nodes of the group that is open. Count all the edges."""
        cdef Py_ssize_t i, edges = self.edges.size()
        cdef size_t most_nodes = self.nodes.size() + edges - first_edge
        cdef Edge* edge
        cdef int32_t* slot
        if 2 * most_nodes > self.slots.size():
            self.make_slots(most_nodes)
        for i in range(first_edge, edges):
            edge = &self.edges[i]
            slot = self.slot_of(edge.head, self.groups.size())
            if slot[0] < 0:
                slot[0] = self.nodes.size()
                self.nodes.push_back(Node(0, 0, edge.head, self.groups.size()))
                group.sieve |= state_bit(edge.head)
                prefetch(self.links + self.states[edge.head].first_link[0])
            edge.head = slot[0]
            self.nodes[edge.head].inside += (
                edge.weight * self.nodes[edge.left].inside * self.nodes[edge.right].inside
            )
        return edges

    cdef inline int scan(self, int32_t terminal, int32_t tag, double potential) except -1 nogil:
        """Add the lexical rules that give this terminal a split of this coarse tag."""
        cdef const Leaf* leaves = self.grammar.leaves
        cdef int32_t i
        if terminal < 0:
            return 0
        for i in range(self.grammar.first_leaf[terminal], self.grammar.first_leaf[terminal + 1]):
            if leaves[i].tag == tag:
                self.add_edge(leaves[i].part, 0, 0, potential * self.grammar.emission[i])
        return 0

    cdef inline int combine(self, const int32_t* step, double potential) except -1 nogil:
        """Add the parts that have a step's rule, and a child in each of its children's groups."""
        cdef int32_t[2] child
        cdef const State* state
        cdef const Link* link
        cdef const Link* last
        cdef int32_t side, node, other, rule = step[<int>RULE]
        cdef uint64_t siblings
        child[0] = self.group_of_item[step[<int>LEFT]]
        child[1] = self.group_of_item[step[<int>RIGHT]]
        for side in range(2):
            siblings = self.groups[child[1 - side]].sieve
            for node in range(self.groups[child[side]].first, self.groups[child[side]].last):
                state = &self.states[self.nodes[node].state]
                if not state.rules[side] & rule_bit(rule):
                    continue
                link = self.links + state.first_link[side]
                last = self.links + state[side].first_link[1 - side]  # the next list's start
                link = seek_rule(link, last - link, rule)
                while link < last and link.rule == rule:
                    if siblings & state_bit(link.sibling):
                        other = self.slot_of(link.sibling, child[1 - side])[0]
                        if other >= 0 and side:
                            self.add_edge(link.part, other, node, potential)
                        elif other >= 0:
                            self.add_edge(link.part, node, other, potential)
                    link += 1
        return 0

    cdef inline int complete(self, int32_t first, int32_t last) except -1 nogil:
        """Let each of these nodes that is a whole fragment fill an open symbol, with weight θ."""
        cdef int32_t node
        cdef const State* part
        for node in range(first, last):
            part = self.states + self.nodes[node].state
            if part.weight > 0:
                self.add_edge(part.root, node, 0, part.weight)
        return 0

    cdef double sum_in_logarithms(self) noexcept nogil:
        """The log of the total weight, for a forest in which that may leave a double's range."""
        cdef vector[double] inside = vector[double](self.nodes.size(), -INFINITY)
        cdef Edge edge
        cdef double term, rest
        inside[0] = 0
        for edge in self.edges:
            term = inside[edge.left] + inside[edge.right]
            term += 0 if edge.weight == 1 else log(edge.weight)
            rest = inside[edge.head]
            inside[edge.head] = max(term, rest)
            if fabs(term - rest) < 40:  # or else the lesser is lost in rounding
                inside[edge.head] += log(1 + exp(-fabs(term - rest)))
        return inside.back() if self.groups.back().last > self.groups.back().symbols else -INFINITY

    cdef int find_posteriors(self, vector[Item]& items) except -1 nogil:
        """The outside pass, which adds an item for each group."""
        cdef Node* nodes = self.nodes.data()
        cdef const int32_t* step
        cdef Edge* edge
        cdef Py_ssize_t i
        cdef int32_t node
        cdef double outside, posterior
        # Starting from 1 / P(sentence) makes each inside · outside a posterior.
        self.nodes.back().outside = 1 / self.nodes.back().inside
        for i in reversed(range(<Py_ssize_t>self.edges.size())):
            edge = &self.edges[i]
            outside = nodes[edge.head].outside * edge.weight
            nodes[edge.left].outside += outside * nodes[edge.right].inside
            nodes[edge.right].outside += outside * nodes[edge.left].inside
        items.reserve(self.groups.size())
        for i in range(<int>FIRST_GROUP, <Py_ssize_t>self.groups.size()):
            posterior, step = 0, self.steps + self.groups[i].step * STEP_COLUMNS
            for node in range(self.groups[i].first, self.groups[i].symbols):
                posterior += nodes[node].inside * nodes[node].outside
            items.push_back(Item(step[<int>START], step[<int>END], step[<int>SYMBOL], posterior))
        return 0

    cdef tuple copy(self):
        """The forest as the `nodes`, `edges` and `weights` of a `Hypergraph`."""
        cdef Py_ssize_t i, size = self.nodes.size(), edge_count = self.edges.size()
        nodes, edges = np.zeros((size, 3), np.int32), np.empty((edge_count, 3), np.int32)
        weights = np.empty(edge_count)
        cdef int32_t[:, ::1] node_row = nodes, edge_row = edges
        cdef double[::1] weight = weights
        cdef const int32_t* step
        cdef Edge edge
        with nogil:
            for i in range(size):
                step = self.steps + self.groups[self.nodes[i].group].step * STEP_COLUMNS
                node_row[i, 0] = self.nodes[i].state
                node_row[i, 1], node_row[i, 2] = step[<int>START], step[<int>END]
            for i in range(edge_count):
                edge = self.edges[i]
                edge_row[i, 0], edge_row[i, 1], edge_row[i, 2] = edge.head, edge.left, edge.right
                weight[i] = edge.weight
        return nodes, edges, weights
