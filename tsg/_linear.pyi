from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Floats, Hashes, Ints

class Anchor(IntEnum):
    FIRST = 0
    LAST = 1
    WIDTH = 2
    SEQUENCE = 3
    UNION = 4
    PARITY = 5

def cell_of(starts: Ints, ends: Ints) -> NDArray[np.intp]: ...

class Scorer:
    over_spans: bool
    weights: Floats | NDArray[np.int8]
    def __init__(
        self,
        templates: Sequence[Sequence[tuple[int, int, int]]],
        features: Hashes,
        weights: Floats | NDArray[np.int8],
        unit: float,
    ) -> None: ...
    def drop(self, share: float, seed: int) -> None: ...
    def features(self, sentence: Hashes, cells: NDArray[np.intp]) -> Hashes: ...
    def score(self, sentence: Hashes) -> Floats: ...
    def score_spans(
        self, tokens: Hashes, bounds: Sequence[int], floor: float, skips_hopeless: bool = False
    ) -> tuple[Ints, Ints, Floats]: ...
    def score_tokens(self, tokens: Hashes, bounds: Sequence[int]) -> Floats: ...
    def learn(self, sentence: Hashes, gradient: Floats, squares: Floats, rate: float) -> None: ...
