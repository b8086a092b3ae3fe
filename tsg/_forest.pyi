from collections.abc import Callable

from tsg.arrays import Doubles, Floats, Ints
from tsg.decode.derivations import Hypergraph

class Chart:
    log_probability: float  # log P(sentence), which sums over all the derivations within the beam
    hypergraph: Hypergraph | None  # the derivations themselves, if they were asked for
    @property
    def spans(self) -> Ints: ...  # rows of (start, end, coarse symbol), children first
    @property
    def posteriors(self) -> Doubles: ...  # one for each of those rows

class Forest:
    def __init__(
        self,
        rule: Ints,
        left: Ints,
        right: Ints,
        weight: Floats,
        rules: Ints,
        absent: int,
        first_leaf: Ints,
        leaves: Ints,
        emission: Doubles,
    ) -> None: ...
    def charts(
        self,
        steps: Ints,
        potentials: Doubles,
        step_bounds: Ints,
        terminals: Ints,
        log_scales: Doubles,
        bounds: Ints,
        hypergraph_of: Callable[[float, Ints, Ints, Doubles], Hypergraph] | None = None,
    ) -> list[Chart | None]: ...
    def log_total(self, steps: Ints, terminals: Ints) -> float: ...
