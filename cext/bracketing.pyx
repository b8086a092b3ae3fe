"""The set of brackets with the highest total gain that makes a tree."""

from cells cimport cell, cell_count
from libc.stdint cimport int32_t, uint8_t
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
    cdef vector[int32_t] first = vector[int32_t](cells, -1), following = vector[int32_t](size)
    cdef vector[int32_t] top = vector[int32_t](cells, -1), below = vector[int32_t](size, -1)
    cdef vector[int32_t] split = vector[int32_t](cells)
    cdef vector[double] best = vector[double](cells), value = vector[double](size)
    cdef int32_t start, end, middle, here, row, lower
    cdef double inner, total
    with nogil:
        for row in reversed(range(<int32_t>size)):
            if gains[row] > 0:
                here = cell(spans[row, 0], spans[row, 1])
                following[row], first[here] = first[here], row
        for end in range(1, length + 1):
            for start in reversed(range(end)):
                here, inner = cell(start, end), 0
                for middle in range(start + 1, end):
                    total = best[cell(start, middle)] + best[cell(middle, end)]
                    if total > inner:
                        inner, split[here] = total, middle
                best[here], row = inner, first[here]
                while row >= 0:
                    total, lower = 0 if flat[spans[row, 2]] else inner, first[here]
                    while lower != row and not flat[spans[row, 2]]:
                        if may_dominate[spans[row, 2], spans[lower, 2]] and value[lower] > total:
                            total, below[row] = value[lower], lower
                        lower = following[lower]
                    value[row] = total + gains[row]
                    if value[row] > best[here]:
                        best[here], top[here] = value[row], row
                    row = following[row]

    chosen = []
    cdef vector[int32_t] pending = [0, length]
    cdef bint closed
    while not pending.empty():
        start, end = pending[pending.size() - 2], pending.back()
        pending.resize(pending.size() - 2)
        row, middle, closed = top[cell(start, end)], split[cell(start, end)], False
        while row >= 0:
            chosen.append(row)
            closed, row = flat[spans[row, 2]], below[row]
        if middle and not closed:
            pending.push_back(start)
            pending.push_back(middle)
            pending.push_back(middle)
            pending.push_back(end)
    chosen.reverse()
    return chosen
