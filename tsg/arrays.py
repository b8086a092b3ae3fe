"""The array types that cross into the kernels, and the bases of the records that hold them."""

from dataclasses import dataclass, fields

import msgspec
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Hashes = NDArray[np.uint64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Record:
    """Sent to a worker as its fields alone: the kernels that it has cached are rebuilt there."""

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


class Variant(msgspec.Struct, eq=False, dict=True):
    """A record that is one of several kinds, such as one source of evidence among others.

    A subclass names its kind, as in `class Pairs(Source, tag="pairs")`, and the model file stores
    that name beside its fields. Like a `Record`, it is never changed, and is sent to a worker as
    its fields alone.
    """
