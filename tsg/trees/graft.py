"""Laying flat MWE brackets over a tree."""

from collections.abc import Container, Iterable, Sequence
from enum import StrEnum

from tsg._walks import with_leaves
from tsg.trees.sentence import Mention, bracketed_mentions, has_gap
from tsg.trees.tree import Tree


class Obstacle(StrEnum):
    """Why an expression gets no bracket."""

    GAP = "has a gap"
    ONE_WORD = "is one word of the tree"
    OVERLAP = "overlaps another bracket"
    PRESENT = "has a bracket already"
    INSIDE_WORD = "starts or ends inside a word of the tree"
    NAME = "is a named entity"
    ABSENT = "is not in the treebank"


def graft(
    tree: Tree, mentions: Iterable[Mention], redundant: Container[tuple[str, str]] = ()
) -> tuple[Tree, list[tuple[Mention, Obstacle]]]:
    """The tree with a bracket for each mention that can have one, and the other mentions.

    Brackets already in the tree stay; then the longest mention wins, then the leftmost. A bracket
    takes its first word's place, and a phrase that starts on a later word of it dissolves into
    its parent. So does a phrase left with one child, if their two labels are in `redundant`.
    """
    ranked = sorted(mentions, key=lambda mention: (-len(mention.tokens), mention.tokens))
    if not ranked:
        return tree, []
    spans = {mention.tokens for mention in bracketed_mentions(tree)}
    taken = {token for tokens in spans for token in tokens}
    chosen, skipped = [], []
    for mention in ranked:
        tokens = mention.tokens
        if len(tokens) < 2:
            skipped.append((mention, Obstacle.ONE_WORD))
        elif has_gap(tokens):
            skipped.append((mention, Obstacle.GAP))
        elif not taken.isdisjoint(tokens):
            skipped.append((mention, Obstacle.PRESENT if tokens in spans else Obstacle.OVERLAP))
        else:
            chosen.append(mention)
            spans.add(tokens)
            taken.update(tokens)
    if not (chosen or redundant):
        return tree, skipped
    leaves = tree.leaves()
    replacements: list[Sequence[Tree]] = list(zip(leaves))
    for label, tokens in chosen:
        start, end = tokens[0], tokens[-1] + 1
        replacements[start] = [Tree(label, tuple(leaves[start:end]))]
        replacements[start + 1 : end] = [()] * (len(tokens) - 1)
    later_words = {token for mention in chosen for token in mention.tokens[1:]}
    return replace_leaves(tree, replacements, later_words, redundant), skipped


def replace_leaves(
    tree: Tree,
    replacements: Sequence[Sequence[Tree]],
    dissolving: Container[int] = (),
    redundant: Container[tuple[str, str]] = (),
) -> Tree:
    """The tree with any number of siblings in each leaf's place, less the phrases left empty.

    A phrase gives way to its children if it starts on a leaf in `dissolving`, or is `redundant`.
    """
    return Tree(tree.label, with_leaves(tree, replacements, dissolving, redundant))
