"""An inventory as a table."""

import csv
from collections.abc import Sequence
from typing import TextIO

from tsg.explore.inventory.entries import LexiconEntry, known_by
from tsg.trees.drawing import printable

COLUMNS = (
    *("lemma", "label", "count", "probability", "known"),
    *("pmi", "dice", "t_score", "variants", "example", "source"),
)
MAX_VARIANTS = 10


def write_lexicon(entries: Sequence[LexiconEntry], stream: TextIO) -> None:
    """Tab-separated `COLUMNS`, which a spreadsheet opens and `lexicon=` reads."""
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    for entry in entries:
        found = entry.association
        scores = (
            [f"{found.pmi:.2f}", f"{found.dice:.4f}", f"{found.t_score:.2f}"] if found else [""] * 3
        )
        variants = [f"{text} ({count})" for text, count in entry.variants.items()]
        writer.writerow(
            [
                *map(_cell, (entry.lemma, entry.label)),
                entry.count,
                f"{entry.probability:.2f}",
                known_by(entry),
                *scores,
                *map(_cell, (" | ".join(variants[:MAX_VARIANTS]), entry.example, entry.source)),
            ]
        )


def _cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula or a date, and no list for a comment.

    The guard is a no-break space, which the reader of lists drops; an apostrophe would be a word.
    """
    return "\N{NO-BREAK SPACE}" * (not text[:1].isalpha()) + printable(text)
