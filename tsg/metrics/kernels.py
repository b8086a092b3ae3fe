"""The array loop of scoring, which runs the same with or without Numba."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int32]
Kernel = TypeVar("Kernel", bound=Callable[..., object])

# Python takes this many steps of a loop in about the time that Numba takes to start.
COMPILE_ABOVE_STEPS = 1_000_000


def fastest(kernel: Kernel, steps: int) -> Kernel:
    """The kernel, compiled if the work repays it."""
    return kernel if steps <= COMPILE_ABOVE_STEPS else cast(Kernel, _compiled(kernel))


@cache
def _compiled(kernel: Callable[..., object]) -> object:
    import numba

    return numba.njit(cache=True)(kernel)


def path_distances(
    parents: Integers, labels: Integers, depths: Integers, firsts: Integers, seconds: Integers
) -> Integers:
    """Levenshtein distances between the paths from pairs of a trie's nodes up to its root."""
    distances = np.zeros(len(firsts), np.int32)
    row = np.zeros(depths.max() + 1, np.int32)
    for pair in range(len(firsts)):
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
        distances[pair] = row[width]
    return distances
