"""Reading lines of text, and replacing files safely."""

import errno
import gzip
import io
import os
import re
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from tsg.errors import DataError, SettingError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
MAX_LINE_CHARACTERS = 10_000_000

_USUAL_ENCODINGS = "such as cp1252, latin-1 or utf-16"
_UNDECODED = re.compile("[\ud800-\udfff]")


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    """One path or several, as a list."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def source_name(path: PathLike) -> str:
    """What messages and records call a file."""
    return "<stdin>" if path == STANDARD_STREAM else os.fspath(path)


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except LookupError:
        raise SettingError(f"{name!r} is no text encoding; try utf-8 or latin-1") from None


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a plain or `.gz` file, or of standard input for `-`, without their ends.

    Only LF and CRLF end a line. The file's byte-order mark is dropped.
    """
    check_encoding(encoding)
    name = source_name(path)
    opener = gzip.open if name.endswith(".gz") else open
    piped = path == STANDARD_STREAM
    with io.TextIOWrapper(
        open(sys.stdin.fileno(), "rb", closefd=False) if piped else opener(path, "rb"),
        encoding=encoding,
        errors="surrogateescape",
        newline="\n",
    ) as stream:
        number = 1
        try:
            while raw := stream.readline(MAX_LINE_CHARACTERS + len("\ufeff\r\n")):
                line = raw.removesuffix("\n").removesuffix("\r")
                if number == 1:
                    line = line.removeprefix("\ufeff")
                if len(line) > MAX_LINE_CHARACTERS:
                    problem = f"over {MAX_LINE_CHARACTERS:,} characters; break the line up"
                    raise DataError.at(name, number, problem)
                if "\0" in line:
                    problem = "a NUL character; remove it, or try --encoding utf-16"
                    raise DataError.at(name, number, problem)
                if _UNDECODED.search(line):
                    raise UnicodeError
                yield line
                number += 1
        except UnicodeError:
            problem = f"not {encoding} text; name its encoding with --encoding ({_USUAL_ENCODINGS})"
            raise DataError.at(name, number, problem) from None
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise DataError.at(name, number, f"damaged gzip file ({error})") from None


def is_device(path: PathLike) -> bool:
    """Whether a path is a pipe, a terminal or the like: read only once, and written in place."""
    return Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir())


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file at `path` at once, if the block succeeds.

    An unwritable path fails on entry. A device or a pipe is written in place.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.tmp"
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as stream:
                yield stream
            return
        # Renaming would get round the file's own write protection.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, os.fspath(draft)):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def check_replaceable(path: PathLike) -> None:
    """Raise now the error that `replacing` would raise on entry."""
    if not is_device(path):  # closing a pipe would end it for its reader
        with suppress(_CancelledError), replacing(path):
            raise _CancelledError


class _CancelledError(Exception):
    pass


@contextmanager
def replacing_text(path: PathLike) -> Iterator[TextIO]:
    """As `replacing`, for UTF-8 text."""
    with replacing(path) as binary:
        stream = io.TextIOWrapper(binary, encoding="utf-8", newline="\n", write_through=True)
        try:
            yield stream
        finally:
            stream.detach()
