"""Typed records as bytes: a header line, then MessagePack in a checksummed Zstandard frame.

A record that must open at once has its arrays *apart*. They then stand uncompressed between a
second line and the frame, and are used where they lie. docs/model-file.md has the layout.

Decoding builds only the types that the caller names, and runs nothing that the file says.
"""

import gzip
import math
import mmap
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from io import BufferedReader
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
_ALIGNMENT = 64
"""An array that stands apart starts at a multiple of this, as the processor's cache lines do."""
_ARRAYS_LINE = re.compile(rb"arrays (\d{1,15}) ([0-9a-f]{8}) *\n")

Record = TypeVar("Record")
Migration = Callable[[Any, int], Any]
"""From a record as plain maps and lists, and the version of its format, to the current format."""


def pack(
    record: object, kind: str, version: int, *, level: int = 1, arrays_apart: bool = False
) -> bytes:
    header, arrays = f"tsg {kind} {version}\n", bytearray()
    body = msgspec.msgpack.encode(
        record, enc_hook=partial(_set_apart, arrays) if arrays_apart else _encode_array
    )
    if arrays_apart:
        header += f"arrays {len(arrays)} {zlib.crc32(arrays):08x}"
        header = header.ljust(_ALIGNMENT - 1) + "\n"
    compressor = zstandard.ZstdCompressor(level=level, write_checksum=True)
    return b"".join([header.encode(), arrays, compressor.compress(body)])


def shipped_file(*names: str) -> Path:
    """A file of the models, lists and vectors that come with tsg."""
    return Path(import_module("tsg.grammars").__path__[0], *names)


@collector_paused()
def read_packed(
    path: PathLike,
    record_type: type[Record],
    kind: str,
    version: int,
    migrate: Migration | None = None,
    *,
    is_shipped: bool = False,
) -> Record:
    """The record in a file. `migrate` brings one of an earlier format up to `version`.

    A file that `is_shipped` with tsg is mapped into memory, so that only the parts in use are
    ever read. Its arrays are trusted to be as they were installed, just as the code is. Any other
    file is read and checked whole, since it may be damaged, or be written over while in use.
    """
    with _opened(path, kind) as stream:
        start, _, found = stream.readline(100).strip().rpartition(b" ")
        if start != f"tsg {kind}".encode() or not found.isdigit():
            raise DataError(f"{path}: not a tsg {kind}")
        if int(found) > version:
            problem = f"a {kind} of format {int(found)}, newer than this tsg's {version}"
            raise DataError(f"{path}: {problem}; upgrade tsg")
        line = _ARRAYS_LINE.fullmatch(stream.readline(100)) if stream.peek(1)[:1] == b"a" else None
        length, checksum = (int(line[1]), int(line[2], 16)) if line else (0, 0)
        if length > MAX_UNPACKED_BYTES:
            raise _truncated(path, kind)
        arrays, frame = _mapped(stream, length) if is_shipped else _read(stream, length)
    if not is_shipped and zlib.crc32(arrays) != checksum:
        raise _truncated(path, kind)
    try:
        size = zstandard.frame_content_size(frame)
        require(0 <= size <= min(2**24 + _MAX_EXPANSION * len(frame), MAX_UNPACKED_BYTES), "size")
        body = zstandard.ZstdDecompressor().decompress(frame)
        if migrate is not None and int(found) < version:
            body = _migrated(body, int(found), migrate)
        decode_array = partial(_decode_array, arrays)
        return msgspec.msgpack.decode(body, type=record_type, dec_hook=decode_array)
    except zstandard.ZstdError:
        raise _truncated(path, kind) from None
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path}: the {kind} is damaged ({error}); copy it again") from None


def _mapped(stream: BufferedReader | gzip.GzipFile, length: int) -> tuple[memoryview, bytes]:
    """The next `length` bytes of a file, and all those after them."""
    whole = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    rest = whole[stream.tell() :]
    return rest[:length], bytes(rest[length:])


def _read(stream: BufferedReader | gzip.GzipFile, length: int) -> tuple[memoryview, bytes]:
    """The same in NumPy's memory, whose large pages are quicker both to fill and to search."""
    arrays = np.empty(length, np.uint8).data
    return arrays[: stream.readinto(arrays)], stream.read()


def _migrated(body: bytes, version: int, migrate: Migration) -> bytes:
    try:
        record = migrate(msgspec.msgpack.decode(body), version)
        return msgspec.msgpack.encode(record, enc_hook=_encode_array)
    except (AttributeError, LookupError, TypeError, OverflowError):
        # The result is checked as any file is. Until then, nothing is known of the types.
        raise DataError(f"it is not of format {version}") from None


@contextmanager
def _opened(path: PathLike, kind: str) -> Iterator[BufferedReader | gzip.GzipFile]:
    """The content says if a file is gzip, since release 0.1.0 saved plain ones under any name."""
    with Path(path).open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(b"\x1f\x8b") else file
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise _truncated(path, kind) from None


def _truncated(path: PathLike, kind: str) -> DataError:
    return DataError(f"{path}: the {kind} is truncated or damaged; copy it again")


def _encode_array(array: np.ndarray[Any, Any]) -> tuple[str, tuple[int, ...], bytes]:
    little_endian = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return little_endian.dtype.str, array.shape, little_endian.tobytes()


def _set_apart(arrays: bytearray, array: np.ndarray[Any, Any]) -> tuple[str, tuple[int, ...], int]:
    """Add an array's bytes to `arrays`, and encode it with their place instead."""
    (name, shape, data), place = _encode_array(array), len(arrays)
    arrays += data + bytes(-len(data) % _ALIGNMENT)
    return name, shape, place


def _decode_array(arrays: memoryview, array_type: Any, encoded: Any) -> object:
    """`array_type` is a parametrised `NDArray`, whose element type the file must match."""
    element = np.dtype(get_args(get_args(array_type)[1])[0])
    name, shape, data = encoded
    require(name == element.newbyteorder("<").str, "an array has the wrong type")
    if isinstance(data, int):
        require(all(isinstance(side, int) for side in shape), "an array has no shape")
        data = arrays[data : data + math.prod(shape) * element.itemsize]
    return np.require(np.frombuffer(data, name).reshape(shape), element, ["ALIGNED"])
