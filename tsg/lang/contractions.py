"""Contractions: single tokens of a text, such as `du`, that UD writes as two words."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tsg.lang.keys import WordCache, key_of, sentence_keys

TagFunction = Callable[[Sequence[str]], Sequence[str]]
"""A function from the keys of a sentence to their tags."""
Joiner = Callable[[Sequence[str]], dict[int, str]]
"""A function from words to the contractions among them, each under the index of its first word."""

_lower_key = WordCache(lambda word: key_of(word).lower()).__getitem__


def with_contractions(words: Sequence[str], found: Mapping[int, str]) -> dict[int, str]:
    """The tokens that words make with these contractions, each under its first word's index."""
    return {i: found.get(i, word) for i, word in enumerate(words) if i - 1 not in found}


@dataclass(frozen=True)
class Contractions:
    """A language's contractions, and how to tell them from two words that only look like one."""

    words: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The two words of each contraction, in lower case."""
    pronouns: Set[str] = frozenset()
    """The second words that may also be pronouns, and then stay apart from the first."""
    after_pronoun: Set[str] = frozenset()
    """The tags that show that the word before them is such a pronoun."""

    def split(self, key: str) -> tuple[str, ...]:
        """The words of a token, in lower case."""
        return self.words.get(key.lower(), (key.lower(),))

    def find(self, words: Sequence[str], tagger: TagFunction | None = None) -> dict[int, str]:
        """The contractions that are written as two words, each under the index of its first.

        Without a `tagger`, every pair that spells a contraction counts as one.
        """
        found = dict(self._spelled(words))
        if not found or tagger is None:
            return found
        tokens = with_contractions(words, found)
        tags = dict(zip(tokens, tagger(sentence_keys(list(tokens.values()))), strict=True))
        return {
            index: form
            for index, form in found.items()
            if words[index + 1].lower() not in self.pronouns
            or tags.get(index + 2) not in self.after_pronoun
        }

    @cached_property
    def _forms(self) -> dict[tuple[str, str], str]:
        return {words: form for form, words in self.words.items()}

    def _spelled(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        if self._forms.keys().isdisjoint(pairwise(map(_lower_key, words))):
            return
        for index, (first, second) in enumerate(pairwise(map(key_of, words))):
            form = self._forms.get((first.lower(), second.lower()))
            # An article with a capital starts a name, as in `de Le Corbusier`.
            if form is None or second.istitle():
                continue
            if second.isupper():
                yield index, form.upper()
            else:
                yield index, form if first.islower() else form.capitalize()
