"""The symbols of transformed trees, and the way back to the treebank's own labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tsg._phrases import restored
from tsg.trees.tree import Tree

Kind = Literal["tag", "partial", "phrase", "root"]
KINDS: tuple[Kind, ...] = ("tag", "partial", "phrase", "root")


class Symbol(NamedTuple):
    """A node's label after the transforms. A *partial* symbol is the rest of a binarised phrase."""

    kind: Kind
    labels: tuple[str, ...]
    """The treebank's labels, top first: several where a unary chain was collapsed."""
    marks: tuple[str, ...] = ()
    memory: tuple[str, ...] = ()
    """For a partial symbol, the siblings last generated."""

    def __str__(self) -> str:
        marks = "".join(f"^{mark}" for mark in self.marks)
        memory = "".join(f"|{sibling}" for sibling in self.memory)
        return f"{'@' * (self.kind == 'partial')}{'>'.join(self.labels)}{marks}{memory}"

    @property
    def coarse(self) -> Symbol:
        """The symbol without its splits."""
        return Symbol(self.kind, self.labels)


TreeNode = tuple[int, int, Symbol]
"""A node of a sentence's tree, as (start, end, symbol)."""


def restore(leaves: Sequence[Tree], brackets: Iterable[TreeNode]) -> Tree:
    """The tree in the treebank's labels, from its leaves and its brackets, children first."""
    return restored(Tree, leaves, brackets)
