"""A dictionary of words and compounds, compiled into the model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tsg._matching import VALUE_BITS, Index, entry
from tsg.arrays import Hashes, Record
from tsg.errors import require
from tsg.lang.keys import normalise
from tsg.lang.language import Entry


class Reading(NamedTuple):
    category: str
    """With `!` after it if the dictionary writes the word with a capital."""
    codes: tuple[str, ...]
    agreement: str
    cut: int
    ending: str
    """With `cut`: the lemma is the word without its last `cut` letters, and then this."""

    def lemma(self, word: str) -> str:
        return word[: len(word) - self.cut] + self.ending


def build_index(keys: Iterable[Sequence[str]], values: Iterable[int]) -> Hashes:
    """The entries of an `Index` from sequences of words to numbers."""
    return np.sort(np.fromiter(map(entry, keys, values), np.uint64))


def largest_value(entries: Hashes) -> int:
    require(entries.ndim == 1, "an index has the wrong shape")
    return int((entries & (1 << VALUE_BITS) - 1).max(initial=0))


@dataclass(frozen=True)
class Dictionary(Record):
    """Each lower-case word's readings. Words that read alike share a class."""

    readings: tuple[Reading, ...]
    classes: tuple[tuple[int, ...], ...]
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
            if not (word.islower() and lemma.islower()) or "œ" in word + lemma or "æ" in word:
                word, lemma = normalise(word).lower(), normalise(lemma).lower()
            stem = lemma
            while not word.startswith(stem):
                stem = stem[:-1]
            reading = category, codes, agreement, len(word) - len(stem), lemma[len(stem) :]
            by_word[word] = (*by_word.get(word, ()), readings.setdefault(reading, len(readings)))
        classes = {found: number for number, found in enumerate(dict.fromkeys(by_word.values()))}
        words = build_index(zip(by_word), map(classes.__getitem__, by_word.values()))
        return cls(tuple(map(Reading._make, readings)), tuple(classes), words)

    @cached_property
    def _index(self) -> Index:
        return Index(self.words)

    def word_class(self, word: str) -> int:
        """The class of a lower-case word, or -1, which has no readings."""
        return self._index.get((word,))

    def readings_of(self, word_class: int) -> list[Reading]:
        indices = self.classes[word_class] if word_class >= 0 else ()
        return [self.readings[index] for index in indices]
