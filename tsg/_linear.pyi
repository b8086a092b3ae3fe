from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Floats, Hashes

class Anchor(IntEnum):
    FIRST = 0
    LAST = 1
    WIDTH = 2
    SEQUENCE = 3
    UNION = 4
    PARITY = 5

class Scorer:
    weights: Floats | NDArray[np.int8]
    def __init__(
        self,
        templates: Sequence[Sequence[tuple[int, int, int]]],
        keys: Hashes,
        weights: Floats | NDArray[np.int8],
        unit: float,
    ) -> None: ...
    def features(self, sentence: Hashes, wanted: NDArray[np.uint8]) -> Hashes: ...
    def score(self, sentence: Hashes) -> Floats: ...
    def learn(self, sentence: Hashes, gradient: Floats, squares: Floats, rate: float) -> None: ...
