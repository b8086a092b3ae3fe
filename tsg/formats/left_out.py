"""Telling the user about trees, sentences and ids that can't be used."""

import logging

from tsg.errors import DataError

log = logging.getLogger(__name__)


def report_left_out(source: str, count: int, total: int, what: str, cure: str) -> None:
    """Warn that `count` of `total` items are left out, or stop if they are most of them.

    `what` names the items and says why, as in "trees have no words".
    """
    problem = f"{source}: {count:,} of {total:,} {what}"
    if 2 * count > total:
        raise DataError(f"{problem}; {cure}")
    if count:
        log.warning("%s, and are left out", problem)
