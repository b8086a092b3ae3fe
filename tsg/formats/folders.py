"""The data files of a corpus that is given as a folder."""

import os
import re
from pathlib import Path

from tsg.formats.files import STANDARD_STREAM, PathLike

# Only what is known to be no data is left out. Any other file reaches a reader, which refuses
# what it does not understand, so that no data is lost in silence.
_NO_DATA = re.compile(
    r"""(readme|licen[cs]e|copying|changelog|notice|authors)([-_.].*\.txt|\.txt)?
      | .*(\.(md|rst|pdf|html|dtd|xsd|bak)|~) | \..* | __macosx | thumbs\.db | desktop\.ini""",
    re.IGNORECASE | re.VERBOSE,
)


def data_files(path: PathLike) -> list[PathLike]:
    """A file alone, or the files below a folder in sorted order, without notes and backups."""
    if path == STANDARD_STREAM or not Path(path).is_dir():
        return [path]
    entries = sorted(Path(path).iterdir(), key=os.fspath)
    return [
        file
        for entry in entries
        if not _NO_DATA.fullmatch(entry.name)
        for file in data_files(entry)
    ]
