from tsg._forest import Chart
from tsg.arrays import Flags
from tsg.trees.heads import Bracket
from tsg.trees.symbols import Symbol, TreeNode

class Bracketer:
    symbols: tuple[Symbol, ...]
    def __init__(
        self, symbols: tuple[Symbol, ...], is_phrase: Flags, flat: Flags, may_dominate: Flags
    ) -> None: ...
    def best(
        self, chart: Chart, threshold: float, given: list[Bracket] | None
    ) -> list[TreeNode]: ...
