"""Fitting a pattern to a parse, once the index has found its main words there."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

from tsg.lang.headwords import Category
from tsg.lang.tables import VERBS, Determiner, SlotWords
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Tokens
from tsg.mwe.clitics import verb_group
from tsg.mwe.lexicon.patterns import Clause, Group, Pattern, Phrase
from tsg.words.vocabulary import POSSESSIVE, Word

_INFLECTING = ("noun", "adjective", "determiner", "pronoun", "unknown")
_MOST_MODIFIERS = 3
_MOST_LINKS = 3


class Change(IntEnum):
    """How a use differs from its entry, as a bit. The larger the number, the worse the fit."""

    FINAL_MISSING = 1
    INFLECTED = 2
    MODIFIED = 4
    OTHER_DETERMINER = 8
    FRONTED = 16
    DETERMINER_ADDED = 32
    DETERMINER_MISSING = 64
    NEGATION_MISSING = 128
    CAPITAL_MISSING = 256


CHANGES = tuple([change.value for change in Change])


class Attachment(IntEnum):
    """How the parse joins an entry's words."""

    JOINED = 0
    """For a verb, each group depends on it, or on another group."""
    NEARLY = 1
    """Some group hangs lower under the verb, as a misplaced complement would."""
    APART = 2


class Fit(Struct, frozen=True, gc=False):
    tokens: Tokens
    """The fixed words, without the fillers of slots."""
    changes: int
    """A sum of `Change`s."""
    attachment: Attachment = Attachment.JOINED

    @property
    def has_final(self) -> bool:
        return not self.changes & Change.FINAL_MISSING

    @property
    def is_close(self) -> bool:
        """Whether it has changed in no way that an idiom would mind."""
        return self.changes < Change.OTHER_DETERMINER

    @property
    def is_recognisable(self) -> bool:
        """Whether the words are still those that the entry would be cited for."""
        return self.changes < Change.DETERMINER_ADDED

    def with_change(self, change: int) -> Fit:
        return Fit(self.tokens, self.changes | change, self.attachment)

    def is_as_close(self, other: Fit) -> bool:
        """Whether it is no worse than another fit, inflection aside."""
        return self.changes | Change.INFLECTED <= other.changes | Change.INFLECTED


def fit(pattern: Pattern, category: Category, found: Tokens, analysis: Analysis) -> Fit | None:
    """How a pattern fits where its main words were `found`, or None if it can't be meant there."""
    if isinstance(pattern, Phrase):
        return _fit_phrase(pattern, category, found, analysis)
    return _fit_clause(pattern, category, found, analysis, analysis.tables.slot_words)


def _fit_phrase(
    phrase: Phrase, category: Category, found: Tokens, analysis: Analysis
) -> Fit | None:
    if len(found) != len(phrase.words):
        return None
    changes = 0
    for token, spelling, plain in zip(found, phrase.spellings, phrase.words, strict=False):
        word, listed = analysis.words[token], spelling.lower()
        if spelling != listed and word.key == word.lower:
            changes |= Change.CAPITAL_MISSING
        if word.lower == listed or word.stems[0] == POSSESSIVE:
            continue
        if word.plain != plain and word.preposition == plain:
            if token != found[-1]:  # only a last word can join the article of a free complement
                return None
        elif word.plain == plain and _is_another_spelling(word, listed):
            continue
        elif category in _INFLECTING and word.lower[0] == listed[:1]:
            changes |= Change.INFLECTED
        else:
            return None
    if phrase.final and not _has_final(phrase.final, analysis.words[found[-1] + 1 :][:1]):
        changes |= Change.FINAL_MISSING
    return Fit(found, changes)


def _is_another_spelling(word: Word, listed: str) -> bool:
    """Of two words with one plain form: an elision or a bare capital, and not *a* for *à*."""
    return word.key != word.lower or "'" in word.lower + listed or word.lower[0] == "-"


def _has_final(final: str, words: Sequence[Word]) -> bool:
    return any(final in (word.plain, word.preposition) for word in words)


def _fit_clause(
    clause: Clause, category: Category, found: Tokens, analysis: Analysis, slots: SlotWords
) -> Fit | None:
    verb, mains = found[0], found[1:]
    if len(mains) > 1 and mains[0] < verb:  # only a lone noun can be fronted
        return None
    tokens = [verb]
    for clitic in clause.clitics:
        token = _clitic_of(verb, clitic, analysis)
        if token is None:
            return None
        tokens.append(token)
    changes, attachment = 0, Attachment.JOINED
    if category == "light verb" and mains and analysis.roles[mains[-1]] in VERBS:
        return None
    previous = verb
    for group, token in zip(clause.groups, mains, strict=False):
        if token < verb:
            if not _is_fronted(group, token, verb, analysis, slots):
                return None
            return Fit(tuple(sorted([*tokens, token])), Change.FRONTED)
        fitted = _fit_group(group, token, previous, analysis, slots, is_first=previous == verb)
        if fitted is None:
            return None
        tokens += fitted.tokens
        changes |= fitted.changes
        attachment = max(attachment, _attachment(token, found, analysis))
        previous = token
    if clause.negation:
        around = verb_group(analysis.tagged(), verb, analysis.heads)
        nearby = [*around, *range(verb + 1, min(verb + 4, len(analysis.words)))]
        negation = {analysis.words[token].plain: token for token in reversed(nearby)}
        if negation.keys().isdisjoint((slots.negator, *slots.negations)):
            changes |= Change.NEGATION_MISSING
        tokens += [negation[word] for word in (slots.negator, clause.negation) if word in negation]
    if clause.final and not _has_final(clause.final, analysis.words[previous + 1 :][:3]):
        changes |= Change.FINAL_MISSING
    return Fit(tuple(sorted(set(tokens))), changes, attachment)


def _clitic_of(verb: int, lemma: str, analysis: Analysis) -> int | None:
    """The nearest of a verb's clitics to have some lemma."""
    if lemma in analysis.plain_lemmas:
        for token in verb_group(analysis.tagged(), verb, analysis.heads):
            if analysis.plain_lemmas[token] == lemma:
                return token
    return None


def _fit_group(
    group: Group, main: int, previous: int, analysis: Analysis, slots: SlotWords, *, is_first: bool
) -> Fit | None:
    """Read leftwards from a group's main word: its modifiers, its determiner, then its linker."""
    words, roles = analysis.words, analysis.roles
    changes = 0 if words[main].plain == group.word else Change.INFLECTED
    start = main
    if roles[main] == "noun":
        while start - 1 > previous and roles[start - 1] == "adjective":
            start -= 1
        if start < main and start - 1 > previous + 1 and roles[start - 1] == "adverb":
            start -= 1
    if start < main:
        changes |= Change.MODIFIED
    tokens, linker = [main], ""
    determiner: Determiner = ""
    if start - 1 > previous and not words[start - 1].preposition:
        word = words[start - 1]
        if word.plain in slots.determiners or (
            roles[start - 1] == "determiner" and word.plain != slots.partitive
        ):
            start -= 1
            determiner = slots.determiners.get(word.plain, "other")
            if determiner == group.determiner:
                tokens.append(start)
    if start - 1 > previous and (
        words[start - 1].preposition or words[start - 1].plain in slots.linkers
    ):
        start -= 1
        linker = words[start].preposition or words[start].plain
        determiner = "definite" if words[start].preposition else determiner
        if linker == group.linker:
            tokens.append(start)
    if linker != group.linker:
        # "Some" is written like "of the", so the two are read as two determiners of one object.
        is_partitive = (linker, group.linker) == (slots.partitive, "") or (
            (linker, group.linker, group.determiner) == ("", slots.partitive, "definite")
        )
        if not (is_first and is_partitive):
            return None
        tokens, determiner = [main], "other" if determiner or linker else ""
    if determiner != group.determiner:
        changes |= _determiner_change(determiner, group.determiner)
    between = roles[previous + 1 : start]
    if between:
        if (between[-1] == "preposition" and not linker) or "finite verb" in between:
            return None
        if not (is_first or group.follows_a_slot):
            if len(between) > _MOST_MODIFIERS or "punctuation" in between:
                return None
            changes |= Change.MODIFIED
    return Fit(tuple(tokens), changes)


def _determiner_change(used: Determiner, listed: Determiner) -> int:
    if used and listed:
        return Change.OTHER_DETERMINER
    return Change.DETERMINER_ADDED if used else Change.DETERMINER_MISSING


def _attachment(main: int, found: Tokens, analysis: Analysis) -> Attachment:
    """A main word that is a preposition or an adjective is attached through its own noun."""
    head = analysis.heads[main]
    if head >= 0 and head not in found and analysis.roles[main] != "noun" and head > main:
        head = analysis.heads[head]
    if head in found:
        return Attachment.JOINED
    for _ in range(_MOST_LINKS):
        head = analysis.heads[head] if head >= 0 else head
        if head == found[0]:
            return Attachment.NEARLY
    return Attachment.APART


def _is_fronted(group: Group, noun: int, verb: int, analysis: Analysis, slots: SlotWords) -> bool:
    """Whether a noun before a verb is its object, as in a passive or a relative clause."""
    heads, roles = analysis.heads, analysis.roles
    if roles[noun] != "noun" or group.linker not in ("", slots.partitive):
        return False
    if heads[noun] == verb:  # a subject, unless it is a question's object
        return roles[verb] != "finite verb"
    governor = heads[verb]
    if governor > noun and roles[governor] in VERBS:  # as in "the choice that you must make"
        governor = heads[governor]
    return governor == noun
