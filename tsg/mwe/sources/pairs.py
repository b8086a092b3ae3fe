"""Evidence from a verb and a word that the parse links to it, however far apart they are."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Self

from msgspec import field

from tsg import _mwe
from tsg.arrays import Hashes
from tsg.mwe.candidates import Labels
from tsg.mwe.sources.source import CompiledSource, Lesson
from tsg.words.indexes import add_to_index, empty_index, largest_value

Pair = tuple[str, str, str]
"""The lemma of a verb, that of its *partner*, a noun or a clitic, and the tag of a clitic.

An empty lemma means any.
"""


class Pairs(CompiledSource, tag="pairs"):
    """It proposes a linked pair if its verb or its partner made an MWE in training."""

    right: Hashes = field(default_factory=empty_index)
    wrong: Hashes = field(default_factory=empty_index)
    """Indexes from a pair to the number like it that were ever an MWE, and that never were."""
    labels: dict[Pair, Labels] = field(default_factory=dict)
    """For a verb with any partner, and for a partner with any verb."""

    def __post_init__(self) -> None:
        largest_value(self.right)
        largest_value(self.wrong)
        for labels in set(self.labels.values()):
            labels.check()

    def learn(self, lesson: Lesson) -> Self:
        found: dict[tuple[Pair, Pair, Pair], Labels | None] = {}
        for example in lesson.examples:
            for tokens, pairs in _mwe.linked_pairs(example.analysis.parse).items():
                found[pairs] = found.get(pairs) or example.mentions.get(tuple(sorted(tokens)))
        votes: defaultdict[Pair, Counter[Labels | None]] = defaultdict(Counter)
        for pairs, labels in found.items():
            for pair in pairs:
                votes[pair][labels] += 1
        wrong = {pair: counts.pop(None) for pair, counts in votes.items() if None in counts}
        right = {pair: counts.total() for pair, counts in votes.items() if counts}
        usual = dict(self.labels)
        for pair in sorted(right):
            if "" in pair[:2] and (labels := votes[pair].most_common(1)[0][0]):
                usual.setdefault(pair, labels)
        return type(self)(add_to_index(self.right, right), add_to_index(self.wrong, wrong), usual)

    def compile(self) -> _mwe.Evidence:
        return _mwe.PairEvidence(self.right, self.wrong, self.labels)
