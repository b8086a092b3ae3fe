"""From a tree's phrases to dependencies between its words, by head rules."""

from collections.abc import Iterable, Mapping, Sequence

from tsg._phrases import heads_and_relations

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
    return heads_and_relations(head_rules, tags, brackets)
