"""Evidence from what the words around an expression mean, which tells an idiom from a literal use.

*Tirer les ficelles* is literal beside *rôti*, and an idiom beside *pouvoir*. Each coordinate of the
nearby words' vectors is a measure, so the weights learn which topics go with literal uses. So is
the *cohesion*, the likeness of the expression's nouns to those nearby (Sporleder and Li 2009).
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Self

import numpy as np

from tsg import _mwe
from tsg.lang.keys import WordCache
from tsg.lang.language import Language
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.source import Source
from tsg.words.vectors import WordVectors


class Meaning(Source, tag="meaning"):
    vectors: WordVectors

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        return cls(WordVectors.shipped(language.vectors)) if language.vectors else None

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_meaning(candidates, self._unit_vectors)

    @cached_property
    def _unit_vectors(self) -> WordCache[bytes]:
        return WordCache(self._unit_vector)

    def _unit_vector(self, word: str) -> bytes:
        """That of an unknown word is all zeros."""
        (vector,) = self.vectors.of_words([word])
        return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32).tobytes()
