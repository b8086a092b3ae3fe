"""The user's own list of expressions, whose entries are matched as pieces of tree."""

from __future__ import annotations

from functools import cached_property
from typing import Self

from msgspec import field

from tsg._mwe import Lexicon, state_fit
from tsg.lang.headwords import Category, Headword
from tsg.lang.tables import by_tag
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import USER, Candidates, Labels
from tsg.mwe.facts import Says
from tsg.mwe.lexicon.word_lists import WordList
from tsg.mwe.sources.source import Source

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


class UserList(Source, tag="listed"):
    """It learns nothing, and no setting names it. `Weights` says how it is weighed."""

    lists: tuple[WordList, ...] = ()
    labels: dict[str, Labels] = field(default_factory=dict)
    """By the text of an entry, for those to which the user gave one."""

    def __post_init__(self) -> None:
        for labels in set(self.labels.values()):
            labels.check()

    def with_list(self, entries: WordList, labels: dict[str, Labels]) -> Self:
        return type(self)((*self.lists, entries), self.labels | labels)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.lists)

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for match in self._lexicon.matches(candidates.parse):
            if match.lacks_its_final():
                continue
            listing, tokens = match.best.listing, match.tokens(candidates.parse, with_final=True)
            alike = candidates.with_core(match.core) or [candidates.propose(tokens, match.origin())]
            for candidate in alike:
                labels = self.labels.get(listing.headword.text)
                if labels and (not candidate.labels or candidate.labels.label != labels.label):
                    candidate.labels = labels
                candidate.citation = listing.citation()
                candidate.knowers += (USER,)
                candidate.facts.append((Says.LISTED_BY_USER,))
                # How well the user's entry fits matters, and not how well any other does.
                candidate.retract(Says.CHANGE)
                candidate.retract(Says.ATTACHMENT)
                state_fit(candidate, match.best)
