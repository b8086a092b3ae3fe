"""The scores that a span scorer hands to the chart."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tsg.arrays import Floats, Ints


class SpanScores(NamedTuple):
    """Some spans of a batch, in the order of the chart's cells. Any other span is no phrase.

    Tokens count from the start of the batch.
    """

    firsts: Ints
    lasts: Ints
    scores: Floats
    """Log odds, by span and by coarse symbol after the tags."""

    @classmethod
    def of_cells(cls, length: int, scores: Floats) -> SpanScores:
        """Those of one sentence, from a row for each of its cells."""
        firsts, lasts = all_spans(length)
        return cls(firsts, lasts, scores)


@lru_cache(200)
def all_spans(length: int) -> Ints:
    """Two rows: the first and the last token of each span, in the order of the chart's cells.

    >>> all_spans(3).tolist()
    [[0, 1, 0, 2, 1, 0], [0, 1, 1, 2, 2, 2]]
    """
    lasts, widths = np.tril_indices(length)
    return np.array([lasts - widths, lasts], np.int32)
