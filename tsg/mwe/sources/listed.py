"""The user's own list of expressions, whose entries are matched as pieces of tree."""

from __future__ import annotations

from typing import Self

from msgspec import field

from tsg import _mwe
from tsg.lang.headwords import Category, Headword
from tsg.lang.tables import by_tag
from tsg.mwe.candidates import Labels
from tsg.mwe.lexicon.word_lists import WordList
from tsg.mwe.sources.source import CompiledSource

_CATEGORIES: dict[str, Category] = by_tag(
    {
        "verb": "MWV",
        "noun": "MWN",
        "adjective": "MWA",
        "adverb": "MWADV",
        "preposition": "MWP",
        "conjunction": "MWC",
    }
)


def headword_of(text: str, labels: Labels | None) -> Headword:
    return Headword(text, _CATEGORIES.get(labels.label if labels else "", "unknown"))


class UserList(CompiledSource, tag="listed"):
    """It learns nothing, and no setting names it. `Weights` says how it is weighed."""

    lists: tuple[WordList, ...] = ()
    labels: dict[str, Labels] = field(default_factory=dict)
    """By the text of an entry, for those to which the user gave one."""

    def __post_init__(self) -> None:
        for labels in set(self.labels.values()):
            labels.check()

    def with_list(self, entries: WordList, labels: dict[str, Labels]) -> Self:
        return type(self)((*self.lists, entries), self.labels | labels)

    def compile(self) -> _mwe.Evidence:
        return _mwe.UserListEvidence(self.lists, self.labels)
