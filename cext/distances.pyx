"""The edit distances of the leaf-ancestor measure. tsg/metrics/leaf_ancestor.py drives this."""

from libc.stdint cimport int32_t

import numpy as np


def path_distances(
    const int32_t[::1] parents,
    const int32_t[::1] labels,
    const int32_t[::1] depths,
    const int32_t[::1] firsts,
    const int32_t[::1] seconds,
):
    """Levenshtein distances between the paths from pairs of a trie's nodes up to its root."""
    distances = np.zeros(firsts.shape[0], np.int32)
    cdef int32_t[::1] distance = distances
    cdef int32_t[::1] row = np.zeros(np.max(depths) + 1, np.int32)
    cdef int32_t first, second, width, line, column, diagonal, replaced
    cdef Py_ssize_t pair
    for pair in range(firsts.shape[0]):
        first, width = firsts[pair], depths[seconds[pair]]
        for column in range(width + 1):
            row[column] = column
        for line in range(1, depths[first] + 1):
            diagonal, row[0], second = row[0], line, seconds[pair]
            for column in range(1, width + 1):
                replaced = diagonal + (labels[first] != labels[second])
                diagonal = row[column]
                row[column] = min(replaced, diagonal + 1, row[column - 1] + 1)
                second = parents[second]
            first = parents[first]
        distance[pair] = row[width]
    return distances
