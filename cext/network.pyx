"""The loops of a small neural network: matrix products, an LSTM's recurrence, and spans.

Every sum runs in a fixed order, so a result depends neither on the processor nor on the other
sentences of a batch. That is why products don't go through NumPy, whose BLAS promises neither.

A batch is the tokens of some sentences, a row each. Sentence `k` has the rows
`bounds[k]:bounds[k + 1]`.
"""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t
from libc.string cimport memcpy
from libcpp.vector cimport vector
from vectorised cimport vectorised

import numpy as np


# A product is summed in tiles of this size, which fit the processor's registers.
cpdef enum:
    TILE_ROWS = 4
    TILE_COLUMNS = 64


# Where each row of a tile lies.
cdef struct Tile:
    const float* factors[TILE_ROWS]
    const float* starts[TILE_ROWS]
    float* sums[TILE_ROWS]


def multiply(const float[:, :] left, const float[:, ::1] right, const float[::1] bias=None):
    """`left @ right`, plus any `bias`."""
    assert left.shape[1] == right.shape[0] and (bias is None or len(bias) == right.shape[1])
    cdef Py_ssize_t rows = left.shape[0], depth = left.shape[1], columns = right.shape[1]
    cdef Py_ssize_t i, k, row, column = 0, width, stride = left.strides[1] // sizeof(float)
    product = np.empty((rows, columns), np.float32)
    cdef float[:, ::1] out = product
    # Some columns of `right`, and then of `bias`. They start on a cache line.
    cdef vector[float] memory = vector[float]((depth + 2) * TILE_COLUMNS)
    cdef float* panel = <float*>((<size_t>memory.data() | 63) + 1)
    cdef float* first = panel + depth * TILE_COLUMNS
    cdef Tile tile
    cdef float[TILE_ROWS * TILE_COLUMNS] spare  # for a tile that is wider than what is left
    with nogil:
        while column < columns:
            width = min(<Py_ssize_t>TILE_COLUMNS, columns - column)
            for k in range(depth):
                memcpy(panel + k * TILE_COLUMNS, &right[k, column], width * sizeof(float))
            if bias is not None:
                memcpy(first, &bias[column], width * sizeof(float))
            row = 0
            while row < rows:
                for i in range(<int>TILE_ROWS):
                    tile.factors[i], tile.starts[i] = &left[min(row + i, rows - 1), 0], first
                    tile.sums[i] = &spare[i * TILE_COLUMNS]
                    if width == TILE_COLUMNS and row + i < rows:
                        tile.sums[i] = &out[row + i, column]
                fill_tile(&tile, stride, panel, TILE_COLUMNS, depth)
                for i in range(min(<Py_ssize_t>TILE_ROWS, rows - row) * (width < TILE_COLUMNS)):
                    memcpy(&out[row + i, column], tile.sums[i], width * sizeof(float))
                row += TILE_ROWS
            column += TILE_COLUMNS
    return product


cdef vectorised fill_tile(
    Tile* tile, Py_ssize_t stride, const float* panel, Py_ssize_t panel_width, Py_ssize_t depth
) noexcept nogil:
    """`sums = starts + factors @ panel`. The `stride` is that from one factor to the next."""
    cdef Py_ssize_t j, k
    cdef float[TILE_COLUMNS] first, second, third, fourth
    cdef const float** factors = tile.factors
    for j in range(<int>TILE_COLUMNS):
        first[j], second[j] = tile.starts[0][j], tile.starts[1][j]
        third[j], fourth[j] = tile.starts[2][j], tile.starts[3][j]
    for k in range(depth):
        for j in range(<int>TILE_COLUMNS):
            first[j] += factors[0][k * stride] * panel[k * panel_width + j]
            second[j] += factors[1][k * stride] * panel[k * panel_width + j]
            third[j] += factors[2][k * stride] * panel[k * panel_width + j]
            fourth[j] += factors[3][k * stride] * panel[k * panel_width + j]
    memcpy(tile.sums[0], first, sizeof(first))
    memcpy(tile.sums[1], second, sizeof(second))
    memcpy(tile.sums[2], third, sizeof(third))
    memcpy(tile.sums[3], fourth, sizeof(fourth))


cdef vectorised add_product(
    float* total, const float* row, const float* matrix, Py_ssize_t depth, Py_ssize_t columns
) noexcept nogil:
    """`total += row @ matrix`, where `columns` is a multiple of `TILE_COLUMNS`."""
    cdef Py_ssize_t j, k, column = 0
    cdef float[TILE_COLUMNS] sums
    while column < columns:
        for j in range(<int>TILE_COLUMNS):
            sums[j] = total[column + j]
        for k in range(depth):
            for j in range(<int>TILE_COLUMNS):
                sums[j] += row[k] * matrix[k * columns + column + j]
        for j in range(<int>TILE_COLUMNS):
            total[column + j] = sums[j]
        column += TILE_COLUMNS


cdef inline float tanh(float x) noexcept nogil:
    """Lambert's continued fraction, cut short. It is within 0.0001, and it vectorises."""
    x = min(max(x, <float>-4.97), <float>4.97)
    cdef float square = x * x
    return (
        x * (135135 + square * (17325 + square * (378 + square)))
        / (135135 + square * (62370 + square * (3150 + square * 28)))
    )


cdef inline float sigmoid(float x) noexcept nogil:
    return (1 + tanh(x / 2)) / 2


# An LSTM (Hochreiter and Schmidhuber 1997) carries a state and a memory from token to token. A row
# of `gates` has four parts as wide as the state: admit, keep, show and news.
#
#     gates  = the token's own share + the last state @ weights
#     memory = sigmoid(keep) · the last memory + sigmoid(admit) · tanh(news)
#     state  = sigmoid(show) · tanh(memory)

def recur(float[:, :] gates, const float[:, ::1] weights, const int32_t[::1] bounds):
    """The states and the memories of an LSTM that reads each sentence from left to right.

    `gates` comes with each token's own share, and is left with the gates' final values.
    """
    cdef Py_ssize_t sentence, token, i, place = 0, width = weights.shape[0]
    assert width % TILE_COLUMNS == 0 and weights.shape[1] == gates.shape[1] == 4 * width
    assert bounds[bounds.shape[0] - 1] == gates.shape[0] and gates.strides[1] == sizeof(float)
    states, memories = np.empty((2, gates.shape[0], width), np.float32)
    cdef float[:, ::1] state = states, memory = memories
    cdef vector[float] blank = vector[float](width)
    cdef vector[Py_ssize_t] tokens  # those that have this `place` in their sentence
    cdef const float* last_memory
    with nogil:
        # The sentences advance together, so that a tile of them shares each read of the weights.
        while place == 0 or tokens.size():
            tokens.clear()
            for sentence in range(bounds.shape[0] - 1):
                if bounds[sentence] + place < bounds[sentence + 1]:
                    tokens.push_back(bounds[sentence] + place)
            i = 0
            while place and i < <Py_ssize_t>tokens.size():
                add_last_states(gates, state, weights, &tokens[i], tokens.size() - i)
                i += TILE_ROWS
            for token in tokens:
                last_memory = &memory[token - 1, 0] if place else blank.data()
                step(&gates[token, 0], last_memory, &memory[token, 0], &state[token, 0], width)
            place += 1
    return states, memories


cdef inline void add_last_states(
    float[:, :] gates, float[:, ::1] state, const float[:, ::1] weights,
    const Py_ssize_t* tokens, Py_ssize_t count,
) noexcept nogil:
    """Add `the last state @ weights` to the gates of the first few of `count` tokens."""
    cdef Py_ssize_t i, token, column = 0, depth = weights.shape[0], columns = weights.shape[1]
    cdef Tile tile
    if count == 1:
        add_product(&gates[tokens[0], 0], &state[tokens[0] - 1, 0], &weights[0, 0], depth, columns)
        return
    while column < columns:
        for i in range(<int>TILE_ROWS):
            token = tokens[min(i, count - 1)]
            tile.factors[i], tile.sums[i] = &state[token - 1, 0], &gates[token, column]
            tile.starts[i] = tile.sums[i]
        fill_tile(&tile, 1, &weights[0, column], columns, depth)
        column += TILE_COLUMNS


cdef vectorised step(
    float* gates, const float* last_memory, float* memory, float* state, Py_ssize_t width
) noexcept nogil:
    cdef Py_ssize_t j, admit = 0, keep = width, show = 2 * width, news = 3 * width
    for j in range(news):
        gates[j] = sigmoid(gates[j])
    for j in range(width):
        gates[news + j] = tanh(gates[news + j])
    for j in range(width):
        memory[j] = gates[keep + j] * last_memory[j] + gates[admit + j] * gates[news + j]
    for j in range(width):
        state[j] = gates[show + j] * tanh(memory[j])


def recur_back(
    float[:, ::1] gates,
    const float[:, ::1] transposed_weights,
    const int32_t[::1] bounds,
    const float[:, ::1] memory,
    float[:, ::1] state_slopes,
):
    """Replace the `gates` that `recur` left by the loss's slopes at their sums.

    `state_slopes` comes with the slopes from the layers above, and gains those from later tokens.
    """
    cdef Py_ssize_t sentence, token, width = memory.shape[1]
    cdef vector[float] blank = vector[float](width), memory_slopes
    cdef const float* last_memory
    with nogil:
        for sentence in range(bounds.shape[0] - 1):
            memory_slopes.assign(width, 0)
            for token in reversed(range(bounds[sentence], bounds[sentence + 1])):
                last_memory = blank.data()
                if token > bounds[sentence]:
                    last_memory = &memory[token - 1, 0]
                step_back(
                    &gates[token, 0], last_memory, &memory[token, 0], &state_slopes[token, 0],
                    memory_slopes.data(), width,
                )
                if token > bounds[sentence]:
                    add_product(
                        &state_slopes[token - 1, 0], &gates[token, 0], &transposed_weights[0, 0],
                        4 * width, width,
                    )


cdef vectorised step_back(
    float* gates, const float* last_memory, const float* memory, const float* state_slopes,
    float* memory_slopes, Py_ssize_t width,
) noexcept nogil:
    cdef Py_ssize_t j
    cdef float admit, keep, show, news, shown, slope
    for j in range(width):
        admit, keep = gates[j], gates[width + j]
        show, news, shown = gates[2 * width + j], gates[3 * width + j], tanh(memory[j])
        slope = memory_slopes[j] + state_slopes[j] * show * (1 - shown * shown)
        gates[j] = slope * news * admit * (1 - admit)
        gates[width + j] = slope * last_memory[j] * keep * (1 - keep)
        gates[2 * width + j] = state_slopes[j] * shown * show * (1 - show)
        gates[3 * width + j] = slope * admit * (1 - news * news)
        memory_slopes[j] = slope * keep


def join_edges(const float[:, ::1] edges, const int32_t[::1] firsts, const int32_t[::1] lasts):
    """For some spans: max(0, the first token's left half of `edges` + the last's right half)."""
    cdef Py_ssize_t span, width = edges.shape[1] // 2
    joined = np.empty((firsts.shape[0], width), np.float32)
    cdef float[:, ::1] out = joined
    with nogil:
        for span in range(firsts.shape[0]):
            join(&out[span, 0], &edges[firsts[span], 0], &edges[lasts[span], width], width)
    return joined


cdef vectorised join(
    float* out, const float* first, const float* last, Py_ssize_t width
) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(width):
        out[j] = max(first[j] + last[j], <float>0)


def join_edges_back(
    const float[:, ::1] joined,
    const float[:, ::1] slopes,
    const int32_t[::1] firsts,
    const int32_t[::1] lasts,
    Py_ssize_t tokens,
):
    """From the loss's slopes at what `join_edges` gave, those at its `edges`."""
    cdef Py_ssize_t span, j, width = joined.shape[1]
    edge_slopes = np.zeros((tokens, 2 * width), np.float32)
    cdef float[:, ::1] out = edge_slopes
    cdef float slope
    with nogil:
        for span in range(firsts.shape[0]):
            for j in range(width):
                slope = slopes[span, j] * (joined[span, j] > 0)
                out[firsts[span], j] += slope
                out[lasts[span], width + j] += slope
    return edge_slopes


def blend(
    float[:, ::1] scores, const int32_t[::1] firsts, const int32_t[::1] lasts,
    const float[:, ::1] edges, const float[:, ::1] weights, float least,
):
    """Move the scores of some spans halfway to the network's, if they have one above `least`.

    `weights` is the last layer, with its bias for a last row, and padded to whole tiles.
    """
    cdef Py_ssize_t i, span, row = 0, width = edges.shape[1] // 2, columns = weights.shape[1]
    assert weights.shape[0] == width + 1 and scores.shape[0] == len(firsts) == len(lasts)
    assert columns % TILE_COLUMNS == 0 and scores.shape[1] <= columns
    cdef vector[float] joined = vector[float](TILE_ROWS * width)
    cdef vector[float] own = vector[float](TILE_ROWS * columns)
    cdef Py_ssize_t column
    cdef Tile tile
    with nogil:
        while row < scores.shape[0]:
            for i in range(<int>TILE_ROWS):
                span, tile.factors[i] = min(row + i, scores.shape[0] - 1), &joined[i * width]
                join(&joined[i * width], &edges[firsts[span], 0], &edges[lasts[span], width], width)
            column = 0
            while column < columns:
                for i in range(<int>TILE_ROWS):
                    tile.starts[i] = &weights[width, column]
                    tile.sums[i] = &own[i * columns + column]
                fill_tile(&tile, 1, &weights[0, column], columns, width)
                column += TILE_COLUMNS
            for i in range(min(<Py_ssize_t>TILE_ROWS, scores.shape[0] - row)):
                move_halfway(&scores[row + i, 0], &own[i * columns], scores.shape[1], least)
            row += TILE_ROWS


cdef vectorised move_halfway(
    float* scores, const float* others, Py_ssize_t size, float least
) noexcept nogil:
    cdef Py_ssize_t j
    cdef int above = 0
    for j in range(size):
        above += scores[j] > least
    for j in range(size if above else 0):
        scores[j] = (scores[j] + others[j]) / 2


def logistic(float[:, ::1] scores):
    """Turn log odds into probabilities, in place."""
    with nogil:
        squash(&scores[0, 0], scores.shape[0] * scores.shape[1])


cdef vectorised squash(float* scores, Py_ssize_t size) noexcept nogil:
    """With exp(x) as (1 + x / 256)^256, which stays close in ratio where `sigmoid` does not."""
    cdef Py_ssize_t j
    cdef float odds
    for j in range(size):
        odds = 1 + min(max(scores[j], <float>-20), <float>20) / 256
        for _ in range(8):
            odds *= odds
        scores[j] = odds / (1 + odds)


def adam(
    float[:, ::1] weights, const float[:, ::1] slopes, float[:, :, ::1] moments, float rate
):
    """One step of Adam (Kingma and Ba 2015). `moments` holds the means of slope and slope²."""
    with nogil:
        descend(
            &weights[0, 0], &slopes[0, 0], &moments[0, 0, 0], &moments[1, 0, 0], rate,
            weights.shape[0] * weights.shape[1],
        )


cdef vectorised descend(
    float* weights, const float* slopes, float* means, float* squares, float rate, Py_ssize_t size
) noexcept nogil:
    cdef Py_ssize_t j
    cdef float tiny = 1e-12  # keeps an idle weight's moments from becoming subnormal, and slow
    for j in range(size):
        means[j] += (slopes[j] + tiny - means[j]) * <float>0.1
        squares[j] += (slopes[j] * slopes[j] + tiny - squares[j]) * <float>0.02
        weights[j] -= rate * means[j] / sqrtf(squares[j])
