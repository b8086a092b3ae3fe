"""How French treebanks label multiword expressions."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from tsg.trees.links import linked_mentions
from tsg.trees.sentence import Mention
from tsg.trees.tree import MWE_PREFIX, Tree

SENTENCE = "SENT"
DEFAULT_LABEL = "MWN"
NOUN_TAGS = ("N", "NC")
"""The tag of a common noun in the FTB, and in the finer tag set of Sequoia and SPMRL."""

_FINER_TAGS = {
    "N": ("NC", "NPP"),
    "V": ("VINF", "VPP", "VPR", "VS", "VIMP"),
    "A": ("ADJ", "ADJWH"),
    "ADV": ("ADVWH",),
    "D": ("DET", "DETWH"),
    "P": ("P+D", "P+PRO"),
    "C": ("CS", "CC"),
    "CL": ("CLS", "CLO", "CLR"),
    "PRO": ("PROREL", "PROWH"),
}
BASIC_TAGS = {finer: basic for basic, tags in _FINER_TAGS.items() for finer in tags}


def compound_label(tag: str) -> str:
    """The label of an MWE that acts as a word with this tag, in either tag set."""
    return MWE_PREFIX + "".join(filter(str.isalnum, BASIC_TAGS.get(tag.rstrip("+"), tag)))


def tree_mentions(tree: Tree) -> list[Mention]:
    """The MWEs of a tree, from left to right.

    The FTB writes an MWE with a gap as several brackets. It either links them, or, for a verbal
    MWE, puts two MWV under one VN, around the intruder. Either way they are one mention.
    """
    mentions = linked_mentions(tree)
    if len(mentions) < 2 or sum(mention.label == "MWV" for mention in mentions) < 2:
        return mentions
    pairs = dict(_verbal_pairs(tree))
    second_halves = set(pairs.values())
    return [
        Mention(mention.label, mention.tokens + pairs[mention].tokens)
        if mention in pairs
        else mention
        for mention in mentions
        if mention not in second_halves
    ]


def _verbal_pairs(tree: Tree) -> Iterator[tuple[Mention, Mention]]:
    """The two unlinked MWV of each VN that has other words between them."""
    for node, start, _ in tree.spans():
        if node.label != "VN":
            continue
        halves = []
        bounds = accumulate([len(child.leaves()) for child in node.children], initial=start)
        for child, span in zip(node.children, pairwise(bounds), strict=True):
            if child.label == "MWV" and child.children and not child.link:
                halves.append(Mention("MWV", tuple(range(*span))))
        if len(halves) == 2 and halves[0].tokens[-1] + 1 < halves[1].tokens[0]:
            yield halves[0], halves[1]
