"""Ranking fragments as *idioms*: pieces of tree that recur in many places, and say much."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tsg.arrays import Flags, Hashes
from tsg.induce.labelled import LabelledTrees
from tsg.trees.tree import Tree

Sample = tuple[Flags, Hashes]
"""By node: whether it is cut, and the hash of what hangs from it."""


@dataclass(frozen=True)
class Idiom:
    """A fragment and its figures, which are means over the samples.

    Knowing a fragment saves spelling out its rules again, in each tree after the first to use it:

        saving = (trees − 1) · −log₂ Π pMLE(rule)

    The product leaves out the rule at the top, since choosing the fragment costs about as much. So
    a lone rule saves nothing, however common, and nor does a fragment of one tree, however large.
    """

    tree: Tree
    """A frontier node has neither children nor a word. A childless node has the word ''."""
    size: int
    """Its number of rules."""
    uses: float
    trees: float
    """The number of trees that use it."""
    saving: float
    """In bits."""

    def __str__(self) -> str:
        """The fragment in brackets, with `↓` after each frontier node."""
        written: list[str] = []
        for node in reversed(list(self.tree.nodes())):
            below = [written.pop() for _ in node.children] + list(filter(None, [node.word]))
            is_open = not node.children and node.word is None
            written.append(f"{node.label}↓" if is_open else f"({' '.join([node.label, *below])})")
        return written.pop()


def rank_idioms(trees: LabelledTrees, samples: Sequence[Sample]) -> list[Idiom]:
    """The fragments of some samples, by their saving and then by their uses."""
    tree_number = np.cumsum(trees.parent < 0)
    uses: Counter[int] = Counter()
    users: Counter[int] = Counter()
    samples_using: Counter[int] = Counter()
    examples: dict[int, tuple[int, Flags]] = {}
    for cuts, hashes in samples:
        roots = np.flatnonzero(cuts)
        fragments = hashes[roots].tolist()
        uses.update(fragments)
        users.update(e for e, _ in set(zip(fragments, tree_number[roots].tolist(), strict=True)))
        samples_using.update(set(fragments))
        examples |= {e: (root, cuts) for e, root in zip(fragments, roots.tolist(), strict=True)}

    idioms, count = [], len(samples)
    for e, (root, cuts) in examples.items():
        inner = [node for node in trees.members(root, cuts) if not cuts[node]]
        bits = abs(float(trees.log_rule[inner].sum())) / math.log(2)
        saving = (users[e] - samples_using[e]) / count * bits
        fragment = trees.fragment(root, cuts)
        idioms.append(Idiom(fragment, 1 + len(inner), uses[e] / count, users[e] / count, saving))
    return sorted(idioms, key=lambda idiom: (-idiom.saving, -idiom.uses))
