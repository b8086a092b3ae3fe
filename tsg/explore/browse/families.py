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
from tsg.explore.browse.fillers import Concordance, joined


@dataclass
class Families:
    """Matches families against the grammar's own whole expressions, so it needs no treebank."""

    catalogue: Catalogue

    @cached_property
    def _expressions(self) -> Concordance:
        catalogue = self.catalogue
        rows = self.sort(catalogue.find(Query(kinds=["expression"])), "count")
        trees = [catalogue.fragment(row).tree for row in rows.tolist()]
        return Concordance(trees, [tree.words() for tree in trees])

    def with_members(self, fragment: Fragment) -> Fragment:
        if fragment.kind != "family" or self.catalogue.raw:
            return fragment
        matches = self._expressions.matches(fragment.tree)
        members = [
            " … ".join([joined(match.tokens[start:end]) for start, end in match.slots])
            for match in matches
        ]
        return replace(fragment, members=tuple(dict.fromkeys(members)))

    def sort(self, rows: Rows, order: Order) -> Rows:
        """Best first. `interest` is stable fragments first, by kind, members and count."""
        catalogue = self.catalogue
        if order != "interest":
            return rows[np.lexsort([-catalogue.count[rows], -getattr(catalogue, order)[rows]])]
        kind, stable = catalogue.kind[rows], catalogue.share[rows] >= STABLE_SHARE
        members = np.zeros(len(rows), int)
        for index in np.flatnonzero(stable & (kind == KINDS.index("family"))):
            members[index] = len(self.with_members(catalogue.fragment(rows[index])).members)
        return rows[np.lexsort([-catalogue.count[rows], -members, kind, ~stable])]
