import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles, Ints

def best_brackets(
    length: int,
    spans: Ints,
    gains: Doubles,
    flat: NDArray[np.uint8],
    may_dominate: NDArray[np.uint8],
) -> list[int]: ...
