"""What is known of a word out of context: its lemmas, and the attributes that features read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from functools import cache, cached_property

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from tsg._words import WordBatch, WordForm, WordTables
from tsg._words import unaccented as unaccented
from tsg.arrays import Floats, Hashes
from tsg.lang.keys import WordCache, key_of
from tsg.lang.tables import VERBS, Tables
from tsg.trees.sentence import Given
from tsg.words.attributes import ATTRIBUTES, reading_attributes, word_row
from tsg.words.dictionary import Dictionary, Reading
from tsg.words.lemmatiser import Lemmatiser

POSSESSIVE = " possessive"


class Word(Struct, frozen=True, gc=False):
    key: str
    """The token with its typographic variants made plain, and its case kept."""
    lower: str
    attributes: bytes
    """The word's share of its row of `ATTRIBUTES`."""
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
    agreements: tuple[str, ...]
    """The dictionary's genders, numbers and persons for the word, such as `fs` or `3p`."""
    stems: tuple[str, ...]
    """What a word of an expression may be if this token is to match it: see `stem`."""
    given: Given | None = None
    """What a file's columns say of this very token."""
    vector: Floats | None = None
    """What an encoder makes of this very token."""
    form: WordForm = field(default_factory=WordForm)
    """Where the kernels keep their copy of all but those two, for every token of the word."""

    def with_vector(self, vector: Floats | None) -> Word:
        return replace(self, vector=vector)


class Vocabulary:
    """Describes words by their keys, and remembers its descriptions.

    >>> from tsg.lang.french.tables import TABLES
    >>> vocabulary = Vocabulary(TABLES, dictionary=None, common=set())
    >>> vocabulary.lemmas(vocabulary.words(["L'", "eau"]), ["DET", "NC"])
    ['le', 'eau']
    """

    def __init__(
        self,
        tables: Tables,
        dictionary: Dictionary | None,
        common: Set[str],
        lemmatiser: Lemmatiser | None = None,
    ) -> None:
        """`common` holds the words that are frequent enough to be features in their own right."""
        self.tables = tables
        self._dictionary = dictionary
        self._lemmatiser = lemmatiser
        self._common = common
        self._words = WordCache(self._describe)
        self._word_class = cache(self._describe_class)
        self._lemmatised = WordCache(self._with_lemma)
        self.word_tables = WordTables(tables)

    def words(self, keys: Sequence[str], given: Sequence[Given] | None = None) -> list[Word]:
        words = map(self._words.__getitem__, keys)
        return list(words if given is None else map(self._as_given, words, given))

    def batch(
        self, sentences: Iterable[Sequence[Word]], tags: Iterable[Sequence[str]] | None = None
    ) -> WordBatch:
        """Some sentences, perhaps with their tags, as the kernels read them."""
        return WordBatch(self.word_tables, sentences, tags)

    def attributes(self, words: Sequence[Word], tags: Sequence[str] = ()) -> Hashes:
        """A row of `ATTRIBUTES` for each word, with the tag's share if tags are given."""
        return self.batch([words], [tags] if tags else None).attributes()

    def lemmas(self, words: Sequence[Word], tags: Sequence[str]) -> list[str]:
        return self.batch([words], [tags]).lemmas()

    def with_accents(self, words: Sequence[Word], tags: Sequence[str]) -> Sequence[Word]:
        """The same sequence, unless a bare capital is a preposition, as *A* can be *À*."""
        for token, word in enumerate(words):
            accented = self._lone_capitals.get(word.key)
            if accented and self.tables.roles.get(tags[token]) == "preposition" and not word.given:
                words = [*words[:token], accented.with_vector(word.vector), *words[token + 1 :]]
        return words

    @cached_property
    def _lone_capitals(self) -> dict[str, Word]:
        """By a bare capital, the word that it spells if it has an accent."""
        return {
            bare.upper(): word
            for bare, letters in self.tables.accented_initials.items()
            for word in self.words(list(letters.upper()))
            if word.classes
        }

    def lemmas_of(self, key: str) -> dict[str, str]:
        """A word's `lemmas` alone, which are far quicker to make than the whole `Word`."""
        spelling, word_class = self._look_up(key.lower(), capitalised=key != key.lower())
        return self._lemmas(key.lower(), spelling, self._word_class(word_class)[0])

    def _as_given(self, word: Word, given: Given) -> Word:
        if given.lemma:
            word = self._lemmatised[f"{word.key}\t{given.lemma}"]
        return replace(word, given=given)

    def _with_lemma(self, both: str) -> Word:
        """A word that has only the lemma that a file gave it. A tab parts the key from it."""
        key, _, given = both.rpartition("\t")
        word, lemma = self._words[key], key_of(given).lower()
        variants = tuple(dict.fromkeys([word.plain, unaccented(lemma)]))
        return replace(word, lemmas={"": lemma}, variants=variants, form=WordForm())

    def _describe(self, key: str) -> Word:
        tables, lower = self.tables, key.lower()
        spelling, word_class = self._look_up(lower, capitalised=key != lower)
        readings, from_readings = self._word_class(word_class)
        lemmas = self._lemmas(lower, spelling, readings)
        plain = plain_form(lower, tables)
        return Word(
            key=key,
            lower=lower,
            attributes=word_row(key, from_readings, is_common=lower in self._common),
            lemmas=lemmas,
            plain=plain,
            variants=tuple(dict.fromkeys([plain, *map(unaccented, lemmas.values())])),
            preposition=unaccented(tables.contractions.get(lemmas[""], "")),
            classes=from_readings[0],
            agreements=tuple(from_readings[2].split()),
            stems=self._stems(plain, lemmas),
        )

    def _lemmas(self, lower: str, spelling: str, readings: list[Reading]) -> dict[str, str]:
        tables = self.tables
        lemmas = {"": tables.full_forms.get(lower, spelling)}
        if lower not in tables.full_forms:
            lemmas |= {reading.category: reading.lemma(spelling) for reading in readings}
        if akin := next(filter(None, map(lemmas.get, tables.akin_categories)), None):
            lemmas |= {name: akin for name in tables.akin_categories if name not in lemmas}
        if self._lemmatiser is not None:
            lemmas |= self._lemmatiser.lemmas(lower)
        return lemmas | tables.further_lemmas.get(lemmas[""], {})

    def _stems(self, plain: str, lemmas: dict[str, str]) -> tuple[str, ...]:
        """The word's own stem comes first. A verb matches only in the form that is listed."""
        roles = self.tables.roles
        nominal = [lemma for category, lemma in lemmas.items() if roles.get(category) not in VERBS]
        forms = [plain, *map(unaccented, nominal)]
        return tuple(dict.fromkeys([stem(form, self.tables) for form in forms]))

    def _look_up(self, lower: str, *, capitalised: bool) -> tuple[str, int]:
        """The dictionary's spelling and class, or -1. Capitals often lose their accent."""
        if self._dictionary is not None:
            accented = self.tables.accented_initials.get(lower[0], "") if capitalised else ""
            for initial in lower[0] + accented:
                if (word_class := self._dictionary.word_class(initial + lower[1:])) >= 0:
                    return initial + lower[1:], word_class
        return lower, -1

    def _describe_class(self, word_class: int) -> tuple[list[Reading], tuple[str, ...]]:
        """Each category's best reading, and the attributes that come from all the readings."""
        readings = self._dictionary.readings_of(word_class) if self._dictionary else []
        best = {reading.category: reading for reading in sorted(readings, key=self._preference)}
        return list(best.values()), reading_attributes(readings, self.tables.current_code)

    def _preference(self, reading: Reading) -> tuple[bool, bool, int]:
        """A current lemma wins, then a singular, then the nearest or, of verbs, the farthest."""
        tables, distance = self.tables, reading.cut + len(reading.ending)
        return (
            tables.current_code in reading.codes,
            distance > 0 or not reading.agreement.endswith(tables.plural_code),
            reading.cut if tables.roles.get(reading.category) in VERBS else -distance,
        )


def word_attributes(words: Sequence[Word]) -> Hashes:
    """A row of `ATTRIBUTES` for each word, without any tag's share."""
    packed = b"".join([word.attributes for word in words])
    return np.frombuffer(packed, np.uint64).reshape(-1, len(ATTRIBUTES))


def plain_form(lower: str, tables: Tables) -> str:
    """A lower-case word as expressions list it."""
    return unaccented(tables.full_forms.get(lower, lower))


def stem(plain: str, tables: Tables) -> str:
    """A plain form without any plural ending. All the possessives have one stem."""
    if tables.slot_words.determiners.get(plain) == "possessive":
        return POSSESSIVE
    return plain.rstrip(tables.plural_letters) if len(plain) > 3 else plain
