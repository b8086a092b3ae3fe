"""Typed records as bytes: a header line, then MessagePack in a checksummed Zstandard frame.

Decoding builds only the types that the caller names, and runs nothing that the file says.
"""

import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
import numpy as np
import zstandard

from tsg.errors import DataError, require
from tsg.formats.collector import collector_paused
from tsg.formats.files import PathLike

MAX_UNPACKED_BYTES = 2**31
_MAX_EXPANSION = 200

Record = TypeVar("Record")
Migration = Callable[[Any, int], Any]
"""From a record as plain maps and lists, and the version of its format, to the current format."""


def pack(record: object, kind: str, version: int, *, level: int = 1) -> bytes:
    compressor = zstandard.ZstdCompressor(level=level, write_checksum=True)
    body = msgspec.msgpack.encode(record, enc_hook=_encode_array)
    return f"tsg {kind} {version}\n".encode() + compressor.compress(body)


@collector_paused()
def read_packed(
    path: PathLike,
    record_type: type[Record],
    kind: str,
    version: int,
    migrate: Migration | None = None,
) -> Record:
    """The record in a file. `migrate` brings one of an earlier format up to `version`."""
    with _opened(path, kind) as stream:
        start, _, found = stream.readline(100).strip().rpartition(b" ")
        if start != f"tsg {kind}".encode() or not found.isdigit():
            raise DataError(f"{path}: not a tsg {kind}")
        if int(found) > version:
            problem = f"a {kind} of format {int(found)}, newer than this tsg's {version}"
            raise DataError(f"{path}: {problem}; upgrade tsg")
        frame = stream.read()
    try:
        size = zstandard.frame_content_size(frame)
        require(0 <= size <= min(2**24 + _MAX_EXPANSION * len(frame), MAX_UNPACKED_BYTES), "size")
        body = zstandard.ZstdDecompressor().decompress(frame)
        if migrate is not None and int(found) < version:
            body = _migrated(body, int(found), migrate)
        return msgspec.msgpack.decode(body, type=record_type, dec_hook=_decode_array)
    except zstandard.ZstdError:
        raise _truncated(path, kind) from None
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path}: the {kind} is damaged ({error}); copy it again") from None


def _migrated(body: bytes, version: int, migrate: Migration) -> bytes:
    try:
        record = migrate(msgspec.msgpack.decode(body), version)
        return msgspec.msgpack.encode(record, enc_hook=_encode_array)
    except (AttributeError, LookupError, TypeError, OverflowError):
        # The result is checked as any file is. Until then, nothing is known of the types.
        raise DataError(f"it is not of format {version}") from None


@contextmanager
def _opened(path: PathLike, kind: str) -> Iterator[BufferedIOBase]:
    """The content says if a file is gzip, since release 0.1.0 saved plain ones under any name."""
    with Path(path).open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(b"\x1f\x8b") else file
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise _truncated(path, kind) from None


def _truncated(path: PathLike, kind: str) -> DataError:
    return DataError(f"{path}: the {kind} is truncated or damaged; copy it again")


def _encode_array(array: np.ndarray[Any, Any]) -> object:
    little_endian = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return [little_endian.dtype.str, array.shape, little_endian.tobytes()]


def _decode_array(array_type: Any, encoded: Any) -> object:
    """`array_type` is a parametrised `NDArray`, whose element type the file must match."""
    (element,) = get_args(get_args(array_type)[1])
    name, shape, data = encoded
    require(name == np.dtype(element).newbyteorder("<").str, "an array has the wrong type")
    return np.frombuffer(data, name).reshape(shape).astype(element, copy=False)
