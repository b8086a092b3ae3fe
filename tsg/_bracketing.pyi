from tsg.arrays import Doubles, Flags, Ints
from tsg.trees.symbols import Symbol, TreeNode

class Bracketer:
    def __init__(
        self, symbols: tuple[Symbol, ...], is_phrase: Flags, flat: Flags, may_dominate: Flags
    ) -> None: ...
    def best(
        self, spans: Ints, posteriors: Doubles, threshold: float, given: list[TreeNode] | None
    ) -> list[TreeNode]: ...

def rows_over(
    spans: Ints, posteriors: Doubles, start: int, end: int
) -> list[tuple[float, int]]: ...
