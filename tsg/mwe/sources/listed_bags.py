"""Evidence from lists of expressions in a language whose syntax tsg knows only from its corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec import field

from tsg.errors import require
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import USER, Candidates, Labels, Origin, Tokens
from tsg.mwe.facts import Says, roughly
from tsg.mwe.groups import Bag, BagIndex, Shape
from tsg.mwe.sources.source import Source

_MOST_SKIPPED = 3
"""The most words between those of an entry, unless arcs join them."""


class ListedBags(Source, tag="listed bags"):
    """An entry is a bag of words, which match in any order and any inflection.

    No setting names this source. Training learns what each list is worth, alone and with the
    others. The list called `USER` is trusted instead, as `Weights` says.
    """

    lists: dict[Bag, tuple[str, ...]] = field(default_factory=dict)
    """The names of those that hold each entry."""
    labels: dict[Bag, Labels] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require(all(self.lists), "an expression has no words")
        for labels in set(self.labels.values()):
            labels.check()

    def with_list(self, name: str, entries: Iterable[tuple[Analysis, Labels | None]]) -> Self:
        """Each entry is an analysis. A tagger may err on so few words, so its forms count too."""
        lists, labelled = dict(self.lists), dict(self.labels)
        for analysis, labels in entries:
            for words in (analysis.plain_lemmas, [word.plain for word in analysis.words]):
                bag = tuple(sorted(words))
                lists[bag] = tuple(sorted({*lists.get(bag, ()), name}))
                if labels:
                    labelled[bag] = labels
        return type(self)(lists, labelled)

    @cached_property
    def _index(self) -> BagIndex:
        return BagIndex(self.lists)

    def propose(self, analysis: Analysis, candidates: Candidates) -> None:
        matches: defaultdict[Tokens, list[Bag]] = defaultdict(list)
        for tokens, bag in self._index.matches(analysis, _MOST_SKIPPED):
            matches[tokens].append(bag)
        for tokens, bags in matches.items():
            candidate = candidates.propose(tokens, Origin.LISTED_WORDS)
            names = tuple(sorted({name for bag in bags for name in self.lists[bag]}))
            shape, origin = Shape.of(analysis, tokens), candidate.kind.origin
            candidate.knowers += names
            if USER in names:
                candidate.facts.append((Says.LISTED_BY_USER,))
            given = next(filter(None, map(self.labels.get, bags)), None)
            candidate.labels = given if given and USER in names else candidate.labels or given
            candidate.facts.append((Says.BAG_IN_LISTS, origin, names))
            fit = roughly(shape.subtrees), candidate.kind.has_gap
            for name in names:
                candidate.facts.append((Says.BAG_LISTED_AND_FIT, origin, name, *fit))
                candidate.facts.append((Says.BAG_LISTED_AND_SHAPE, origin, name, shape.links))
