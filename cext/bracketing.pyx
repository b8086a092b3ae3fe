"""The set of brackets with the highest total gain that makes a tree (Goodman 1996).

    inner(span)  = max over its split points of  best(left span) + best(right span)
    value(row)   = gain(row) + the best of inner(span) and the values of the rows it may dominate
    best(span)   = the best of inner(span) and the values of the span's rows

A flat row has nothing below it, so its value is its gain. Any set of brackets can be split after
its first word or its first outer bracket, so those are the only split points that are tried.
"""

from cells cimport END, START, SYMBOL, cell, cell_count
from libc.stdint cimport int32_t, uint8_t
from libcpp.utility cimport pair
from libcpp.vector cimport vector


def best_brackets(
    int length,
    const int32_t[:, ::1] spans,
    const double[::1] gains,
    const uint8_t[::1] flat,
    const uint8_t[:, ::1] may_dominate,
):
    """The chosen rows of `spans`, children first.

    Rows are (start, end, symbol) and, within a span, a row can only be above earlier ones.
    A `flat` symbol has no bracket below it. Brackets over one span form a chain that
    `may_dominate[upper, lower]` allows.
    """
    cdef Py_ssize_t size = spans.shape[0], cells = cell_count(length)
    # Each cell has a linked list of its rows that have a gain. In all that follows, -1 is no row.
    cdef vector[int32_t] first = vector[int32_t](cells, -1), following = vector[int32_t](size)
    # The best choices: a cell's top row and its split point (or 0), and the row below each row.
    cdef vector[int32_t] top = vector[int32_t](cells, -1), split = vector[int32_t](cells)
    cdef vector[int32_t] below = vector[int32_t](size, -1)
    cdef vector[double] best = vector[double](cells), value = vector[double](size)
    cdef vector[vector[int32_t]] split_points = vector[vector[int32_t]](length)  # by start
    cdef int32_t start, end, middle, here, row, lower, symbol
    cdef double inner, total
    with nogil:
        for row in reversed(range(<int32_t>size)):
            if gains[row] > 0:
                here = cell(spans[row, <int>START], spans[row, <int>END])
                following[row], first[here] = first[here], row
        for end in range(1, length + 1):
            for start in reversed(range(end)):
                here, inner = cell(start, end), 0
                for middle in split_points[start]:
                    total = best[cell(start, middle)] + best[cell(middle, end)]
                    if total > inner:
                        inner, split[here] = total, middle
                best[here], row = inner, first[here]
                while row >= 0:
                    symbol, lower = spans[row, <int>SYMBOL], first[here]
                    total = 0 if flat[symbol] else inner
                    while lower != row and not flat[symbol]:
                        if may_dominate[symbol, spans[lower, <int>SYMBOL]] and value[lower] > total:
                            total, below[row] = value[lower], lower
                        lower = following[lower]
                    value[row] = total + gains[row]
                    if value[row] > best[here]:
                        best[here], top[here] = value[row], row
                    row = following[row]
                if end == start + 1 or top[here] >= 0:
                    split_points[start].push_back(end)

    # Follow the best choices down from the whole sentence.
    chosen = []
    cdef vector[pair[int32_t, int32_t]] pending = [(0, length)]
    cdef bint ends_flat
    while not pending.empty():
        start, end = pending.back().first, pending.back().second
        pending.pop_back()
        row, middle, ends_flat = top[cell(start, end)], split[cell(start, end)], False
        while row >= 0:
            chosen.append(row)
            ends_flat, row = flat[spans[row, <int>SYMBOL]], below[row]
        if middle and not ends_flat:
            pending.push_back(pair[int32_t, int32_t](start, middle))
            pending.push_back(pair[int32_t, int32_t](middle, end))
    chosen.reverse()
    return chosen


def read_spans(
    int length,
    const int32_t[:, ::1] spans,
    const double[::1] posteriors,
    const double[::1] least,
    list labels,
    int tags,
):
    """Each token's likeliest tag, and (start, end, label, posterior) for each notable phrase.

    The first symbols are the `tags`. A row is notable from the `least` posterior of its symbol.
    """
    cdef vector[double] likeliest = vector[double](length, -1)
    cdef Py_ssize_t row
    cdef int32_t start, symbol
    cdef list best_tags = [""] * length, phrases = []
    for row in range(spans.shape[0]):
        start, symbol = spans[row, <int>START], spans[row, <int>SYMBOL]
        if symbol < tags and posteriors[row] > likeliest[start]:
            best_tags[start], likeliest[start] = labels[symbol], posteriors[row]
        elif symbol >= tags and posteriors[row] >= least[symbol]:
            phrases.append((start, spans[row, <int>END], labels[symbol], posteriors[row]))
    return best_tags, phrases
