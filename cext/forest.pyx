"""Every derivation that a fragment grammar gives the steps of a pruned chart."""

cimport cython
from cells cimport END, HEAD, LEFT, RIGHT, RULE, START, SYMBOL
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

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
    int32_t step


@cython.final
cdef class Forest:
    """A compiled fragment grammar and its derivations of one sentence.

    A state is a part (a distinct sub-fragment), an open symbol, or, last, the absent child. A part
    `p` that is a whole fragment yields the state `root[p]` with `weight[p]`.

    A part is listed in `links` under the rarer of its children: the rows
    `first_link[2 * state + side]` onwards hold (coarse rule, sibling state, part), by rule. The
    rows of `leaves` from `first_leaf[terminal]` hold (coarse tag, part), each with its `emission`.
    """

    cdef const int32_t[::1] root, first_link, first_leaf
    cdef const float[::1] weight
    cdef const int32_t[:, ::1] links, leaves
    cdef const double[::1] emission

    cdef const int32_t[:, ::1] steps
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[Group] groups
    cdef vector[int32_t] group_of_item
    # A state's latest node as a left child, a right child and a head. Entries are never cleared:
    # one is trusted only if that node is in the expected group and has that state.
    cdef int32_t[:, ::1] latest

    def __init__(self, root, weight, first_link, links, first_leaf, leaves, emission):
        self.root, self.weight = root, weight
        self.first_link, self.links = first_link, links
        self.first_leaf, self.leaves, self.emission = first_leaf, leaves, emission
        self.latest = np.zeros((len(first_link) // 2, 3), np.int32)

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
            # Group 0 is empty, for the items that were pruned, and group 1 holds node 0.
            group.first = group.symbols = group.last = group.step = 0
            self.groups.assign(2, group)
            self.groups[1].last = group.first = 1
            self.group_of_item.assign(steps[size - 1, <int>HEAD] + 1, 0)
            self.group_of_item[0] = 1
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
        edge.head, edge.left, edge.right, edge.weight = self.latest[state, 2], left, right, weight
        if not self.holds(edge.head, state, first, self.nodes.size()):
            edge.head = self.latest[state, 2] = self.nodes.size()
            node.state, node.inside, node.outside = state, 0, 0
            self.nodes.push_back(node)
        self.nodes[edge.head].inside += weight * self.nodes[left].inside * self.nodes[right].inside
        self.edges.push_back(edge)
        return 0

    cdef inline bint holds(
        self, int32_t node, int32_t state, int32_t first, int32_t last
    ) noexcept nogil:
        return first <= node < last and self.nodes[node].state == state

    cdef inline int scan(
        self, int32_t terminal, int32_t tag, double potential, int32_t first
    ) except -1 nogil:
        cdef int32_t i
        if terminal >= 0:
            for i in range(self.first_leaf[terminal], self.first_leaf[terminal + 1]):
                if self.leaves[i, 0] == tag:
                    self.add_edge(self.leaves[i, 1], first, 0, 0, potential * self.emission[i])
        return 0

    cdef inline int combine(
        self, const int32_t* step, double potential, int32_t first
    ) except -1 nogil:
        cdef Group[2] child
        cdef Group* others
        cdef int32_t side, node, other, link, last, half, size, rule = step[<int>RULE]
        child[0] = self.groups[self.group_of_item[step[<int>LEFT]]]
        child[1] = self.groups[self.group_of_item[step[<int>RIGHT]]]
        for side in range(2):
            for node in range(child[side].first, child[side].last):
                self.latest[self.nodes[node].state, side] = node
        for side in range(2):
            others = &child[1 - side]
            for node in range(child[side].first, child[side].last):
                link = self.first_link[2 * self.nodes[node].state + side]
                last = self.first_link[2 * self.nodes[node].state + side + 1]
                size = last - link
                while size > 1:  # a binary search without branches
                    half = size // 2
                    link += half * (self.links[link + half - 1, 0] < rule)
                    size -= half
                while link < last and self.links[link, 0] == rule:
                    other = self.latest[self.links[link, 1], 1 - side]
                    if self.holds(other, self.links[link, 1], others.first, others.last):
                        self.add_edge(
                            self.links[link, 2], first,
                            other if side else node, node if side else other, potential,
                        )
                    link += 1
        return 0

    cdef inline int complete(self, int32_t first, int32_t last) except -1 nogil:
        cdef int32_t node, part
        for node in range(first, last):
            part = self.nodes[node].state
            if self.weight[part] > 0:
                self.add_edge(self.root[part], first, node, 0, self.weight[part])
        return 0

    def posteriors(self):
        """The rows (start, end, coarse symbol), children first, and the posterior of each."""
        cdef Py_ssize_t i, size = self.groups.size() - 2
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
            self.nodes.back().outside = 1 / self.nodes.back().inside
            for i in reversed(range(<Py_ssize_t>self.edges.size())):
                edge = &self.edges[i]
                outside = nodes[edge.head].outside * edge.weight
                nodes[edge.left].outside += outside * nodes[edge.right].inside
                nodes[edge.right].outside += outside * nodes[edge.left].inside
            for i in range(size):
                group = &self.groups[i + 2]
                span[i, 0] = self.steps[group.step, <int>START]
                span[i, 1] = self.steps[group.step, <int>END]
                span[i, 2] = self.steps[group.step, <int>SYMBOL]
                for node in range(group.first, group.symbols):
                    posterior[i] += nodes[node].inside * nodes[node].outside
        return spans, posteriors

    def hypergraph(self):
        """A copy of the forest: (state, start, end) by node; (head, left, right) and the weight by
        edge; and by node, the weight of its best derivation and that derivation's last edge.
        """
        cdef Py_ssize_t i, size = self.nodes.size(), edge_count = self.edges.size()
        nodes, edges = np.zeros((size, 3), np.int32), np.empty((edge_count, 3), np.int32)
        weights, bests, best_edges = np.empty(edge_count), np.zeros(size), np.zeros(size, np.int32)
        cdef int32_t[:, ::1] node_row = nodes, edge_row = edges
        cdef double[::1] weight = weights, best = bests
        cdef int32_t[::1] best_edge = best_edges
        cdef Group group
        cdef Edge edge
        cdef double candidate
        with nogil:
            for group in self.groups:
                for i in range(group.first, group.last):
                    node_row[i, 0] = self.nodes[i].state
                    node_row[i, 1] = self.steps[group.step, <int>START]
                    node_row[i, 2] = self.steps[group.step, <int>END]
            best[0] = 1
            for i in range(edge_count):
                edge = self.edges[i]
                edge_row[i, 0], edge_row[i, 1], edge_row[i, 2] = edge.head, edge.left, edge.right
                weight[i] = edge.weight
                candidate = edge.weight * best[edge.left] * best[edge.right]
                if candidate >= best[edge.head]:
                    best[edge.head], best_edge[edge.head] = candidate, i
        return nodes, edges, weights, bests, best_edges
