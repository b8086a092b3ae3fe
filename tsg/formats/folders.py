"""The data files of a corpus that is given as a folder."""

import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from tsg.formats.files import STANDARD_STREAM, PathLike

# Only what is known to be no data is left out. Any other file reaches a reader, which refuses
# what it does not understand, so that no data is lost in silence.
_NO_DATA = re.compile(
    r"""(readme|licen[cs]e|copying|changelog|notice|authors)([-_.].*\.txt|\.txt)?
      | .*(\.(md|rst|pdf|html|dtd|xsd|sh|py|bak)|~)
      | \..* | __macosx | thumbs\.db | desktop\.ini""",
    re.IGNORECASE | re.VERBOSE,
)

log = logging.getLogger(__name__)


def data_files(path: PathLike) -> list[PathLike]:
    """A file alone, or the files below a folder in sorted order, without notes and backups."""
    return [entry for entry, is_data in _entries(path) if is_data]


def announced_data_files(path: PathLike) -> list[PathLike]:
    """As `data_files`, and tells the user how many others a folder has, hidden ones aside."""
    others = [Path(entry).name for entry, is_data in _entries(path) if not is_data]
    if shown := [name for name in others if not name.startswith(".")]:
        message = "%s: files passed over as notes, scripts or backups: %d, such as %s"
        log.info(message, os.fspath(path), len(shown), shown[0])
    return data_files(path)


def _entries(path: PathLike) -> Iterator[tuple[PathLike, bool]]:
    if path == STANDARD_STREAM or not Path(path).is_dir():
        yield path, True
        return
    for entry in sorted(Path(path).iterdir(), key=os.fspath):
        if _NO_DATA.fullmatch(entry.name):
            yield entry, False
        else:
            yield from _entries(entry)
