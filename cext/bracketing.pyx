"""The set of brackets with the highest total gain that makes a tree (Goodman 1996).

    inner(span)  = max over its split points of  best(left span) + best(right span)
    value(row)   = gain(row) + the best of inner(span) and the values of the rows it may dominate
    best(span)   = the best of inner(span) and the values of the span's rows

A flat row has nothing below it, so its value is its gain. Any set of brackets can be split after
its first word or its first outer bracket, so those are the only split points that are tried.
"""

cimport cython
from cells cimport END, START, SYMBOL, cell, cell_count
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector


# A bracket that has a gain. Wherever a row is named, -1 is none.
cdef struct Row:
    double gain, value
    int32_t symbol
    int32_t following  # the next row of its span
    int32_t below  # the row that is best right below it, over the same span


cdef struct Cell:
    double best
    int32_t first, top  # of its rows: the first, and the one that is best on top
    int32_t split  # its best split point, or 0


@cython.final
cdef class Bracketer:
    """Chooses among brackets of some `symbols`, of which only those that are a phrase count.

    A `flat` symbol has no bracket below it. Brackets over one span form a chain that
    `may_dominate[upper, lower]` allows. Those two arrays have one more symbol, which is flat, and
    which stands for any that is not among the `symbols`.
    """

    cdef tuple symbols
    cdef dict numbers
    cdef const uint8_t[::1] is_phrase, flat
    cdef const uint8_t[:, ::1] may_dominate
    cdef vector[Row] rows
    cdef vector[Cell] cells
    cdef vector[int32_t] split_points, split_counts  # by start

    def __init__(self, tuple symbols, is_phrase, flat, may_dominate):
        self.symbols, self.numbers = symbols, {symbol: i for i, symbol in enumerate(symbols)}
        self.is_phrase, self.flat, self.may_dominate = is_phrase, flat, may_dominate

    def best(
        self,
        const int32_t[:, ::1] spans,
        const double[::1] posteriors,
        double threshold,
        list given,
    ):
        """The chosen brackets as (start, end, symbol), children first.

        `spans` has such rows, and its last is the whole sentence. Within a span, a row can only be
        above earlier ones. A row's gain is its posterior less `threshold`. If a list of flat
        brackets is `given`, the result has those and no other flat ones.
        """
        cdef int32_t i, symbol, start, end, length = spans[spans.shape[0] - 1, <int>END]
        cdef bint keeps_flat = given is None
        cdef Cell empty
        empty.best, empty.first, empty.top, empty.split = 0, -1, -1, 0
        self.cells.assign(cell_count(length), empty)
        self.rows.clear()
        for i in reversed(range(spans.shape[0])):
            symbol = spans[i, <int>SYMBOL]
            if posteriors[i] > threshold and self.is_phrase[symbol]:
                if keeps_flat or not self.flat[symbol]:
                    start, end = spans[i, <int>START], spans[i, <int>END]
                    self.put_first(start, end, symbol, posteriors[i] - threshold)
        # A given bracket is the lowest of its span, and outweighs all else.
        cdef list named = [self.symbols[row.symbol] for row in self.rows]
        for start, end, name in given or ():
            if not 0 <= start < end <= length:
                raise IndexError("a bracket lies outside its sentence")
            self.put_first(start, end, self.numbers.get(name, len(self.symbols)), 10.0 * length)
            named.append(name)
        with nogil:
            self.fill(length)
        cdef list chosen = []
        self.follow(0, length, named, chosen)
        chosen.reverse()
        return chosen

    cdef int put_first(self, int32_t start, int32_t end, int32_t symbol, double gain) except -1:
        cdef Cell* here = &self.cells[cell(start, end)]
        cdef Row row
        row.gain, row.value, row.symbol, row.following, row.below = gain, 0, symbol, here.first, -1
        here.first = self.rows.size()
        self.rows.push_back(row)
        return 0

    cdef int fill(self, int32_t length) except -1 nogil:
        cdef Cell* cells = self.cells.data()
        cdef Cell* here
        cdef int32_t start, end, i
        cdef int32_t* middles
        cdef double total
        self.split_points.resize(length * length)
        self.split_counts.assign(length, 0)
        for end in range(1, length + 1):
            for start in reversed(range(end)):
                here, middles = &cells[cell(start, end)], &self.split_points[start * length]
                for i in range(self.split_counts[start]):
                    total = cells[cell(start, middles[i])].best + cells[cell(middles[i], end)].best
                    if total > here.best:
                        here.best, here.split = total, middles[i]
                self.stack_rows(here)
                if end == start + 1 or here.top >= 0:
                    middles[self.split_counts[start]] = end
                    self.split_counts[start] += 1
        return 0

    cdef inline void stack_rows(self, Cell* here) noexcept nogil:
        """Choose among the rows of a cell whose `best` is so far its inner value."""
        cdef Row* rows = self.rows.data()
        cdef int32_t lower, symbol, row = here.first
        cdef double total, inner = here.best
        while row >= 0:
            symbol, lower = rows[row].symbol, here.first
            total = 0 if self.flat[symbol] else inner
            while lower != row and not self.flat[symbol]:
                if self.may_dominate[symbol, rows[lower].symbol] and rows[lower].value > total:
                    total, rows[row].below = rows[lower].value, lower
                lower = rows[lower].following
            rows[row].value = total + rows[row].gain
            if rows[row].value > here.best:
                here.best, here.top = rows[row].value, row
            row = rows[row].following

    cdef int follow(self, int32_t start, int32_t end, list named, list chosen) except -1:
        """Follow the best choices down from a span, from right to left."""
        cdef Cell* here = &self.cells[cell(start, end)]
        cdef int32_t row = here.top
        cdef bint ends_flat = False
        while row >= 0:
            chosen.append((start, end, named[row]))
            ends_flat, row = self.flat[self.rows[row].symbol], self.rows[row].below
        if here.split and not ends_flat:
            self.follow(here.split, end, named, chosen)
            self.follow(start, here.split, named, chosen)
        return 0


def rows_over(const int32_t[:, ::1] spans, const double[::1] posteriors, int start, int end):
    """The (posterior, symbol) of each row that has this span."""
    return [
        (posteriors[row], spans[row, <int>SYMBOL])
        for row in range(spans.shape[0])
        if spans[row, <int>START] == start and spans[row, <int>END] == end
    ]
