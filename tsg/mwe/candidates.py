"""Candidate expressions, and what a source of evidence about them must do."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from tsg.mwe.view import Tokens, View
from tsg.trees.sentence import has_gap


class Labels(NamedTuple):
    label: str
    """As a bracket has it."""
    category: str
    """As cupt has it."""


class Example(NamedTuple):
    """A training sentence, with its gold tree and MWEs."""

    view: View
    mentions: dict[Tokens, Labels]


@dataclass(slots=True)
class Candidate:
    tokens: Tokens
    kind: str
    """What first proposed it. The same evidence can weigh differently for each kind."""
    labels: Labels | None = None
    entry: tuple[str, ...] | None = None
    """The key of the known expression that it matches."""
    features: list[str] = field(default_factory=list)
    """Facts that hold of it. Each starts with the name of its source and a colon."""
    measures: dict[str, float] = field(default_factory=dict)
    """Likewise, for quantities."""
    probability: float = 0.0

    @property
    def has_gap(self) -> bool:
        return has_gap(self.tokens)

    @property
    def fits_a_bracket(self) -> bool:
        return len(self.tokens) > 1 and not self.has_gap

    def place(self) -> tuple[int, int, Tokens]:
        """A key that sorts from left to right, and the outer before the inner."""
        return self.tokens[0], -len(self.tokens), self.tokens


class Candidates(dict[Tokens, Candidate]):
    def propose(self, tokens: Tokens, kind: str) -> Candidate:
        """The candidate over these tokens, which is new unless another source proposed it."""
        if tokens not in self:
            self[tokens] = Candidate(tokens, f"{kind} with a gap" if has_gap(tokens) else kind)
        return self[tokens]


class Source(Protocol):
    def propose(self, view: View, candidates: Candidates) -> None:
        """Add candidates, with what is known of them."""

    def describe(self, view: View, candidate: Candidate) -> None:
        """Add evidence about any source's candidate."""


_EDGES = (0, 1, 2, 4, 9, 30, 100)
_RANGES = ("0", "1", "2", "3-4", "5-9", "10-30", "31-100", "over 100")


def roughly(count: int) -> str:
    return _RANGES[bisect_left(_EDGES, count)]
