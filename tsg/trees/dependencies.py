"""From dependencies between words to phrases. `heads.py` goes the other way.

A word and its dependents make one flat phrase. An MWE that fits a bracket counts as one word. A
dependent that other words separate from its head (a *non-projective* arc) is lifted to the lowest
phrase above that it touches.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tsg.trees.graft import graft
from tsg.trees.sentence import Mention
from tsg.trees.tree import ROOT, Tree

PhraseNamer = Callable[[int, Sequence[int]], str | None]
"""From a word and its dependents to the label of their phrase; None for a word that stays bare."""


class _Built(NamedTuple):
    """A finished subtree, its span, and its highest word."""

    start: int
    end: int
    head: int
    tree: Tree


def depths(heads: Sequence[int]) -> list[int] | None:
    """The number of arcs above each word, or None if the heads make no tree. A root's head is -1.

    >>> depths([1, -1, 1]), depths([1, 0, -1])
    ([1, 0, 1], None)
    """
    dependents: dict[int, list[int]] = {}
    for word, head in enumerate(heads):
        dependents.setdefault(head, []).append(word)
    found, reached = {-1: -1}, [-1]
    for head in reached:
        for word in dependents.get(head, ()):
            found[word] = found[head] + 1
            reached.append(word)
    return [found[word] for word in range(len(heads))] if len(found) > len(heads) else None


def phrase_tree(
    leaves: Sequence[Tree], heads: Sequence[int], mentions: Iterable[Mention], name: PhraseNamer
) -> Tree:
    """The tree of some tagged words. `heads` must make a tree, though it may have several roots.

    >>> words = [Tree("W", word=word) for word in ("a", "b", "c")]
    >>> print(phrase_tree(words, [1, -1, 1], [], lambda word, below: "P" if below else None))
    (ROOT (P (W a) (W b) (W c)))
    """
    depth = depths(heads)
    assert depth is not None
    units, unit_of = _units(leaves, mentions, depth)
    waiting: dict[int, list[_Built]] = {}
    for unit in sorted(units, key=lambda unit: -depth[unit.head]):
        sisters = sorted([unit, *waiting.pop(unit.head, ())])
        first = last = sisters.index(unit)
        while first and sisters[first - 1].end == sisters[first].start:
            first -= 1
        while last + 1 < len(sisters) and sisters[last].end == sisters[last + 1].start:
            last += 1
        held = sisters[first : last + 1]
        label = name(unit.head, [sister.head for sister in held if sister is not unit])
        if label is not None:
            phrase = Tree(label, tuple([sister.tree for sister in held]))
            sisters[first : last + 1] = [_Built(held[0].start, held[-1].end, unit.head, phrase)]
        head = heads[unit.head]
        waiting.setdefault(unit_of[head] if head >= 0 else -1, []).extend(sisters)
    return Tree(ROOT, tuple([sister.tree for sister in sorted(waiting[-1])]))


def _units(
    leaves: Sequence[Tree], mentions: Iterable[Mention], depth: Sequence[int]
) -> tuple[list[_Built], list[int]]:
    """The MWE brackets and the words outside them, and for each word the head of its unit."""
    flat, _ = graft(Tree(ROOT, tuple(leaves)), mentions)
    units: list[_Built] = []
    unit_of: list[int] = []
    for child in flat.children:
        words = range(len(unit_of), len(unit_of) + max(len(child.children), 1))
        units.append(_Built(words.start, words.stop, min(words, key=depth.__getitem__), child))
        unit_of += [units[-1].head] * len(words)
    return units, unit_of
