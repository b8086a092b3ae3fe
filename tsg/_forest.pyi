from tsg.arrays import Doubles, Floats, Ints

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
    def build(self, steps: Ints, potentials: Doubles, terminals: Ints) -> float: ...
    def log_total(self) -> float: ...
    def posteriors(self) -> tuple[Ints, Doubles]: ...
    def hypergraph(self) -> tuple[Ints, Ints, Doubles]: ...
