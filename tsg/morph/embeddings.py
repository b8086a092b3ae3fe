"""Word vectors in GloVe's text format."""

from collections.abc import Container

import numpy as np

from tsg.arrays import Floats
from tsg.errors import DataError
from tsg.formats.files import PathLike, read_lines, source_name
from tsg.lang.keys import normalise

COMMON_WORDS = 50_000
_LARGEST = 1e6


def read_embeddings(
    path: PathLike, wanted: Container[str], encoding: str = "utf-8"
) -> dict[str, Floats]:
    """The vectors of the file's first `COMMON_WORDS` words and of any `wanted`, by lower-case key.

    The first spelling of a word wins. word2vec's header, two whole numbers, is skipped.
    """
    vectors: dict[str, Floats] = {}
    width = 0
    for number, line in enumerate(read_lines(path, encoding), 1):
        word, _, rest = line.replace("\t", " ").strip(" ").partition(" ")
        if not word or (number == 1 and word.isdigit() and rest.isdigit()):
            continue
        key = normalise(word).lower()
        if key in vectors or (len(vectors) >= COMMON_WORDS and key not in wanted):
            continue
        fields = rest.split()
        width = width or len(fields)
        try:
            vector = np.array(fields, np.float64)
        except ValueError:
            vector = np.empty(0)
        if not width or len(vector) != width or not (abs(vector) < _LARGEST).all():
            problem = f"write a word and then {width or 'its'} numbers, with spaces between"
            raise DataError.at(source_name(path), number, f"no vector for {word[:40]!r}; {problem}")
        vectors[key] = vector.astype(np.float32)
    if not vectors:
        raise DataError(f"{source_name(path)}: no vectors; write a word and its numbers a line")
    if not any(word in wanted for word in vectors):
        problem = f"none of its {len(vectors):,} words is in the training data"
        raise DataError(f"{source_name(path)}: {problem}; give vectors of the same language")
    return vectors
