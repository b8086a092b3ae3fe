"""Bringing a model of an earlier format up to the current one.

A migration rewrites a record while it is still plain maps and lists. The result is then read and
checked as a new file would be, so that nothing else in tsg knows that other formats existed.
"""

from typing import Any

from tsg.errors import require

FORMAT_VERSION = 2


def migrate(model: Any, version: int) -> Any:
    require(version == 1, f"there never was a format {version}")
    from tsg.pipeline.model.format_1 import to_format_2  # only old files pay for this import

    return to_format_2(model)
