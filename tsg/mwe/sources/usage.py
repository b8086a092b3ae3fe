"""Evidence from how some words are used here, as against how the expression is usually used.

*Au cours de* is a preposition before *la nuit*, but no training sentence has it before a bare noun,
as in *au cours de dessin*. And after *s'inscrire*, its *à* is likely to belong to the verb.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Self

from msgspec import field

from tsg import _mwe
from tsg._matching import Index
from tsg.arrays import Hashes
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidates
from tsg.mwe.sources.source import Lesson, Source
from tsg.words.indexes import add_to_index, empty_index, largest_value


class Usage(Source, tag="usage"):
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
            parse = _mwe.Parse(example.analysis)
            for tokens in example.mentions:
                name = " ".join(example.type_of(tokens))
                uses[name,] += 1
                for aspect, value in _mwe.aspects(parse, parse.core(tokens)):
                    uses[name, _mwe.ASPECT_NAMES[aspect], value] += 1
            in_mwes = {token for tokens in example.mentions for token in tokens}
            for token in range(len(example.analysis.words)):
                if _mwe.may_govern(parse, token):
                    links[_mwe.governor_name(parse, token),] += 1
                is_free_link = parse.is_link(token) and token not in in_mwes
                if is_free_link and (governor := _mwe.governor_of(parse, token)) >= 0:
                    links[_mwe.governor_name(parse, governor), parse.link(token)] += 1
        return type(self)(add_to_index(self.uses, uses), add_to_index(self.links, links))

    @cached_property
    def _indexes(self) -> tuple[Index, Index]:
        return Index(self.uses), Index(self.links)

    def describe_all(self, analysis: Analysis, candidates: Candidates) -> None:
        _mwe.describe_usage(candidates, *self._indexes)
