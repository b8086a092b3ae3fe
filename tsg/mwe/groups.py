"""Groups: words that hang together in a sentence's dependencies, whatever their order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, pairwise, product
from typing import NamedTuple

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Tokens

Bag = tuple[str, ...]
"""The lemmas or the roles of some words, sorted."""

_NEAR = 4
"""Words that have no heads are taken to hang together up to this distance."""
_MOST_DEPENDENTS, _MOST_MATCHES = 12, 8
"""These keep the number of groups linear in the length of a sentence."""


class Shape(NamedTuple):
    """How the words of a group hang together. It names no word, and is the same in any order."""

    links: str
    """Each word's role, and how it is tied to the others."""
    relations: str
    """The same with the relations of the arcs. It is empty unless the heads were given."""
    subtrees: int
    """The number of its words that are tied to no word above them."""

    @classmethod
    def of(cls, analysis: Analysis, tokens: Tokens) -> Shape:
        heads, roles, relations = analysis.heads, analysis.roles, analysis.relations
        links, named, subtrees = [], [], 0
        for token in tokens:
            head = heads[token]
            if head in tokens:
                tie, relation = f" under {roles[head]}", f" as {relations[token]}"
            elif head >= 0 and heads[head] in tokens:
                tie = f" two steps under {roles[heads[head]]}"
                relation = f" as {relations[token]} of {relations[head]}"
            elif head >= 0 and [heads[other] for other in tokens].count(head) > 1:
                tie, relation = " beside another", f" as {relations[token]}"
                subtrees += 1
            else:
                tie = relation = ""
                subtrees += 1
            links.append(roles[token] + tie)
            named.append(links[-1] + relation)
        return cls(
            ", ".join(sorted(links)),
            ", ".join(sorted(named)) if analysis.has_given_heads else "",
            subtrees,
        )


def bag_of(values: Sequence[str], tokens: Tokens) -> Bag:
    return tuple(sorted([values[token] for token in tokens]))


def skipped(tokens: Tokens) -> int:
    """The number of other words between those of a group."""
    return tokens[-1] + 1 - tokens[0] - len(tokens)


def small_groups(analysis: Analysis, wanted: Container[tuple[str, ...]]) -> list[Tokens]:
    """The groups of two or three words whose roles are `wanted`, which must hold every order.

    The words are side by side, or arcs join them. Two words may also have a third between them in
    the dependencies, as a verb and the preposition of its complement do.
    """
    heads, roles, length = analysis.heads, analysis.roles, len(analysis.heads)
    twos = list(pairwise(range(length)))
    threes = [(token, token + 1, token + 2) for token in range(length - 2)]
    dependents = defaultdict(list)
    for token, head in enumerate(heads):
        if head < 0:
            near = range(token + 2, min(token + _NEAR + 1, length))
            twos += [(token, other) for other in near if heads[other] < 0]
            continue
        dependents[head].append(token)
        twos.append((head, token))
        if heads[head] >= 0:
            twos.append((heads[head], token))
            threes.append((heads[head], head, token))
    for head, below in dependents.items():
        threes += [(head, a, b) for a, b in combinations(below[:_MOST_DEPENDENTS], 2)]
    groups: list[Tokens] = [(a, b) for a, b in twos if (roles[a], roles[b]) in wanted]
    groups += [(a, b, c) for a, b, c in threes if (roles[a], roles[b], roles[c]) in wanted]
    return sorted({tuple(sorted(group)) for group in groups})


class BagIndex:
    """Finds bags of lemmas in a sentence, in any order."""

    def __init__(self, bags: Iterable[Bag]) -> None:
        self._by_lemma: defaultdict[str, list[Bag]] = defaultdict(list)
        for bag in bags:  # the longest lemma is likely to be the rarest
            self._by_lemma[max(bag, key=len)].append(bag)

    def matches(self, analysis: Analysis, most_skipped: int) -> Iterator[tuple[Tokens, Bag]]:
        """Those whose words are joined by arcs, or have few others between them."""
        places = defaultdict(list)
        for token, word in enumerate(analysis.words):
            for variant in dict.fromkeys([analysis.plain_lemmas[token], *word.variants]):
                places[variant].append(token)
        for lemma in places:
            for bag in self._by_lemma.get(lemma, ()):
                if all(map(places.__contains__, bag)):
                    for tokens in _placings(bag, lemma, places):
                        if (
                            skipped(tokens) <= most_skipped
                            or Shape.of(analysis, tokens).subtrees == 1
                        ):
                            yield tokens, bag


def _placings(bag: Bag, lemma: str, places: Mapping[str, Sequence[int]]) -> Iterator[Tokens]:
    """From each word that has one of a bag's lemmas, the others are sought among the nearest."""
    others = list(bag)
    others.remove(lemma)
    for anchor in places[lemma]:
        choices = [_nearest(places[other], anchor) for other in others]
        for chosen in islice(product(*choices), _MOST_MATCHES):
            if len(set(chosen)) == len(chosen):
                yield tuple(sorted([anchor, *chosen]))


def _nearest(tokens: Sequence[int], anchor: int) -> list[int]:
    others = [token for token in tokens if token != anchor]
    return sorted(others, key=lambda token: abs(token - anchor))[:3]
