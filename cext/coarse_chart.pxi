# The coarse chart of one sentence: its inside pass, and the outside pass that records its steps.

cimport cython
from cells cimport STEP_COLUMNS, cell, cell_count
from libc.math cimport INFINITY, exp
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport lower_bound, reverse
from libcpp.vector cimport vector

import numpy as np

# Span scores count up to this, which keeps a long sentence's weight within a double's range.
cdef float SCORE_CAP = 4


# A symbol over a span. Its potential is the factor that the span's score gives it.
cdef struct Item:
    double inside, outside, potential
    int32_t symbol


# Two items that may be the children of a step. An only child has item 0 on its right.
cdef struct Join:
    int32_t left, right


# Its fields are the columns of a row of steps.
cdef struct Step:
    int32_t start, end, symbol, rule, head
    Join children


# The spans of a batch that have scores, from the one that is next in the order of the cells.
cdef struct Scores:
    const int32_t* firsts
    const int32_t* lasts
    const float* rows
    Py_ssize_t left, columns
    bint are_given  # without a span scorer, every span may be a phrase
    float floor
    double strength


cdef inline const float* take_row(Scores& scores, int32_t first, int32_t last) noexcept nogil:
    """The scores of a span, or NULL if it has none. Spans must be asked for in order."""
    if not scores.left or scores.firsts[0] != first or scores.lasts[0] != last:
        return NULL
    scores.firsts, scores.lasts, scores.left = scores.firsts + 1, scores.lasts + 1, scores.left - 1
    scores.rows += scores.columns
    return scores.rows - scores.columns


@cython.final
cdef class CoarseChart:
    """The memory for one call of a `Pruner`. It holds the items of one sentence at a time."""

    cdef const int32_t[::1] first_rule, children
    cdef const double[::1] probability
    cdef int32_t symbols
    cdef vector[uint8_t] takes_sibling

    cdef vector[Item] items
    cdef vector[int32_t] first_item  # by cell
    cdef vector[Step] steps  # those of all the sentences so far
    cdef vector[double] potentials  # by step
    cdef vector[Join] joins
    # By `children`, for one cell: their inside weight on the way up, and their outside weight on
    # the way down. It is all zeros between two cells.
    cdef vector[double] pairs
    cdef vector[uint8_t] row_in_use

    def __init__(self, Pruner pruner):
        self.first_rule, self.children = pruner.first_rule, pruner.children
        self.probability, self.takes_sibling = pruner.probability, pruner.takes_sibling
        self.symbols = self.takes_sibling.size()
        self.pairs.resize(self.symbols * (self.symbols + 1))
        self.row_in_use.resize(self.symbols)

    cdef int go_up(
        self, const double[:, ::1] tag_weights, int32_t first, int32_t length, Scores& scores
    ) except -1 nogil:
        """The inside pass of the sentence that starts at this `first` token of its batch."""
        cdef int32_t start, end, stop, tag, tags = tag_weights.shape[1]
        cdef const float* row
        self.items.clear()
        self.add_item(self.symbols, 1, 1)
        self.first_item.resize(cell_count(length) + 1)
        self.first_item[0] = 1
        for end in range(1, length + 1):
            for tag in range(tags):
                if tag_weights[first + end - 1, tag] > 0:
                    self.add_item(tag, 1, tag_weights[first + end - 1, tag])
            for start in reversed(range(end)):
                row = take_row(scores, first + start, first + end - 1)
                if row or not scores.are_given:
                    # The root is the last symbol, and only the whole sentence can have it.
                    stop = self.symbols if end - start == length else self.symbols - 1
                    self.fill(start, end, tags, stop, row, scores.floor, scores.strength)
                self.first_item[cell(start, end) + 1] = self.items.size()
        return 0

    cdef int go_down(self, int32_t length, double threshold) except -1 nogil:
        """The outside pass, which adds the sentence's likely steps with the children first."""
        cdef int32_t start, end, root = self.symbols - 1
        cdef size_t i, first = self.steps.size()
        cdef double total = self.items.back().inside
        if self.items.back().symbol != root or not total < INFINITY:
            return 0
        self.items.back().outside = 1 / total
        for end in range(length, 0, -1):
            for start in range(end):
                if self.first_item[cell(start, end)] < self.first_item[cell(start, end) + 1]:
                    self.spread(start, end, threshold)
        if self.steps.size() > first and self.steps[first].symbol != root:
            self.steps.resize(first)
        reverse(self.steps.begin() + first, self.steps.end())
        for i in range(first, self.steps.size()):
            self.potentials.push_back(self.items[self.steps[i].head].potential)
        return 0

    cdef tuple kept_steps(self):
        cdef Py_ssize_t size = self.steps.size()
        steps, potentials = np.empty((size, STEP_COLUMNS), np.int32), np.empty(size)
        cdef int32_t[:, ::1] row = steps
        cdef double[::1] potential = potentials
        if size:
            memcpy(&row[0, 0], self.steps.data(), size * sizeof(Step))
            memcpy(&potential[0], self.potentials.data(), size * sizeof(double))
        return steps, potentials

    cdef inline int add_item(self, int32_t symbol, double total, double potential) except -1 nogil:
        cdef Item item
        item.symbol, item.potential = symbol, potential
        item.inside, item.outside = total * potential, 0
        self.items.push_back(item)
        return 0

    cdef inline double* row(self, int32_t symbol) noexcept nogil:
        """The entries of `pairs` that have this left child, by right child."""
        return &self.pairs[symbol * (self.symbols + 1)]

    cdef int fill(
        self, int32_t start, int32_t end, int32_t tags, int32_t stop,
        const float* scores, float floor, double strength,
    ) except -1 nogil:
        """The inside pass of one cell, for the symbols from `tags` to `stop`."""
        cdef int32_t symbol, rule, i, open_symbols = scores == NULL
        cdef double total
        if scores != NULL:
            for i in range(stop - tags):
                open_symbols += scores[i] >= floor
        if open_symbols and self.sum_pairs(start, end):
            for symbol in range(tags, stop):
                if scores != NULL and scores[symbol - tags] < floor:
                    continue
                total = 0
                for rule in range(self.first_rule[symbol], self.first_rule[symbol + 1]):
                    total += self.probability[rule] * self.pairs[self.children[rule]]
                if total > 0:
                    self.add_item(
                        symbol,
                        total,
                        1 if scores == NULL else exp(
                            strength * min(scores[symbol - tags], SCORE_CAP)
                        ),
                    )
                    self.offer_as_only_child(&self.items.back())
            for symbol in range(self.symbols):
                if self.row_in_use[symbol]:
                    memset(self.row(symbol), 0, (self.symbols + 1) * sizeof(double))
                    self.row_in_use[symbol] = False
        return 0

    cdef inline void offer_as_only_child(self, Item* item) noexcept nogil:
        """Let the unary rules of the cell's later symbols use an item."""
        self.row(item.symbol)[self.symbols] = item.inside
        self.row_in_use[item.symbol] = True

    cdef inline bint sum_pairs(self, int32_t start, int32_t end) noexcept nogil:
        """Fill `pairs` for a cell, and say whether it has any."""
        cdef Item* items = self.items.data()
        cdef int32_t middle, left, right, left_cell, right_start, right_end
        cdef double* row
        cdef double inside
        cdef bint found = False
        for left in range(self.first_item[cell(start, end)], <int32_t>self.items.size()):
            self.offer_as_only_child(items + left)
            found = True
        for middle in range(start + 1, end):
            right_start = self.first_item[cell(middle, end)]
            right_end = self.first_item[cell(middle, end) + 1]
            if right_start == right_end:
                continue
            left_cell = cell(start, middle)
            for left in range(self.first_item[left_cell], self.first_item[left_cell + 1]):
                if not self.takes_sibling[items[left].symbol]:
                    continue
                row, inside = self.row(items[left].symbol), items[left].inside
                self.row_in_use[items[left].symbol] = found = True
                for right in range(right_start, right_end):
                    row[items[right].symbol] += inside * items[right].inside
        return found

    cdef int spread(self, int32_t start, int32_t end, double threshold) except -1 nogil:
        """The outside pass of one cell, which records its steps. Pruned items pass nothing on."""
        cdef int32_t first = self.first_item[cell(start, end)]
        cdef int32_t last = self.first_item[cell(start, end) + 1]
        cdef int32_t head, rule
        cdef Item* item
        cdef Join join
        self.joins.clear()
        for head in reversed(range(first, last)):
            item = &self.items[head]
            item.outside += self.row(item.symbol)[self.symbols]
            if item.outside * item.inside > threshold:
                join.left, join.right = head, 0
                self.joins.push_back(join)
                for rule in range(self.first_rule[item.symbol], self.first_rule[item.symbol + 1]):
                    self.pairs[self.children[rule]] += (
                        item.outside * item.potential * self.probability[rule]
                    )
        if self.joins.empty():
            return 0
        self.spread_pairs(start, end, threshold)
        for head in reversed(range(first, last)):
            if self.items[head].outside * self.items[head].inside > threshold:
                self.record(start, end, head, threshold)
        return 0

    cdef inline int spread_pairs(
        self, int32_t start, int32_t end, double threshold
    ) except -1 nogil:
        """Pass the outside weights in `pairs` to the children, and list the likely joins."""
        cdef Item* items = self.items.data()
        cdef int32_t middle, left, right, left_cell, right_cell
        cdef double* row
        cdef double inside, outside, weight
        cdef Join join
        for middle in range(start + 1, end):
            left_cell, right_cell = cell(start, middle), cell(middle, end)
            for left in range(self.first_item[left_cell], self.first_item[left_cell + 1]):
                if not self.takes_sibling[items[left].symbol]:
                    continue
                row, inside, outside = self.row(items[left].symbol), items[left].inside, 0
                for right in range(self.first_item[right_cell], self.first_item[right_cell + 1]):
                    weight = row[items[right].symbol]
                    items[right].outside += weight * inside
                    weight *= items[right].inside
                    outside += weight
                    if weight * inside > threshold:
                        join.left, join.right = left, right
                        self.joins.push_back(join)
                items[left].outside += outside
        return 0

    cdef inline int record(
        self, int32_t start, int32_t end, int32_t head, double threshold
    ) except -1 nogil:
        """Record an item's likely steps, and take its rules back out of `pairs`."""
        cdef Item* item = &self.items[head]
        cdef int32_t rule, children
        cdef int32_t first = self.first_rule[item.symbol], last = self.first_rule[item.symbol + 1]
        cdef int32_t* rules = <int32_t*>&self.children[0]
        cdef Item* left
        cdef Item* right
        cdef Step step
        cdef Join join
        step.start, step.end, step.symbol, step.head = start, end, item.symbol, head
        if first == last:  # a tag has no rule
            step.rule, step.children.left, step.children.right = -1, 0, 0
            self.steps.push_back(step)
            return 0
        for join in self.joins:
            left, right = &self.items[join.left], &self.items[join.right]
            children = left.symbol * (self.symbols + 1) + right.symbol
            rule = lower_bound(rules + first, rules + last, children) - rules
            if rule < last and rules[rule] == children and threshold < (
                item.outside * item.potential * self.probability[rule] * left.inside * right.inside
            ):
                step.rule, step.children = rule, join
                self.steps.push_back(step)
        for rule in range(first, last):
            self.pairs[rules[rule]] = 0
        return 0
