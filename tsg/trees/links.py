"""MWEs that a tree holds in several brackets, which share a `Tree.link`."""

from tsg.trees.sentence import Mention
from tsg.trees.tree import MWE_PREFIX, Tree


def linked_mentions(tree: Tree) -> list[Mention]:
    """A tree's MWEs from left to right. Linked brackets are one, with the label of the first."""
    spans = tree.spans(MWE_PREFIX)
    if not spans:
        return []
    found: list[tuple[str, list[int]]] = []
    linked: dict[int, list[int]] = {}
    for node, start, end in spans:
        if node.link in linked:
            linked[node.link] += range(start, end)
        else:
            tokens = list(range(start, end))
            found.append((node.label, tokens))
            if node.link:
                linked[node.link] = tokens
    mentions = [Mention(label, tuple(sorted(set(tokens)))) for label, tokens in found]
    return sorted(mentions, key=lambda mention: mention.tokens)
