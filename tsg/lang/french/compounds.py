"""How French treebanks label multiword expressions."""

from tsg.trees.sentence import Mention
from tsg.trees.tree import MWE_PREFIX, Tree, is_mwe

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

    The FTB writes a verbal MWE with a gap as two MWV under one VN, around the intruder.
    Those are one mention.
    """
    found: list[Mention] = []

    def visit(node: Tree, start: int) -> int:
        end = start
        verbal = []
        for child in node.children:
            end = visit(child, end) if child.children else end + 1
            if child.label == "MWV" and child.children:
                verbal.append(len(found) - 1)
        if node.label == "VN" and len(verbal) == 2:
            first, second = (found[index].tokens for index in verbal)
            if first[-1] + 1 < second[0]:
                found[verbal[0]] = Mention("MWV", first + second)
                del found[verbal[1]]
        if is_mwe(node.label) and node.children:
            found.append(Mention(node.label, tuple(range(start, end))))
        return end

    visit(tree, 0)
    return sorted(found, key=lambda mention: mention.tokens)
