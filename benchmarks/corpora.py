"""What the benchmarks share: the folder of corpora, and tables."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path


def corpus(name: str) -> Path:
    """A corpus in the folder that TSG_CORPORA names. docs/development.md lists them."""
    if "TSG_CORPORA" not in os.environ:
        sys.exit("Set TSG_CORPORA to the folder of corpora: see docs/development.md.")
    return Path(os.environ["TSG_CORPORA"], name).resolve()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print("\n|", " | ".join(header), "|")
    print("|" + "---|" * len(header))
    for row in rows:
        cells = [f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row]
        print("|", " | ".join(cells), "|", flush=True)
