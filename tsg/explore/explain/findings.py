"""The records that an explanation is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from tsg.trees.sentence import Expression, ParsedSentence
from tsg.trees.tree import Tree


class UsedFragment(NamedTuple):
    tree: Tree
    start: int
    end: int
    """The span of the sentence that it derives."""
    uses: float
    """In the treebank, as a mean over the samples."""


class Derived(NamedTuple):
    """A tree that the grammar can derive, by way of its best derivation."""

    tree: Tree
    log_probability: float
    fragments: list[UsedFragment]
    """In the order of a leftmost derivation."""


class PieceParse(NamedTuple):
    """The sentence, or one of the pieces in which it was parsed."""

    tree: Tree
    """As the parser gave it. The grammar need not be able to derive it."""
    derivation: Derived
    """The nearest to `tree`."""
    others: list[Derived]


class Testimony(NamedTuple):
    """What one source of evidence adds to an expression's log odds."""

    source: str
    summary: str
    facts: dict[str, float]
    """Strongest first."""

    @property
    def total(self) -> float:
        return sum(self.facts.values())


class Verdict(NamedTuple):
    expression: Expression
    found: bool
    evidence: list[Testimony]
    """Most favourable first. Empty if the model has its grammar alone."""


@dataclass(frozen=True)
class Findings:
    sentence: ParsedSentence
    pieces: list[PieceParse]
    verdicts: list[Verdict]
    """The expressions found, and then those nearly found."""
