"""The expressions that training has met, stored so that a model searches them where they lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from tsg._mwe import trie_arrays
from tsg.arrays import Hashes, Ints
from tsg.errors import DataError, require
from tsg.lang.tables import VERBS
from tsg.mwe.candidates import Labels
from tsg.words.indexes import build_index

_Count = Annotated[int, Meta(ge=0)]
_Attested = tuple[_Count, _Count]
"""How many matches were MWEs, and how many were not."""


class Known(Struct, frozen=True, array_like=True, gc=False):
    lemmas: tuple[str, ...]
    labels: Labels | None
    forms: tuple[str, ...]
    """The spellings seen, in plain form."""
    roles: tuple[str, ...]
    allows_gap: bool
    attested: tuple[_Attested, _Attested] = ((0, 0), (0, 0))
    """Of its unbroken matches in training, and then of those with a gap."""
    is_listed: bool = False
    """Whether the user listed it."""


_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Known).decode


@dataclass(frozen=True)
class KnownTable:
    """Some entries with what finds them. Each stays packed until a sentence has its lemmas.

    >>> table = KnownTable.of([Known(("by", "far"), None, ("by far",), ("P", "ADV"), False)])
    >>> len(table), table[0].lemmas, len(table.nodes)
    (1, ('by', 'far'), 2)
    """

    packed: NDArray[np.uint8]
    """Each `Known`, in MessagePack."""
    ends: Ints
    """Where each ends."""
    nodes: Hashes
    node_entries: Ints
    """With `nodes`, the trie of their lemmas, as cext/mwe_trie.pxi describes it."""
    first_words: Hashes
    last_words: Hashes
    """Two indexes, from a lemma to the number of entries that start with it, and that end so."""

    def __post_init__(self) -> None:
        require(all(array.ndim == 1 for array in vars(self).values()), "the expressions' shapes")
        require(self.nodes.shape == self.node_entries.shape, "the expressions' shapes")
        require(self.node_entries.max(initial=-1) < len(self), "a known expression is missing")

    @classmethod
    def of(cls, expressions: Iterable[Known]) -> KnownTable:
        entries = list(expressions)
        sequences = [(known.lemmas, known.allows_gap, at) for at, known in enumerate(entries)]
        # A verb and its noun come the other way round in a passive or a relative clause.
        turned = [
            (known.lemmas[::-1], True, at)
            for at, known in enumerate(entries)
            if len(known.lemmas) == 2 and "noun" in known.roles and VERBS[0] in known.roles
        ]
        packed = list(map(_encode, entries))
        return cls(
            np.frombuffer(b"".join(packed), np.uint8),
            np.cumsum(list(map(len, packed)), dtype=np.int32),
            *trie_arrays(turned + sequences),
            first_words=build_index(Counter([known.lemmas[:1] for known in entries])),
            last_words=build_index(Counter([known.lemmas[-1:] for known in entries])),
        )

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, place: int) -> Known:
        return _unpacked(self.packed.data[self.ends[place - 1] if place else 0 : self.ends[place]])

    def __iter__(self) -> Iterator[Known]:
        packed = self.packed.data
        return (_unpacked(packed[start:end]) for start, end in pairwise([0, *self.ends.tolist()]))


def _unpacked(packed: memoryview) -> Known:
    try:
        known = _decode(packed)
        require(0 < len(known.lemmas) == len(known.roles), "an expression has no words")
        if known.labels:
            known.labels.check()
    except ValueError as error:
        raise DataError(f"the model is damaged ({error}); copy it again") from None
    return known
