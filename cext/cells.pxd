# What the chart's kernels share: the order of spans, and the columns of a pruned chart.

cdef inline Py_ssize_t cell(Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """A span's index. Spans go by end, then by width, so each follows all those inside it."""
    return end * (end + 1) // 2 - 1 - start


cdef inline Py_ssize_t cell_count(Py_ssize_t length) noexcept nogil:
    return length * (length + 1) // 2


# A *step* makes an item (a coarse symbol over a span) from its children, by a coarse rule. Items
# are numbered children first, and item 0 stands for an absent child. A tag has no rule: -1.
# A row of spans has the first three of these columns.
cdef enum:
    START, END, SYMBOL, RULE, HEAD, LEFT, RIGHT, STEP_COLUMNS
