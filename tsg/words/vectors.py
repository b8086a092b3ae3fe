"""Word vectors that were learned from raw text, so that words of like use have like vectors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tsg._matching import hash_text, word_vectors
from tsg.arrays import Floats, Hashes, Record
from tsg.errors import require
from tsg.formats.packed import pack, read_packed, shipped_file
from tsg.words.attributes import ATTRIBUTES

_KIND, _VERSION = "vectors", 1
_STEP = 1 / 4
"""Coordinates are stored as multiples of this. Coarse ones serve as well, and compress."""
_WORD = ATTRIBUTES.index("word")


@dataclass(frozen=True)
class WordVectors(Record):
    """A table of vectors, in which many words may share a row.

    >>> vectors = WordVectors.compile({"owl": 0, "owls": 0}, np.array([[0.5, 1.0]]))
    >>> vectors.of_words(["owls", "bat"]).tolist()
    [[0.5, 1.0], [0.0, 0.0]]
    """

    hashes: NDArray[np.uint32]
    """The low half of each lower-case word's hash, in ascending order."""
    rows: NDArray[np.uint16]
    table: NDArray[np.int8]

    def __post_init__(self) -> None:
        shape = self.hashes.shape
        require(len(shape) == 1 and shape == self.rows.shape and self.rows.size, "vector shapes")
        require(self.table.ndim == 2 and self.rows.max() < len(self.table), "vector rows")

    @classmethod
    def compile(cls, rows: Mapping[str, int], table: Floats) -> WordVectors:
        """`rows` has each lower-case word's row of `table`."""
        hashes, firsts = np.unique(_hashes(list(rows)).astype(np.uint32), return_index=True)
        steps = np.rint(table / _STEP).clip(-127, 127).astype(np.int8)
        return cls(hashes, np.array(list(rows.values()), np.uint16)[firsts], steps)

    @classmethod
    def shipped(cls, name: str) -> WordVectors:
        return read_packed(shipped_vectors(name), cls, _KIND, _VERSION)

    def to_bytes(self) -> bytes:
        return pack(self, _KIND, _VERSION, level=19)

    def of_words(self, words: Sequence[str]) -> Floats:
        """A row for each lower-case word. That of an unknown word is all zeros."""
        return word_vectors(self, _hashes(words), _STEP)

    def of_tokens(self, attributes: Hashes) -> Floats:
        """The same from the tokens' attributes, which hold their words' hashes already."""
        return word_vectors(self, attributes[:, _WORD], _STEP)


def shipped_vectors(name: str) -> Path:
    return shipped_file("vectors", f"{name}.vectors")


def _hashes(words: Sequence[str]) -> Hashes:
    return np.array(list(map(hash_text, words)), np.uint64)
