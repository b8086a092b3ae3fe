"""Word lists as they are stored, and the index that finds their entries in a sentence."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from operator import itemgetter
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from tsg._matching import Index, entry
from tsg.arrays import Hashes, Ints, Record
from tsg.errors import DataError, require
from tsg.formats.packed import pack, read_packed
from tsg.lang.headwords import Headword
from tsg.lang.tables import VERBS, Tables
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Tokens
from tsg.mwe.lexicon.patterns import Pattern, as_head

REACH = 8
"""The farthest that a main word of a verbal expression can be from the one before it."""

_KIND, _FORMAT_VERSION = "list", 1
_CACHED_LOOKUPS = 50_000
_decode = msgspec.msgpack.Decoder(tuple[Headword, Pattern]).decode


class Listing(msgspec.Struct, frozen=True, gc=False):
    """An entry of one list."""

    list_name: str
    headword: Headword
    pattern: Pattern


@dataclass(frozen=True)
class WordList(Record):
    """Entries in the order of their `lookups`. Each stays packed until a sentence needs it."""

    name: str
    entries: NDArray[np.uint8]
    """Each headword with its pattern, in MessagePack."""
    ends: Ints
    """Where each entry ends."""
    lookups: Hashes
    """The hash of each pattern's main words, with the value 0, as an `Index` has it."""
    prefixes: Hashes
    """The hashes of the beginnings of those, with the value 1."""
    checksum: int
    """Of the entries as they were compiled. It tells the editions of a shipped list apart."""

    def __post_init__(self) -> None:
        require(self.ends.shape == self.lookups.shape, "a list's shapes")
        require(self.entries.ndim == self.ends.ndim == self.prefixes.ndim == 1, "a list's shapes")

    @classmethod
    def compile(cls, name: str, patterns: Mapping[Headword, Pattern], tables: Tables) -> WordList:
        rows, prefixes, encode = [], set(), msgspec.msgpack.Encoder().encode
        for headword, pattern in patterns.items():
            words = pattern.main_words(tables)
            rows.append((entry(words, 0), encode((headword, pattern))))
            for end in range(1, len(words)):
                prefixes.add(entry(words[:end], 1))
        rows.sort(key=itemgetter(0))
        entries = b"".join([packed for _, packed in rows])
        return cls(
            name,
            np.frombuffer(entries, np.uint8),
            np.cumsum([len(packed) for _, packed in rows], dtype=np.int32),
            np.array([lookup for lookup, _ in rows], np.uint64),
            np.sort(np.fromiter(prefixes, np.uint64)),
            zlib.crc32(entries),
        )

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, row: int) -> Listing:
        try:
            packed = self.entries.data[self.ends[row - 1] if row else 0 : self.ends[row]]
            return Listing(self.name, *_decode(packed))
        except msgspec.DecodeError as error:
            raise DataError(f"the list {self.name} is damaged ({error}); copy it again") from None

    def listings_under(self, lookup: int) -> Iterator[Listing]:
        start, end = self.lookups.searchsorted(np.array([lookup, lookup + 1], np.uint64)).tolist()
        return map(self.__getitem__, range(start, end))

    def to_bytes(self) -> bytes:
        return pack(self, _KIND, _FORMAT_VERSION, arrays_apart=True)


def shipped_list_path(name: str) -> Path:
    return Path(import_module("tsg.grammars").__path__[0], "lists", f"{name}.list")


def shipped_list(name: str, checksum: int | None = None) -> WordList:
    """The edition of a list that has this checksum, or else the present one."""
    if checksum is None:
        return _read_shipped(shipped_list_path(name))
    earlier = shipped_list_path(f"{name}.{checksum:08x}")
    found = _read_shipped(earlier) if earlier.is_file() else shipped_list(name)
    require(found.checksum == checksum, f"it needs another edition of the list {name!r}")
    return found


@cache
def _read_shipped(path: Path) -> WordList:
    return read_packed(path, WordList, _KIND, _FORMAT_VERSION, is_shipped=True)


class Lexicon:
    """Some word lists under one index."""

    def __init__(self, lists: Sequence[WordList]) -> None:
        self._lists = lists
        hashes = [column for each in lists for column in (each.lookups, each.prefixes)]
        self._index = Index(np.sort(np.concatenate([np.empty(0, np.uint64), *hashes])))
        self._listings = lru_cache(_CACHED_LOOKUPS)(self._look_up)

    def search(self, analysis: Analysis) -> list[tuple[Sequence[Listing], Tokens]]:
        """The entries whose main words are in a sentence, with those words' tokens.

        The tokens are in the order of the pattern, so a verb is first.
        """
        choices = [word.stems for word in analysis.words]
        verbs = []
        for token, (word, role) in enumerate(zip(analysis.words, analysis.roles, strict=True)):
            if role in VERBS:
                verbs.append((token, as_head(analysis.plain_lemmas[token])))
            elif word.preposition:
                choices[token] += (word.preposition,)
            elif role == "clitic" and analysis.plain_lemmas[token] not in word.stems:
                choices[token] += (analysis.plain_lemmas[token],)
        found = self._index.unbroken(choices) + self._index.around(choices, verbs, REACH)
        return [(self._listings(lookup), tokens) for lookup, tokens in found]

    def _look_up(self, lookup: int) -> list[Listing]:
        return [listing for each in self._lists for listing in each.listings_under(lookup)]
