"""A dictionary of inflected words, compiled into the model."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

from msgspec import Struct

from tsg._matching import Index
from tsg.arrays import Hashes, Record
from tsg.errors import require
from tsg.lang.keys import normalise
from tsg.lang.language import Entry
from tsg.words.indexes import build_index, largest_value

_is_lower_case_key = re.compile("[-a-zà-åç-ÿ]+").fullmatch
"""A quick test, which spares most of a large dictionary the work of `normalise`."""


class Reading(Struct, frozen=True, array_like=True, gc=False):
    """One thing that a word can be. It does not name the word, so that many words can share it."""

    category: str
    """With `!` after it if the dictionary writes the word with a capital."""
    codes: tuple[str, ...]
    agreement: str
    cut: int
    ending: str
    """With `cut`: the lemma is the word without its last `cut` letters, and then this."""

    def lemma(self, word: str) -> str:
        return word[: len(word) - self.cut] + self.ending


@dataclass(frozen=True)
class Dictionary(Record):
    """Each lower-case word's readings. Words that have the same readings share a *class*."""

    readings: tuple[Reading, ...]
    classes: tuple[tuple[int, ...], ...]
    """For each class, its places in `readings`."""
    words: Hashes
    """An index from words to classes."""

    def __post_init__(self) -> None:
        require(largest_value(self.words) < len(self.classes), "word classes")
        used = [index for indices in self.classes for index in indices]
        require(used and min(used) >= 0 and max(used) < len(self.readings), "word readings")

    @classmethod
    def compile(cls, entries: Iterable[Entry]) -> Dictionary:
        readings: dict[tuple[str, tuple[str, ...], str, int, str], int] = {}
        by_word: dict[str, tuple[int, ...]] = {}
        for word, lemma, category, codes, agreement in entries:
            if not word.islower():
                category += "!"
            if not _is_lower_case_key(word + lemma):
                word, lemma = normalise(word).lower(), normalise(lemma).lower()
            stem = lemma
            while not word.startswith(stem):
                stem = stem[:-1]
            reading = category, codes, agreement, len(word) - len(stem), lemma[len(stem) :]
            by_word[word] = (*by_word.get(word, ()), readings.setdefault(reading, len(readings)))
        classes = {found: number for number, found in enumerate(dict.fromkeys(by_word.values()))}
        words = build_index({(word,): classes[found] for word, found in by_word.items()})
        return cls(tuple(starmap(Reading, readings)), tuple(classes), words)

    @cached_property
    def _index(self) -> Index:
        return Index(self.words)

    def word_class(self, word: str) -> int:
        """The class of a lower-case word, or -1, which has no readings."""
        return self._index.get((word,))

    def readings_of(self, word_class: int) -> list[Reading]:
        indices = self.classes[word_class] if word_class >= 0 else ()
        return [self.readings[index] for index in indices]
