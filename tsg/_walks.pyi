from collections.abc import Callable, Container, Sequence

from tsg.trees.tree import Tree

class Node:
    def __init__(
        self, label: str, children: tuple[Tree, ...] = (), word: str | None = None, link: int = 0
    ) -> None: ...

def leaves(tree: Tree) -> list[Tree]: ...
def words(tree: Tree) -> list[str]: ...
def tags(tree: Tree) -> list[str]: ...
def spans(tree: Tree, prefix: str) -> list[tuple[Tree, int, int]]: ...
def written(tree: Tree, escape: Callable[[str], str], link_mark: str) -> str: ...
def relabelled(
    nodes: Sequence[Tree],
    phrase_label: Callable[[str], str],
    leaf_tag: Callable[[str], str | None],
    is_word: Callable[[str, str | None], object],
    levels: int,
) -> tuple[Tree, ...]: ...
def with_leaves(
    tree: Tree,
    replacements: Sequence[Sequence[Tree]],
    dissolving: Container[int],
    redundant: Container[tuple[str, str]],
) -> tuple[Tree, ...]: ...
def lineages(
    brackets: list[tuple[str, int, int]], length: int, trie: dict[tuple[int, str], int]
) -> list[int]: ...
