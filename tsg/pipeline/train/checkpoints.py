"""The results of a training run's finished tasks, kept until the run is over."""

import hashlib
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from tsg.errors import DataError
from tsg.formats.files import PathLike
from tsg.formats.packed import pack, read_packed
from tsg.formats.writing import DRAFTS, is_replaced, replacing

FORMAT_VERSION = 2

_log = logging.getLogger(__name__)
_RUN = "run"
_HEADER = re.compile(rb"tsg checkpoint (\d+)\n")
_AFRESH = "or delete the folder to start afresh"


def checkpoint_folder(output: PathLike | None) -> Path | None:
    """Where a run keeps its unfinished work. A run that writes no file keeps none."""
    if output is None or not is_replaced(output):
        return None
    return Path(f"{os.fspath(output)}.checkpoint")


class Checkpoint:
    """A folder beside the output, with a record of the run and a file for each result.

    It is removed when its `with` block succeeds. With no output file, nothing is kept.
    """

    def __init__(self, output: PathLike | None, run: dict[str, str]) -> None:
        """`run` holds all that decides the result, by the names that users know."""
        self._folder = checkpoint_folder(output)
        self._run = run
        # In each result's name, so that two runs started together can't take each other's.
        self._stamp = hashlib.sha256(repr(run).encode()).hexdigest()[:12]
        if self._folder is not None and self._folder.exists():
            self._check(self._folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, traceback: object) -> None:
        folder = self._folder
        if folder is None or not folder.exists():
            return
        if error is not None:
            error.add_note(f"The same command resumes from {folder}.")
            return
        with suppress(OSError):  # the model is safe, whatever else has been put here
            # The record goes last, so that a kill leaves a checkpoint and not a strange folder.
            for path in [*folder.glob(f"*.{self._stamp}"), *folder.glob(DRAFTS), folder / _RUN]:
                path.unlink(missing_ok=True)
            folder.rmdir()

    def load(self, types: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the named results that were kept and are whole."""
        results = {}
        for name, record_type in types.items():
            if self._folder and (path := self._folder / f"{name}.{self._stamp}").exists():
                try:
                    results[name] = _read(path, record_type)
                except DataError:
                    _log.warning("%s is damaged, so that work is done again.", path)
        return results

    def save(self, name: str, record: object) -> None:
        if self._folder is not None:
            if not (self._folder / _RUN).exists():
                self._folder.mkdir(exist_ok=True)
                _write(self._folder / _RUN, self._run)
            _write(self._folder / f"{name}.{self._stamp}", record)

    def _check(self, folder: Path) -> None:
        """Refuse a folder that is not this run's own, before anything in it is changed."""
        if folder.is_dir() and not any(folder.glob("[!.]*")):
            return
        record = folder / _RUN
        start = _first_line(record)
        if (header := _HEADER.fullmatch(start)) and int(header[1]) != FORMAT_VERSION:
            raise DataError(
                f"{folder} is from another release of tsg, with checkpoint format "
                f"{int(header[1])}; resume it with that release, {_AFRESH}"
            )
        try:
            earlier = _read(record, dict[str, str])
        except (DataError, OSError):
            self._mend(folder, has_record_start=b"tsg checkpoint".startswith(start[:14]))
        else:
            self._compare(folder, earlier)
        _log.info("Resuming from %s.", folder)

    def _compare(self, folder: Path, earlier: dict[str, str]) -> None:
        run = self._run
        if (release := earlier.get("version")) != run.get("version"):
            raise DataError(
                f"{folder} is from another release of tsg, version {release}; "
                f"resume it with that release, {_AFRESH}"
            )
        if changed := [name for name in run | earlier if earlier.get(name) != run.get(name)]:
            raise DataError(
                f"{folder} is from a run with other {', '.join(changed)}; "
                f"repeat that run's command to resume it, {_AFRESH}"
            )

    def _mend(self, folder: Path, *, has_record_start: bool) -> None:
        """Write a damaged record again, if the names of the results show that they are ours.

        With no results to go by, what is left of the record must look like the start of one.
        """
        results = [path for path in folder.glob("[!.]*") if path.name != _RUN]
        ours = all(path.suffix == f".{self._stamp}" for path in results)
        if not (folder.is_dir() and ours and (results or has_record_start)):
            raise DataError(
                f"{folder} is no checkpoint of this run; repeat the command that made it, "
                "with the same release of tsg, or move it away"
            )
        _log.warning("%s is damaged, so it is written again.", folder / _RUN)
        _write(folder / _RUN, self._run)


def _first_line(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as stream:
        return stream.readline(100)
    return b""


def _read(path: Path, record_type: Any) -> Any:
    return read_packed(path, record_type, "checkpoint", FORMAT_VERSION)


def _write(path: Path, record: object) -> None:
    packed = pack(record, "checkpoint", FORMAT_VERSION)
    with replacing(path) as stream:
        stream.write(packed)
