"""The FTB's compounds with a gap, whose stretches point to each other with `next` and `prev`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tsg.lang.french.compounds import compound_label
from tsg.trees.tree import Tree


class Linkable(NamedTuple):
    """A `<w>` that may be such a stretch: its node, its id, and the ids that it points to."""

    node: Tree
    identifier: str
    targets: list[str]


def pointers(attributes: Mapping[str, str]) -> list[str]:
    """The ids that an element points to."""
    return f"{attributes.get('prev', '')} {attributes.get('next', '')}".split()


def with_links(sentence: Tree, words: Sequence[Linkable]) -> tuple[Tree, int]:
    """The sentence with a link for each such compound, and how many pointers lead nowhere."""
    places = {word.identifier: place for place, word in enumerate(words)}
    # Each word names an earlier stretch of its compound, or else itself.
    earlier = list(range(len(words)))

    def first_stretch(place: int) -> int:
        while earlier[place] != place:
            earlier[place] = earlier[earlier[place]]  # which shortens the way for the next time
            place = earlier[place]
        return place

    dangling = 0
    for place, word in enumerate(words):
        for target in word.targets:
            if target in places:
                first, second = sorted((first_stretch(place), first_stretch(places[target])))
                earlier[second] = first
            else:
                dangling += 1
    firsts = [first_stretch(place) for place in range(len(words))]
    compounds = [first for first, count in Counter(firsts).items() if count > 1]
    numbers = {first: number for number, first in enumerate(compounds, 1)}
    # Equal words may stand twice in a sentence, so nodes are told apart by their identity.
    links = {
        id(word.node): numbers.get(first, 0) for word, first in zip(words, firsts, strict=True)
    }
    return _linked(sentence, links) if numbers else sentence, dangling


def _linked(node: Tree, links: Mapping[int, int]) -> Tree:
    if link := links.get(id(node)):
        bracket = node if node.children else Tree(compound_label(node.label), (node,))
        return replace(bracket, link=link)
    return replace(node, children=tuple([_linked(child, links) for child in node.children]))
