"""The facts about a language on which the meaning of a model's weights depends.

They are plain data, and each model stores its own copy. A later release can therefore improve a
language's tables without changing what an earlier model does.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar, get_args

Role = Literal[
    "finite verb",
    "other verb",
    "coordinator",
    "subordinator",
    "preposition",
    "noun",
    "name",
    "adjective",
    "adverb",
    "determiner",
    "clitic",
    "pronoun",
    "punctuation",
]
"""A word class that is the same in every language, whatever the treebank's tags are."""
ROLES: tuple[Role, ...] = get_args(Role)
VERBS = ("finite verb", "other verb")

Value = TypeVar("Value")


class Ending(NamedTuple):
    """Word endings that suggest a class, for a word that the treebank lacks."""

    name: str
    suffixes: tuple[str, ...]
    not_after: str = ""
    """Letters that must not come just before the suffix."""
    least_stem: int = 2
    """The fewest letters that must come before the suffix."""


Determiner = Literal["", "definite", "indefinite", "possessive", "other"]


@dataclass(frozen=True, kw_only=True)
class SlotWords:
    """The small words that may change, move or go missing when an expression is used.

    All are in their plain form: in lower case, with no elision or initial accent.
    """

    determiners: dict[str, Determiner] = field(default_factory=dict)
    linkers: tuple[str, ...] = ()
    """The prepositions that have no meaning of their own, and that join a noun to its head."""
    partitive: str = ""
    """The linker that can also be a determiner, or the start of one."""
    finals: tuple[str, ...] = ()
    """The words that introduce a free complement when they come last in a headword."""
    placeholders: tuple[str, ...] = ()
    """What stands for a free complement in a headword. One may have several tokens."""
    negator: str = ""
    """The clitic of negation."""
    negations: tuple[str, ...] = ()
    """The adverbs that go with it. The first adds no meaning of its own."""
    clitics: tuple[str, ...] = ()
    """The pronouns that can be a fixed part of a verb's group."""
    fixed_subjects: tuple[str, ...] = ()
    """Those of them that are impersonal subjects."""
    copula: str = ""
    """A headword that starts with this verb and a preposition is an expression without the verb."""
    fillers: tuple[str, ...] = ()
    """The sounds of hesitation."""
    numerals: tuple[str, ...] = ()
    """The words that hyphens join into a number, which is no expression."""

    @property
    def plain_negation(self) -> tuple[str, ...]:
        return self.negator, *self.negations[:1]


@dataclass(frozen=True, kw_only=True)
class Persons:
    """What tells whether a clitic is reflexive. A person is written as the dictionary writes it."""

    reflexive: str = ""
    """The lemma of every reflexive clitic."""
    of_clitics: dict[str, str] = field(default_factory=dict)
    """For the clitics, in lower case, that are reflexive only with a subject of their person."""
    object_lemmas: dict[str, str] = field(default_factory=dict)
    """By person, the lemma of such a clitic where it is not reflexive."""
    of_subjects: dict[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    """The tag of such a clitic where it is an object, and then where it is reflexive."""
    impersonal_verbs: tuple[str, ...] = ()
    """Verbs whose subject is not that of the infinitive after them."""


@dataclass(frozen=True, kw_only=True)
class Tables:
    """With every table left empty, these are the facts that hold of any language."""

    roles: dict[str, Role] = field(default_factory=dict)
    """The role of each tag that has one."""
    heads: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a phrase, the labels of the children that may head it, best first."""

    endings: tuple[Ending, ...] = ()
    """The first that fits a word names its class. With none, its last two letters do."""
    plural_endings: tuple[str, ...] = ()
    """The endings that suggest that a word is plural."""
    plural_letters: str = ""
    """The final letters that may be all that tells a plural from its singular."""
    accented_initials: dict[str, str] = field(default_factory=dict)
    """For a letter, the accented letters that its capital is often written for."""

    dictionary_categories: dict[str, str] = field(default_factory=dict)
    """The dictionary's category for each tag."""
    akin_categories: tuple[str, ...] = ()
    """Those that a tagger may confuse. A word that lacks one of them takes its lemma in another."""
    current_code: str = ""
    """The dictionary's code for words in everyday use."""
    plural_code: str = ""
    """How the dictionary's description of a plural ends."""

    full_forms: dict[str, str] = field(default_factory=dict)
    """The lemmas of elided and other function words, which override the dictionary's."""
    further_lemmas: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a function word, its lemma in some of the dictionary's categories."""
    contractions: dict[str, str] = field(default_factory=dict)
    """The preposition in each word that joins one to an article."""

    slot_words: SlotWords = field(default_factory=SlotWords)
    persons: Persons = field(default_factory=Persons)


def split_values(table: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Open a table whose keys and values are both space-separated lists."""
    return {key: tuple(values.split()) for keys, values in table.items() for key in keys.split()}


def by_tag(tags_by_value: Mapping[Value, str]) -> dict[str, Value]:
    """Turn a table of values and their space-separated tags the other way round."""
    return {tag: value for value, tags in tags_by_value.items() for tag in tags.split()}
