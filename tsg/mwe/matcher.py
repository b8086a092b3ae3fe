"""Finding listed expressions in a sentence, whatever their inflection."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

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
    """A trie of sequences of lemmas. A word matches a lemma if any of its variants does."""

    __slots__ = ("allows_gap", "following", "item")

    def __init__(self) -> None:
        self.following: dict[str, Matcher[Item]] = {}
        self.item: Item | None = None
        self.allows_gap = False

    def add(self, lemmas: Sequence[str], item: Item, *, gaps: bool) -> None:
        node = self
        for lemma in lemmas:
            if lemma not in node.following:
                node.following[lemma] = Matcher()
            node = node.following[lemma]
            node.allows_gap |= gaps
        node.item = item

    def matches(self, words: Sequence[Word]) -> Iterator[tuple[Tokens, Item]]:
        first = self.following
        pending: list[tuple[Matcher[Item], Tokens]] = [
            (first[variant], (start,))
            for start, word in enumerate(words)
            for variant in word.variants
            if variant in first
        ]
        for node, tokens in pending:
            skipped = tokens[-1] + 1 - tokens[0] - len(tokens)
            if node.item is not None:
                yield tokens, node.item
            reach = 1 + node.allows_gap * (MAX_SKIPPED - skipped)
            seen = set()
            for token in range(tokens[-1] + 1, min(tokens[-1] + 1 + reach, len(words))):
                for variant in words[token].variants:
                    child = node.following.get(variant)
                    adjacent = not skipped and token == tokens[-1] + 1
                    if child and (adjacent or child.allows_gap) and variant not in seen:
                        seen.add(variant)
                        pending.append((child, (*tokens, token)))
                child = node.following.get(words[token].preposition)
                if child and child.item is not None and not skipped and token == tokens[-1] + 1:
                    yield (*tokens, token), child.item
