"""The vectors in context that the preset `neural` reads, and what a model keeps of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tsg.arrays import Floats, Record
from tsg.errors import require
from tsg.words.encoder import Encoder
from tsg.words.vocabulary import Word

_DEPTHS = (0.5, 0.75)
"""The middle layers know most about syntax, and the last quarter need not be computed."""


@dataclass(frozen=True)
class Context(Record):
    """An encoder's name, and how its vectors are scaled. Its weights are not stored."""

    name: str
    probe: Floats
    means: Floats
    deviations: Floats
    """Those of each dimension in the treebank. Unscaled, a few dimensions would drown the rest."""

    def __post_init__(self) -> None:
        shapes = {self.probe.shape, self.means.shape, self.deviations.shape}
        require(shapes == {(self.probe.size,)}, "the encoder's shapes")
        require(
            np.isfinite(self.means).all() and (self.deviations > 0).all(), "the encoder's scale"
        )

    @classmethod
    def learn(cls, encoder: Encoder, vectors: Sequence[Floats]) -> Context:
        """From what the encoder made of the treebank's sentences."""
        rows = np.concatenate(vectors)
        return cls(encoder.name, encoder.probe(), rows.mean(axis=0), rows.std(axis=0) + 1e-6)

    @cached_property
    def encoder(self) -> Encoder:
        return open_encoder(self.name).checked(self.probe)

    def read(self, sentences: Sequence[Sequence[Word]]) -> list[list[Word]]:
        """The same words, each with its vector."""
        vectors = self.encoder.encode([[word.key for word in words] for words in sentences])
        return list(map(self.attach, sentences, vectors))

    def attach(self, words: Sequence[Word], vectors: Floats) -> list[Word]:
        scaled = (vectors - self.means) / self.deviations
        return [word.with_vector(row) for word, row in zip(words, scaled, strict=True)]


def open_encoder(name: str) -> Encoder:
    return Encoder(name, _DEPTHS)


def vectors_of(words: Sequence[Word]) -> Floats | None:
    """A row for each word, or None if no encoder has read them."""
    return None if words[0].vector is None else np.array([word.vector for word in words])
