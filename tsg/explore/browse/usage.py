"""The record of where a fragment fits in a treebank."""

from collections.abc import Sequence
from typing import NamedTuple

from tsg.lang.spacing import joined

Span = tuple[int, int]


class Occurrence(NamedTuple):
    sentence: int
    """The tree's number in the treebank, from 1."""
    tokens: tuple[str, ...]
    span: Span
    slots: tuple[Span, ...]
    spaces: Sequence[str]
    """What comes before each token."""

    def text(self, start: int, end: int) -> str:
        return joined(self.tokens[start:end], self.spaces[start:end])


class Slot(NamedTuple):
    label: str
    fillers: list[tuple[str, int]]
    """By lemma and in lower case, with their counts, commonest first."""


class Usage(NamedTuple):
    matches: int
    slots: tuple[Slot, ...]
    examples: tuple[Occurrence, ...]
    """The shortest sentence for each of the commonest fillers."""
