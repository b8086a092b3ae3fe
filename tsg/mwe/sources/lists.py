"""Evidence from lists of expressions: which of them hold a candidate, and how well it fits."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Self

from msgspec import field

from tsg.errors import require
from tsg.lang.headwords import Grade
from tsg.lang.language import Language
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Origin
from tsg.mwe.facts import Fact, Says, roughly
from tsg.mwe.lexicon.fitting import CHANGES
from tsg.mwe.lexicon.matches import (
    Match,
    Shape,
    best_matches,
    citation,
    cited_listing,
    grade_of,
    tokens_of,
    usual_listing,
)
from tsg.mwe.lexicon.word_lists import Lexicon, WordList, shipped_list, shipped_list_path
from tsg.mwe.sources.source import Lesson, Source


class Lists(Source, tag="lists"):
    """No list is trusted. Training learns what each is worth, alone and with the others."""

    shipped: tuple[str, ...] = ()
    """The names of lists that come with the package, each in a file under its own licence."""
    own: tuple[WordList, ...] = ()
    """Those that the model was given in training."""
    includes_finals: bool = False
    """Whether the treebank counts the last word of *in spite of* as a part of the expression."""
    checksums: dict[str, int] = field(default_factory=dict)
    """Those of the shipped lists in training, so that no later edition changes the model."""

    def __post_init__(self) -> None:
        for name in self.shipped:
            is_there = name.replace("-", "").isalpha() and shipped_list_path(name).is_file()
            require(is_there, f"it needs a list called {name!r}, which tsg does not have")
        self._shipped_lists()

    def _shipped_lists(self) -> list[WordList]:
        return [shipped_list(name, self.checksums.get(name)) for name in self.shipped]

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        return cls(language.word_lists) if language.word_lists else None

    def learn(self, lesson: Lesson) -> Self:
        included = left_out = 0
        for example in lesson.examples:
            analysis = example.analysis
            for tokens in example.mentions if example.is_from_treebank else ():
                if analysis.roles[tokens[0]] == "preposition":
                    included += analysis.ends_in_final(tokens)
                    left_out += analysis.ends_in_final((*tokens, tokens[-1] + 1))
        checksums = {each.name: each.checksum for each in self._shipped_lists()}
        return type(self)(self.shipped, self.own, included > left_out, checksums)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon([*self._shipped_lists(), *self.own])

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        for core, matches in best_matches(self._lexicon, analysis).items():
            best = matches[0]
            alike = candidates.with_core(core)
            is_name = best.listing.headword.category == "name"
            if not (alike or is_name or grade_of(matches) == Grade.HARDLY_EVER):
                tokens = tokens_of(matches, analysis, with_final=self.includes_finals)
                alike = [candidates.propose(tokens, origin_of(best))]
            for candidate in alike:
                _state_facts(analysis, candidate, matches)
        for token, word in enumerate(analysis.words):
            if "-" in word.plain[1:-1] and word.plain[0].isalpha():
                candidates.propose((token,), Origin.HYPHENATED)


def origin_of(match: Match) -> Origin:
    return (Origin.LISTED_PHRASE, Origin.LISTED_VERB, Origin.LISTED_PRONOMINAL)[match.shape]


def fit_facts(candidate: Candidate, match: Match) -> list[Fact]:
    """How a use differs from its entry, and how the parse joins its words."""
    is_known, shape, changes = candidate.kind.origin == Origin.KNOWN, match.shape, match.fit.changes
    facts: list[Fact] = [(Says.CHANGE, is_known, shape, c) for c in CHANGES if changes & c]
    if shape == Shape.VERB_AND_COMPLEMENT:
        facts.append((Says.ATTACHMENT, match.fit.attachment))
    return facts


def _state_facts(analysis: Analysis, candidate: Candidate, matches: list[Match]) -> None:
    best, is_known = matches[0], candidate.kind.origin == Origin.KNOWN
    shape, tokens = best.shape, best.fit.tokens
    by_list = {match.listing.list_name: match for match in reversed(matches)}
    names, grade = tuple(sorted(by_list)), grade_of(matches)
    usual = usual_listing(matches)
    category = usual.headword.category
    ends = analysis.roles[tokens[0]], analysis.roles[tokens[-1]]
    candidate.grade, candidate.listed_as = grade, category
    if category != "name" and (best.fit.is_recognisable or not is_known):
        candidate.citation = citation(cited_listing(matches, usual))
    candidate.knowers += names
    facts = candidate.facts
    facts += (
        (Says.IN_LISTS, is_known, shape, names),
        (Says.NUMBER_OF_LISTS, is_known, category, len(names)),
        (Says.MAIN_WORDS, is_known, shape, roughly(best.main_words)),
        (Says.GRADE, is_known, shape, grade, best.fit.is_close),
        (Says.GRADE_AND_CATEGORY, is_known, grade, category),
        (Says.CATEGORY_AND_ENDS, category, ends),
        (Says.CATEGORY_AND_COMPLEMENT, category, analysis.complement_after(tokens[-1])),
    )
    facts += fit_facts(candidate, best)
    for name, match in by_list.items():
        _, its_category, trait, _ = match.listing.headword
        facts.append((Says.LISTED_AS, is_known, name, its_category, trait))
        facts.append((Says.LIST_AND_FIT, is_known, name, shape, trait, match.fit.is_close))
