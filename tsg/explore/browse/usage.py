"""The record of where a fragment fits in a treebank."""

from typing import NamedTuple

Span = tuple[int, int]


class Occurrence(NamedTuple):
    sentence: int
    """The tree's number in the treebank, from 1."""
    tokens: tuple[str, ...]
    span: Span
    slots: tuple[Span, ...]


class Slot(NamedTuple):
    label: str
    fillers: list[tuple[str, int]]
    """In lower case, with their counts, commonest first."""


class Usage(NamedTuple):
    matches: int
    slots: tuple[Slot, ...]
    examples: tuple[Occurrence, ...]
    """The shortest sentence for each of the commonest fillers."""
