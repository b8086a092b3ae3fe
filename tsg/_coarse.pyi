from tsg.arrays import Doubles, Floats, Ints

class Pruner:
    def __init__(self, first_rule: Ints, children: Ints, probability: Doubles) -> None: ...
    def prune(
        self,
        tag_weights: Doubles,
        span_scores: Floats | None,
        floor: float,
        strength: float,
        threshold: float,
    ) -> tuple[Ints, Doubles]: ...
