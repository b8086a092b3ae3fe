"""A parsed sentence, as the sources of evidence about MWEs see it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tsg.grammar.words import Vocabulary, Word, unaccented
from tsg.lang.language import Language

Tokens = tuple[int, ...]
Bracket = tuple[int, int, str]
GOVERNED = (["preposition"], ["subordinator"])
"""Roles of a next word that suggest that an expression has a complement."""


@dataclass(slots=True)
class View:
    """Lists by token, and what the grammar thinks of spans."""

    keys: Sequence[str]
    words: Sequence[Word]
    tags: Sequence[str]
    roles: list[str]
    lemmas: list[str]
    """Without their initial accents."""
    brackets: list[Bracket]
    """Those of a tree, children first."""
    heads: list[int]
    """The token that each depends on, or -1."""
    relations: list[str]
    """The label of the largest phrase that each heads, or else its tag."""
    posteriors: list[tuple[int, int, str, float]] = field(default_factory=list)
    """(start, end, label, posterior) for the phrases in the chart."""

    @classmethod
    def of(
        cls,
        vocabulary: Vocabulary,
        keys: Sequence[str],
        tags: Sequence[str],
        brackets: list[Bracket],
    ) -> View:
        language, words = vocabulary.language, vocabulary.words(keys)
        roles = [language.roles.get(tag, tag) for tag in tags]
        lemmas = list(map(unaccented, vocabulary.lemmas(words, tags)))
        heads, relations = dependencies(language, tags, brackets)
        return cls(keys, words, tags, roles, lemmas, brackets, heads, relations)


def dependencies(
    language: Language, tags: Sequence[str], brackets: Iterable[Bracket]
) -> tuple[list[int], list[str]]:
    """Each token's head and relation. Content words are the heads."""
    heads, relations = [-1] * len(tags), list(tags)
    # For the largest constituent so far that starts at each token: its head, and its end.
    tops, ends = list(range(len(tags))), list(range(1, len(tags) + 1))
    for start, end, label in brackets:
        children, position = [], start
        while position < end:
            children.append(tops[position])
            position = ends[position]
        head = children[0]
        if len(children) > 1:
            labels = [relations[child] for child in children]
            for wanted in language.heads.get(label, ()):
                if wanted in labels:
                    head = children[labels.index(wanted)]
                    break
            for child in children:
                heads[child] = head
        tops[start], ends[start], heads[head], relations[head] = head, end, -1, label
    return heads, relations
