"""Candidates: the sets of tokens that some source of evidence thinks might be an MWE.

The classes `Candidate`, `Candidates` and `Batch` are compiled, from cext/mwe_candidates.pxi. They
are described in tsg/_mwe.pyi.
"""

from __future__ import annotations

from typing import NamedTuple

from tsg._mwe import Batch, Candidate, Candidates
from tsg.errors import require
from tsg.lang.universal import bracket_label, is_verbal, parseme_category
from tsg.mwe.origins import USER, Kind, Knower, Origin
from tsg.trees.tree import is_label

__all__ = [
    "USER",
    "Batch",
    "Candidate",
    "Candidates",
    "Kind",
    "Knower",
    "Labels",
    "Origin",
    "Tokens",
]

Tokens = tuple[int, ...]
"""Token indices, in ascending order."""


class Labels(NamedTuple):
    label: str
    """As a bracket has it."""
    category: str
    """As cupt has it."""

    @classmethod
    def named(cls, name: str) -> Labels:
        """A verbal category, such as `IRV`, says more than its label does, so it is kept."""
        label = bracket_label(name)
        says_more = is_verbal(name) and name.upper() != label
        return cls(label, (parseme_category(name) or label) if says_more else label)

    def check(self) -> None:
        require(is_label(self.label) and self.category.isprintable(), "an MWE's label is no text")
