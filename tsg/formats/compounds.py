"""Compounds whose words or whose whole a treebank leaves without a label."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from tsg.lang.french.compounds import DEFAULT_LABEL, NOUN_TAGS, SENTENCE, compound_label
from tsg.trees.tree import MWE_PREFIX, Tree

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


def has_joined_compounds(trees: Iterable[Tree]) -> bool:
    """Whether `_` joins the words of a compound, as in old Sequoia.

    It is a character like any other in another language, or where compounds have brackets.
    """
    return all(
        all(top.label == SENTENCE for top in tree.children) and not tree.spans(MWE_PREFIX)
        for tree in trees
    )


def may_be_opened(tree: Tree) -> bool:
    """A quick test that most trees fail, and that any with a joined compound passes."""
    return "_" in "".join(tree.words())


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
        tagged: Counter[tuple[str, str]] = Counter()
        compounds: Counter[Tree] = Counter()
        for tree in training:
            tagged.update([(leaf.word, leaf.label) for leaf in tree.leaves() if leaf.word])
            compounds.update([node for node, _, _ in tree.spans(MWE_PREFIX)])
        self._tags = _most_frequent(pair for pair in tagged.elements() if pair[1] != UNTAGGED)
        counts = Counter(tag for _, tag in tagged.elements())
        self._noun = max(NOUN_TAGS, key=counts.__getitem__)
        self._labels = _most_frequent(
            (self._tag_sequence(node), node.label)
            for node in compounds.elements()
            if node.label != MWE_PREFIX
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
    for (seen, label), count in sorted(Counter(pairs).items()):
        counts[seen][label] = count
    return {seen: max(labels, key=labels.__getitem__) for seen, labels in counts.items()}
