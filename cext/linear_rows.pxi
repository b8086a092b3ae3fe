# The loops over rows of weights and of scores, in which the linear models spend their time.

from libc.math cimport sqrtf
from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t
from ranks cimport Ranks, least_rank, may_hold, settle
from table cimport prefetch
from vectorised cimport vectorised

# A span is hopeless if all the scores from its edges are below this. The limit rises over the
# first ten tokens, since wide spans are many and few of them are phrases.
cdef float HOPELESS = -7, HOPELESS_RISE = 2
cdef float USUAL_REST = -3  # what the other features add to the scores of a hopeless span

ctypedef fused weight_t:
    float
    int8_t

cdef enum:
    BLOCK = 32  # the columns that are summed at once, in registers


# A hash that may be a feature's, while its row is being fetched.
cdef struct Guess:
    int32_t place, rank


cdef vectorised sum_rows(
    float* total, const float* base, const weight_t** rows, int count, int width, float unit
) noexcept nogil:
    """`total = base + unit · Σ rows`.

    The last block ends with the row, so it may sum some columns a second time. Rows that are
    narrower than a block must have room after them.
    """
    cdef int i, j, column = 0
    cdef const weight_t* row
    cdef float[BLOCK] floats
    cdef int16_t[BLOCK] wholes
    while column < width:
        column = max(min(column, width - BLOCK), 0)
        for j in range(<int>BLOCK):
            floats[j] = wholes[j] = 0
        for i in range(count):
            row = rows[i] + column
            for j in range(<int>BLOCK):
                if weight_t is float:
                    floats[j] += row[j]
                else:
                    wholes[j] += row[j]
        for j in range(<int>BLOCK):
            floats[j] = (floats[j] if weight_t is float else wholes[j]) * unit
        if width < BLOCK:
            for j in range(width):
                total[j] = base[j] + floats[j]
        else:
            for j in range(<int>BLOCK):
                (total + column)[j] = (base + column)[j] + floats[j]
        column += BLOCK


cdef vectorised add_edges(
    float* sums, int* hopes, const float* at_starts, const float* at_end, int end, int stride
) noexcept nogil:
    """For each span that has this end: its edges' scores, and how many of them give it hope."""
    cdef int start, j, count
    cdef float least
    for start in range(end):
        least, count = HOPELESS + min((end - start) * <float>0.2, HOPELESS_RISE), 0
        for j in range(stride):
            sums[j] = at_starts[j] + at_end[j]
            count += sums[j] > least
        hopes[start] = count
        sums, at_starts = sums + stride, at_starts + stride


cdef vectorised find_rows(
    const char** rows, const uint64_t* hashes, int count, Guess* guesses,
    Ranks ranks, const char* weights, Py_ssize_t row_size, const char* zeros,
) noexcept nogil:
    """Point each of `rows` at the weights of a hash, or else at `zeros`.

    The time goes in waiting for memory. So each loop asks for what the next will read, and has no
    branch that depends on a hash: the processor then waits for many reads at once.
    """
    cdef int i, guessed = 0
    cdef Py_ssize_t rank
    for i in range(count):
        rows[i] = zeros
        guesses[guessed].place, guesses[guessed].rank = i, least_rank(&ranks, hashes[i])
        guessed += may_hold(&ranks, hashes[i])
    for i in range(guessed):
        prefetch(ranks.hashes + guesses[i].rank)
        prefetch(weights + guesses[i].rank * row_size)
        prefetch(weights + (guesses[i].rank + 1) * row_size - 1)
    for i in range(guessed):
        rank = settle(&ranks, hashes[guesses[i].place], guesses[i].rank)
        rows[guesses[i].place] = weights + rank * row_size if rank >= 0 else zeros


cdef vectorised descend(
    float* weights, float* squares, const float* gradient, float rate, int width
) noexcept nogil:
    """One AdaGrad step on a row."""
    cdef int j
    for j in range(width):
        squares[j] += gradient[j] * gradient[j]
        weights[j] -= rate * gradient[j] / sqrtf(squares[j])


cdef vectorised count_reaching(
    int* count, const float* scores, int width, float floor
) noexcept nogil:
    cdef int j, reaching = 0
    for j in range(width):
        reaching += scores[j] >= floor
    count[0] = reaching
