"""A catalogue with one row for all the forms of a verbal MWE."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from tsg.explore.browse.catalogue import Catalogue, Fragment, Query, Rows
from tsg.lang.tables import VERBS
from tsg.lang.universal import is_verbal
from tsg.pipeline.model import Model
from tsg.trees.drawing import REST


class MergedCatalogue(Catalogue):
    """Fragments that differ only in the tag of their first verb are the *forms* of one row.

    That row is the commonest finite form's, and its figures are merged as those of splits are.
    """

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.merged_into = np.arange(len(self.brackets))
        """By row, the row that stands for it."""
        self._forms: dict[int, tuple[Fragment, ...]] = {}
        for rows in self._groups():
            first = rows[0]
            self._forms[first] = tuple(map(self.fragment, rows))
            self.merged_into[rows] = first
            for column in (self.count, self.probability, self.gain):
                column[first] = column[rows].sum()
            self.share[first] = self.share[rows].max()

    def _groups(self) -> list[list[int]]:
        roles = self.model.tables.roles
        verbal = np.array([is_verbal(label.removeprefix(REST)) for label in self.labels])
        groups: defaultdict[str, list[tuple[bool, float, int]]] = defaultdict(list)
        for row in np.flatnonzero(self.in_mwe() & verbal[self.root]).tolist():
            tags = [leaf.label for leaf in self.fragment(row).tree.leaves()]
            if verb := next((tag for tag in tags if roles.get(tag) in VERBS), None):
                untagged = self.brackets[row].replace(f"({verb} ", "( ", 1)
                groups[untagged].append((roles[verb] != VERBS[0], -self.count[row], row))
        return [[row for *_, row in sorted(group)] for group in groups.values() if len(group) > 1]

    def fragment(self, row: int) -> Fragment:
        return replace(super().fragment(row), forms=self._forms.get(row, ()))

    def find(self, query: Query) -> Rows:
        return np.unique(self.merged_into[super().find(query)])
