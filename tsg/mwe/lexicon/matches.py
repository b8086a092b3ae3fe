"""Matches: the entries that fit a sentence, gathered by the words that they cover."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from tsg.lang.headwords import Grade
from tsg.lang.keys import key_of
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Tokens
from tsg.mwe.lexicon.fitting import Change, Fit, fit
from tsg.mwe.lexicon.patterns import Clause, Phrase
from tsg.mwe.lexicon.word_lists import Lexicon, Listing
from tsg.words.vocabulary import unaccented


class Shape(IntEnum):
    PHRASE = 0
    VERB_AND_COMPLEMENT = 1
    VERB_AND_CLITICS = 2


class Match(NamedTuple):
    listing: Listing
    fit: Fit

    @property
    def shape(self) -> Shape:
        pattern = self.listing.pattern
        if isinstance(pattern, Phrase):
            return Shape.PHRASE
        return Shape.VERB_AND_COMPLEMENT if pattern.groups else Shape.VERB_AND_CLITICS

    @property
    def main_words(self) -> int:
        pattern = self.listing.pattern
        if isinstance(pattern, Clause):
            return len(pattern.clitics) + 1 + len(pattern.groups)
        return len(pattern.words)


def best_matches(lexicon: Lexicon, analysis: Analysis) -> dict[Tokens, list[Match]]:
    """The matches that share each core, with the best fit first."""
    by_core: dict[Tokens, list[Match]] = {}
    for listings, found in lexicon.search(analysis):
        for listing in listings:
            if fitted := fit(listing.pattern, listing.headword.category, found, analysis):
                by_core.setdefault(analysis.core(fitted.tokens), []).append(Match(listing, fitted))
    for matches in by_core.values():
        matches.sort(key=_worseness)
    return by_core


def _worseness(match: Match) -> tuple[bool, int, int]:
    """An entry that accounts for more words is better: *in front of* rather than *in front*."""
    _, headword, pattern = match.listing
    return (
        headword.category == "name",
        match.fit.changes,
        -len(match.fit.tokens) - bool(pattern.final),
    )


def tokens_of(matches: Sequence[Match], analysis: Analysis, *, with_final: bool) -> Tokens:
    """The fixed words and, if wanted, the word that introduces a phrase's complement."""
    (_, _, pattern), fitted = matches[0]
    tokens = fitted.tokens
    if isinstance(pattern, Phrase):
        return (
            (*tokens, tokens[-1] + 1)
            if with_final and pattern.final and fitted.has_final
            else tokens
        )
    return analysis.core(tokens) if _has_light_verb(matches) else tokens


def _has_light_verb(matches: Sequence[Match]) -> bool:
    """A light verb's noun takes any determiner, which is then no part of the expression."""
    return any(match.listing.headword.category == "light verb" for match in matches)


def grade_of(matches: Sequence[Match]) -> Grade:
    """The grade of the best entry that has one, if it fits about as well as any does."""
    for listing, fitted in matches:
        if listing.headword.grade and fitted.is_as_close(matches[0].fit):
            return listing.headword.grade
    return Grade.NONE


def usual_listing(matches: Sequence[Match]) -> Listing:
    """Of the entries that fit about as well as the first, the one that most lists print."""
    best = matches[0].fit
    if matches[0].shape != Shape.PHRASE:
        best = best.with_change(Change.FINAL_MISSING)
    if _has_light_verb(matches):
        best = best.with_change(Change.OTHER_DETERMINER | Change.MODIFIED)
    close = [listing for listing, fitted in matches if fitted.is_as_close(best)]
    printed = {(each.list_name, citation(each)) for each in close}
    votes = Counter([text for _, text in printed])

    def merit(listing: Listing) -> tuple[int, bool, int, bool]:
        """A phrase's final word, or a verb's indefinite article, counts as one more vote."""
        _, headword, pattern = listing
        if isinstance(pattern, Phrase):
            is_favoured = bool(pattern.final)
        else:
            is_favoured = any(group.determiner == "indefinite" for group in pattern.groups)
        text = citation(listing)
        return votes[text] + is_favoured, is_favoured, -len(text), headword.category != "unknown"

    return max(close, key=merit)


def citation(listing: Listing) -> str:
    """A headword, without the copula that a phrase's pattern lacks or a verb's final word."""
    text, pattern = listing.headword.text, listing.pattern
    if isinstance(pattern, Phrase):
        first, _, rest = text.partition(" ")
        has_copula = not key_of(first).startswith(pattern.spellings[0]) and rest
        return rest if has_copula else text
    start, _, last = text.rpartition(" ")
    has_final = pattern.final and unaccented(last) == pattern.final
    return start if has_final else text
