"""What the engine may ask of a language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tsg.lang.contractions import Contractions
from tsg.lang.tables import Tables
from tsg.lang.tokenise import Rules
from tsg.lang.universal import tags_like
from tsg.trees.links import linked_mentions
from tsg.trees.sentence import Mention
from tsg.trees.transforms import Split
from tsg.trees.tree import Tree

LanguageName = Literal["french", "english", "neutral", "universal"]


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
    agreement: str = ""
    """For a noun whose determiner is free, and so no member: the dictionary's gender and number."""


def _join_lemmas(members: Sequence[Member], label: str) -> str:
    return " ".join([member.lemma for member in members])


Agreements = Callable[[str], set[str]]
"""From a word to the dictionary's codes for its gender and number."""


def _unchanged(members: Sequence[Member], agreements: Agreements) -> list[Member]:
    return list(members)


@dataclass(frozen=True, kw_only=True)
class Language:
    """A language's tables, and the rules that are code: for reading text and writing results."""

    name: LanguageName
    title: str
    tables: Tables
    token_rules: Rules
    splits: Mapping[str, Split]
    mentions: Callable[[Tree], list[Mention]] = linked_mentions
    """The MWEs that a tree holds."""
    cite: Callable[[Sequence[Member], str], str] = _join_lemmas
    """The form under which a dictionary would list an expression of some label."""
    dictionary: DictionaryReader | None = None
    word_lists: tuple[str, ...] = ()
    """The names of its lists of expressions in `grammars/lists`."""
    vectors: str = ""
    """The name of its word vectors in `grammars/vectors`, if it has any."""
    allowed_tags: Callable[[str, str, str, str], tuple[str, ...]] = tags_like
    """The treebank's tags that agree with a lower-case word's UPOS, features and relation."""
    contracted_words: Contractions = field(default_factory=Contractions)
    """The tokens that UD writes as two words."""

    code: str = ""
    """As a web page declares it, such as `fr`."""
    label_names: Mapping[str, str] = field(default_factory=dict)
    spaced_marks: str = ""
    """The punctuation that is printed after a space."""
    respell: Callable[[Sequence[Member], Agreements], list[Member]] = _unchanged
    """Gives function words back the forms that their plain spelling hides."""
