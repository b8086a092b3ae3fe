"""Evidence from a dictionary's compounds, matched as unbroken sequences of words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from tsg._matching import Index
from tsg._words import is_hyphenated
from tsg.arrays import Hashes
from tsg.errors import require
from tsg.lang.keys import WordCache, normalise
from tsg.lang.language import Entry, Language
from tsg.lang.tables import Tables
from tsg.lang.tokenise import Tokeniser
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate, Candidates, Origin
from tsg.mwe.facts import Edge, Says, roughly
from tsg.mwe.sources.source import Source
from tsg.words.indexes import build_index, largest_value
from tsg.words.vocabulary import plain_form

_EDGE_MARKS = {Edge.FIRST: "first", Edge.LAST: "last"}


class Compounds(Source, tag="dictionary"):
    classes: tuple[tuple[str, ...], ...]
    """Sets of the dictionary's codes. The first, empty, is that of a mere prefix of an entry."""
    entries: Hashes
    """An index from plain forms to classes."""
    edge_words: Hashes
    """An index from an edge's mark and a plain form to the number of entries that have it there."""
    plural_letters: str

    def __post_init__(self) -> None:
        require(largest_value(self.entries) < len(self.classes), "compound classes")
        largest_value(self.edge_words)

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        if language.dictionary is None:
            return None
        tokeniser = Tokeniser(language.token_rules, word_counts)
        return cls.compile(language.dictionary(compounds=True), language.tables, tokeniser)

    @classmethod
    def compile(cls, entries: Iterable[Entry], tables: Tables, tokeniser: Tokeniser) -> Self:
        codes = _codes_by_words(entries, tables, tokeniser)
        edge_words = Counter([(_EDGE_MARKS[Edge.FIRST], words[0]) for words in codes])
        edge_words.update([(_EDGE_MARKS[Edge.LAST], words[-1]) for words in codes])
        for words, found in list(codes.items()):
            categories = [name for name in found if name.isalpha()]
            codes[tuple(_numberless(words, tables.plural_letters))].update(categories)
        ids: dict[tuple[str, ...], int] = {(): 0}
        values = {words[:end]: 0 for words in codes for end in range(2, len(words))}
        values |= {words: ids.setdefault(tuple(sorted(codes[words])), len(ids)) for words in codes}
        return cls(tuple(ids), build_index(values), build_index(edge_words), tables.plural_letters)

    @cached_property
    def _entries(self) -> Index:
        return Index(self.entries)

    @cached_property
    def _edge_words(self) -> Index:
        return Index(self.edge_words)

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        words = [word.plain for word in analysis.words]
        found = {(start, end): value for start, end, value in self._entries.matches(words)}
        for token, word in enumerate(words):
            if is_hyphenated(word):
                found[token, token + 1] = self._entries.get((word,))
        for (start, end), value in found.items():
            origin = Origin.COMPOUND if end - start > 1 else Origin.HYPHENATED
            candidate = candidates.propose(tuple(range(start, end)), origin)
            if value > 0:
                _state_codes(analysis, candidate, self.classes[value])
        for start, end, value in self._entries.matches(_numberless(words, self.plural_letters)):
            if (start, end) not in found:
                tokens = tuple(range(start, end))
                candidate = candidates.propose(tokens, Origin.COMPOUND_IN_ANOTHER_NUMBER)
                candidate.knowers += ("dictionary",)
                candidate.facts += [(Says.CODE_IN_ANOTHER_NUMBER, c) for c in self.classes[value]]

    def describe(self, analysis: Analysis, candidate: Candidate) -> None:
        for edge, token in candidate.edges():
            count = roughly(self._edge_words.get((_EDGE_MARKS[edge], analysis.words[token].plain)))
            role = analysis.roles[token]
            candidate.facts.append((Says.EDGE_WORD_IN_COMPOUNDS, edge, role, count))


def _state_codes(analysis: Analysis, candidate: Candidate, codes: tuple[str, ...]) -> None:
    kind, complement = candidate.kind, analysis.complement_after(candidate.tokens[-1])
    is_known = kind.origin == Origin.KNOWN
    candidate.knowers += ("dictionary",)
    if kind.origin != Origin.COMPOUND:
        candidate.facts.append((Says.ALSO_A_COMPOUND, kind))
    candidate.facts.append((Says.ALL_CODES, kind, " ".join(codes)))
    candidate.facts += [(Says.CODE, code) for code in codes]
    candidate.facts += [(Says.CODE_AND_COMPLEMENT, is_known, code, complement) for code in codes]


def _codes_by_words(
    entries: Iterable[Entry], tables: Tables, tokeniser: Tokeniser
) -> defaultdict[tuple[str, ...], set[str]]:
    plain = WordCache(lambda token: plain_form(normalise(token).lower(), tables))
    prepositions = {plain[word] for word in tables.contractions.values()}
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
    return codes


def _numberless(words: Iterable[str], plural_letters: str) -> list[str]:
    """Words without any plural ending. A final space keeps them apart from the words themselves."""
    return [f"{word.rstrip(plural_letters) if len(word) > 3 else word} " for word in words]
