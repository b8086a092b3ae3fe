"""Compounds whose words or whose whole a treebank leaves without a label."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from tsg.lang.french.compounds import DEFAULT_LABEL, NOUN_TAGS, SENTENCE, compound_label
from tsg.trees.tree import MWE_PREFIX, Tree, is_mwe

UNTAGGED = ""
"""The tag of a word until `LabelGuesser` gives it one. Such a compound is a bare MWE_PREFIX."""

_NUMBER = re.compile(r"[\d\W]+")
_JOINED_WORDS = re.compile(r"[^_@]+(?:_[^_@]+)+")
_ADDRESS = re.compile(r"://|\w\.[a-z]{2}")


def compound(tag: str, words: Sequence[Tree]) -> Tree:
    """The flat bracket of a compound, or one token if it is only digits and punctuation."""
    joined = "".join([word.word or "" for word in words])
    if _NUMBER.fullmatch(joined):
        return Tree(tag, (), joined)
    return Tree(compound_label(tag), tuple(words))


def has_joined_compounds(trees: Sequence[Tree]) -> bool:
    """Whether `_` joins the words of a compound, as in old Sequoia.

    It is a character like any other in another language, or where compounds have brackets.
    """
    return all(top.label == SENTENCE for tree in trees for top in tree.children) and not any(
        node.children and is_mwe(node.label) for tree in trees for node in tree.nodes()
    )


def opened(node: Tree, whole: Container[str]) -> Tree:
    """A tree with each leaf such as `à_peu_près`, unless in `whole`, opened into untagged words."""
    if node.word is None:
        children = tuple([opened(child, whole) for child in node.children])
        return Tree(node.label, children, link=node.link)
    if not _JOINED_WORDS.fullmatch(node.word) or _ADDRESS.search(node.word) or node.word in whole:
        return node
    return compound(node.label, [Tree(UNTAGGED, (), word) for word in node.word.split("_")])


class LabelGuesser:
    """Gives a word its most frequent tag, and a compound the most frequent label of its tags."""

    def __init__(self, training: Iterable[Tree]) -> None:
        nodes = [node for tree in training for node in tree.nodes()]
        tagged = [(node.word, node.label) for node in nodes if node.word and node.label]
        self._tags = _most_frequent(tagged)
        counts = Counter(tag for _, tag in tagged)
        self._noun = max(NOUN_TAGS, key=counts.__getitem__)
        self._labels = _most_frequent(
            (self._tag_sequence(node), node.label)
            for node in nodes
            if node.children and is_mwe(node.label) and node.label != MWE_PREFIX
        )

    def completed(self, node: Tree) -> Tree:
        """A tree with no label missing."""
        if node.word is not None:
            return node if node.label else Tree(self._tag(node.word), (), node.word)
        label = node.label
        if label == MWE_PREFIX:
            label = self._labels.get(self._tag_sequence(node), DEFAULT_LABEL)
        children = tuple([self.completed(child) for child in node.children])
        return Tree(label, children, link=node.link)

    def _tag(self, word: str) -> str:
        return self._tags.get(word) or self._tags.get(word.lower(), self._noun)

    def _tag_sequence(self, node: Tree) -> str:
        return " ".join([leaf.label or self._tag(leaf.word or "") for leaf in node.leaves()])


def _most_frequent(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Ties go to the first in the alphabet, so that the order of files does not matter."""
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (key, value), count in sorted(Counter(pairs).items()):
        counts[key][value] = count
    return {key: max(values, key=values.__getitem__) for key, values in counts.items()}
