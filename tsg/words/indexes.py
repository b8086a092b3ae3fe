"""Indexes: compact tables from sequences of words to small numbers.

An index is stored as a sorted array of 64-bit entries. The high bits of an entry are a hash of the
words, and the low bits are the number. `tsg._matching.Index` searches such an array.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from tsg._matching import VALUE_BITS, entry
from tsg.arrays import Hashes
from tsg.errors import require

Words = TypeVar("Words", bound=Sequence[str])


def build_index(values: Mapping[Words, int]) -> Hashes:
    return np.sort(np.fromiter(map(entry, values, values.values()), np.uint64))


def add_to_index(entries: Hashes, values: Mapping[Words, int]) -> Hashes:
    """An index in which these values are added to those that it had."""
    both, largest = np.concatenate([entries, build_index(values)]), np.uint64((1 << VALUE_BITS) - 1)
    hashes, place = np.unique(both & ~largest, return_inverse=True)
    sums = np.bincount(place, (both & largest).astype(float), len(hashes))
    added: Hashes = hashes | np.minimum(sums, largest).astype(np.uint64)
    return added


def empty_index() -> Hashes:
    return np.empty(0, np.uint64)


def largest_value(entries: Hashes) -> int:
    require(entries.ndim == 1, "an index has the wrong shape")
    return int(entries.astype(f"u{VALUE_BITS // 8}").max(initial=0))  # which keeps the low bits
