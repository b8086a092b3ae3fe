"""The finished pieces of a training run, kept until the run is over."""

import logging
import shutil
from pathlib import Path
from typing import TypeVar

from tsg.errors import DataError
from tsg.formats.files import PathLike, replacing
from tsg.pipeline.storage import pack, read_packed

FORMAT_VERSION = 1

Record = TypeVar("Record")

_log = logging.getLogger(__name__)
_RUN = "run"


class Checkpoint:
    """A folder beside the output, with a record of the run and a file for each piece.

    With no output, nothing is kept.
    """

    def __init__(self, output: PathLike | None, run: dict[str, str]) -> None:
        """`run` holds all that decides the result, by the names that users know."""
        self._folder = None if output is None else Path(f"{output}.checkpoint")
        self._run = run
        if _RUN not in self:
            folder = self._folder
            if folder and folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
                raise DataError(f"{folder} is in the way of the checkpoint; move it")
            return
        earlier = self.load(_RUN, dict[str, str])
        if changed := [name for name in run | earlier if earlier.get(name) != run.get(name)]:
            raise DataError(
                f"{self._folder} is from a run with other {', '.join(changed)}; "
                "repeat that run's command to resume it, or delete the folder to start afresh"
            )
        _log.info("Resuming from %s.", self._folder)

    def __contains__(self, name: str) -> bool:
        return self._folder is not None and (self._folder / name).exists()

    def load(self, name: str, record_type: type[Record]) -> Record:
        assert self._folder is not None
        return read_packed(self._folder / name, record_type, "checkpoint", FORMAT_VERSION)

    def save(self, name: str, record: object) -> None:
        if self._folder is None:
            return
        if name != _RUN and _RUN not in self:
            self._folder.mkdir(exist_ok=True)
            self.save(_RUN, self._run)
        with replacing(self._folder / name) as stream:
            stream.write(pack(record, "checkpoint", FORMAT_VERSION))

    def remove(self) -> None:
        if self._folder is not None and self._folder.exists():
            shutil.rmtree(self._folder)
