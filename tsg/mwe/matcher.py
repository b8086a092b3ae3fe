"""Finding listed expressions in a sentence, whatever their inflection."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, TypeVar

from tsg._trie import Trie
from tsg.lang.tables import Tables
from tsg.mwe.candidates import Tokens
from tsg.words.vocabulary import Word, unaccented

MAX_SKIPPED = 4
"""The most tokens that the gaps of a match may hold together."""

Item = TypeVar("Item")


def listed_form(lemmas: Sequence[str], tables: Tables) -> tuple[str, ...]:
    """An expression's lemmas, with a final preposition taken out of its contraction."""
    return (*lemmas[:-1], unaccented(tables.contractions.get(lemmas[-1], lemmas[-1])))


class Matcher(Generic[Item]):
    """Items under sequences of lemmas. A word matches a lemma if any of its variants does."""

    def __init__(self) -> None:
        self._trie: Trie[Item] = Trie(MAX_SKIPPED)

    def add(self, lemmas: Sequence[str], item: Item, *, gaps: bool) -> None:
        self._trie.add(lemmas, item, gaps)

    def matches(self, words: Sequence[Word]) -> list[tuple[Tokens, Item]]:
        """The last word of an unbroken match may be a preposition that is joined to an article."""
        variants = [word.variants for word in words]
        return self._trie.matches(variants, [word.preposition for word in words])
