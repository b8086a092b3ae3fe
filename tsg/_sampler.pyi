import numpy as np
from numpy.typing import NDArray

from tsg.arrays import Doubles, Flags, Hashes, Ints

class Sampler:
    def __init__(
        self,
        parent: Ints,
        symbol: Ints,
        rule: Ints,
        log_rule: Doubles,
        site_class: Ints,
        sites: Ints,
        cuts: NDArray[np.uint8],
        symbol_count: int,
    ) -> None: ...
    def set_hyperparameters(self, concentration: Doubles, stop: Doubles) -> None: ...
    def sweep(self, seed: int, temperature: float = 1) -> None: ...
    def seat(self, seed: int) -> tuple[float, int, NDArray[np.int64]]: ...
    def state(self) -> tuple[Flags, Hashes]: ...
    def kept_counts(self) -> tuple[dict[int, int], list[int]]: ...
