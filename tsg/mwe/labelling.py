"""What to call a new expression: whatever training most often called those that look like it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tsg.lang.universal import UNLABELLED
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Labels, Tokens
from tsg.mwe.examples import Example

Outline = tuple[str, str, str, str]
"""(tags, first role, last role, the role of any complement). A vaguer outline leaves some empty."""


@dataclass(frozen=True)
class Labeller:
    usual: dict[Outline, Labels]

    def __post_init__(self) -> None:
        for labels in set(self.usual.values()):
            labels.check()

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Labeller:
        votes: defaultdict[Outline, Counter[Labels]] = defaultdict(Counter)
        for example in examples:
            for tokens, labels in example.mentions.items():
                for outline in _outlines(example.analysis, tokens):
                    votes[outline][labels] += 1
        return cls({outline: votes[outline].most_common(1)[0][0] for outline in sorted(votes)})

    def label(self, analysis: Analysis, tokens: Tokens) -> Labels:
        seen = filter(None, map(self.usual.get, _outlines(analysis, tokens)))
        return next(seen, Labels(UNLABELLED, UNLABELLED))


def _outlines(analysis: Analysis, tokens: Tokens) -> tuple[Outline, ...]:
    """From the most specific to the least. A complement tells a preposition from an adverb."""
    tags = " ".join([analysis.tags[token] for token in tokens])
    first, last = analysis.roles[tokens[0]], analysis.roles[tokens[-1]]
    complement = analysis.complement_after(tokens[-1])
    return (tags, "", "", complement), ("", first, last, complement), ("", first, "", ""), ("",) * 4
