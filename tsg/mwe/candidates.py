"""Candidates: the sets of tokens that some source of evidence thinks might be an MWE."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from msgspec import Struct, field

from tsg.errors import require
from tsg.lang.headwords import Grade
from tsg.lang.universal import bracket_label, is_verbal, parseme_category
from tsg.mwe.facts import Edge, Fact
from tsg.trees.sentence import has_gap
from tsg.trees.tree import is_label

Tokens = tuple[int, ...]
"""Token indices, in ascending order."""
Knower = str
"""What holds an expression: `training`, `dictionary`, the name of a word list, or `USER`."""
USER = "list"
"""The user's own list."""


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


class Origin(IntEnum):
    """What first proposed a candidate. Models store these numbers."""

    KNOWN = 1
    COMPOUND = 2
    HYPHENATED = 3
    COMPOUND_IN_ANOTHER_NUMBER = 4
    CHART = 5
    NGRAM = 6
    VERB_AND_NOUN = 7
    VERB_AND_CLITIC = 8
    LISTED_PHRASE = 9
    LISTED_VERB = 10
    LISTED_PRONOMINAL = 11
    KNOWN_IN_ANY_ORDER = 20
    GROUP = 21
    MARKED = 30
    LISTED_WORDS = 22


class Kind(NamedTuple):
    """The same evidence can weigh differently for each kind of candidate."""

    origin: Origin
    has_gap: bool


_kind = cache(Kind)


class Candidate(Struct):
    tokens: Tokens
    kind: Kind
    labels: Labels | None = None
    entry: tuple[str, ...] | None = None
    """The lemmas of the known expression that it matches."""
    core: Tokens = ()
    """What `Analysis.core` makes of its tokens."""
    citation: str = ""
    """How a list prints the entry that it matches."""
    listed_as: str = ""
    """That entry's category."""
    grade: Grade = Grade.NONE
    knowers: tuple[Knower, ...] = ()
    is_users_entry: bool = False
    """Whether it fits the pattern of an entry in the user's list."""
    attested: tuple[int, int] = (0, 0)
    """How often a match like this one was an MWE in the training data, and how often not."""
    facts: list[Fact] = field(default_factory=list)
    """What holds of it."""
    measures: dict[Fact, float] = field(default_factory=dict)
    """Facts that hold to some degree, which multiplies their weight."""
    probability: float = 0.0

    @property
    def fits_a_bracket(self) -> bool:
        return len(self.tokens) > 1 and not self.kind.has_gap

    def edges(self) -> tuple[tuple[Edge, int], tuple[Edge, int]]:
        return (Edge.FIRST, self.tokens[0]), (Edge.LAST, self.tokens[-1])

    def place(self) -> tuple[int, int, Tokens]:
        """What sorts candidates from left to right, and the outer before the inner."""
        return self.tokens[0], -len(self.tokens), self.tokens


class Candidates(dict[Tokens, Candidate]):
    """The candidates of one sentence. `core` is its `Analysis.core`."""

    def __init__(self, core: Callable[[Tokens], Tokens]) -> None:
        self._core = core
        self._by_core: dict[Tokens, list[Candidate]] = {}

    def propose(self, tokens: Tokens, origin: Origin) -> Candidate:
        """The candidate over these tokens, which is new unless another source proposed it."""
        candidate = self.get(tokens)
        if candidate is None:
            kind, core = _kind(origin, has_gap(tokens)), self._core(tokens)
            self[tokens] = candidate = Candidate(tokens, kind, core=core)
            self._by_core.setdefault(core, []).append(candidate)
        return candidate

    def with_core(self, core: Tokens) -> list[Candidate]:
        """The candidates that are the same expression, but for the words of doubtful membership."""
        return self._by_core.get(core, [])
