"""The one rule for what a run can't use of a user's file: say so, and stop if it is most."""

import logging
from collections import Counter
from collections.abc import Sequence

from tsg.errors import DataError

_log = logging.getLogger(__name__)


class Unused:
    """An account of the sentences, entries or other items of one source that can't be used."""

    def __init__(self, source: str, items: str, cure: str) -> None:
        """`items` is a plural noun, and `cure` tells the user what to do."""
        self._source, self._items, self._cure = source, items, cure
        self._counts: Counter[str] = Counter()
        self._first_places: dict[str, str] = {}

    def add(self, reason: str, place: str) -> None:
        """Count one item. The reason follows a number, as "with no tree" does."""
        self._counts[reason] += 1
        self._first_places.setdefault(reason, place)

    def report(self, total: int) -> None:
        """Warn if any of `total` items are unused, and raise an error if over half of them are."""
        count = self._counts.total()
        if not count:
            return
        reasons = ", and ".join(
            f"{self._counts[reason]:,} {reason} (first: {place})"
            for reason, place in self._first_places.items()
        )
        message = (
            f"{self._source}: {count:,} of {total:,} {self._items} can't be used: {reasons}; "
            f"{self._cure}"
        )
        if 2 * count > total:
            raise DataError(message)
        _log.warning("%s.", message)


def report_wordless(lengths: Sequence[int], source: str) -> None:
    """Say how many trees have a length of 0, and so no words. Stop if most have none."""
    unused = Unused(source, "trees", "only a system's output should hold failed parses")
    for number, length in enumerate(lengths, 1):
        if not length:
            unused.add("with no words", f"tree {number}")
    unused.report(len(lengths))
