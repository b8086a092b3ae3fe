"""The fragments that can build a known expression, whether or not a sample used them there."""

from collections.abc import Sequence

import numpy as np

from tsg.explore.browse.catalogue import KINDS, Catalogue
from tsg.explore.browse.fillers import Concordance, Wording
from tsg.explore.browse.known import KnownExpression
from tsg.lang.tables import VERBS
from tsg.trees.drawing import REST
from tsg.trees.tree import Tree
from tsg.words.vocabulary import plain_form


def builders_of(catalogue: Catalogue, expressions: Sequence[KnownExpression]) -> list[list[int]]:
    """For each expression, the rows that fit some of its bracket, the most telling first.

    Of rows that differ only in the forms of their verbs, the commonest stands for all.
    """
    if not expressions:
        return []
    is_word = catalogue.kind == KINDS.index("word")
    rows = np.flatnonzero(catalogue.in_mwe() | is_word)
    fragments: dict[Tree, int] = {}
    for row in rows[np.argsort(-catalogue.count[rows], kind="stable")].tolist():
        fragments.setdefault(_plain(catalogue, catalogue.fragment(row).tree), row)
    trees = _brackets(catalogue, expressions, list(fragments))
    leftward = catalogue.model.settings.binarise == "left"
    concordance = Concordance(trees, list(map(Wording.of, trees)), leftward=leftward)
    found: list[list[int]] = [[] for _ in expressions]
    for fragment in sorted(fragments, key=_rank):
        for number in {match.sentence for match in concordance.matches(fragment)}:
            found[number - 1].append(fragments[fragment])
    return found


def _rank(fragment: Tree) -> tuple[bool, bool, int]:
    """Whole brackets with words come first and lone words last. Otherwise, more words win."""
    is_piece = any(node.label.startswith(REST) for node in fragment.nodes())
    return not fragment.children, is_piece or not fragment.words(), -len(fragment.words())


def _plain(catalogue: Catalogue, tree: Tree) -> Tree:
    """A fragment as known expressions are listed: in plain forms, and with all verbs alike."""
    tables = catalogue.model.tables
    return Tree(
        VERBS[0] if tables.roles.get(tree.label) in VERBS else tree.label,
        tuple([_plain(catalogue, child) for child in tree.children]),
        tree.word and plain_form(tree.word.lower(), tables),
    )


def _brackets(
    catalogue: Catalogue, expressions: Sequence[KnownExpression], fragments: Sequence[Tree]
) -> list[Tree]:
    """Only a word's role is known, so it takes the tag that it has in its commonest fragment."""
    roles = catalogue.model.tables.roles
    tags: dict[tuple[str, str | None], str] = {}
    for leaf in (leaf for fragment in fragments for leaf in fragment.leaves()):
        tags.setdefault((roles.get(leaf.label, leaf.label), leaf.word), leaf.label)

    def tagged(role: str, word: str) -> Tree:
        return Tree(tags.get((role, word)) or tags.get((role, None), role), (), word)

    return [
        Tree(e.label, tuple(map(tagged, e.roles, e.lemmas if catalogue.vocabulary else e.words)))
        for e in expressions
    ]
