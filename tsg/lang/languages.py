"""The languages, and which one a treebank is in."""

from collections.abc import Sequence

from tsg.lang.english.profile import NEUTRAL
from tsg.lang.french.profile import FRENCH, has_french_labels
from tsg.lang.language import Language
from tsg.trees.tree import Tree

LANGUAGES: dict[str, Language] = {language.name: language for language in (FRENCH, NEUTRAL)}


def language_of(trees: Sequence[Tree]) -> Language:
    labels = {node.label for tree in trees[:1000] for node in tree.nodes() if node.children}
    return FRENCH if has_french_labels(labels) else NEUTRAL
