"""The user's own list of expressions, whose entries are matched as pieces of tree."""

from __future__ import annotations

from functools import cached_property
from typing import Self

from msgspec import field

from tsg.lang.headwords import Category, Headword
from tsg.lang.tables import by_tag
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import USER, Candidates, Labels
from tsg.mwe.facts import Says
from tsg.mwe.lexicon.matches import Shape, best_matches, citation, tokens_of
from tsg.mwe.lexicon.word_lists import Lexicon, WordList
from tsg.mwe.sources.lists import fit_facts, origin_of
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
        for core, matches in best_matches(self._lexicon, analysis).items():
            best = matches[0]
            if best.shape == Shape.PHRASE and not best.fit.has_final:
                continue
            tokens = tokens_of(matches, analysis, with_final=True)
            alike = candidates.with_core(core) or [candidates.propose(tokens, origin_of(best))]
            for candidate in alike:
                labels = self.labels.get(best.listing.headword.text)
                if labels and (not candidate.labels or candidate.labels.label != labels.label):
                    candidate.labels = labels
                candidate.citation = citation(best.listing)
                candidate.knowers += (USER,)
                candidate.is_users_entry = True
                # How well the user's entry fits matters, and not how well any other does.
                others = [f for f in candidate.facts if f[0] not in (Says.CHANGE, Says.ATTACHMENT)]
                candidate.facts = [*others, *fit_facts(candidate, best)]
