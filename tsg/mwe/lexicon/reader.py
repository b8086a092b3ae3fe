"""From the text of a headword to its pattern."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from operator import attrgetter

from msgspec import Struct

from tsg.lang.headwords import Category, Headword
from tsg.lang.keys import WordCache, key_of
from tsg.lang.markup import view_of
from tsg.lang.tables import VERBS, Determiner, Tables
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.lexicon.patterns import Clause, Group, Pattern, Phrase
from tsg.words.vocabulary import Vocabulary, Word, plain_form, unaccented

_FREE = "¤"
"""The token that replaces a placeholder."""
_VERBAL: tuple[Category, ...] = ("verb", "light verb")
_MAYBE_VERBAL = (*_VERBAL, "sentence", "unknown")


class _Token(Struct, frozen=True, gc=False):
    """The two fields of a `Word` that are quick to make. Most words of a list need no others."""

    key: str
    plain: str


_KEY, _PLAIN = attrgetter("key"), attrgetter("plain")


class PatternReader:
    """Makes the patterns of headwords, with a model's own tokens and lemmas."""

    def __init__(self, vocabulary: Vocabulary, tokeniser: Tokeniser) -> None:
        self.tables = vocabulary.tables
        self._vocabulary, self._tokeniser = vocabulary, tokeniser
        self._slots = slots = vocabulary.tables.slot_words
        self._before_a_verb = {*slots.clitics, slots.negator, *slots.negations}
        self._chunks = WordCache(lambda chunk: _tokens(tokeniser.chunks[chunk], vocabulary.tables))
        self._verb = cache(partial(_verb, vocabulary))
        # At the start of a headword, "something" is a word of it, as in "something like".
        names = "|".join(map(re.escape, self._slots.placeholders)) or "(?!)"
        self._placeholder = re.compile(rf"(?<=[ '])(?:{names})\.?(?= |$)")
        self._may_have_a_placeholder = re.compile(names).search  # this is far quicker

    def patterns(self, headwords: Iterable[Headword]) -> dict[Headword, Pattern]:
        """Those of the headwords that have one."""
        read = ((headword, self.read(headword.text, headword.category)) for headword in headwords)
        return {headword: pattern for headword, pattern in read if pattern is not None}

    def read(self, text: str, category: Category) -> Pattern | None:
        """None for a headword that has too few words of its own to be an expression."""
        words = self._words(text)
        if category in _MAYBE_VERBAL and (clause := self._clause(words, category)):
            phrase = self._without_copula(clause, words)
            return phrase or (clause if self._is_specific(clause) else None)
        if _FREE in map(_KEY, words[:-1]):
            return None
        phrase = self._phrase(words)
        return phrase if phrase.words else None

    def _words(self, text: str) -> list[_Token]:
        text = text.replace("’", "'")
        if self._may_have_a_placeholder(text):
            text = self._placeholder.sub(f" {_FREE} ", text)
        # With no markup and no full stop, a chunk's tokens depend on nothing around it.
        if "." not in text and view_of(text) == text:
            return [token for chunk in text.split() for token in self._chunks[chunk]]
        return _tokens(self._tokeniser.tokens(text), self.tables)

    def _word(self, token: _Token) -> Word:
        return self._vocabulary.words([token.key])[0]

    def _phrase(self, words: Sequence[_Token]) -> Phrase:
        words, final = self._without_final(words, least=2)
        return Phrase(tuple(map(_KEY, words)), tuple(map(_PLAIN, words)), final)

    def _without_final(self, words: Sequence[_Token], least: int) -> tuple[Sequence[_Token], str]:
        """The words before a final free complement, and the word that introduces it, if any."""
        while words and words[-1].key == _FREE:
            words = words[:-1]
        if len(words) <= least or words[-1].plain not in self._slots.finals:
            return words, ""
        follows_a_determiner = len(words) > 1 and words[-2].plain in self._slots.determiners
        return (words, "") if follows_a_determiner else (words[:-1], words[-1].plain)

    def _clause(self, words: Sequence[_Token], category: Category) -> Clause | None:
        """The pattern of a headword, if it starts with a verb or with a verb's clitics."""
        slots = self._slots
        before: list[str] = []
        for word in words:
            if word.plain not in self._before_a_verb:
                break
            before.append(word.plain)
        else:
            return None
        place, clitics = len(before), tuple(filter(slots.clitics.__contains__, before))
        has_subject = bool(clitics) and clitics[0] in slots.fixed_subjects
        verb = self._verb(words[place], category, has_subject)
        if verb is None:
            return None
        rest = words[place + 1 :]
        negation = ""
        if slots.negator in before:
            negation = next((word for word in before if word in slots.negations), slots.negator)
            if rest and rest[0].plain in slots.negations:
                negation, rest = rest[0].plain, rest[1:]
        rest, final = self._without_final(rest, least=0)
        return Clause(clitics, verb, self._groups(rest), final, negation)

    def _groups(self, words: Sequence[_Token]) -> tuple[Group, ...]:
        slots, groups = self._slots, []
        linker, follows_a_slot = "", False
        determiner: Determiner = ""
        for place, word in enumerate(words, 1):
            may_be_small = place < len(words) and not determiner
            if word.key == _FREE:
                linker, determiner, follows_a_slot = "", "", True
            elif may_be_small and not linker and (preposition := self._word(word).preposition):
                linker, determiner = preposition, "definite"
            elif may_be_small and word.plain in slots.linkers and not linker:
                linker = word.plain
            elif may_be_small and word.plain in slots.determiners:
                determiner = slots.determiners[word.plain]
            else:
                groups.append(Group(linker, determiner, word.plain, follows_a_slot))
                linker, determiner, follows_a_slot = "", "", False
        return tuple(groups)

    def _is_specific(self, clause: Clause) -> bool:
        """Whether a verb has more with it than a mere determiner or, for the copula, a subject."""
        slots = self._slots
        if clause.groups:
            return len(clause.groups) > 1 or clause.groups[0].word not in slots.determiners
        subjects = slots.fixed_subjects if clause.verb == slots.copula else ()
        return any(clitic not in subjects for clitic in clause.clitics)

    def _without_copula(self, clause: Clause, words: Sequence[_Token]) -> Phrase | None:
        """The phrase in "to be in love", which is just as much an expression without its verb."""
        if clause.verb != self._slots.copula or clause.clitics or clause.negation:
            return None
        phrase = self._phrase(words[1:])
        if len(phrase.words) < 2 or _FREE in phrase.spellings:
            return None
        first = self._word(words[1])
        return phrase if first.preposition or first.plain in self._slots.finals else None


def _tokens(written: Iterable[str], tables: Tables) -> list[_Token]:
    return [_Token(key, plain_form(key.lower(), tables)) for key in map(key_of, written)]


def _verb(
    vocabulary: Vocabulary, word: _Token, category: Category, has_subject: bool
) -> str | None:
    """The lemma of a headword's verb, which is an infinitive unless it has a subject."""
    roles = vocabulary.tables.roles
    for tag, lemma in vocabulary.lemmas_of(word.key).items():
        if has_subject and roles.get(tag) == "finite verb":
            return unaccented(lemma)
        if roles.get(tag) in VERBS and lemma == word.key.lower() and category != "sentence":
            return word.plain
    return word.plain if category in _VERBAL else None
