"""Evidence from what the words around an expression mean, which tells an idiom from a literal use.

*Tirer les ficelles* is literal beside *rôti*, and an idiom beside *pouvoir*. Each coordinate of the
nearby words' vectors is a measure, so the weights learn which topics go with literal uses. So is
the *cohesion*, the likeness of the expression's nouns to those nearby (Sporleder and Li 2009).
"""

from __future__ import annotations

from collections import Counter
from typing import Self

from tsg import _mwe
from tsg.lang.language import Language
from tsg.mwe.sources.source import CompiledSource
from tsg.words.vectors import WordVectors


class Meaning(CompiledSource, tag="meaning"):
    vectors: WordVectors

    @classmethod
    def prepare(cls, language: Language, word_counts: Counter[str]) -> Self | None:
        return cls(WordVectors.shipped(language.vectors)) if language.vectors else None

    def compile(self) -> _mwe.Evidence:
        return _mwe.MeaningEvidence(self.vectors)
