import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles, Ints

def best_trees(
    edges: Ints,
    log_weights: Doubles,
    tree_nodes: NDArray[np.int64],
    used: NDArray[np.int64],
    count: int,
) -> list[tuple[float, list[int]]]: ...
