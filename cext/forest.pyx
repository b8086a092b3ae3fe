"""Every derivation that a fragment grammar gives the steps of a pruned chart.

`cells.pxd` defines steps and items. The forest refines each item into nodes, and each step into
edges, and sums over the derivations by the inside-outside algorithm:

    inside(head)   = Σ_edges weight · inside(left) · inside(right)
    outside(left)  = Σ_edges weight · outside(head) · inside(right), and likewise on the right
"""

cimport cython
from cells cimport END, HEAD, LEFT, RIGHT, RULE, START, SYMBOL
from libc.math cimport INFINITY, exp, fabs, log
from libc.stdint cimport int32_t
from libcpp.vector cimport vector
from states cimport Link, Parts, Rule, State, link_states, rule_bit
from table cimport prefetch

import numpy as np


# A state over a span. Node 0 stands for an absent child, and has weight 1.
cdef struct Node:
    double inside, outside
    int32_t state


cdef struct Edge:
    double weight
    int32_t head, left, right  # nodes; an edge follows all edges into its children


# The nodes of one coarse item: parts from `first` to `symbols`, then open symbols up to `last`.
cdef struct Group:
    int32_t first, symbols, last
    int32_t step  # one of the item's steps, which gives its span and its symbol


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


@cython.final
cdef class Forest:
    """A compiled fragment grammar and its derivations of one sentence.

    `states.pxd` defines states and links. The arrays `rule`, `left`, `right` and `weight` are by
    part, as in `Grammar`, and each row of `rules` is a `Rule`. Each row of `leaves` is a `Leaf`,
    which has an `emission`. The leaves of a terminal start at `first_leaf[terminal]`.
    """

    cdef object memory  # that of `states`
    cdef State* states
    cdef int32_t absent
    cdef vector[Link] links
    cdef const int32_t[::1] first_leaf
    cdef const int32_t[:, ::1] leaf_rows  # the memory of `leaves`
    cdef const Leaf* leaves
    cdef const double[::1] emission

    cdef const int32_t[:, ::1] steps
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[Group] groups
    cdef vector[int32_t] group_of_item

    def __init__(
        self,
        const int32_t[::1] rule,
        const int32_t[::1] left,
        const int32_t[::1] right,
        const float[::1] weight,
        const int32_t[:, ::1] rules,
        int32_t absent,
        first_leaf,
        leaves,
        emission,
    ):
        self.first_leaf, self.leaf_rows, self.emission = first_leaf, leaves, emission
        self.leaves, self.absent = <Leaf*>&self.leaf_rows[0, 0], absent
        cdef Parts parts
        parts.size, parts.lexical = rule.shape[0], len(leaves)
        parts.rule, parts.weight = &rule[0], &weight[0]
        parts.children[0], parts.children[1] = &left[0], &right[0]
        # NumPy asks for large pages, in which scattered reads are quicker.
        self.memory = np.zeros((absent + 3) * sizeof(State), np.uint8)
        cdef size_t address = self.memory.__array_interface__["data"][0]
        self.states = <State*>(address + -address % sizeof(State))
        link_states(&parts, <Rule*>&rules[0, 0], rules.shape[0], self.states, absent, self.links)

    def build(
        self,
        const int32_t[:, ::1] steps,
        const double[::1] potentials,
        const int32_t[:, ::1] terminals,
    ):
        """Build the forest, and return its total weight: 0 if it has no derivation.

        A token matches each terminal in its row of `terminals`.
        """
        cdef Py_ssize_t i, j, size = steps.shape[0], first_edge = 0
        cdef const int32_t* step
        cdef Group group
        if size == 0:
            return 0.0
        self.steps = steps
        with nogil:
            self.edges.clear()
            self.nodes.resize(1)
            self.nodes[0].state, self.nodes[0].inside = self.absent, 1
            group.first = group.symbols = group.last = group.step = 0
            self.groups.assign(FIRST_GROUP, group)
            self.groups[ABSENT_GROUP].last = group.first = 1
            self.group_of_item.assign(steps[size - 1, <int>HEAD] + 1, 0)
            self.group_of_item[0] = ABSENT_GROUP
            for i in range(size):
                step = &steps[i, 0]
                if step[<int>RULE] >= 0:
                    self.combine(step, potentials[i])
                else:
                    for j in range(terminals.shape[1]):
                        self.scan(terminals[step[<int>START], j], step[<int>SYMBOL], potentials[i])
                # After an item's last step, its group is closed.
                if i + 1 == size or steps[i + 1, <int>HEAD] != step[<int>HEAD]:
                    first_edge = self.add_heads(first_edge, group.first)
                    group.symbols = self.nodes.size()
                    self.complete(group.first, group.symbols)
                    first_edge = self.add_heads(first_edge, group.first)
                    group.last, group.step = self.nodes.size(), i
                    self.group_of_item[step[<int>HEAD]] = self.groups.size()
                    self.groups.push_back(group)
                    group.first = group.last
        group = self.groups.back()
        return self.nodes.back().inside if group.last > group.symbols else 0.0

    cdef inline int add_edge(
        self, int32_t state, int32_t left, int32_t right, double weight
    ) except -1 nogil:
        """Its head is a state until `add_heads` has run, which gives time to fetch that state."""
        cdef Edge edge
        edge.head, edge.left, edge.right, edge.weight = state, left, right, weight
        prefetch(self.states + state)
        self.edges.push_back(edge)
        return 0

    cdef inline Py_ssize_t add_heads(self, Py_ssize_t first_edge, int32_t first) except -1 nogil:
        """Lead the newest edges into nodes of the group that starts at `first`. Count all edges."""
        cdef Py_ssize_t i, edges = self.edges.size()
        cdef Edge* edge
        cdef State* state
        cdef Node node
        node.inside = node.outside = 0
        for i in range(first_edge, edges):
            edge = &self.edges[i]
            node.state, state = edge.head, self.states + edge.head
            if not self.holds(state.latest[0], node.state, first, self.nodes.size()):
                state.latest[0] = self.nodes.size()
                self.nodes.push_back(node)
                prefetch(self.links.data() + state.first_link[0])
            edge.head = state.latest[0]
            self.nodes[edge.head].inside += (
                edge.weight * self.nodes[edge.left].inside * self.nodes[edge.right].inside
            )
        return edges

    cdef inline bint holds(
        self, int32_t node, int32_t state, int32_t first, int32_t last
    ) noexcept nogil:
        """Whether a node is in the range from `first` to `last`, and has this state."""
        return first <= node < last and self.nodes[node].state == state

    cdef inline int scan(self, int32_t terminal, int32_t tag, double potential) except -1 nogil:
        """Add the lexical rules that give this terminal a split of this coarse tag."""
        cdef int32_t i
        if terminal >= 0:
            for i in range(self.first_leaf[terminal], self.first_leaf[terminal + 1]):
                if self.leaves[i].tag == tag:
                    self.add_edge(self.leaves[i].part, 0, 0, potential * self.emission[i])
        return 0

    cdef inline int combine(self, const int32_t* step, double potential) except -1 nogil:
        """Add the parts that have a step's rule, and a child in each of its children's groups."""
        cdef Group[2] child
        cdef Group* others
        cdef State* states = self.states
        cdef State* state
        cdef const Node* nodes = self.nodes.data()
        cdef const Link* link
        cdef const Link* last
        cdef int32_t side, node, other, rule = step[<int>RULE]
        child[0] = self.groups[self.group_of_item[step[<int>LEFT]]]
        child[1] = self.groups[self.group_of_item[step[<int>RIGHT]]]
        for side in range(2):
            for node in range(child[side].first, child[side].last):
                states[nodes[node].state].latest[side] = node
        for side in range(2):
            others = &child[1 - side]
            for node in range(child[side].first, child[side].last):
                state = &states[nodes[node].state]
                if not state.rules[side] & rule_bit(rule):
                    continue
                link = self.links.data() + state.first_link[side]
                last = self.links.data() + state[side].first_link[1 - side]  # the next list's start
                link = seek_rule(link, last - link, rule)
                while link < last and link.rule == rule:
                    other = states[link.sibling].latest[1 - side]
                    if self.holds(other, link.sibling, others.first, others.last):
                        self.add_edge(
                            link.part, other if side else node, node if side else other, potential
                        )
                    link += 1
        return 0

    cdef inline int complete(self, int32_t first, int32_t last) except -1 nogil:
        """Let each of these nodes that is a whole fragment fill an open symbol, with weight θ."""
        cdef int32_t node
        cdef State* part
        for node in range(first, last):
            part = self.states + self.nodes[node].state
            if part.weight > 0:
                self.add_edge(part.root, node, 0, part.weight)
        return 0

    def log_total(self):
        """The log of the total weight, for a forest in which that may leave a double's range."""
        cdef vector[double] inside = vector[double](self.nodes.size(), -INFINITY)
        cdef Edge edge
        cdef double term, rest
        with nogil:
            inside[0] = 0
            for edge in self.edges:
                term = inside[edge.left] + inside[edge.right]
                term += 0 if edge.weight == 1 else log(edge.weight)
                rest = inside[edge.head]
                inside[edge.head] = max(term, rest)
                if fabs(term - rest) < 40:  # or else the lesser is lost in rounding
                    inside[edge.head] += log(1 + exp(-fabs(term - rest)))
        return inside.back() if self.groups.back().last > self.groups.back().symbols else -INFINITY

    def posteriors(self):
        """The rows (start, end, coarse symbol), children first, and the posterior of each."""
        cdef Py_ssize_t i, size = self.groups.size() - FIRST_GROUP
        spans, posteriors = np.empty((size, 3), np.int32), np.zeros(size)
        cdef int32_t[:, ::1] span = spans
        cdef double[::1] posterior = posteriors
        cdef Node* nodes = self.nodes.data()
        cdef Edge* edge
        cdef Group* group
        cdef int32_t node
        cdef double outside
        with nogil:
            for i in range(<Py_ssize_t>self.nodes.size()):
                nodes[i].outside = 0
            # Starting from 1 / P(sentence) makes each inside · outside a posterior.
            self.nodes.back().outside = 1 / self.nodes.back().inside
            for i in reversed(range(<Py_ssize_t>self.edges.size())):
                edge = &self.edges[i]
                outside = nodes[edge.head].outside * edge.weight
                nodes[edge.left].outside += outside * nodes[edge.right].inside
                nodes[edge.right].outside += outside * nodes[edge.left].inside
            for i in range(size):
                group = &self.groups[FIRST_GROUP + i]
                span[i, 0] = self.steps[group.step, <int>START]
                span[i, 1] = self.steps[group.step, <int>END]
                span[i, 2] = self.steps[group.step, <int>SYMBOL]
                for node in range(group.first, group.symbols):
                    posterior[i] += nodes[node].inside * nodes[node].outside
        return spans, posteriors

    def hypergraph(self):
        """A copy of the forest, as the `nodes`, `edges` and `weights` of a `Hypergraph`."""
        cdef Py_ssize_t i, size = self.nodes.size(), edge_count = self.edges.size()
        nodes, edges = np.zeros((size, 3), np.int32), np.empty((edge_count, 3), np.int32)
        weights = np.empty(edge_count)
        cdef int32_t[:, ::1] node_row = nodes, edge_row = edges
        cdef double[::1] weight = weights
        cdef Group group
        cdef Edge edge
        with nogil:
            for group in self.groups:
                for i in range(group.first, group.last):
                    node_row[i, 0] = self.nodes[i].state
                    node_row[i, 1] = self.steps[group.step, <int>START]
                    node_row[i, 2] = self.steps[group.step, <int>END]
            for i in range(edge_count):
                edge = self.edges[i]
                edge_row[i, 0], edge_row[i, 1], edge_row[i, 2] = edge.head, edge.left, edge.right
                weight[i] = edge.weight
        return nodes, edges, weights
