"""The languages, and which one a treebank is in."""

from collections.abc import Sequence

from tsg.lang.english.profile import ENGLISH, has_english_tags
from tsg.lang.french.profile import FRENCH, has_french_labels
from tsg.lang.language import Language
from tsg.lang.neutral import NEUTRAL
from tsg.lang.ud import UNIVERSAL
from tsg.trees.tree import Tree

LANGUAGES: dict[str, Language] = {
    language.name: language for language in (FRENCH, ENGLISH, NEUTRAL, UNIVERSAL)
}


def language_of(trees: Sequence[Tree]) -> Language:
    nodes = [node for tree in trees[:1000] for node in tree.nodes()]
    if has_french_labels({node.label for node in nodes if node.children}):
        return FRENCH
    return ENGLISH if has_english_tags({node.label for node in nodes}) else NEUTRAL
