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


# The roles of a node in an edge. The first two are also the sides, 0 for left and 1 for right.
cdef enum:
    AS_LEFT, AS_RIGHT, AS_HEAD, ROLES


# A way to make a part from a given child: by a coarse rule, with a sibling in a given state.
cdef struct Link:
    int32_t rule, sibling, part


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

    A state is a part of the grammar, an open symbol, or, last, the absent child. A part `p` that is
    a whole fragment yields the open symbol `root[p]` with `weight[p]`.

    Each row of `links` is a `Link`, and a part is listed under the rarer of its children. The links
    of a child start at `first_link[2 * state + side]`, and are sorted by rule. Each row of `leaves`
    is a `Leaf`, which has an `emission`. The leaves of a terminal start at `first_leaf[terminal]`.
    """

    cdef const int32_t[::1] root, first_link, first_leaf
    cdef const float[::1] weight
    cdef const int32_t[:, ::1] link_rows, leaf_rows  # the memory of `links` and `leaves`
    cdef const Link* links
    cdef const Leaf* leaves
    cdef const double[::1] emission

    cdef const int32_t[:, ::1] steps
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[Group] groups
    cdef vector[int32_t] group_of_item
    # By state and role: the latest such node. Entries are never cleared, so one is trusted only if
    # that node is in the expected group and has that state.
    cdef int32_t[:, ::1] latest

    def __init__(self, root, weight, first_link, links, first_leaf, leaves, emission):
        self.root, self.weight = root, weight
        self.first_link, self.link_rows = first_link, links
        self.first_leaf, self.leaf_rows, self.emission = first_leaf, leaves, emission
        self.links, self.leaves = <Link*>&self.link_rows[0, 0], <Leaf*>&self.leaf_rows[0, 0]
        self.latest = np.zeros((len(first_link) // 2, ROLES), np.int32)

    def build(
        self,
        const int32_t[:, ::1] steps,
        const double[::1] potentials,
        const int32_t[:, ::1] terminals,
    ):
        """Build the forest, and return its total weight: 0 if it has no derivation.

        A token matches each terminal in its row of `terminals`.
        """
        cdef Py_ssize_t i, j, size = steps.shape[0]
        cdef const int32_t* step
        cdef Group group
        if size == 0:
            return 0.0
        self.steps = steps
        with nogil:
            self.edges.clear()
            self.nodes.resize(1)
            self.nodes[0].state, self.nodes[0].inside = self.latest.shape[0] - 1, 1
            group.first = group.symbols = group.last = group.step = 0
            self.groups.assign(FIRST_GROUP, group)
            self.groups[ABSENT_GROUP].last = group.first = 1
            self.group_of_item.assign(steps[size - 1, <int>HEAD] + 1, 0)
            self.group_of_item[0] = ABSENT_GROUP
            for i in range(size):
                step = &steps[i, 0]
                if step[<int>RULE] >= 0:
                    self.combine(step, potentials[i], group.first)
                else:
                    for j in range(terminals.shape[1]):
                        self.scan(
                            terminals[step[<int>START], j], step[<int>SYMBOL], potentials[i],
                            group.first,
                        )
                # After an item's last step, its group is closed.
                if i + 1 == size or steps[i + 1, <int>HEAD] != step[<int>HEAD]:
                    group.symbols = self.nodes.size()
                    self.complete(group.first, group.symbols)
                    group.last, group.step = self.nodes.size(), i
                    self.group_of_item[step[<int>HEAD]] = self.groups.size()
                    self.groups.push_back(group)
                    group.first = group.last
        group = self.groups.back()
        return self.nodes.back().inside if group.last > group.symbols else 0.0

    cdef inline int add_edge(
        self, int32_t state, int32_t first, int32_t left, int32_t right, double weight
    ) except -1 nogil:
        """Add an edge into a state's node in the group that starts at `first`."""
        cdef Edge edge
        cdef Node node
        edge.left, edge.right, edge.weight = left, right, weight
        edge.head = self.latest[state, <int>AS_HEAD]
        if not self.holds(edge.head, state, first, self.nodes.size()):
            edge.head = self.latest[state, <int>AS_HEAD] = self.nodes.size()
            node.state, node.inside, node.outside = state, 0, 0
            self.nodes.push_back(node)
            prefetch(&self.first_link[2 * state])
            prefetch(&self.weight[state])
            prefetch(&self.root[state])
        self.nodes[edge.head].inside += weight * self.nodes[left].inside * self.nodes[right].inside
        self.edges.push_back(edge)
        return 0

    cdef inline bint holds(
        self, int32_t node, int32_t state, int32_t first, int32_t last
    ) noexcept nogil:
        """Whether a node is in the range from `first` to `last`, and has this state."""
        return first <= node < last and self.nodes[node].state == state

    cdef inline int scan(
        self, int32_t terminal, int32_t tag, double potential, int32_t first
    ) except -1 nogil:
        """Add the lexical rules that give this terminal a split of this coarse tag."""
        cdef int32_t i
        if terminal >= 0:
            for i in range(self.first_leaf[terminal], self.first_leaf[terminal + 1]):
                if self.leaves[i].tag == tag:
                    self.add_edge(self.leaves[i].part, first, 0, 0, potential * self.emission[i])
        return 0

    cdef inline int combine(
        self, const int32_t* step, double potential, int32_t first
    ) except -1 nogil:
        """Add the parts that have a step's rule, and a child in each of its children's groups."""
        cdef Group[2] child
        cdef Group* others
        cdef const int32_t* bounds  # where a child's links start and end
        cdef const Link* link
        cdef const Link* last
        cdef int32_t side, node, other, rule = step[<int>RULE]
        child[0] = self.groups[self.group_of_item[step[<int>LEFT]]]
        child[1] = self.groups[self.group_of_item[step[<int>RIGHT]]]
        for side in range(2):
            for node in range(child[side].first, child[side].last):
                self.latest[self.nodes[node].state, side] = node
        for side in range(2):
            others = &child[1 - side]
            for node in range(child[side].first, child[side].last):
                bounds = &self.first_link[2 * self.nodes[node].state + side]
                link = seek_rule(self.links + bounds[0], bounds[1] - bounds[0], rule)
                last = self.links + bounds[1]
                while link < last and link.rule == rule:
                    other = self.latest[link.sibling, 1 - side]
                    if self.holds(other, link.sibling, others.first, others.last):
                        self.add_edge(
                            link.part, first,
                            other if side else node, node if side else other, potential,
                        )
                    link += 1
        return 0

    cdef inline int complete(self, int32_t first, int32_t last) except -1 nogil:
        """Let each of these nodes that is a whole fragment fill an open symbol, with weight θ."""
        cdef int32_t node, part
        for node in range(first, last):
            part = self.nodes[node].state
            prefetch(self.links + self.first_link[2 * part])
            if self.weight[part] > 0:
                self.add_edge(self.root[part], first, node, 0, self.weight[part])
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
