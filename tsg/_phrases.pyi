from collections.abc import Iterable, Mapping, Sequence

from tsg.trees.heads import Bracket
from tsg.trees.symbols import TreeNode
from tsg.trees.tree import Tree

def restored(
    tree_type: type[Tree], leaves: Iterable[Tree], brackets: Iterable[TreeNode]
) -> Tree: ...
def heads_and_relations(
    head_rules: Mapping[str, Sequence[str]], tags: Sequence[str], brackets: Iterable[Bracket]
) -> tuple[list[int], list[str]]: ...
