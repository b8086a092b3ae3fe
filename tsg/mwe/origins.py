"""Where candidates come from."""

from enum import IntEnum
from typing import NamedTuple

Knower = str
"""What holds an expression: `training`, `dictionary`, the name of a word list, or `USER`."""
USER = "list"
"""The user's own list."""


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
