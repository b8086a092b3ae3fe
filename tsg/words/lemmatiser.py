"""A lemmatiser that is learned from a corpus, for a language that has no dictionary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from tsg.arrays import Record

_LONGEST_ENDING = 5
_LEAST_STEM = 2
_LEAST_USES = 2
"""An edit is tried on new words if it gave the lemmas of so many others."""


class Edit(NamedTuple):
    """What turns a word into its lemma: another start, the same stem, and another end."""

    start: str
    new_start: str
    end: str
    new_end: str

    @classmethod
    def between(cls, word: str, lemma: str) -> Edit:
        """The edit that keeps the longest stem.

        >>> Edit.between("gemacht", "machen")
        Edit(start='ge', new_start='', end='t', new_end='en')
        """
        size = sum(takewhile(bool, map(eq, word, lemma)))  # of their common start
        if 2 * size > min(len(word), len(lemma)):
            return cls("", "", word[size:], lemma[size:])
        from difflib import SequenceMatcher  # a model with a dictionary starts sooner without

        at, at_lemma, size = SequenceMatcher(None, word, lemma).find_longest_match()
        return cls(word[:at], lemma[:at_lemma], word[at + size :], lemma[at_lemma + size :])

    def apply(self, word: str) -> str | None:
        stem = word[len(self.start) : len(word) - len(self.end)]
        fits = word.startswith(self.start) and word.endswith(self.end) and len(stem) >= _LEAST_STEM
        return self.new_start + stem + self.new_end if fits else None


@dataclass(frozen=True)
class Lemmatiser(Record):
    """A word of the corpus has its usual lemma. Any other is edited as those that end like it are.

    >>> seen = [("cats", "N", "cat"), ("hats", "N", "hat"), ("was", "V", "be")]
    >>> lemmatiser = Lemmatiser.learn(seen)
    >>> lemmatiser.lemmas("was"), lemmatiser.lemmas("bats")
    ({'V': 'be', '': 'be'}, {'N': 'bat'})
    """

    words: dict[str, dict[str, str]]
    """For each word in lower case, its lemma under each tag that it had, the most usual first."""

    @classmethod
    def learn(cls, tokens: Iterable[tuple[str, str, str]]) -> Lemmatiser:
        """From the (word, tag, lemma) of each token."""
        words: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for (word, tag, lemma), _ in Counter(tokens).most_common():
            words[word].setdefault(tag, lemma)
        return cls(dict(sorted(words.items())))

    def lemmas(self, word: str) -> dict[str, str]:
        """A word's lemma by tag. A word of the corpus has its usual one under the empty string."""
        if seen := self.words.get(word):
            return {**seen, "": next(iter(seen.values()))}
        guesses = self._guesses(word)
        return {tag: guesses[tag] for tag in self._known if tag in guesses}

    def _guesses(self, word: str) -> dict[str, str]:
        """By tag, the likeliest lemma that the corpus has, or else the likeliest of all.

        The likeliest edits are those of the words that share the longest ending with this one.
        """
        likeliest: dict[str, str] = {}
        known: dict[str, str] = {}
        for ending in reversed(_endings(word)):
            for tag, edit in self._edits.get(ending, ()):
                if tag not in known and (lemma := edit.apply(word)):
                    likeliest.setdefault(tag, lemma)
                    if lemma in self._known[tag]:
                        known[tag] = lemma
        return likeliest | known

    @cached_property
    def _known(self) -> dict[str, set[str]]:
        """The lemmas of each tag."""
        known = defaultdict(set)
        for lemmas in self.words.values():
            for tag, lemma in lemmas.items():
                known[tag].add(lemma)
        return known

    @cached_property
    def _edits(self) -> dict[str, list[tuple[str, Edit]]]:
        """For an ending, the tags and edits of the words that have it, the most usual first.

        An edit is left out where the ending is too short to tell whether it fits.
        """
        seen = [
            (word, tag, Edit.between(word, lemma))
            for word, lemmas in self.words.items()
            for tag, lemma in lemmas.items()
        ]
        uses = Counter([(tag, edit) for _, tag, edit in seen])
        counts = Counter(
            (ending, tag, edit)
            for word, tag, edit in seen
            if uses[tag, edit] >= _LEAST_USES
            for ending in _endings(word)
            if len(ending) >= min(len(edit.end), _LONGEST_ENDING)
        )
        edits = defaultdict(list)
        for (ending, tag, edit), _ in counts.most_common():
            edits[ending].append((tag, edit))
        return edits


def _endings(word: str) -> list[str]:
    """The shortest first."""
    return [word[-length:] for length in range(1, min(len(word), _LONGEST_ENDING) + 1)]
