"""Word lists as they are stored. The kernel's `Lexicon` finds their entries in a sentence."""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from tsg._matching import entry
from tsg.arrays import Hashes, Ints, Record
from tsg.errors import DataError, require
from tsg.formats.packed import pack, read_packed, shipped_file
from tsg.lang.headwords import Headword
from tsg.lang.tables import Tables
from tsg.mwe.lexicon.patterns import Pattern
from tsg.words.vocabulary import stem

_KIND, _FORMAT_VERSION = "list", 1


class ListEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    headword: Headword
    pattern: Pattern


_decode = msgspec.msgpack.Decoder(ListEntry).decode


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
    def compile(
        cls, name: str, patterns: Iterable[tuple[Headword, Pattern]], tables: Tables
    ) -> WordList:
        """Each entry is packed as it comes, and one that is repeated is kept once."""
        stem_of, encode = cache(partial(stem, tables=tables)), msgspec.msgpack.Encoder().encode
        lookups, beginnings = {}, array("Q")
        for headword, pattern in patterns:
            words = pattern.main_words(stem_of)
            lookups[encode(ListEntry(headword, pattern))] = entry(words, 0)
            for end in range(1, len(words)):
                beginnings.append(entry(words[:end], 1))
        unsorted, hashes = list(lookups), np.fromiter(lookups.values(), np.uint64)
        order = hashes.argsort(kind="stable")
        packed = [unsorted[row] for row in order.tolist()]
        entries = b"".join(packed)
        return cls(
            name,
            np.frombuffer(entries, np.uint8),
            np.cumsum(list(map(len, packed)), dtype=np.int32),
            hashes[order],
            np.unique(np.array(beginnings, np.uint64)),
            zlib.crc32(entries),
        )

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, row: int) -> ListEntry:
        try:
            packed = self.entries.data[self.ends[row - 1] if row else 0 : self.ends[row]]
            return _decode(packed)
        except msgspec.DecodeError as error:
            raise DataError(f"the list {self.name} is damaged ({error}); copy it again") from None

    def to_bytes(self) -> bytes:
        return pack(self, _KIND, _FORMAT_VERSION, arrays_apart=True)


def shipped_list_path(name: str) -> Path:
    return shipped_file("lists", f"{name}.list")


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
