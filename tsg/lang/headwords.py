"""The common form into which every list of expressions is read."""

from enum import IntEnum, unique
from typing import Literal, NamedTuple

Category = Literal[
    "noun",
    "name",
    "adjective",
    "adverb",
    "preposition",
    "conjunction",
    "determiner",
    "pronoun",
    "verb",
    "light verb",
    "sentence",
    "unknown",
]
"""A verb is a verbal idiom or a pronominal verb. A light verb is a predicative noun with its
support verb. A sentence is a proverb, a formula, an interjection or an idiom with a fixed subject.
"""


@unique
class Trait(IntEnum):
    """What kind of entry a list makes of a headword. Lists and models store these numbers."""

    NONE = 0

    # What a dictionary's entry is like.
    PRONOMINAL = 1
    ONE_SENSE = 2
    SEVERAL_SENSES = 3
    VARIANT = 4
    SYNONYM = 5
    SPECIES = 6
    TECHNICAL = 7

    # How current a compound is. An *epithet* is a noun with an adjective.
    EVERYDAY_COMPOUND = 10
    RARER_COMPOUND = 11
    SPECIALISED_COMPOUND = 12
    EVERYDAY_EPITHET = 13
    RARER_EPITHET = 14
    SPECIALISED_EPITHET = 15
    PREDICATE = 16

    # What is fixed in a verbal expression.
    FIXED_SUBJECT = 20
    FIXED_OBJECT = 21
    FIXED_COMPLEMENT = 22
    WITH_HAVE = 23
    WITH_BE = 24
    BASIC_SUPPORT_VERB = 25
    OTHER_SUPPORT_VERB = 26


@unique
class Grade(IntEnum):
    """A judgement of how often a headword's words, where they stand together, are an MWE."""

    NONE = 0
    NEARLY_ALWAYS = 1
    SOMETIMES = 2
    HARDLY_EVER = 3


class Headword(NamedTuple):
    """An expression that a list holds."""

    text: str
    """The expression as a dictionary would print it, with ASCII apostrophes."""
    category: Category
    trait: Trait = Trait.NONE
    grade: Grade = Grade.NONE
