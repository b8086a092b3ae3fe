"""Families of MWEs and their members, found in the grammar alone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tsg.explore.browse.catalogue import (
    KINDS,
    STABLE_SHARE,
    Catalogue,
    Fragment,
    Order,
    Query,
    Rows,
)
from tsg.explore.browse.fillers import Concordance, Wording
from tsg.explore.browse.spelling import Speller
from tsg.trees.tree import Tree


@dataclass
class Families:
    """Matches families against the grammar's own whole expressions, so it needs no treebank."""

    catalogue: Catalogue

    @cached_property
    def _expressions(self) -> Concordance:
        catalogue = self.catalogue
        rows = self.sort(catalogue.find(Query(kinds=["expression"])), "count")
        trees = [tree for row in rows.tolist() for tree in _trees(catalogue.fragment(row))]
        return Concordance(trees, list(map(Wording.of, trees)))

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.catalogue.model)

    def described(self, fragment: Fragment) -> Fragment:
        """An MWE's fragment with its written form, and its members if it is a family."""
        if fragment.kind not in ("family", "expression") or self.catalogue.raw:
            return fragment
        written = self.speller.fragment(fragment.tree)
        return replace(fragment, written=written, members=self._members(fragment))

    def _members(self, fragment: Fragment) -> tuple[str, ...]:
        if fragment.kind != "family" or self.catalogue.raw:
            return ()
        matches = [match for tree in _trees(fragment) for match in self._expressions.matches(tree)]
        members = [
            " … ".join([match.text(*slot) for slot in match.slots])
            for match in sorted(matches, key=lambda match: match.sentence)
        ]
        return tuple(dict.fromkeys(members))

    def sort(self, rows: Rows, order: Order) -> Rows:
        """Best first. `interest` is stable fragments first, by kind, members and count."""
        catalogue = self.catalogue
        if order != "interest":
            return rows[np.lexsort([-catalogue.count[rows], -getattr(catalogue, order)[rows]])]
        kind, stable = catalogue.kind[rows], catalogue.share[rows] >= STABLE_SHARE
        members = np.zeros(len(rows), int)
        for index in np.flatnonzero(stable & (kind == KINDS.index("family"))):
            members[index] = len(self._members(catalogue.fragment(rows[index])))
        return rows[np.lexsort([-catalogue.count[rows], -members, kind, ~stable])]


def _trees(fragment: Fragment) -> list[Tree]:
    return [form.tree for form in fragment.forms or [fragment]]
