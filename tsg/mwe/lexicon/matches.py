"""Matches: the entries that fit a sentence, gathered by the words that they cover."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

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


class Match(Struct, frozen=True, gc=False):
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
        if len(matches) > 1:
            matches.sort(key=_worseness)
    return by_core


def _worseness(match: Match) -> tuple[bool, int, int]:
    """An entry that accounts for more words is better: *in front of* rather than *in front*."""
    return (
        match.listing.headword.category == "name",
        match.fit.changes,
        -len(match.fit.tokens) - bool(match.listing.pattern.final),
    )


def tokens_of(matches: Sequence[Match], analysis: Analysis, *, with_final: bool) -> Tokens:
    """The fixed words and, if wanted, the word that introduces a phrase's complement."""
    pattern, fitted = matches[0].listing.pattern, matches[0].fit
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
    return "light verb" in [match.listing.headword.category for match in matches]


def grade_of(matches: Sequence[Match]) -> Grade:
    """The grade of the best entry that has one, if it fits about as well as any does."""
    for match in matches:
        if match.listing.headword.grade and match.fit.is_as_close(matches[0].fit):
            return match.listing.headword.grade
    return Grade.NONE


def usual_listing(matches: Sequence[Match]) -> Listing:
    """Of the entries that fit about as well as the first, the one that most lists print."""
    if len(matches) == 1:
        return matches[0].listing
    best = matches[0].fit
    if matches[0].shape != Shape.PHRASE:
        best = best.with_change(Change.FINAL_MISSING)
    if _has_light_verb(matches):
        best = best.with_change(Change.OTHER_DETERMINER | Change.MODIFIED)
    close = [match.listing for match in matches if match.fit.is_as_close(best)]
    texts = list(map(citation, close))
    voters: dict[str, set[str]] = {}
    for text, listing in zip(texts, close, strict=True):
        voters.setdefault(text, set()).add(listing.list_name)

    def merit(place: int) -> tuple[int, bool, int, bool]:
        """A phrase's final word, or a verb's indefinite article, counts as one more vote."""
        text, headword, pattern = texts[place], close[place].headword, close[place].pattern
        if isinstance(pattern, Phrase):
            is_favoured = bool(pattern.final)
        else:
            is_favoured = "indefinite" in [group.determiner for group in pattern.groups]
        votes = len(voters[text]) + is_favoured
        return votes, is_favoured, -len(text), headword.category != "unknown"

    return close[max(range(len(close)), key=merit)]


def cited_listing(matches: Sequence[Match], usual: Listing) -> Listing:
    """The usual entry, unless it is a noun that is spelled like this use of a listed verb."""
    verbal = [match for match in matches if match.shape != Shape.PHRASE]
    return usual_listing(verbal) if verbal and usual.headword.category == "noun" else usual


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
