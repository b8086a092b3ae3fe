"""The rule for outputs: none may change what the same job reads, or another of its outputs.

Every command, and every function that takes both inputs and an output, calls `check_outputs`
before it starts work. Files are compared by identity, so that it does not matter how they are
named: by a link, by a relative path, or by a redirection of standard input or output.
"""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import TextIO

from tsg.errors import SettingError
from tsg.formats.files import STANDARD_STREAM, PathLike, source_name
from tsg.formats.writing import check_writable, is_replaced

Identity = tuple[int, int] | str
"""The device and inode of a file, or the real path of one that does not exist yet."""


def check_outputs(
    outputs: Iterable[PathLike | None],
    inputs: Iterable[PathLike | None],
    *,
    work_folder: PathLike | None = None,
) -> None:
    """Refuse outputs that would lose data, or that can't be written. Any `None` is skipped.

    An input may be a folder, and then no output may land in it. A `work_folder` is one whose
    files the job writes and deletes as it pleases, so it counts as a further output.
    """
    paths = [path for path in outputs if path is not None]
    if "" in paths:
        raise SettingError("the name of an output is empty; give a file name")
    written = [(path, _identities(path, sys.stdout)) for path in paths]
    if work_folder is not None:
        written.append((work_folder, _identities(work_folder, None)))
    for source in filter(None, inputs):
        read = _identities(source, sys.stdin)
        for path, identities in written:
            if read & (identities | _folders_above(path)):
                raise SettingError(_input_problem(path, source))
    for (first, one), (second, other) in combinations(written, 2):
        # Two outputs can follow each other down one stream, and nothing is lost.
        if one & other and (is_replaced(first) or is_replaced(second)):
            names = f"{_output_name(first)} and {_output_name(second)}"
            raise SettingError(f"{names} are the same file; give each output a file of its own")
    for path in paths:
        check_writable(path)


def _identities(path: PathLike, standard: TextIO | None) -> set[Identity]:
    """The identity of a path and of all that lies below it. `-` is the `standard` stream.

    A terminal, a socket or /dev/null has none, since writing there changes nothing that is read.
    """
    if path == STANDARD_STREAM:
        with suppress(OSError):  # A stream in memory has no descriptor.
            return _of_status(os.fstat(standard.fileno())) if standard else set()
        return set()
    found: set[Identity] = set()
    waiting = [Path(path)]
    while waiting:
        entry = waiting.pop()
        if new := _of_path(entry) - found:  # Links can lead round in a circle.
            found |= new
            with suppress(OSError):  # Only a folder has entries.
                waiting += entry.iterdir()
    return found


def _folders_above(path: PathLike) -> set[Identity]:
    if not is_replaced(path):
        return set()
    return set().union(*map(_of_path, Path(os.path.realpath(path)).parents))


def _of_path(path: Path) -> set[Identity]:
    # An output is written at its real path, and `missing/../file` has one though it can't be read.
    real = os.path.realpath(path)
    for name in (path, Path(real)):
        with suppress(OSError):
            return _of_status(name.stat())
    return {real}


def _of_status(status: os.stat_result) -> set[Identity]:
    holds_data = stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFIFO)
    return {(status.st_dev, status.st_ino)} if holds_data else set()


def _input_problem(output: PathLike, source: PathLike) -> str:
    name = _output_name(output)
    if source != STANDARD_STREAM and Path(source).is_dir():
        return f"{name} is in the input folder {source_name(source)}; write outside that folder"
    alias = "" if source_name(source) == name else f" ({source_name(source)})"
    return f"{name} is an input too{alias}, and would be lost; write to another file"


def _output_name(path: PathLike) -> str:
    return "standard output" if path == STANDARD_STREAM else source_name(path)
