"""What is known of a word out of context: the attributes that features read, and its lemmas."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence, Set
from functools import cache
from struct import Struct
from typing import NamedTuple

import numpy as np

from tsg._matching import hash_text
from tsg.arrays import Hashes
from tsg.grammar.dictionary import Dictionary, Reading
from tsg.lang.keys import WordCache
from tsg.lang.language import ROLES, VERBS, Language

WORD_ATTRIBUTES = (
    *("word", "stem", "shape", "prefix1", "prefix3", "suffix1", "suffix2", "suffix3", "suffix4"),
    *("classes", "usual", "agreement", "readings", "paired"),
)
"""`classes` to `readings` come from the dictionary; `paired` has a bit for quotes and brackets."""
TAG_ATTRIBUTES = ("tag", "role", "head", "landmark")
"""`head` is the tag and, if the word is common, the word. `landmark` is a bit for some roles."""
ATTRIBUTES = WORD_ATTRIBUTES + TAG_ATTRIBUTES

_PACK = Struct(f"{len(ATTRIBUTES)}Q").pack
_PAIRED = {'"': 1, "``": 1, "(": 2, ")": 2, "[": 2, "]": 2, "-": 4}
_LANDMARK_ROLES = ROLES[:5]
_LANDMARK_WORDS = {",": 1, ":": 2, ";": 2}
_REPEATS = re.compile(r"(.)\1+")
_ACCENTED = {"e": "éê", "a": "àâ", "i": "î", "o": "ô"}


class Word(NamedTuple):
    lower: str
    attributes: bytes
    """Packed `ATTRIBUTES`. Of the tag's attributes, only the word's own share."""
    lemmas: dict[str, str]
    """By the dictionary's category, and under the empty string for any other."""
    plain: str
    """The word as expressions list it: in lower case, with no elision or initial accent."""
    variants: tuple[str, ...]
    """`plain`, and likewise each lemma."""
    preposition: str
    """The preposition that the word joins to an article, or else the empty string."""
    classes: str
    """The dictionary's categories for the word."""


class Vocabulary:
    """Describes words by their keys, and remembers its descriptions."""

    def __init__(self, language: Language, dictionary: Dictionary | None, common: Set[str]) -> None:
        self.language = language
        self._dictionary = dictionary
        self._common = common
        self._words = WordCache(self._describe)
        self._word_class = cache(self._describe_class)
        self._tags = WordCache(self._describe_tag)

    def words(self, keys: Sequence[str]) -> list[Word]:
        return list(map(self._words.__getitem__, keys))

    def attributes(self, words: Sequence[Word], tags: Sequence[str] = ()) -> Hashes:
        """A row of `ATTRIBUTES` for each word."""
        rows = np.frombuffer(b"".join([word.attributes for word in words]), np.uint64)
        if tags:
            rows = rows + np.frombuffer(b"".join(map(self._tags.__getitem__, tags)), np.uint64)
        return rows.reshape(len(words), -1)

    def lemmas(self, words: Sequence[Word], tags: Sequence[str]) -> list[str]:
        category = self.language.dictionary_categories.get
        return [
            word.lemmas.get(category(tag, "-")) or word.lemmas[""]
            for word, tag in zip(words, tags, strict=True)
        ]

    def _describe(self, key: str) -> Word:
        lower = key.lower()
        spelling, number = self._spelling(lower, capitalised=key != lower)
        readings, classes = self._word_class(number)
        lemmas = {"": self.language.full_forms.get(lower, spelling)}
        if lower not in self.language.full_forms:
            lemmas |= {reading.category: reading.lemma(spelling) for reading in readings}
        lemmas |= self.language.further_lemmas.get(lemmas[""], {})
        prefixes, suffixes = (
            (lower[:1], lower[:3]),
            (lower[-1:], lower[-2:], lower[-3:], lower[-4:]),
        )
        values = lower, lower[:5], _shape(key), *prefixes, *suffixes, *classes
        head = hash_text(lower) if lower in self._common else 0
        own = _PAIRED.get(key, 0), 0, 0, head, _LANDMARK_WORDS.get(key, 0)
        plain = plain_form(lower, self.language)
        variants = [plain, *map(unaccented, lemmas.values())]
        return Word(
            lower,
            _PACK(*map(hash_text, values), *own),
            lemmas,
            plain,
            tuple(dict.fromkeys(variants)),
            unaccented(self.language.contractions.get(lemmas[""], "")),
            classes[0],
        )

    def _preference(self, reading: Reading) -> tuple[bool, bool, int]:
        """A current lemma wins, then a singular, then the nearest or, of verbs, the farthest."""
        language, distance = self.language, reading.cut + len(reading.ending)
        return (
            language.current_code in reading.codes,
            distance > 0 or not reading.agreement.endswith(language.plural_code),
            reading.cut if language.roles.get(reading.category) in VERBS else -distance,
        )

    def _spelling(self, lower: str, *, capitalised: bool) -> tuple[str, int]:
        """The dictionary's spelling and class, or -1. Capitals often lose their accent."""
        if self._dictionary is not None:
            for initial in lower[0] + (_ACCENTED.get(lower[0], "") if capitalised else ""):
                if (number := self._dictionary.word_class(initial + lower[1:])) >= 0:
                    return initial + lower[1:], number
        return lower, -1

    def _describe_class(self, number: int) -> tuple[list[Reading], tuple[str, ...]]:
        """Each category's best reading, and the attributes from `classes` to `readings`."""
        readings = self._dictionary.readings_of(number) if self._dictionary else []
        best = {reading.category: reading for reading in sorted(readings, key=self._preference)}
        current = self.language.current_code
        return list(best.values()), (
            _as_set([reading.category for reading in readings]),
            _as_set([reading.category for reading in readings if current in reading.codes]),
            _as_set([reading.agreement for reading in readings]),
            _as_set([reading.category + reading.agreement for reading in readings]),
        )

    def _describe_tag(self, tag: str) -> bytes:
        role = self.language.roles.get(tag, tag)
        landmark = 4 << _LANDMARK_ROLES.index(role) if role in _LANDMARK_ROLES else 0
        unused = [0] * len(WORD_ATTRIBUTES)
        return _PACK(*unused, hash_text(tag), hash_text(role), hash_text(f"{tag} "), landmark)


def plain_form(lower: str, language: Language) -> str:
    """A lower-case word as expressions list it."""
    return unaccented(language.full_forms.get(lower, lower))


def unaccented(word: str) -> str:
    """The word without an accent on its initial, which a capital often lacks."""
    return word if word[:1].isascii() else unicodedata.normalize("NFD", word[0])[0] + word[1:]


def _as_set(names: list[str]) -> str:
    return " ".join(sorted(set(names)))


def _shape(key: str) -> str:
    """`Xx-d` for `Paris-12`."""
    if key.isalpha() and key.islower():
        return "x"
    classes = {"Lu": "X", "Ll": "x", "Lo": "x", "Nd": "d"}
    return _REPEATS.sub(r"\1", "".join([classes.get(unicodedata.category(c), c) for c in key[:40]]))
