"""From a tree's phrases to dependencies between its words, by head rules."""

from collections.abc import Iterable, Mapping, Sequence

Bracket = tuple[int, int, str]
"""A phrase as (start, end, label)."""


def dependencies(
    head_rules: Mapping[str, Sequence[str]], tags: Sequence[str], brackets: Iterable[Bracket]
) -> tuple[list[int], list[str]]:
    """Each token's head (or -1), and the label of the largest phrase that it heads (or its tag).

    `brackets` come children first. A phrase is headed by its child whose label comes first in its
    rule, or else by its first child.

    >>> dependencies({"NP": ["N"], "S": ["V"]}, ["D", "N", "V"], [(0, 2, "NP"), (0, 3, "S")])
    ([1, 2, -1], ['D', 'NP', 'S'])
    """
    heads, relations = [-1] * len(tags), list(tags)
    # For the largest constituent so far that starts at each token: its head, and its end.
    tops, ends = list(range(len(tags))), list(range(1, len(tags) + 1))
    for start, end, label in brackets:
        children, position = [], start
        while position < end:
            children.append(tops[position])
            position = ends[position]
        head = children[0]
        if len(children) > 1:
            labels = [relations[child] for child in children]
            for wanted in head_rules.get(label, ()):
                if wanted in labels:
                    head = children[labels.index(wanted)]
                    break
            for child in children:
                heads[child] = head
        tops[start], ends[start], heads[head], relations[head] = head, end, -1, label
    return heads, relations
