from tsg.arrays import Doubles, Ints
from tsg.scorers.span_scores import SpanScores

class Pruner:
    def __init__(self, first_rule: Ints, children: Ints, probability: Doubles) -> None: ...
    def prune(
        self,
        tag_weights: Doubles,
        bounds: Ints,
        span_scores: SpanScores | None,
        floor: float,
        strength: float,
        threshold: float,
    ) -> tuple[Ints, Doubles, Ints]: ...
