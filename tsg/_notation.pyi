from tsg.trees.tree import Tree

class TreeBuilder:
    open: list[tuple[str, list[Tree], list[str]]]
    start: int
    def __init__(self, source: str, max_depth: int) -> None: ...
    def read(self, line: str, number: int) -> list[tuple[int, Tree]]: ...
