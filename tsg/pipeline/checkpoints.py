"""The finished pieces of a training run, kept until the run is over."""

import hashlib
import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from tsg.errors import DataError
from tsg.formats.files import PathLike, is_device, replacing
from tsg.pipeline.storage import pack, read_packed

FORMAT_VERSION = 1

_log = logging.getLogger(__name__)
_RUN = "run"


class Checkpoint:
    """A folder beside the output, with a record of the run and a file for each piece.

    It is removed when its `with` block succeeds. With no output file, nothing is kept.
    """

    def __init__(self, output: PathLike | None, run: dict[str, str]) -> None:
        """`run` holds all that decides the result, by the names that users know."""
        self._folder = None if output is None or is_device(output) else Path(f"{output}.checkpoint")
        self._run = run
        # In each piece's name, so that two runs started together can't take each other's.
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
            for path in [*folder.glob(f"*.{self._stamp}"), *folder.glob(".*.tmp"), folder / _RUN]:
                path.unlink(missing_ok=True)
            folder.rmdir()

    def load(self, types: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the named pieces that were kept and are whole."""
        pieces = {}
        for name, record_type in types.items():
            if self._folder and (path := self._folder / f"{name}.{self._stamp}").exists():
                try:
                    pieces[name] = _read(path, record_type)
                except DataError:
                    _log.warning("%s is damaged, so that work is done again.", path)
        return pieces

    def save(self, name: str, record: object) -> None:
        if self._folder is not None:
            if not (self._folder / _RUN).exists():
                self._folder.mkdir(exist_ok=True)
                _write(self._folder / _RUN, self._run)
            _write(self._folder / f"{name}.{self._stamp}", record)

    def _check(self, folder: Path) -> None:
        if folder.is_dir() and not any(folder.glob("[!.]*")):
            return
        try:
            earlier = _read(folder / _RUN, dict[str, str])
        except (DataError, OSError):
            raise DataError(f"{folder} is no checkpoint that can be read; move it away") from None
        run = self._run
        if changed := [name for name in run | earlier if earlier.get(name) != run.get(name)]:
            raise DataError(
                f"{folder} is from a run with other {', '.join(changed)}; "
                "repeat that run's command to resume it, or delete the folder to start afresh"
            )
        _log.info("Resuming from %s.", folder)


def _read(path: Path, record_type: Any) -> Any:
    return read_packed(path, record_type, "checkpoint", FORMAT_VERSION)


def _write(path: Path, record: object) -> None:
    packed = pack(record, "checkpoint", FORMAT_VERSION)
    with replacing(path) as stream:
        stream.write(packed)
