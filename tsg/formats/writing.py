"""Writing one output: a file is replaced whole or not at all, and a stream is written to.

A stream is standard output, a descriptor such as /dev/fd/3, a pipe or a device.
"""

import errno
import io
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from tsg.errors import SettingError
from tsg.formats.files import STANDARD_STREAM, PathLike, is_compressed, is_device

DRAFTS = f".*.{'[0-9a-f]' * 8}.tmp"
"""A glob for the hidden files that hold an output until it is complete."""

_OTHER_COMPRESSIONS = (".7z", ".bz2", ".xz", ".zip", ".zst")
_GZIP_FRAMING = 16 + zlib.MAX_WBITS
_MAX_LINKS = 40


class ReaderLeftError(BrokenPipeError):
    """The program that was reading an output has closed it, as `head` does."""


@contextmanager
def replacing(path: PathLike, *, outlast_reader: bool = False) -> Iterator[BinaryIO]:
    """Open an output for bytes. They replace a file at once, and only if the block succeeds.

    A name that ends in `.gz` gets gzip. A path that can't be written fails on entry. If the
    reader of a pipe leaves, writing raises `ReaderLeftError`, or does nothing when
    `outlast_reader` is set.
    """
    _check_compression(path)
    with _draft(path) if is_replaced(path) else _stream(path) as file:
        sink = _Sink(file, path, outlast_reader)
        try:
            yield cast(BinaryIO, sink)
            sink.finish()
        finally:
            _close_quietly(sink)


@contextmanager
def replacing_text(path: PathLike, *, outlast_reader: bool = False) -> Iterator[TextIO]:
    """As `replacing`, for UTF-8 text."""
    with replacing(path, outlast_reader=outlast_reader) as binary:
        stream = io.TextIOWrapper(
            binary, "utf-8", "backslashreplace", newline="\n", line_buffering=binary.isatty()
        )
        try:
            yield stream
            stream.flush()
        finally:
            _close_quietly(stream)


def is_replaced(path: PathLike) -> bool:
    """Whether an output is a file, which may not exist yet, and not a stream."""
    if path == STANDARD_STREAM or _descriptor(path) is not None:
        return False
    return not (is_device(path) or is_device(os.path.realpath(path)))


def check_writable(path: PathLike) -> None:
    """Raise the error that `replacing` would raise on entry, and change nothing."""
    _check_compression(path)
    if is_replaced(path):
        with suppress(_CancelledError), _draft(path):
            raise _CancelledError
    elif path == STANDARD_STREAM or _descriptor(path) is not None:
        # A named pipe is not tried in this way, since closing it would end it for its reader.
        with _stream(path):
            pass


class _CancelledError(Exception):
    pass


class _Sink(io.BufferedIOBase):
    """Compresses what is written if the name asks for it, and names the output in its errors."""

    def __init__(self, file: BinaryIO, path: PathLike, outlast_reader: bool) -> None:
        self._file, self._path, self._outlast_reader = file, path, outlast_reader
        # This header holds no name or date, so the same data always gives the same bytes.
        self._gzip = zlib.compressobj(wbits=_GZIP_FRAMING) if is_compressed(path) else None

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        with self._errors():
            self._file.write(self._gzip.compress(data) if self._gzip else data)
        return len(data)

    def flush(self) -> None:
        with self._errors():
            self._file.flush()

    def finish(self) -> None:
        with self._errors():
            if self._gzip:
                self._file.write(self._gzip.flush())
            self._file.flush()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            with _naming(self._path):
                yield
        except BrokenPipeError as error:
            if not self._outlast_reader:
                raise ReaderLeftError(error.errno, error.strerror, error.filename) from None


@contextmanager
def _draft(path: PathLike) -> Iterator[BinaryIO]:
    """A hidden file beside the output, which takes its place if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"
    with _naming(path):
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        # Renaming would get round the file's own write protection.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        file = draft.open("xb")
    try:
        with _naming(path), suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield file
        with _naming(path):
            os.fsync(file.fileno())
            file.close()
            draft.replace(target)
    finally:
        _close_quietly(file)
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _stream(path: PathLike) -> Iterator[BinaryIO]:
    if path == STANDARD_STREAM:
        if sys.stdout is None:
            raise OSError("standard output is closed; name a file with -o")
        yield sys.stdout.buffer
        return
    with _naming(path):
        if (descriptor := _descriptor(path)) is None:
            file = Path(path).open("wb")  # noqa: SIM115
        else:
            # Opening the name afresh would empty a file that the shell has opened with `>>`.
            os.write(descriptor, b"")  # This fails unless the descriptor is open for writing.
            file = os.fdopen(descriptor, "wb", closefd=False)
    try:
        yield file
    finally:
        _close_quietly(file)


def _descriptor(path: PathLike) -> int | None:
    """The N of /dev/fd/N, if the path leads there, as /dev/stdout does."""
    descriptors, link = os.path.realpath("/dev/fd"), Path(path)
    for _ in range(_MAX_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == descriptors:
            return int(link.name) if len(link.name) < 10 else -1
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def _check_compression(path: PathLike) -> None:
    if (suffix := Path(path).suffix.lower()) in _OTHER_COMPRESSIONS:
        raise SettingError(f"{path}: tsg does not write {suffix}; end the name in .gz to compress")


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    """Give the block's errors the output's name, as the user wrote it."""
    try:
        yield
    except OSError as error:
        if path != STANDARD_STREAM:
            error.filename = os.fspath(path)
        raise


def _close_quietly(stream: io.IOBase | BinaryIO) -> None:
    """Closing repeats a write that has failed, and that error must not hide the first one."""
    with suppress(OSError):
        stream.close()
