"""What the engine may ask of a language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tsg.lang.contractions import Contractions
from tsg.lang.tokenise import Rules
from tsg.trees.sentence import Mention, bracketed_mentions
from tsg.trees.transforms import Split
from tsg.trees.tree import Tree


class Entry(NamedTuple):
    """One reading of a word or an expression in a dictionary."""

    form: str
    lemma: str
    category: str
    codes: tuple[str, ...]
    """The dictionary's further classes, such as structure, meaning and currency."""
    agreement: str


class DictionaryReader(Protocol):
    def __call__(self, *, compounds: bool) -> Iterator[Entry]: ...


class Member(NamedTuple):
    """A word of an expression."""

    word: str
    lemma: str
    role: str


def _join_lemmas(members: Sequence[Member], label: str) -> str:
    return " ".join([member.lemma for member in members])


@dataclass(frozen=True, kw_only=True)
class Language:
    name: Literal["french", "neutral"]
    title: str
    token_rules: Rules
    splits: Mapping[str, Split]
    ending: Callable[[str], str]
    """The class of a lower-case word's ending, for its signature."""
    roles: Mapping[str, str]
    """The role of each tag that has one: see `ROLES`."""
    heads: Mapping[str, tuple[str, ...]]
    """For a phrase, the labels of the children that may head it, best first."""
    mentions: Callable[[Tree], list[Mention]] = bracketed_mentions
    cite: Callable[[Sequence[Member], str], str] = _join_lemmas
    """The form under which a dictionary would list an expression of some label."""
    dictionary: DictionaryReader | None = None
    dictionary_categories: Mapping[str, str] = field(default_factory=dict)
    """The dictionary's category for each tag."""
    current_code: str = ""
    plural_code: str = ""
    """The dictionary's code for words in everyday use, and how a plural's agreement ends."""
    full_forms: Mapping[str, str] = field(default_factory=dict)
    """The lemmas of elided and other function words, which override the dictionary's."""
    further_lemmas: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a function word, its lemma in some of the dictionary's categories."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    """The preposition in each word that joins one to an article."""
    contracted_words: Contractions = field(default_factory=Contractions)
    """The tokens that UD writes as two words."""


ROLES = (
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
)
"""The word classes that features may use in any language."""
VERBS = ROLES[:2]


def split_values(table: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Open a table whose keys and values are both space-separated lists."""
    return {key: tuple(values.split()) for keys, values in table.items() for key in keys.split()}


def by_tag(tags_by_value: Mapping[str, str]) -> dict[str, str]:
    """Turn a table of values and their space-separated tags the other way round."""
    return {tag: value for value, tags in tags_by_value.items() for tag in tags.split()}
