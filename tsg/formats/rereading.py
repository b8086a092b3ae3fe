"""Reading a file several times, so that none of it need be held in memory."""

import gzip
import io
from collections.abc import Iterator

from tsg.formats.files import STANDARD_STREAM, PathLike, is_device, read_lines, source_name


class Lines:
    """The lines of a file, as often as they are asked for.

    A pipe can be read only once, so its text is kept, compressed.
    """

    def __init__(self, path: PathLike, encoding: str) -> None:
        self.name = source_name(path)
        self._path, self._encoding = path, encoding
        self._kept: bytes | None = None
        if path == STANDARD_STREAM or is_device(path):
            kept = io.BytesIO()
            with gzip.open(kept, "wt", compresslevel=1, encoding="utf-8", newline="\n") as stream:
                stream.writelines(f"{line}\n" for line in read_lines(path, encoding))
            self._kept = kept.getvalue()

    def __iter__(self) -> Iterator[str]:
        if self._kept is None:
            return read_lines(self._path, self._encoding)
        return _kept_lines(self._kept)


def _kept_lines(kept: bytes) -> Iterator[str]:
    with gzip.open(io.BytesIO(kept), "rt", encoding="utf-8", newline="\n") as stream:
        yield from (line.removesuffix("\n") for line in stream)
