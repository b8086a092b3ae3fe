"""The names of files, and reading their lines of text."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from tsg.errors import DataError, SettingError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
MAX_LINE_CHARACTERS = 10_000_000

_CHARACTERS_AT_ONCE = 4096
_NOT_TEXT = "not {} text; name its encoding with --encoding (such as cp1252, latin-1 or utf-16)"


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    """One path or several, as a list."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def source_name(path: PathLike) -> str:
    r"""What messages and records call a file. A byte that is not UTF-8 is spelled as `\xe9`."""
    if path == STANDARD_STREAM:
        return "<stdin>"
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def is_compressed(path: PathLike) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def format_suffix(path: PathLike) -> str:
    """The suffix that tells a file's format, in lower case: `.cupt` for `dev.CUPT.gz`."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except LookupError:
        raise SettingError(f"{name!r} is no text encoding; try utf-8 or latin-1") from None


def check_one_stream(*inputs: object) -> None:
    if inputs.count(STANDARD_STREAM) > 1:
        raise SettingError("only one file can be standard input")


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a plain or `.gz` file, or of standard input for `-`, without their ends.

    Only LF and CRLF end a line. The file's byte-order mark is dropped.
    """
    check_encoding(encoding)
    name = source_name(path)
    opener = gzip.open if is_compressed(path) else open
    piped = path == STANDARD_STREAM
    if piped and sys.stdin is None:
        raise OSError("standard input is closed; name a file to read")
    with io.TextIOWrapper(
        open(sys.stdin.fileno(), "rb", closefd=False) if piped else opener(path, "rb"),
        encoding=encoding,
        errors="surrogateescape",
        newline="\n",
    ) as stream:
        number, limit = 1, MAX_LINE_CHARACTERS + len("\ufeff\r\n")
        # Many lines are checked at once, but a pipe's must not wait for those that follow.
        ahead = 0 if piped or is_device(path) else _CHARACTERS_AT_ONCE
        try:
            while text := stream.read(ahead) + stream.readline(limit):
                text = text.removeprefix("\ufeff") if number == 1 else text
                lines = text.removesuffix("\n").split("\n")
                if "\r" in text:
                    lines = [line.removesuffix("\r") for line in lines]
                for place, line in enumerate(lines if _fault(text, encoding) else ()):
                    if problem := _fault(line, encoding):
                        yield from lines[:place]
                        raise DataError.at(name, number + place, problem)
                yield from lines
                number += len(lines)
        except UnicodeError:
            raise DataError.at(name, number, _NOT_TEXT.format(encoding)) from None
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise DataError.at(name, number, f"damaged gzip file ({error})") from None


def _fault(text: str, encoding: str) -> str | None:
    """Why some text can't be a line."""
    if len(text) > MAX_LINE_CHARACTERS:
        return f"over {MAX_LINE_CHARACTERS:,} characters; break the line up"
    if "\0" in text:
        return "a NUL character; remove it, or try --encoding utf-16"
    try:
        text.encode()
    except UnicodeError:  # a byte was not decoded
        return _NOT_TEXT.format(encoding)
    return None


def is_device(path: PathLike) -> bool:
    """Whether a path is a pipe, a terminal or the like: read only once, and written in place."""
    return Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir())
