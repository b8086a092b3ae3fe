"""Evidence from how some words are used here, as against how the expression is usually used.

*Au cours de* is a preposition before *la nuit*, but no training sentence has it before a bare noun,
as in *au cours de dessin*. And after *s'inscrire*, its *à* is likely to belong to the verb.
"""

from __future__ import annotations

from collections import Counter
from typing import Self

from msgspec import field

from tsg import _mwe
from tsg.arrays import Hashes
from tsg.mwe.sources.source import CompiledSource, Lesson
from tsg.words.indexes import add_to_index, empty_index, largest_value


class Usage(CompiledSource, tag="usage"):
    uses: Hashes = field(default_factory=empty_index)
    """An index to numbers of MWEs: from their core's lemmas, alone or with an aspect's value."""
    links: Hashes = field(default_factory=empty_index)
    """An index to numbers of words: from a lemma, alone or with the link that follows it."""

    def __post_init__(self) -> None:
        largest_value(self.uses)
        largest_value(self.links)

    def learn(self, lesson: Lesson) -> Self:
        uses: Counter[tuple[str, ...]] = Counter()
        links: Counter[tuple[str, ...]] = Counter()
        for example in lesson.examples:
            parse = example.analysis.parse
            for tokens in example.mentions:
                name = " ".join(example.type_of(tokens))
                uses[name,] += 1
                for aspect, value in _mwe.aspects_of(parse, parse.core(tokens)):
                    uses[name, aspect, value] += 1
            in_mwes = {token for tokens in example.mentions for token in tokens}
            links.update(_mwe.governments(parse, in_mwes))
        return type(self)(add_to_index(self.uses, uses), add_to_index(self.links, links))

    def compile(self) -> _mwe.Evidence:
        return _mwe.UsageEvidence(self.uses, self.links)
