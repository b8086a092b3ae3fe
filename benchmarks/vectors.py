"""Build the shipped French word vectors from those of spaCy's `fr_core_news_md` 3.8.0.

Usage: python benchmarks/vectors.py FOLDER
FOLDER is the `vocab` folder of that package. Nothing else of the package is read.
"""

import sys

import numpy as np
from spacy.vocab import Vocab

from tsg.words.vectors import WordVectors, shipped_vectors

WORDS = 120_000
DIMENSIONS = 48
DEVIATION = 0.5


def principal_components(table):
    """The directions of the vectors, in the few dimensions along which they differ most."""
    table = table / np.linalg.norm(table, axis=1, keepdims=True).clip(1e-9)
    table -= table.mean(axis=0)
    _, axes = np.linalg.eigh(table.T @ table)
    table = table @ axes[:, -DIMENSIONS:]
    return table * DEVIATION / table.std()


def main(folder: str) -> None:
    vocabulary = Vocab().from_disk(folder)
    # The keys come in order of frequency. A word has the vector of its lower case, if there is one.
    rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    chosen: dict[str, int] = {}
    for word, row in rows.items():
        if len(chosen) < WORDS:
            chosen.setdefault(word.lower(), rows.get(word.lower(), row))
    vectors = WordVectors.compile(chosen, principal_components(vocabulary.vectors.data))
    shipped_vectors("french").write_bytes(vectors.to_bytes())


if __name__ == "__main__":
    main(sys.argv[1])
