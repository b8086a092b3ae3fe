"""Evidence from a dictionary's compounds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tsg._matching import Index
from tsg.arrays import Hashes, Record
from tsg.errors import require
from tsg.grammar.dictionary import build_index, largest_value
from tsg.grammar.words import plain_form
from tsg.lang.keys import WordCache, normalise
from tsg.lang.language import Entry, Language
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.candidates import Candidate, Candidates, roughly
from tsg.mwe.view import GOVERNED, View


@dataclass(frozen=True)
class Compounds(Record):
    classes: tuple[tuple[str, ...], ...]
    """Sets of the dictionary's codes. The first, empty, is that of a mere prefix of an entry."""
    entries: Hashes
    """An index from plain forms to classes."""
    parts: Hashes
    """An index from ("first" or "last", plain form) to the number of entries with it there."""

    def __post_init__(self) -> None:
        require(largest_value(self.entries) < len(self.classes), "compound classes")
        largest_value(self.parts)

    @classmethod
    def compile(
        cls, entries: Iterable[Entry], language: Language, tokeniser: Tokeniser
    ) -> Compounds:
        plain = WordCache(lambda token: plain_form(normalise(token).lower(), language))
        prepositions = {plain[word] for word in language.contractions.values()}
        codes: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for form, _, category, classes, _ in entries:
            if form.startswith("-"):
                continue
            words = tuple([plain[token] for token in tokeniser.tokens(form)])
            names = [category, *[f"{category}+{code}" for code in classes]]
            codes[words].update(names if form.islower() else [*names, "capital"])
            # Treebanks differ on whether a final preposition belongs to the expression.
            if len(words) > 2 and words[-1] in prepositions:
                codes[words[:-1]].update(f"{name} less its preposition" for name in names[:2])
        parts: Counter[tuple[str, ...]] = Counter(
            part for words in codes for part in (("first", words[0]), ("last", words[-1]))
        )
        for words, found in list(codes.items()):
            categories = [name for name in found if name.isalpha()]
            codes[tuple([_numberless(word) for word in words])].update(categories)
        ids: dict[tuple[str, ...], int] = {(): 0}
        values = {words[:end]: 0 for words in codes for end in range(2, len(words))}
        values |= {words: ids.setdefault(tuple(sorted(codes[words])), len(ids)) for words in codes}
        return cls(
            tuple(ids), build_index(values, values.values()), build_index(parts, parts.values())
        )

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.entries), Index(self.parts)

    def propose(self, view: View, candidates: Candidates) -> None:
        index = self._indexes[0]
        words = [word.plain for word in view.words]
        listed = {(start, end): value for start, end, value in index.matches(words)}
        for token, word in enumerate(words):
            if "-" in word[1:-1] and word[0].isalpha():
                listed[token, token + 1] = index.get((word,))
        for (start, end), value in listed.items():
            kind = "listed" if end - start > 1 else "word"
            candidate = candidates.propose(tuple(range(start, end)), kind)
            if value > 0:
                codes = self.classes[value]
                known = "known" if candidate.kind == "known" else "new"
                governs = view.roles[end] if view.roles[end:][:1] in GOVERNED else "other"
                if candidate.kind != "listed":
                    candidate.features.append(f"dictionary: {candidate.kind}, and listed")
                candidate.features.append(f"dictionary: {candidate.kind}, just {' '.join(codes)}")
                candidate.features += [f"dictionary: {code}" for code in codes]
                candidate.features += [
                    f"dictionary: {known} {code}, before {governs}" for code in codes
                ]
        for start, end, value in index.matches(list(map(_numberless, words))):
            if (start, end) not in listed:
                candidate = candidates.propose(tuple(range(start, end)), "nearly listed")
                candidate.features += [
                    f"dictionary: {code} in another number" for code in self.classes[value]
                ]

    def describe(self, view: View, candidate: Candidate) -> None:
        for end, name in ((0, "first"), (-1, "last")):
            token = candidate.tokens[end]
            count = roughly(max(self._indexes[1].get((name, view.words[token].plain)), 0))
            candidate.features.append(
                f"dictionary: its {name} {view.roles[token]} is so in {count} entries"
            )


def _numberless(word: str) -> str:
    """A key for a word with or without a plural ending. Its space keeps it apart from any word."""
    return f"{word.rstrip('sx') if len(word) > 3 else word} "
