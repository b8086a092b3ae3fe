"""The set of brackets with the highest total gain that makes a tree (Goodman 1996).

    inner(span)  = max over its split points of  best(left span) + best(right span)
    value(row)   = gain(row) + the best of inner(span) and the values of the rows it may dominate
    best(span)   = the best of inner(span) and the values of the span's rows

A flat row has nothing below it, so its value is its gain. Any set of brackets can be split after
its first word or its first outer bracket, so those are the only split points that are tried.
"""

cimport cython
from cells cimport cell, cell_count
from libc.stdint cimport int32_t
from libcpp.algorithm cimport reverse
from libcpp.vector cimport vector
from tsg._forest cimport Chart
from values cimport object_of, same, text_of, texts_of

from tsg.trees.symbols import Symbol


# A bracket that has a gain. Wherever a row is named, -1 is none.
cdef struct Row:
    Bracket bracket
    double gain, value
    int32_t following  # the next row of its span
    int32_t below  # the row that is best right below it, over the same span


cdef struct Cell:
    double best
    int32_t first, top  # of its rows: the first, and the one that is best on top
    int32_t split  # its best split point, or 0


# The memory for one sentence.
cdef struct Table:
    vector[Row] rows
    vector[Cell] cells


@cython.final
cdef class Bracketer:
    """Chooses among brackets of some `symbols`, of which only those that are a phrase count.

    A `flat` symbol has no bracket below it. Brackets over one span form a chain that
    `may_dominate[upper, lower]` allows. Those two arrays have one more symbol, which is flat, and
    which stands for any that is not among the `symbols`.
    """

    def __init__(self, tuple symbols, is_phrase, flat, may_dominate):
        self.symbols = symbols
        self.is_phrase, self.flat, self.may_dominate = is_phrase, flat, may_dominate
        for symbol in symbols:
            self.chains.push_back(texts_of(symbol.labels))

    def best(self, Chart chart not None, double threshold, list given):
        """What `choose` gives, as (start, end, symbol). Any `given` are (start, end, label)."""
        cdef vector[Bracket] flat, chosen
        for start, end, label in given or ():
            if not 0 <= start < end <= chart.items.back().end:
                raise IndexError("a bracket lies outside its sentence")
            flat.push_back(Bracket(start, end, -1, text_of(label)))
        if given is None:
            chosen = self.choose(chart.items, threshold, NULL)
        else:
            chosen = self.choose(chart.items, threshold, &flat)
        return self.as_nodes(chosen)

    cdef list as_nodes(self, vector[Bracket]& brackets):
        cdef list nodes = []
        cdef Bracket bracket
        for bracket in brackets:
            if bracket.symbol < len(self.symbols):
                symbol = self.symbols[bracket.symbol]
            else:
                symbol = Symbol("phrase", (object_of(bracket.label),))
            nodes.append((bracket.start, bracket.end, symbol))
        return nodes

    cdef vector[Bracket] choose(
        self, vector[Item]& items, double threshold, vector[Bracket]* given
    ) noexcept nogil:
        """The best brackets among a chart's items, children first.

        Within a span, an item can only be above earlier ones. Its gain is its posterior less
        `threshold`. If flat brackets are `given`, the result has those and no other flat ones.
        """
        cdef int32_t i, length = items.back().end
        cdef vector[Bracket] chosen
        cdef Bracket bracket
        cdef Item item
        cdef Table table
        table.cells.assign(cell_count(length), Cell(0, -1, -1, 0))
        table.rows.reserve(2 * length)
        for i in reversed(range(<int32_t>items.size())):
            item = items[i]
            if item.posterior > threshold and self.is_phrase[item.symbol]:
                if not (given and self.flat[item.symbol]):
                    bracket.start, bracket.end, bracket.symbol = item.start, item.end, item.symbol
                    bracket.label = self.chains[item.symbol].back()
                    put_first(table, bracket, item.posterior - threshold)
        # A given bracket is the lowest of its span, and outweighs all else.
        for i in range(<int32_t>given.size() if given else 0):
            bracket = given[0][i]
            bracket.symbol = self.symbol_for(items, bracket)
            put_first(table, bracket, 10.0 * length)
        fill(self, table, length)
        follow(self, table, 0, length, chosen)
        reverse(chosen.begin(), chosen.end())
        return chosen

    cdef int32_t symbol_for(self, vector[Item]& items, Bracket wanted) noexcept nogil:
        """The chart's likeliest chain that ends in a bracket's label, or else that label alone."""
        cdef int32_t symbol, best = self.chains.size()
        cdef double likeliest = -1
        cdef Item item
        for symbol in range(best):
            if self.is_phrase[symbol] and self.chains[symbol].size() == 1:
                best = symbol if same(self.chains[symbol][0], wanted.label) else best
        for item in items:
            if item.start == wanted.start and item.end == wanted.end and item.posterior > likeliest:
                symbol = item.symbol
                if self.is_phrase[symbol] and same(self.chains[symbol].back(), wanted.label):
                    best, likeliest = symbol, item.posterior
        return best


cdef void put_first(Table& table, Bracket bracket, double gain) noexcept nogil:
    cdef Cell* here = &table.cells[cell(bracket.start, bracket.end)]
    table.rows.push_back(Row(bracket, gain, 0, here.first, -1))
    here.first = table.rows.size() - 1


cdef void fill(Bracketer grammar, Table& table, int32_t length) noexcept nogil:
    cdef vector[int32_t] split_points = vector[int32_t](length * length)  # by start
    cdef vector[int32_t] split_counts = vector[int32_t](length)
    cdef Cell* cells = table.cells.data()
    cdef Cell* here
    cdef int32_t start, end, i
    cdef int32_t* middles
    cdef double total
    for end in range(1, length + 1):
        for start in reversed(range(end)):
            here, middles = &cells[cell(start, end)], &split_points[start * length]
            for i in range(split_counts[start]):
                total = cells[cell(start, middles[i])].best + cells[cell(middles[i], end)].best
                if total > here.best:
                    here.best, here.split = total, middles[i]
            stack_rows(grammar, table.rows.data(), here)
            if end == start + 1 or here.top >= 0:
                middles[split_counts[start]] = end
                split_counts[start] += 1


cdef inline void stack_rows(Bracketer grammar, Row* rows, Cell* here) noexcept nogil:
    """Choose among the rows of a cell whose `best` is so far its inner value."""
    cdef int32_t lower, symbol, row = here.first
    cdef double total, inner = here.best
    while row >= 0:
        symbol, lower = rows[row].bracket.symbol, here.first
        total = 0 if grammar.flat[symbol] else inner
        while lower != row and not grammar.flat[symbol]:
            if grammar.may_dominate[symbol, rows[lower].bracket.symbol]:
                if rows[lower].value > total:
                    total, rows[row].below = rows[lower].value, lower
            lower = rows[lower].following
        rows[row].value = total + rows[row].gain
        if rows[row].value > here.best:
            here.best, here.top = rows[row].value, row
        row = rows[row].following


cdef void follow(
    Bracketer grammar, Table& table, int32_t start, int32_t end, vector[Bracket]& chosen
) noexcept nogil:
    """Follow the best choices down from a span, from right to left."""
    cdef Cell* here = &table.cells[cell(start, end)]
    cdef int32_t row = here.top
    cdef bint ends_flat = False
    while row >= 0:
        chosen.push_back(table.rows[row].bracket)
        ends_flat, row = grammar.flat[chosen.back().symbol], table.rows[row].below
    if here.split and not ends_flat:
        follow(grammar, table, here.split, end, chosen)
        follow(grammar, table, start, here.split, chosen)
